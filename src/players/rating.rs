//! Turns the players' games and a level's move limit into a win rate and one difficulty score.

use std::f64::consts::LOG2_E;

use super::crowd::PLAYERS_FOR_A_WIN;
use super::{DEFAULT_PLAYOUTS, Playouts, Sampling};
use crate::statistics::{Z_95, wilson};
use crate::words::RAREST_CHANCE;

/// Each band, with the difficulty at which it starts.
pub const BANDS: [(&str, f64); 5] =
    [("tutorial", 0.0), ("easy", 45.0), ("medium", 56.0), ("hard", 65.0), ("challenge", 78.0)];

/// In bits of choice, for the square of the tries.
const EFFORT_OF_TRIES: f64 = 10.0;
/// The tries that it adds where a win takes twice the moves that it seems to.
const TRIES_OF_A_DETOUR: f64 = 1.5;
/// A win that nobody made would have come after several tries.
const EASE_OF_AN_UNSEEN_WIN: f64 = 0.2;

impl Sampling {
    pub(crate) const fn of(playouts: u32, seed: u64) -> Self {
        Sampling { playouts, seed, move_limit: None }
    }
}

impl Default for Sampling {
    fn default() -> Self {
        Sampling::of(DEFAULT_PLAYOUTS, 0)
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
    pub fn of(games: Playouts, shortest: Option<u32>, move_limit: Option<u32>) -> Rating {
        let shortest = shortest.unwrap_or_else(|| quantile(&games.won_by, 0.1));
        let mut rating = Rating { win_rate: 0.0, difficulty: 0.0, shortest, games, move_limit };
        rating.win_rate = rating.win_rate_within(move_limit);
        rating.difficulty = (100.0 * libm::log2(rating.effort())).round() / 10.0;
        rating
    }

    fn within(shares: &[f32], move_limit: Option<u32>) -> &[f32] {
        &shares[..move_limit.map_or(shares.len(), |limit| shares.len().min(limit as usize + 1))]
    }

    /// Where nobody won, half a player is taken to have.
    fn unseen_share(&self) -> f64 {
        0.5 / f64::from(self.games.players[1].max(1))
    }

    pub fn win_rate_within(&self, move_limit: Option<u32>) -> f64 {
        let share = Rating::within(&self.games.won_by, move_limit).last().copied().unwrap_or(0.0);
        f64::from(share).max(self.unseen_share())
    }

    /// The bits of choice in the shortest win.
    fn thought(&self) -> f64 {
        f64::from(self.shortest) * libm::log2(1.0 + self.games.choices.max(1) as f64)
    }

    /// How many times longer the shortest win is than it looks.
    pub fn detour(&self) -> f64 {
        let apparent = self.games.apparent_moves;
        if apparent > 0.0 { (f64::from(self.shortest) / (apparent + 1.0)).max(1.0) } else { 1.0 }
    }

    /// People learn from a loss and the simulated players don't, so it counts as only one more try where the players
    /// take twice as many.
    fn tries(&self, move_limit: Option<u32>) -> f64 {
        let ease = Rating::within(&self.games.ease_by, move_limit).last().copied().unwrap_or(0.0);
        let ease = f64::from(ease).max(EASE_OF_AN_UNSEEN_WIN * self.unseen_share());
        1.0 - libm::log2(ease) + TRIES_OF_A_DETOUR * libm::log2(self.detour())
    }

    /// Each further try takes more than the last.
    fn effort_of_tries(&self, move_limit: Option<u32>) -> f64 {
        EFFORT_OF_TRIES * (self.tries(move_limit).powi(2) - 1.0)
    }

    fn effort(&self) -> f64 {
        self.thought() + self.effort_of_tries(self.move_limit)
    }

    /// What takes the largest part of the effort.
    pub fn main_cause(&self) -> Cause {
        let of_losses = self.effort_of_tries(None);
        let of_limit = self.effort_of_tries(self.move_limit) - of_losses;
        if self.thought() >= of_losses.max(of_limit) {
            Cause::Length
        } else if of_losses >= of_limit {
            Cause::Losses
        } else {
            Cause::Limit
        }
    }

    /// How many players the win rate was counted among.
    fn players(&self) -> f64 {
        let [usual, all] = self.games.players.map(f64::from);
        (usual / f64::from(PLAYERS_FOR_A_WIN) / self.win_rate).min(all).max(usual).max(1.0)
    }

    /// A 95% interval for what endless playouts would give.
    pub fn win_rate_range(&self) -> (f64, f64) {
        wilson(self.win_rate * self.players(), self.players(), Z_95)
    }

    /// The standard error of `difficulty`.
    pub fn noise(&self) -> f64 {
        let wins = self.win_rate * self.players();
        // The tries of the wins vary too, about as much as if a further part of them were losses.
        let spread = 1.0 - self.win_rate + self.games.stuck_share / 2.0;
        let of_tries = LOG2_E * (spread / (wins + 1.0)).sqrt();
        10.0 * LOG2_E * 2.0 * EFFORT_OF_TRIES * self.tries(self.move_limit) * of_tries / self.effort()
    }

    /// The expected attempts for one win.
    pub fn attempts(&self) -> f64 {
        1.0 / self.win_rate.max(RAREST_CHANCE)
    }

    /// The moves within which this part of the wins come.
    pub fn moves_at(&self, part: f64) -> u32 {
        let moves = quantile(Rating::within(&self.games.won_by, self.move_limit), part).max(self.shortest);
        moves.min(self.move_limit.unwrap_or(moves))
    }

    /// The most moves that any player's win needed.
    pub fn longest(&self) -> u32 {
        self.games.won_by.len().saturating_sub(1) as u32
    }
}

pub fn band(difficulty: f64) -> &'static str {
    BANDS.iter().rfind(|(_, start)| difficulty >= *start).unwrap_or(&BANDS[0]).0
}

fn quantile(won_by: &[f32], part: f64) -> u32 {
    let wanted = part as f32 * won_by.last().unwrap_or(&0.0);
    won_by.partition_point(|&share| share < wanted).max(1) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of players who never get stuck.
    fn rating(won_by: &[f32], move_limit: Option<u32>) -> Rating {
        let (won_by, ease_by) = (won_by.to_vec(), won_by.to_vec());
        let games = Playouts { won_by, ease_by, players: [100, 1000], choices: 3, ..Playouts::default() };
        Rating::of(games, Some(2), move_limit)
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
        assert_eq!(rates, [0.0005, 0.25, 0.5, 0.75, 0.75]);
        let moves = |limit| [0.5, 0.9].map(|part| rating(&won_by, limit).moves_at(part));
        assert_eq!([moves(None), moves(Some(5))], [[5, 6], [4, 5]]);
    }
}
