//! How far a position looks from a win. It ranks positions, and proves nothing.

use super::{Eight, State};
use crate::games::block::fast::packed::CELL;
use crate::games::block::grid;
use crate::search::bits;

/// What clearing a line costs beyond its missing cells, and what a ragged edge does, in cells.
const LINE: u32 = 2;
const EDGE: u32 = CELL / 5;

/// The estimate for positions with one set of targets.
pub struct Estimator<'a> {
    packed: &'a Eight,
    targets: u64,
    /// For each line, the part of its cost that falls on each target in it.
    shares: [u32; 16],
}

impl<'a> Estimator<'a> {
    #[inline]
    pub fn new(packed: &'a Eight, targets: u64) -> Self {
        const SHARES: [u32; 9] =
            [0, CELL, CELL / 2, CELL / 3, CELL / 4, CELL / 5, CELL / 6, CELL / 7, CELL / 8];
        Estimator {
            packed,
            targets,
            shares: grid::line_counts(targets).map(|count| SHARES[usize::from(count)]),
        }
    }

    /// Lower is better. Each target pays its share of the cheaper of its two lines.
    #[inline]
    pub fn cost(&self, state: &State) -> u32 {
        if state.targets != self.targets {
            return Estimator::new(self.packed, state.targets).cost_here(state);
        }
        self.cost_here(state)
    }

    #[inline]
    fn cost_here(&self, state: &State) -> u32 {
        let missing = grid::line_counts(!state.board);
        let prices: [u32; 16] =
            std::array::from_fn(|line| (u32::from(missing[line]) + LINE) * self.shares[line]);
        let price = |cell: usize| prices[cell / 8 % 8].min(prices[8 + cell % 8]);
        let mut cost = EDGE * grid::raggedness(state.board);
        for goal in &self.packed.goals {
            let mut all = 0;
            let mut dearest = 0;
            for target in bits(goal.cells & state.targets) {
                all += price(target);
                dearest = price(target).max(dearest);
            }
            // The targets that may stay are taken to be the dearest one and then average ones.
            cost += match (goal.spare, goal.missing(state.targets)) {
                (0, _) | (_, 0) => all,
                (spare, missing) => (all - dearest) * missing / (missing + spare - 1),
            };
        }
        cost
    }
}
