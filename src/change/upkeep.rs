//! Keeps true what a level stores about its own solution: its par, its stars and its witness.

use serde_json::Value;

use crate::audit::{Outcome, WitnessState};
use crate::config::PackSettings;
use crate::fields::mapping::set_like;
use crate::pack::{Entry, Rewritten, Sketch, Witness};
use crate::puzzle::luck::InPlay;
use crate::puzzle::{Puzzle, replay};
use crate::rules::Move;
use crate::sorting::sorted_set;
use crate::{Level, words};

/// A level in its own shape, on its way to being written.
pub struct Upkeep<'a> {
    pub sketch: &'a Sketch,
    /// As its file has it.
    pub before: &'a Entry,
    pub puzzle: &'a dyn Puzzle,
    pub outcome: &'a Outcome,
    pub level: Rewritten,
    /// What was changed, in words.
    pub changes: Vec<String>,
}

impl Upkeep<'_> {
    /// `was` is its shortest win before the change. The error says what can't be kept true.
    pub fn all(&mut self, was: Option<u32>, settings: &PackSettings) -> Result<(), String> {
        self.claim()?;
        self.stars(was)?;
        self.witness_if_broken(settings)
    }

    pub fn witness_if_broken(&mut self, settings: &PackSettings) -> Result<(), String> {
        if self.old_witness_wins() { Ok(()) } else { self.witness(settings) }
    }

    fn shortest(&self) -> Result<u32, String> {
        self.outcome.shortest_win().ok_or_else(|| "no win is known.".into())
    }

    pub fn claim(&mut self) -> Result<(), String> {
        let Some((_, old)) = self.before.claim else { return Ok(()) };
        let shortest = self.shortest()?;
        if old != shortest {
            let elsewhere = "its stored minimum is in another part of the file, where it can't be updated.";
            set_like(&mut self.level.own, self.sketch.claim.as_ref().ok_or(elsewhere)?, shortest.into());
            self.changes.push(format!("the stored minimum goes from {old} to {shortest}"));
        }
        Ok(())
    }

    /// Thresholds keep their order. Given the shortest win that there `was`, they keep their distance from it too.
    pub fn stars(&mut self, was: Option<u32>) -> Result<(), String> {
        let old = self.before.star_moves();
        if old.is_empty() {
            return Ok(());
        }
        let shortest = self.shortest()?;
        let limit = self.puzzle.move_limit().unwrap_or(u32::MAX);
        let mut new = raised(&old, shortest, was.unwrap_or(shortest));
        new.iter_mut().for_each(|moves| *moves = limit.min(*moves));
        self.set_stars(&new)
    }

    /// There must be one for each that the level has, if it has any.
    pub fn set_stars(&mut self, new: &[u32]) -> Result<(), String> {
        let old = self.before.star_moves();
        if new == old {
            return Ok(());
        }
        if old.is_empty() {
            self.level.own["stars"] = new.into();
            return Ok(());
        }
        if self.sketch.stars.len() != old.len() {
            return Err("its stars are in another part of the file, where they can't be updated.".into());
        }
        for (pointer, &moves) in self.sketch.stars.iter().zip(new) {
            set_like(&mut self.level.own, pointer, moves.into());
        }
        self.changes.push(format!(
            "the stars go from {} to {}",
            words::list(old, "and"),
            words::list(new, "and")
        ));
        Ok(())
    }

    fn old_witness_wins(&self) -> bool {
        self.before.witness.as_ref().is_none_or(|witness| witness.is_in_lock || wins(witness, self.puzzle))
    }

    pub fn witness(&mut self, settings: &PackSettings) -> Result<(), String> {
        let moves = self.outcome.solution(0).ok_or("no win is known.")?;
        self.store(Witness::written(self.puzzle, self.outcome.deal(), moves), settings)?;
        self.changes
            .push(format!("the stored solution becomes one of {}", words::count(moves.len(), "move")));
        Ok(())
    }

    /// `steps` are in the native notation.
    pub fn store(&mut self, steps: Value, settings: &PackSettings) -> Result<(), String> {
        Ok(self.sketch.set_witness(&mut self.level.own, steps, settings)?)
    }
}

/// A threshold of 0 is none, and stays so.
fn raised(old: &[u32], shortest: u32, was: u32) -> Vec<u32> {
    let distinct = sorted_set(old.iter().copied().filter(|&moves| moves > 0));
    let raise = |&moves: &u32| match distinct.binary_search(&moves) {
        Ok(rank) => moves.saturating_add(shortest).saturating_sub(was).max(shortest + rank as u32),
        Err(_) => 0,
    };
    old.iter().map(raise).collect()
}

fn wins(witness: &Witness, puzzle: &dyn Puzzle) -> bool {
    let moves: Option<Vec<Move>> = witness.steps.iter().map(|(_, step)| step.clone().ok()).collect();
    let is_in_time = puzzle.move_limit().is_none_or(|limit| witness.length <= limit as usize);
    is_in_time && moves.is_some_and(|moves| replay::wins(&*InPlay::of(puzzle, witness.deal), 0, &moves))
}

/// Whether a level that was read back from its file is this puzzle, or as invalid as it.
pub fn is_puzzle(entry: &Entry, puzzle: Option<&dyn Puzzle>) -> bool {
    let essence = |puzzle: &dyn Puzzle| (puzzle.fingerprint(), puzzle.move_limit());
    entry.puzzle.as_deref().map(essence) == puzzle.map(essence)
}

pub fn is_witnessed(entry: &Entry) -> bool {
    entry.witness.as_ref().zip(entry.puzzle.as_deref()).is_some_and(|(witness, puzzle)| wins(witness, puzzle))
}

/// Whether it is this puzzle, with no new fault. `before` is the level that it was made from.
pub fn reads_as(entry: &Entry, puzzle: &dyn Puzzle, before: &Level) -> bool {
    let is_old = |code| before.entry.problems.iter().any(|problem| problem.code == code);
    // A mend of something else may leave a witness as broken as it was.
    let was_broken = entry.hash == before.entry.hash && before.outcome.witness == Some(WitnessState::Failed);
    is_puzzle(entry, Some(puzzle))
        && (entry.witness.is_none() || was_broken || is_witnessed(entry))
        && entry.problems.iter().all(|problem| is_old(problem.code))
}

pub fn no_place_for(field: &str) -> String {
    format!("its file has no place for this change to `{field}`.")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stars_keep_their_order_and_their_distance() {
        assert_eq!(raised(&[12, 8, 5, 0], 13, 13), [15, 14, 13, 0]);
        assert_eq!(raised(&[5, 20, 20], 13, 13), [13, 20, 20]);
        assert_eq!(raised(&[13, 16, 20], 10, 13), [10, 13, 17]);
    }
}
