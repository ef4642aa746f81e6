//! Bayesian linear regression, in which each sample has its own error and all share one unknown scatter.
//!
//! Every weight is thought to be near 0 until the samples say otherwise. So few samples give a wide interval and
//! no wild line, and leaving one out has a closed form.

/// What the scatter is thought to be counts as this many samples.
const WEIGHT_OF_BELIEF: f64 = 4.0;
/// In standard deviations. A sample that is further off counts as no more, so that it doesn't hide itself.
const FURTHEST: f64 = 3.0;
const ROUNDS: usize = 12;

pub struct Sample {
    pub features: Vec<f64>,
    pub value: f64,
    /// Of the value's measurement.
    pub variance: f64,
}

/// Standard deviations, as they are thought to be before any sample.
pub struct Belief {
    pub weights: Vec<f64>,
    pub scatter: f64,
}

/// Of a true value, without the error of measuring it.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub mean: f64,
    pub variance: f64,
}

pub struct Regression {
    weights: Vec<f64>,
    covariance: Vec<Vec<f64>>,
    /// The variance of true values around the line.
    scatter: f64,
    /// How many samples' worth is known of the scatter.
    pub freedom: f64,
}

impl Regression {
    pub fn fit(samples: &[Sample], belief: &Belief) -> Regression {
        let believed = belief.scatter * belief.scatter;
        let mut fit = Regression::with_scatter(samples, belief, believed);
        for _ in 0..ROUNDS {
            let mut squares = WEIGHT_OF_BELIEF * believed / fit.scatter;
            let mut freedom = WEIGHT_OF_BELIEF;
            for sample in samples {
                let estimate = fit.without(sample);
                let say = square(fit.scatter / (estimate.variance + sample.variance));
                squares += say * square(sample.surprise(estimate).abs().min(FURTHEST));
                freedom += say;
            }
            fit = Regression {
                freedom,
                ..Regression::with_scatter(samples, belief, fit.scatter * squares / freedom)
            };
        }
        fit
    }

    fn with_scatter(samples: &[Sample], belief: &Belief, scatter: f64) -> Regression {
        let size = belief.weights.len();
        let mut fit = Regression {
            weights: vec![0.0; size],
            covariance: vec![vec![0.0; size]; size],
            scatter,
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
        let pull = self.pull(&sample.features);
        let variance = dot(&pull, &sample.features) + self.scatter + sample.variance;
        let miss = sample.value - dot(&self.weights, &sample.features);
        for (index, row) in self.covariance.iter_mut().enumerate() {
            let gain = pull[index] / variance;
            self.weights[index] += gain * miss;
            row.iter_mut().zip(&pull).for_each(|(entry, other)| *entry -= gain * other);
        }
    }

    fn pull(&self, features: &[f64]) -> Vec<f64> {
        self.covariance.iter().map(|row| dot(row, features)).collect()
    }

    pub fn predict(&self, features: &[f64]) -> Estimate {
        Estimate {
            mean: dot(&self.weights, features),
            variance: dot(&self.pull(features), features) + self.scatter,
        }
    }

    /// What the other samples predict for one that the fit has learned.
    pub fn without(&self, sample: &Sample) -> Estimate {
        let with_it = self.predict(&sample.features);
        let of_line = with_it.variance - self.scatter;
        let kept = 1.0 - of_line / (self.scatter + sample.variance);
        Estimate {
            mean: sample.value - (sample.value - with_it.mean) / kept,
            variance: of_line / kept + self.scatter,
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
    use crate::game::Random;

    fn normal(random: &mut Random) -> f64 {
        (0..12).map(|_| random.random::<f64>()).sum::<f64>() - 6.0
    }

    fn samples(count: usize, scatter: f64) -> Vec<Sample> {
        let mut random = Random::seed_from_u64(1);
        let sample = |index: usize| {
            let x = normal(&mut random);
            let error = [0.05, 0.5][index % 2];
            let value = 0.5 - 0.8 * x + scatter * normal(&mut random) + error * normal(&mut random);
            Sample { features: vec![1.0, x], value, variance: error * error }
        };
        (0..count).map(sample).collect()
    }

    fn belief() -> Belief {
        Belief { weights: vec![1.0, 1.0], scatter: 0.7 }
    }

    #[test]
    fn it_finds_the_line_and_the_scatter() {
        for scatter in [0.2, 1.5] {
            let fit = Regression::fit(&samples(2000, scatter), &belief());
            assert!(
                (fit.weights[0] - 0.5).abs() < 0.1 && (fit.weights[1] + 0.8).abs() < 0.1,
                "{:?}",
                fit.weights
            );
            assert!((fit.scatter.sqrt() / scatter - 1.0).abs() < 0.1, "{}", fit.scatter.sqrt());
        }
    }

    #[test]
    fn leaving_one_out_is_the_same_as_fitting_without_it() {
        let samples = samples(9, 0.5);
        let quick = Regression::with_scatter(&samples, &belief(), 0.3).without(&samples[0]);
        let plain = Regression::with_scatter(&samples[1..], &belief(), 0.3).predict(&samples[0].features);
        assert!((quick.mean - plain.mean).abs() < 1e-9 && (quick.variance - plain.variance).abs() < 1e-9);
    }
}
