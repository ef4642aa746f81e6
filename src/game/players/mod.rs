//! Turns the games of simulated players into a win rate and one difficulty score.

mod plain;

pub use plain::PlainPlayer;

use std::f64::consts::LOG2_E;

use rand::SeedableRng;

use super::{Puzzle, Random};

pub const DEFAULT_PLAYOUTS: u32 = 240;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skill {
    /// Takes what looks good now, is often careless, and hardly looks ahead.
    Novice,
    /// Also thinks about what a move leaves behind.
    Regular,
    /// Is careful, and looks furthest ahead.
    Expert,
}

const SKILLS: [Skill; 3] = [Skill::Novice, Skill::Regular, Skill::Expert];

/// Plays one level again and again, seeing only what a person would.
pub trait Player {
    fn play(&mut self, skill: Skill, random: &mut Random) -> Playout;
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Playout {
    pub won: bool,
    /// How near it came to a win, from 0 to 1.
    pub progress: f64,
    /// The sum of [`choice_bits`] over its moves.
    pub thought: u32,
}

/// The weight of choosing among some moves, in quarter bits.
#[inline]
pub fn choice_bits(options: usize) -> u32 {
    (options as u64 + 1).pow(4).ilog2()
}

/// How a level plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Feel {
    pub win_rate: f64,
    /// Wilson's 95% interval.
    pub win_rate_range: (f64, f64),
    /// 10 more means twice the thinking before the first win.
    pub difficulty: f64,
    /// The standard error of `difficulty`.
    pub noise: f64,
}

/// Each band, with the difficulty at which it starts.
pub const BANDS: [(&str, f64); 5] =
    [("tutorial", 0.0), ("easy", 45.0), ("medium", 56.0), ("hard", 65.0), ("challenge", 78.0)];

impl Feel {
    /// The seed is the level's canonical form, so nothing but the puzzle itself affects the result.
    pub fn of(puzzle: &dyn Puzzle, playouts: u32) -> Option<Feel> {
        let mut player = (playouts > 0).then(|| puzzle.player())?;
        let seed = puzzle.players_seed();
        let mut random = Random::from_seed(std::array::from_fn(|at| seed.as_bytes()[at]));
        Some(Feel::from_playouts(
            SKILLS.iter().cycle().take(playouts as usize).map(|&skill| player.play(skill, &mut random)),
        ))
    }

    fn from_playouts(playouts: impl Iterator<Item = Playout>) -> Feel {
        let [mut games, mut wins, mut progress, mut nearness, mut thought, mut thought_squared] =
            [0.0_f64; 6];
        for playout in playouts {
            let bits = f64::from(playout.thought) / 4.0;
            (games, wins) = (games + 1.0, wins + f64::from(u8::from(playout.won)));
            (progress, nearness) =
                (progress + playout.progress, nearness + playout.progress * playout.progress);
            (thought, thought_squared) = (thought + bits, thought_squared + bits * bits);
        }
        // A whole game's thought tells apart the levels that are always won, and a part of one win for coming
        // near tells apart those that never are.
        let whole_game = (thought + 1.0) / (progress + 1.0 / games).min(games);
        let credited = (wins + (nearness + 1.0) / (games + 1.0)).min(games);
        // People learn from a loss, so each doubling of the model's attempts counts as one more of theirs.
        let tries = 1.0 + libm::log2(games / credited);
        let thought_variance =
            (games * thought_squared / (thought * thought).max(1.0) - 1.0).max(0.0) / games;
        let tries_variance =
            (1.0 - wins / (games + 1.0)) / (wins + 1.0) * (LOG2_E / tries) * (LOG2_E / tries);
        Feel {
            win_rate: wins / games,
            win_rate_range: wilson(wins, games),
            difficulty: (100.0 * libm::log2((whole_game * tries).max(1.0))).round() / 10.0,
            noise: 10.0 * LOG2_E * (tries_variance + thought_variance).sqrt(),
        }
    }

    /// The expected attempts for one win, unless there was none.
    pub fn attempts(&self) -> Option<f64> {
        (self.win_rate > 0.0).then(|| 1.0 / self.win_rate)
    }

    pub fn band(&self) -> &'static str {
        BANDS.iter().rfind(|(_, start)| self.difficulty >= *start).unwrap_or(&BANDS[0]).0
    }
}

/// The 95% interval of a share.
pub fn wilson(wins: f64, games: f64) -> (f64, f64) {
    const Z: f64 = 1.96;
    let (middle, weight) = (wins + Z * Z / 2.0, games + Z * Z);
    let reach = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    (((middle - reach) / weight).max(0.0), ((middle + reach) / weight).min(1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn always(won: bool, progress: f64, thought: u32) -> Feel {
        Feel::from_playouts(std::iter::repeat_n(Playout { won, progress, thought }, 100))
    }

    #[test]
    fn the_interval_is_wilsons() {
        let (low, high) = wilson(81.0, 263.0);
        assert_eq!([low, high].map(|end| (end * 1e4).round()), [2553.0, 3662.0]);
    }

    #[test]
    fn sure_wins_and_sure_losses_are_still_told_apart() {
        let feels =
            [always(true, 1.0, 40), always(true, 1.0, 80), always(false, 0.8, 64), always(false, 0.2, 16)];
        assert!(feels.map(|feel| feel.difficulty).is_sorted_by(|a, b| a < b));
        assert_eq!((feels[1].difficulty - feels[0].difficulty).round(), 10.0);
        assert!(always(false, 0.0, 0).difficulty > feels[2].difficulty);
    }
}
