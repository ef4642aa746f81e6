//! Turns the players' games and a level's move limit into a win rate and one difficulty score.

use std::f64::consts::LOG2_E;

use super::crowd::CHANCE_OF_A_MOVE;
use super::{DEFAULT_PLAYOUTS, Playouts, Sampling};

/// Each band, with the difficulty at which it starts.
pub const BANDS: [(&str, f64); 5] =
    [("tutorial", 0.0), ("easy", 45.0), ("medium", 56.0), ("hard", 65.0), ("challenge", 78.0)];

/// In bits of choice, for the square of the tries.
const EFFORT_OF_TRIES: f64 = 10.0;
/// Shares that should sum to 1 may miss it by this much.
const ROUNDING: f64 = 1e-12;
const RAREST_WIN: f64 = 1e-99;
/// The variance of a win rate's logarithm is about this, times that logarithm, over the groups followed.
const SCATTER: f64 = 0.6;

impl Default for Sampling {
    fn default() -> Self {
        Sampling { playouts: DEFAULT_PLAYOUTS, seed: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Length,
    /// Games that are lost with moves to spare.
    Losses,
    Limit,
}

/// How a winnable level plays.
#[derive(Clone, Debug, PartialEq, serde::Deserialize, serde::Serialize)]
pub struct Rating {
    /// Above 0.
    pub win_rate: f64,
    /// 10 more means twice the effort.
    pub difficulty: f64,
    /// The length of the shortest known win.
    pub shortest: u32,
    pub games: Playouts,
    move_limit: Option<u32>,
}

impl Rating {
    /// `shortest` is the length of a win within the limit, or `None` where that differs from deal to deal.
    pub fn of(mut games: Playouts, shortest: Option<u32>, move_limit: Option<u32>) -> Rating {
        for moves in (1..games.won_by.len()).rev() {
            games.won_by[moves - 1] = games.won_by[moves - 1].max(games.won_by[moves] * CHANCE_OF_A_MOVE);
        }
        let shortest = shortest.unwrap_or_else(|| quantile(&games.won_by, 0.1));
        Rating { win_rate: 0.0, difficulty: 0.0, shortest, games, move_limit }.with_limit(move_limit)
    }

    /// The same games under another limit, which must leave room for a win.
    pub fn with_limit(self, move_limit: Option<u32>) -> Rating {
        let rating = Rating { win_rate: self.win_rate_within(move_limit), move_limit, ..self };
        Rating { difficulty: (100.0 * libm::log2(rating.effort())).round() / 10.0, ..rating }
    }

    fn won_within(&self, move_limit: Option<u32>) -> &[f64] {
        let won_by = &self.games.won_by;
        &won_by[..move_limit.map_or(won_by.len(), |limit| won_by.len().min(limit as usize + 1))]
    }

    pub fn win_rate_within(&self, move_limit: Option<u32>) -> f64 {
        self.won_within(move_limit).last().map_or(RAREST_WIN, |share| share.clamp(RAREST_WIN, 1.0))
    }

    /// The bits of choice in the shortest win.
    fn thought(&self) -> f64 {
        f64::from(self.shortest) * libm::log2(1.0 + self.games.choices.max(1) as f64)
    }

    fn effort(&self) -> f64 {
        self.thought() + effort_of_tries(self.win_rate)
    }

    /// What takes the largest part of the effort.
    pub fn main_cause(&self) -> Cause {
        let of_losses = effort_of_tries(self.win_rate_within(None));
        let of_limit = effort_of_tries(self.win_rate) - of_losses;
        if self.thought() >= of_losses.max(of_limit) {
            Cause::Length
        } else if of_losses >= of_limit {
            Cause::Losses
        } else {
            Cause::Limit
        }
    }

    /// The standard error of the win rate's natural logarithm.
    fn log_error(&self) -> f64 {
        let Some(groups) = self.games.sample.map(|groups| groups as f64) else { return 0.0 };
        let unlimited = self.win_rate_within(None);
        let in_time = self.win_rate / unlimited;
        let by_losses = SCATTER * (1.0 / groups - libm::log(unlimited)) / groups;
        let by_limit = (1.0 - in_time) / (in_time * groups + 1.0);
        (by_losses + by_limit).sqrt()
    }

    /// A 95% interval for what endless playouts would give.
    pub fn win_rate_range(&self) -> (f64, f64) {
        let factor = libm::exp(1.96 * self.log_error());
        (self.win_rate / factor, (self.win_rate * factor).min(1.0))
    }

    /// The standard error of `difficulty`.
    pub fn noise(&self) -> f64 {
        let of_tries = LOG2_E * self.log_error();
        10.0 * LOG2_E * 2.0 * EFFORT_OF_TRIES * tries(self.win_rate) * of_tries / self.effort()
    }

    /// The expected attempts for one win.
    pub fn attempts(&self) -> f64 {
        1.0 / self.win_rate
    }

    /// The moves within which this part of the wins come.
    pub fn moves_at(&self, part: f64) -> u32 {
        let moves = quantile(self.won_within(self.move_limit), part).max(self.shortest);
        moves.min(self.move_limit.unwrap_or(moves))
    }

    /// The lowest move limit under which this share of the players win, if they do with none.
    pub fn limit_for(&self, win_rate: f64) -> Option<u32> {
        let moves = self.games.won_by.iter().position(|&share| share >= win_rate - ROUNDING)?;
        Some(self.shortest.max(moves as u32))
    }

    pub fn band(&self) -> &'static str {
        BANDS.iter().rfind(|(_, start)| self.difficulty >= *start).unwrap_or(&BANDS[0]).0
    }
}

/// People learn from a loss and the simulated players don't, so each halving of their win rate is one more try.
fn tries(win_rate: f64) -> f64 {
    1.0 - libm::log2(win_rate)
}

/// Each further try takes more than the last.
fn effort_of_tries(win_rate: f64) -> f64 {
    EFFORT_OF_TRIES * (tries(win_rate) * tries(win_rate) - 1.0)
}

fn quantile(won_by: &[f64], part: f64) -> u32 {
    let wanted = part * won_by.last().unwrap_or(&0.0);
    won_by.partition_point(|&share| share < wanted).max(1) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rating(won_by: &[f64], move_limit: Option<u32>) -> Rating {
        Rating::of(Playouts { won_by: won_by.into(), choices: 3, ..Playouts::default() }, Some(2), move_limit)
    }

    #[test]
    fn difficulty_is_the_logarithm_of_thought_and_tries() {
        assert_eq!(rating(&[0.0, 0.0, 1.0], None).difficulty, 20.0);
        assert_eq!(rating(&[0.0, 0.0, 0.25], None).difficulty, 63.9);
    }

    #[test]
    fn a_limit_cuts_the_same_games_short() {
        let won_by = [0.0, 0.0, 0.0, 0.0, 0.25, 0.5, 0.75];
        let rates = [2, 4, 5, 6, 99].map(|limit| rating(&won_by, Some(limit)).win_rate);
        assert_eq!(rates, [0.25 * CHANCE_OF_A_MOVE * CHANCE_OF_A_MOVE, 0.25, 0.5, 0.75, 0.75]);
        let moves = |limit| [0.5, 0.9].map(|part| rating(&won_by, limit).moves_at(part));
        assert_eq!([moves(None), moves(Some(5))], [[5, 6], [4, 5]]);
        assert_eq!(
            [0.25, 0.3, 0.8].map(|rate| rating(&won_by, Some(4)).limit_for(rate)),
            [Some(4), Some(5), None]
        );
    }
}
