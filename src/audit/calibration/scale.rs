//! Puts people's results on the scale of difficulty, so that pacing can go by them.
//!
//! Doubling the odds of a loss adds 5 points. Those who reach a late level are the better players, so their results
//! can't show the campaign's rise: that, and the overall height, are matched to the simulated difficulty.

use std::f64::consts::LOG2_E;

use super::log_odds;
use crate::audit::Level;
use crate::audit::trend::Line;

const POINTS_PER_LOG_ODDS: f64 = 5.0 * LOG2_E;

#[derive(Clone, Copy, Debug)]
pub struct Difficulty {
    pub value: f64,
    /// Its standard error.
    pub noise: f64,
}

/// For each of the places, if people played it enough.
pub fn by_people(levels: &[Level], places: &[usize]) -> Vec<Option<Difficulty>> {
    let lateness = |place: usize| libm::log1p(place as f64);
    let unmatched = |place: usize| {
        let odds = log_odds(levels[place].well_played()?);
        Some(Difficulty {
            value: -POINTS_PER_LOG_ODDS * odds.mean,
            noise: POINTS_PER_LOG_ODDS * odds.variance.sqrt(),
        })
    };
    let gap = |&place: &usize| Some((lateness(place), levels[place].difficulty()? - unmatched(place)?.value));
    let gaps = Line::through(places.iter().filter_map(gap));
    let matched = |&place: &usize| {
        let own = unmatched(place)?;
        let value = (own.value + gaps.at(lateness(place))).max(0.0);
        Some(Difficulty { value: (10.0 * value).round() / 10.0, ..own })
    };
    places.iter().map(matched).collect()
}
