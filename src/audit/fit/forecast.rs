//! A predicted win rate of people, with its interval.

use super::regression::Estimate;
use crate::players::Rating;
use crate::statistics;
use crate::telemetry::Tally;

/// The log odds of a win, by difficulty, on the people that the model was chosen on, and their scatter around that.
const ODDS_AT_NO_DIFFICULTY: f64 = 2.33;
const ODDS_PER_POINT: f64 = -0.0162;
pub const SCATTER: f64 = 0.53;
/// How far another game's players are thought to be from that line, as a standard deviation.
pub const OTHER_PLAYERS: f64 = 1.0;

/// In standard deviations: the ends of a 90% interval, and a surprise.
const INTERVAL: f64 = 1.645;
const SURPRISE: f64 = 2.5;
/// How many a pack may have by chance alone.
const FALSE_SURPRISES: f64 = 0.25;
/// Between win rates. Less is no surprise to a designer, however sure it is.
const LEAST_SURPRISE: f64 = 0.1;

#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    pub win_rate: f64,
    pub low: f64,
    pub high: f64,
}

pub fn usual_odds(rating: &Rating) -> f64 {
    ODDS_AT_NO_DIFFICULTY + ODDS_PER_POINT * rating.difficulty
}

impl Forecast {
    /// With no plays of the pack to go by.
    pub fn unfitted(rating: &Rating) -> Forecast {
        const FREEDOM: f64 = 4.0;
        let variance = OTHER_PLAYERS * OTHER_PLAYERS + SCATTER * SCATTER;
        Forecast::of(Estimate { mean: usual_odds(rating), variance }, FREEDOM)
    }

    pub fn of(odds: Estimate, freedom: f64) -> Forecast {
        let reach = widened(INTERVAL, freedom) * odds.variance.sqrt();
        let rate = |odds: f64| 1.0 / (1.0 + libm::exp(-odds.max(-100.0)));
        Forecast { win_rate: rate(odds.mean), low: rate(odds.mean - reach), high: rate(odds.mean + reach) }
    }

    /// The more levels have been played, the further one of them lies by chance.
    pub fn is_far_from(&self, win_rate: f64, deviations: f64, freedom: f64, played: usize) -> bool {
        let by_chance = statistics::deviations(FALSE_SURPRISES / 2.0 / played as f64).max(SURPRISE);
        deviations.abs() > widened(by_chance, freedom) && (win_rate - self.win_rate).abs() >= LEAST_SURPRISE
    }
}

/// Student's quantile for a normal one, by the Cornish-Fisher expansion.
fn widened(normal: f64, freedom: f64) -> f64 {
    let square = normal * normal;
    let first = (square + 1.0) / (4.0 * freedom);
    let second = (5.0 * square * square + 16.0 * square + 3.0) / (96.0 * freedom * freedom);
    normal * (1.0 + first + second)
}

/// Half a win and half a loss are added, and odds past 200 to 1 count as no more, so that a level that everyone
/// wins doesn't steer the fit.
pub fn log_odds(tally: Tally) -> Estimate {
    const FURTHEST: f64 = 5.3;
    let wins = tally.wins as f64 + 0.5;
    let losses = tally.attempts.saturating_sub(tally.wins) as f64 + 0.5;
    Estimate {
        mean: libm::log(wins / losses).clamp(-FURTHEST, FURTHEST),
        variance: 1.0 / wins + 1.0 / losses,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_widen_as_students_do() {
        for (freedom, quantile) in [(4.0, 2.132), (10.0, 1.812), (100.0, 1.660)] {
            assert!((widened(INTERVAL, freedom) - quantile).abs() < 0.02);
        }
    }
}
