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
        // `array::map` and `array::from_fn` aren't always inlined, which costs a tenth of a sweep here.
        let (counts, mut shares) = (grid::line_counts(targets), [0; 16]);
        for line in 0..shares.len() {
            shares[line] = SHARES[usize::from(counts[line])];
        }
        Estimator { packed, targets, shares }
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
        let mut prices = self.shares;
        for line in 0..prices.len() {
            prices[line] *= u32::from(missing[line]) + LINE;
        }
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
