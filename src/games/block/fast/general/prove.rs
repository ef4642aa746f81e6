//! Decides exactly whether there is a win within some number of moves: depth first, cut by the bound.
//!
//! A state counts the moves played. So it never follows itself, and always has the same moves left: one that was met
//! before has failed.

use hashbrown::HashTable;

use super::super::packed::Packed;
use super::bound::Bound;
use super::{General, State, Step};
use crate::search::probe::{Threshold, note};
use crate::search::{Budget, OutOfNodes};

const MOST_REMEMBERED: Threshold = Threshold::new(200_000, &[1, 8]);

pub fn win_within(
    packed: &General,
    start: &State,
    moves: u32,
    budget: &mut Budget,
) -> Result<Option<Vec<Step>>, OutOfNodes> {
    let mut prover = Prover { packed, bound: Bound::new(packed), failed: HashTable::new(), path: Vec::new() };
    Ok(prover.wins(start, moves, budget)?.then_some(prover.path))
}

struct Prover<'a> {
    packed: &'a General,
    bound: Bound<'a>,
    failed: HashTable<State>,
    path: Vec<Step>,
}

impl Prover<'_> {
    fn wins(&mut self, state: &State, moves: u32, budget: &mut Budget) -> Result<bool, OutOfNodes> {
        let hash = General::hash(state);
        if self.failed.find(hash, |known| known == state).is_some() {
            note("a position met before");
            return Ok(false);
        }
        budget.spend()?;
        if self.failed.len() >= MOST_REMEMBERED.get() as usize {
            note("positions forgotten");
            self.failed.clear();
        }
        self.failed.insert_unique(hash, *state, General::hash);
        if self.bound.least_moves(state, moves) > moves {
            return Ok(false);
        }
        for step in self.packed.legal_steps(state) {
            let mut next = *state;
            self.packed.play(&mut next, step);
            self.path.push(step);
            if General::is_won(&next) || (moves > 1 && self.wins(&next, moves - 1, budget)?) {
                return Ok(true);
            }
            self.path.pop();
        }
        Ok(false)
    }
}
