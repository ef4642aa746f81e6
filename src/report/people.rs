//! What the reports say of real players.

use crate::Level;
use crate::words::{chance, count};

/// Only in a pack that people have played.
pub fn remark(level: &Level) -> Option<String> {
    let results = level.results();
    let observed = results.filter(|it| it.tally.attempts > 0).map(|it| {
        format!("People win {} of {}.", chance(it.tally.win_rate()), count(it.tally.attempts, "attempt"))
    });
    let churn = results.and_then(|it| {
        Some(format!(
            "Of {}, {} leave without a win.",
            count(it.reach?.reached, "player"),
            chance(it.churn()?)
        ))
    });
    let boosters =
        results.and_then(|it| Some(format!("{} of the wins use a booster.", chance(it.booster_rate()?))));
    let forecast = level.fitted.as_ref().map(|fitted| {
        let [rate, low, high] =
            [fitted.forecast.win_rate, fitted.forecast.low, fitted.forecast.high].map(chance);
        format!("From the other levels, people would win {rate} ({low} to {high}).")
    });
    [observed, churn, boosters, forecast].into_iter().flatten().reduce(|a, b| format!("{a} {b}"))
}
