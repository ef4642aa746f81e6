//! Keeps true what a level stores about its own solution: its par, its stars and its witness.

use serde_json::Value;

use crate::audit::{Outcome, WitnessState};
use crate::config::PackSettings;
use crate::game::luck::InPlay;
use crate::game::mapping::typed_like;
use crate::game::{Move, Puzzle, replay};
use crate::pack::{Entry, Sketch, Witness};
use crate::{Level, words};

/// A level in its own shape, on its way to being written.
pub struct Upkeep<'a> {
    pub sketch: &'a Sketch,
    /// As the audit found it.
    pub before: &'a Level,
    pub puzzle: &'a dyn Puzzle,
    pub outcome: &'a Outcome,
    pub own: Value,
    /// What was changed, in words.
    pub changes: Vec<String>,
}

impl Upkeep<'_> {
    /// The error says what can't be kept true.
    pub fn all(&mut self, settings: &PackSettings) -> Result<(), String> {
        self.claim()?;
        self.stars(true)?;
        if self.old_witness_wins() { Ok(()) } else { self.witness(settings) }
    }

    fn shortest(&self) -> Result<u32, String> {
        self.outcome.shortest_win().ok_or_else(|| "no win is known.".into())
    }

    fn set(&mut self, pointer: &str, value: Value) {
        if let Some(old) = self.own.pointer_mut(pointer) {
            *old = typed_like(old, value);
        }
    }

    pub fn claim(&mut self) -> Result<(), String> {
        let Some((_, old)) = self.before.entry.claim else { return Ok(()) };
        let shortest = self.shortest()?;
        if old != shortest {
            self.set(
                self.sketch.claim.as_ref().ok_or("its stored minimum lies outside the level.")?,
                shortest.into(),
            );
            self.changes.push(format!("the stored minimum goes from {old} to {shortest}"));
        }
        Ok(())
    }

    /// Thresholds keep their order. Where the level has changed, they keep their distance from its shortest win too.
    pub fn stars(&mut self, is_changed: bool) -> Result<(), String> {
        let old: Vec<u32> = self.before.entry.stars.iter().map(|&(_, moves)| moves).collect();
        if old.is_empty() {
            return Ok(());
        }
        let shortest = self.shortest()?;
        let was = self.before.outcome.shortest_win().filter(|_| is_changed).unwrap_or(shortest);
        let new = raised(&old, shortest, was);
        if new != old {
            if self.sketch.stars.len() != old.len() {
                return Err("its star thresholds lie outside the level.".into());
            }
            self.sketch.stars.iter().zip(&new).for_each(|(pointer, &moves)| self.set(pointer, moves.into()));
            self.changes.push(format!(
                "the stars go from {} to {}",
                words::list(old, "and"),
                words::list(new, "and")
            ));
        }
        Ok(())
    }

    fn old_witness_wins(&self) -> bool {
        self.before.entry.witness.as_ref().is_none_or(|witness| wins(witness, self.puzzle))
    }

    pub fn witness(&mut self, settings: &PackSettings) -> Result<(), String> {
        let moves = self.outcome.solution(0).ok_or("no win is known.")?;
        let steps = Witness::written(self.puzzle, self.outcome.deal(), moves);
        let written = self.sketch.respell_witness(steps, settings).zip(self.sketch.witness.as_ref());
        let (steps, pointer) =
            written.ok_or("a new solution can't be written in the notation of its stored one.")?;
        self.set(pointer, steps);
        self.changes
            .push(format!("the stored solution becomes one of {}", words::count(moves.len(), "move")));
        Ok(())
    }
}

/// A threshold of 0 is none, and stays so.
fn raised(old: &[u32], shortest: u32, was: u32) -> Vec<u32> {
    let mut distinct: Vec<u32> = old.iter().copied().filter(|&moves| moves > 0).collect();
    distinct.sort_unstable();
    distinct.dedup();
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

/// Whether a level that was read back is this puzzle, with no new fault. `before` is the level that it was made from.
pub fn reads_as(entry: &Entry, puzzle: &dyn Puzzle, before: &Level) -> bool {
    let Some(read) = entry.puzzle.as_deref() else { return false };
    let is_same = read.fingerprint() == puzzle.fingerprint() && read.move_limit() == puzzle.move_limit();
    let is_old = |code| before.entry.problems.iter().any(|problem| problem.code == code);
    // A mend of something else may leave a witness as broken as it was.
    let was_broken = entry.hash == before.entry.hash && before.outcome.witness == Some(WitnessState::Failed);
    let is_witnessed = entry.witness.as_ref().is_none_or(|witness| was_broken || wins(witness, read));
    is_same && is_witnessed && entry.problems.iter().all(|problem| is_old(problem.code))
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
