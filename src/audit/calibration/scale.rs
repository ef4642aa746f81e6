//! Puts people's results on the scale of difficulty, so that played and unplayed levels share one curve.
//!
//! Those who reach a late level are the better players, so their results can't show the campaign's rise. That, and
//! the overall height, are matched to the simulated difficulty. So is the spread, as far as the two agree.

use std::f64::consts::LOG2_E;

use crate::audit::Level;
use crate::audit::fit::Difficulty;
use crate::audit::fit::forecast::log_odds;
use crate::audit::trend::Line;

/// What doubling the odds of a loss adds, at least and at most.
const POINTS: (f64, f64) = (5.0, 20.0);

struct Played {
    lateness: f64,
    simulated: f64,
    /// Of the odds of a loss.
    doublings: Difficulty,
}

/// For each of the places, if people played it enough.
pub fn by_people(levels: &[Level], places: &[usize]) -> Vec<Option<Difficulty>> {
    let played = |&place: &usize| {
        let odds = log_odds(levels[place].well_played()?);
        Some(Played {
            lateness: libm::log1p(place as f64),
            simulated: levels[place].simulated_difficulty()?,
            doublings: Difficulty { value: -LOG2_E * odds.mean, noise: LOG2_E * odds.variance.sqrt() },
        })
    };
    let all = || places.iter().filter_map(played);
    let rise = Line::through(all().map(|it| (it.lateness, it.simulated)));
    let drift = Line::through(all().map(|it| (it.lateness, it.doublings.value)));
    let own = |it: &Played| it.doublings.value - drift.at(it.lateness);
    let agreement = Line::through(all().map(|it| (own(&it), it.simulated - rise.at(it.lateness))));
    let points = agreement.slope().clamp(POINTS.0, POINTS.1);
    let matched = |it: Played| {
        let value = (rise.at(it.lateness) + points * own(&it)).max(0.0);
        Difficulty { value: (10.0 * value).round() / 10.0, noise: points * it.doublings.noise }
    };
    places.iter().map(|place| played(place).map(matched)).collect()
}
