//! Picks one level's move limit and stars.

use crate::Level;
use crate::audit::WitnessState;
use crate::audit::limits::{Basis, Odds};
use crate::fields::LONGEST_PLAY;
use crate::pack::Sketch;
use crate::players::Sampling;
use crate::sorting::Sorting;

/// Enough to measure a win rate to about a point.
const PLAYERS: u32 = 1600;
/// Where the lowest limit that reaches the target passes it by more, the one below is taken if that is nearer.
const SLIGHT_EXCESS: f64 = 0.02;
const USUAL_STARS: usize = 3;

pub struct Plan {
    pub limit: u32,
    /// What is expected under it.
    pub win_rate: f64,
    pub basis: Basis,
    /// Whether any limit lets as many win as were wanted.
    pub is_within_reach: bool,
    /// Whether it is held up by a known win, which the level must go on allowing.
    pub is_at_least: bool,
    /// In the level's own order. There are none if its file has no place for them.
    pub stars: Vec<u32>,
}

impl Plan {
    pub fn of(level: &Level, sketch: &Sketch, target: f64, seed: u64) -> Result<Plan, String> {
        let outcome = &level.outcome;
        let (Some(puzzle), Some(shortest)) = (level.entry.puzzle.as_deref(), outcome.shortest_win()) else {
            return Err("no win is known. Mend the level first.".into());
        };
        let rating =
            puzzle.rating(Some(shortest).filter(|_| outcome.luck.is_none()), Sampling::of(PLAYERS, seed));
        puzzle.rest();
        let odds = Odds::of(level, &rating);
        let proposal = odds.propose(target);

        let witnessed = match outcome.witness {
            Some(WitnessState::Ok(moves)) => moves as u32,
            _ => 0,
        };
        let least = shortest.max(witnessed);
        let miss = |limit: u32| (odds.at(Some(limit)) - target).abs();
        let below = proposal.limit.saturating_sub(1);
        let is_below_nearer =
            proposal.is_within_reach && miss(proposal.limit) > miss(below).max(SLIGHT_EXCESS);
        let limit = if is_below_nearer { below } else { proposal.limit }.min(LONGEST_PLAY).max(least);

        let old = level.entry.star_moves();
        let has_room = sketch.is_native && sketch.own.is_object() && sketch.own.get("stars").is_none();
        let order = if old.is_empty() && has_room { (1..=USUAL_STARS as u32).rev().collect() } else { old };
        Ok(Plan {
            limit,
            win_rate: odds.at(Some(limit)),
            basis: odds.basis,
            is_within_reach: proposal.is_within_reach,
            is_at_least: limit == least && odds.at(Some(limit)) > target,
            stars: stars(&order, |part| odds.moves_at(part, Some(limit)).clamp(shortest, limit), limit),
        })
    }

    pub fn differs_from(&self, level: &Level) -> bool {
        level.outcome.move_limit != Some(self.limit) || level.entry.star_moves() != self.stars
    }
}

/// The winners are split evenly: of three stars, the quickest third earn all, and any win earns one. The thresholds
/// come in the order of the `old` ones, where 0 is none. `moves_at` gives the moves of a part of the winners.
fn stars(old: &[u32], moves_at: impl Fn(f64) -> u32, limit: u32) -> Vec<u32> {
    let mut rising: Vec<usize> = (0..old.len()).filter(|&star| old[star] > 0).collect();
    rising.order_by_key(|&star| (old[star], star));
    let mut new = vec![0; old.len()];
    let mut least = 0;
    for (&star, rank) in rising.iter().zip(1..) {
        let left = (rising.len() - rank) as u32;
        let wanted = if left == 0 { limit } else { moves_at(rank as f64 / rising.len() as f64) };
        // They differ where there is room for that.
        new[star] = wanted.min(limit.saturating_sub(left)).max(least).max(moves_at(0.0)).min(limit);
        least = new[star] + 1;
    }
    new
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stars_keep_their_order_and_lie_between_the_shortest_win_and_the_limit() {
        let even = |part: f64| 10 + (9.0 * part) as u32;
        assert_eq!(stars(&[30, 20, 12, 0], even, 19), [19, 16, 13, 0]);
        assert_eq!(stars(&[1, 2, 3], |_| 10, 19), [10, 11, 19]);
        assert_eq!(stars(&[3, 2, 1], |_| 10, 11), [11, 11, 10]);
    }
}
