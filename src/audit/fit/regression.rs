//! Bayesian linear regression, in which each sample has its own error and all share one unknown scatter.
//!
//! Every weight is thought to be near 0 until the samples say otherwise. So few samples give a wide interval and
//! no wild line, and leaving one out has a closed form.
//!
//! The samples of one series also share a shift from the line. The shifts are no columns of the fit, which would
//! cost the square of their number: given the line, a series' shift is the shrunk mean of its samples' misses.

/// What the scatter is thought to be counts as this many samples, and the shifts' size as this many series.
const WEIGHT_OF_BELIEF: f64 = 4.0;
/// In standard deviations. A sample that is further off counts as no more, so that it doesn't hide itself.
const FURTHEST: f64 = 3.0;
const ROUNDS: usize = 12;

#[derive(Clone)]
pub struct Row {
    pub features: Vec<f64>,
    /// From 0.
    pub series: Option<usize>,
}

pub struct Sample {
    pub row: Row,
    pub value: f64,
    /// Of the value's measurement.
    pub variance: f64,
}

/// Standard deviations, as they are thought to be before any sample.
pub struct Belief {
    pub weights: Vec<f64>,
    pub scatter: f64,
    pub shift: f64,
}

/// Of a true value, without the error of measuring it.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub mean: f64,
    pub variance: f64,
}

/// Variances.
#[derive(Clone, Copy)]
struct Spread {
    /// Of true values around their series' line.
    scatter: f64,
    shift: f64,
}

/// Over the samples of one series, each weighed by its precision.
#[derive(Clone)]
struct Sums {
    precision: f64,
    features: Vec<f64>,
    value: f64,
}

pub struct Regression {
    weights: Vec<f64>,
    covariance: Vec<Vec<f64>>,
    series: Vec<Sums>,
    spread: Spread,
    /// How many samples' worth is known of the scatter.
    pub freedom: f64,
}

impl Regression {
    pub fn fit(samples: &[Sample], belief: &Belief) -> Regression {
        let believed = Spread { scatter: square(belief.scatter), shift: square(belief.shift) };
        let mut fit = Regression::with_spread(samples, belief, believed);
        for _ in 0..ROUNDS {
            let (scatter, freedom) = fit.better_scatter(samples, believed.scatter);
            let spread = Spread { scatter, shift: fit.better_shift(believed.shift) };
            fit = Regression { freedom, ..Regression::with_spread(samples, belief, spread) };
        }
        fit
    }

    /// With how many samples' worth is known of it.
    fn better_scatter(&self, samples: &[Sample], believed: f64) -> (f64, f64) {
        let scatter = self.spread.scatter;
        let mut squares = WEIGHT_OF_BELIEF * believed / scatter;
        let mut freedom = WEIGHT_OF_BELIEF;
        for sample in samples {
            let estimate = self.without(sample);
            let say = square(scatter / (estimate.variance + sample.variance));
            squares += say * square(sample.surprise(estimate).abs().min(FURTHEST));
            freedom += say;
        }
        (scatter * squares / freedom, freedom)
    }

    /// The mean square of the shifts, in which a series counts as far as its shift is known.
    fn better_shift(&self, believed: f64) -> f64 {
        let mut squares = WEIGHT_OF_BELIEF * believed;
        let mut known = WEIGHT_OF_BELIEF;
        for series in 0..self.series.len() {
            let shift = self.mean_of(&Row { features: vec![0.0; self.weights.len()], series: Some(series) });
            squares += square(shift.mean);
            known += 1.0 - shift.variance / self.spread.shift;
        }
        squares / known
    }

    fn with_spread(samples: &[Sample], belief: &Belief, spread: Spread) -> Regression {
        let size = belief.weights.len();
        let series = samples.iter().filter_map(|sample| sample.row.series).max().map_or(0, |last| last + 1);
        let mut fit = Regression {
            weights: vec![0.0; size],
            covariance: vec![vec![0.0; size]; size],
            series: vec![Sums { precision: 0.0, features: vec![0.0; size], value: 0.0 }; series],
            spread,
            freedom: WEIGHT_OF_BELIEF,
        };
        for (index, deviation) in belief.weights.iter().enumerate() {
            fit.covariance[index][index] = deviation * deviation;
        }
        samples.iter().for_each(|sample| fit.learn(sample));
        fit
    }

    /// One step of recursive least squares.
    fn learn(&mut self, sample: &Sample) {
        let (features, rest) = self.within_series(&sample.row);
        let own_variance = self.spread.scatter + sample.variance;
        let pull = self.pull(&features);
        let variance = dot(&pull, &features) + rest.variance + own_variance;
        let miss = sample.value - dot(&self.weights, &features) - rest.mean;
        for (index, row) in self.covariance.iter_mut().enumerate() {
            let gain = pull[index] / variance;
            self.weights[index] += gain * miss;
            row.iter_mut().zip(&pull).for_each(|(entry, other)| *entry -= gain * other);
        }
        if let Some(series) = sample.row.series {
            let sums = &mut self.series[series];
            sums.precision += 1.0 / own_variance;
            sums.value += sample.value / own_variance;
            for (sum, feature) in sums.features.iter_mut().zip(&sample.row.features) {
                *sum += feature / own_variance;
            }
        }
    }

    /// Splits a row's mean into features for the weights, and a rest that doesn't depend on the weights.
    fn within_series(&self, row: &Row) -> (Vec<f64>, Estimate) {
        let Some(sums) = row.series.and_then(|series| self.series.get(series)) else {
            let variance = if row.series.is_some() { self.spread.shift } else { 0.0 };
            return (row.features.clone(), Estimate { mean: 0.0, variance });
        };
        let variance = 1.0 / (sums.precision + 1.0 / self.spread.shift);
        let features = row.features.iter().zip(&sums.features).map(|(own, sum)| own - variance * sum);
        (features.collect(), Estimate { mean: variance * sums.value, variance })
    }

    fn pull(&self, features: &[f64]) -> Vec<f64> {
        self.covariance.iter().map(|row| dot(row, features)).collect()
    }

    /// Without the scatter.
    fn mean_of(&self, row: &Row) -> Estimate {
        let (features, rest) = self.within_series(row);
        Estimate {
            mean: dot(&self.weights, &features) + rest.mean,
            variance: dot(&self.pull(&features), &features) + rest.variance,
        }
    }

    pub fn predict(&self, row: &Row) -> Estimate {
        let line = self.mean_of(row);
        Estimate { variance: line.variance + self.spread.scatter, ..line }
    }

    /// What the other samples predict for one that the fit has learned.
    pub fn without(&self, sample: &Sample) -> Estimate {
        let line = self.mean_of(&sample.row);
        let kept = 1.0 - line.variance / (self.spread.scatter + sample.variance);
        Estimate {
            mean: sample.value - (sample.value - line.mean) / kept,
            variance: line.variance / kept + self.spread.scatter,
        }
    }
}

impl Sample {
    /// How far above an estimate it lies, in standard deviations.
    pub fn surprise(&self, estimate: Estimate) -> f64 {
        (self.value - estimate.mean) / (estimate.variance + self.variance).sqrt()
    }
}

/// `powi` may round differently from one machine to the next.
fn square(value: f64) -> f64 {
    value * value
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::rules::Random;

    fn normal(random: &mut Random) -> f64 {
        (0..12).map(|_| random.random::<f64>()).sum::<f64>() - 6.0
    }

    /// In series of ten.
    fn samples(count: usize, scatter: f64, shift: f64) -> Vec<Sample> {
        let mut random = Random::seed_from_u64(1);
        let shifts: Vec<f64> = (0..count.div_ceil(10)).map(|_| shift * normal(&mut random)).collect();
        let sample = |index: usize| {
            let x = normal(&mut random);
            let error = [0.05, 0.5][index % 2];
            let truth = 0.5 - 0.8 * x + shifts[index / 10] + scatter * normal(&mut random);
            Sample {
                row: Row { features: vec![1.0, x], series: Some(index / 10) },
                value: truth + error * normal(&mut random),
                variance: error * error,
            }
        };
        (0..count).map(sample).collect()
    }

    fn belief() -> Belief {
        Belief { weights: vec![1.0, 1.0], scatter: 0.7, shift: 0.3 }
    }

    fn assert_same(quick: Estimate, plain: Estimate) {
        let difference = (quick.mean - plain.mean).abs() + (quick.variance - plain.variance).abs();
        assert!(difference < 1e-9, "{quick:?} is not {plain:?}");
    }

    #[test]
    fn it_finds_the_line_the_scatter_and_how_far_series_differ() {
        for (scatter, shift) in [(0.2, 0.0), (0.2, 0.7), (1.5, 0.7)] {
            let Regression { weights, spread, .. } =
                Regression::fit(&samples(3000, scatter, shift), &belief());
            assert!((weights[0] - 0.5).abs() < 0.1 && (weights[1] + 0.8).abs() < 0.1, "{weights:?}");
            assert!((spread.scatter.sqrt() / scatter - 1.0).abs() < 0.1, "{}", spread.scatter.sqrt());
            assert!((spread.shift.sqrt() - shift).abs() < 0.1, "{}", spread.shift.sqrt());
        }
    }

    const SPREAD: Spread = Spread { scatter: 0.3, shift: 0.25 };

    #[test]
    fn leaving_one_out_is_the_same_as_fitting_without_it() {
        let samples = samples(19, 0.5, 0.5);
        let quick = Regression::with_spread(&samples, &belief(), SPREAD).without(&samples[0]);
        assert_same(
            quick,
            Regression::with_spread(&samples[1..], &belief(), SPREAD).predict(&samples[0].row),
        );
    }

    #[test]
    fn a_series_is_the_same_as_a_column_of_its_own() {
        let samples = samples(30, 0.5, 0.5);
        let as_columns = |sample: &Sample| {
            let columns = (0..3).map(|series| f64::from(sample.row.series == Some(series)));
            let features = sample.row.features.iter().copied().chain(columns).collect();
            Sample { row: Row { features, series: None }, ..*sample }
        };
        let wide: Vec<Sample> = samples.iter().map(as_columns).collect();
        let wide_belief = Belief { weights: vec![1.0, 1.0, 0.5, 0.5, 0.5], ..belief() };
        let quick = Regression::with_spread(&samples[..15], &belief(), SPREAD);
        let plain = Regression::with_spread(&wide[..15], &wide_belief, SPREAD);
        for index in 0..30 {
            assert_same(quick.predict(&samples[index].row), plain.predict(&wide[index].row));
        }
    }
}
