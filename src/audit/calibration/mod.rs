//! Fits the player model to what people did, and predicts their win rate on every level.
//!
//! The fit is on the log odds of a win. It starts from the line that the model has on the people that it was chosen
//! on, and learns how this pack's players differ. A level's prediction never uses its own plays.

mod features;

mod scale;
mod score;
mod series;

pub use score::{Score, rank_correlation};

use super::Level;
use super::fit::forecast::log_odds;
use super::fit::regression::{Estimate, Regression, Sample};
use super::fit::{FEWEST_ATTEMPTS, Fitted, Forecast};
use crate::words::count;
use features::Design;

/// Of the levels with enough attempts: for any figure at all, and for one that can be trusted.
const FEWEST_LEVELS: usize = 5;
const ENOUGH_LEVELS: usize = 20;

/// How good a pack's fit is, on levels left out of it one at a time.
#[derive(Default)]
pub struct Calibration {
    /// Those with enough attempts.
    pub levels: usize,
    pub model: Option<Score>,
    pub length_alone: Option<Score>,
    /// The share of observed win rates that lie in their intervals.
    pub coverage: Option<f64>,
}

pub fn calibrate(levels: &mut [Level]) -> Calibration {
    let places: Vec<usize> = (0..levels.len()).filter(|&place| levels[place].rating().is_some()).collect();
    if places.iter().all(|&place| levels[place].observed().is_none()) {
        return Calibration::default();
    }
    let well_played = places.iter().filter_map(|&place| levels[place].well_played());
    let mut calibration = Calibration { levels: well_played.count(), ..Calibration::default() };
    let has_figures = calibration.levels >= FEWEST_LEVELS;

    let mut fitted = fit(levels, &places, &Design::of_model(levels, &places));
    if has_figures {
        let beside_people = |fitted: &[Fitted]| -> Vec<(Forecast, f64)> {
            let pair = |(&place, fitted): (&usize, &Fitted)| {
                Some((fitted.forecast, levels[place].well_played()?.win_rate()))
            };
            places.iter().zip(fitted).filter_map(pair).collect()
        };
        let score = |pairs: &[(Forecast, f64)]| {
            Score::of(&Vec::from_iter(pairs.iter().map(|it| (it.0.win_rate, it.1))))
        };
        let pairs = beside_people(&fitted);
        let held =
            pairs.iter().filter(|(forecast, observed)| (forecast.low..=forecast.high).contains(observed));
        calibration.coverage = Some(held.count() as f64 / pairs.len() as f64);
        calibration.model = Some(score(&pairs));
        let by_length = fit(levels, &places, &Design::of_length(levels, &places));
        calibration.length_alone = Some(score(&beside_people(&by_length)));
        for (fitted, difficulty) in fitted.iter_mut().zip(scale::by_people(levels, &places)) {
            fitted.by_people = difficulty;
        }
    }
    for (&place, mut fitted) in places.iter().zip(fitted) {
        fitted.surprise = fitted.surprise.filter(|_| has_figures && levels[place].well_played().is_some());
        levels[place].fitted = Some(fitted.into());
    }
    calibration
}

/// One for each of the places.
fn fit(levels: &[Level], places: &[usize], design: &Design) -> Vec<Fitted> {
    let sample = |row: usize| {
        let odds = log_odds(levels[places[row]].observed()?);
        Some(Sample {
            row: design.rows[row].clone(),
            value: odds.mean - design.starts[row],
            variance: odds.variance,
        })
    };
    let samples: Vec<Sample> = (0..places.len()).filter_map(sample).collect();
    let regression = Regression::fit(&samples, &design.belief);
    let luck = usual_variance(&samples);
    let fitted = |row: usize| {
        let own = sample(row);
        let estimate =
            own.as_ref().map_or_else(|| regression.predict(&design.rows[row]), |own| regression.without(own));
        let odds = Estimate { mean: design.starts[row] + estimate.mean, variance: estimate.variance + luck };
        let forecast = Forecast::of(odds, regression.freedom);
        let surprise = own.zip(levels[places[row]].observed()).and_then(|(own, tally)| {
            Some(own.surprise(estimate))
                .filter(|&it| forecast.is_far_from(tally.win_rate(), it, regression.freedom, samples.len()))
        });
        Fitted { forecast, surprise, by_people: None }
    };
    (0..places.len()).map(fitted).collect()
}

/// An interval is for the win rate that will be observed, so it allows for the luck of a usual number of attempts,
/// taken to be at least about a hundred.
fn usual_variance(samples: &[Sample]) -> f64 {
    const MOST: f64 = 0.05;
    samples.iter().map(|sample| sample.variance.min(MOST)).sum::<f64>() / samples.len() as f64
}

impl Calibration {
    pub fn has_enough_data(&self) -> bool {
        self.levels >= ENOUGH_LEVELS
    }

    pub fn summary(&self) -> String {
        let played =
            format!("{} with {FEWEST_ATTEMPTS} attempts or more", count(self.levels, "solvable level"));
        let Some((model, length)) = self.model.zip(self.length_alone).filter(|_| self.has_enough_data())
        else {
            return format!(
                "There is too little data to say how well real players are predicted. It takes {ENOUGH_LEVELS} levels, and \
                 the pack has {played}. Trust the range of each prediction rather than its middle."
            );
        };
        let rank = |score: Score| score.rank_correlation.map_or("none".into(), |rank| format!("{rank:.2}"));
        let verdict = if model.mean_error < length.mean_error {
            ""
        } else {
            " So the simulated players don't help here."
        };
        format!(
            "To test the predictions, each of {played} was predicted from the others. The win rates were off by {:.1} \
             points on average (rank correlation {}). Going by solution length alone, they would be off by {:.1} \
             ({}).{verdict} {:.0}% of the real win rates lie in their predicted range, where 90% should.",
            100.0 * model.mean_error,
            rank(model),
            100.0 * length.mean_error,
            rank(length),
            100.0 * self.coverage.unwrap_or(0.0)
        )
    }
}
