//! Sweeps and depth-first search side by side, for the levels that aren't made of lifts. The sweeps shorten the win,
//! and the search, which keeps to one thread, has its best chance of a proof once they have brought it near the bound.
//!
//! They go in rounds, and only trade what they know between two. So it makes no odds which of them is faster.

use super::beam_space::BeamSpace;
use super::deepen::Deepen;
use super::sweeps::{OPENING_SHARE, Sweeps, has_wide_gap};
use super::turns::Search;
use crate::search::probe::{Threshold, note_if};
use crate::search::{Budget, OutOfNodes};

/// So many of the search's nodes beside the sweeps are *early*: its memo still fits in the cache.
const EARLY_NODES: Threshold = Threshold::new(400_000, &[0, 8]);
/// A sweep's nodes to one of the search's, early and late. A round then seldom waits for the search.
const SWEEP_NODES_TO_AN_EARLY_ONE: u64 = 4;
const SWEEP_NODES_TO_A_LATE_ONE: u64 = 10;

pub struct Tandem<'a, 'b, 'c> {
    search: &'c mut Search<'a>,
    deepen: &'c mut Deepen<'a, 'b>,
    sweeps: Sweeps<'c, BeamSpace<'a>>,
    /// The search's nodes so far.
    deepened: u64,
}

impl<'a> Tandem<'a, '_, '_> {
    pub fn run(search: &mut Search<'a>, deepen: &mut Deepen<'a, '_>, budget: &mut Budget) {
        let mut swept = search.solve.clone();
        let sweeps = Sweeps::new(BeamSpace::new(&search.board), &mut swept, search.longest_sought());
        let mut tandem = Tandem { search, deepen, sweeps, deepened: 0 };
        _ = budget.share(budget.left() / OPENING_SHARE, |budget| tandem.shorten(budget));
        _ = budget.share(budget.left() / OPENING_SHARE, |budget| {
            tandem.round(budget.left() / 2, budget, |sweeps, budget| sweeps.climb(budget))
        });
        // Only depth-first search is likely to rule out every win within a limit.
        let Search { solve, move_limit, .. } = &tandem.search;
        let is_past_limit = solve.best.is_some() && solve.leaves_open(*move_limit);
        _ = budget.share(budget.left() / if is_past_limit { 2 } else { 1 }, |budget| tandem.shorten(budget));
    }

    /// It goes on after sweeps that gained nothing. Those often die in dead ends, and the first to get through can shorten
    /// the win by a tenth.
    fn shorten(&mut self, budget: &mut Budget) -> Result<(), OutOfNodes> {
        while let Some(next) = self.sweeps.next(budget.left() - self.nodes_beside(budget.left())) {
            self.round(next.nodes, budget, |sweeps, budget| sweeps.narrow(next, budget))?;
        }
        Ok(())
    }

    /// What the search gets beside a sweep of so many nodes.
    fn nodes_beside(&self, nodes: u64) -> u64 {
        let early =
            (nodes / SWEEP_NODES_TO_AN_EARLY_ONE).min(EARLY_NODES.get().saturating_sub(self.deepened));
        let is_too_wide = has_wide_gap(&self.search.solve);
        note_if(is_too_wide && early == 0, "a gap too wide to go on");
        if is_too_wide { early } else { early.max(nodes / SWEEP_NODES_TO_A_LATE_ONE) }
    }

    fn round(
        &mut self,
        expected_nodes: u64,
        budget: &mut Budget,
        sweep: impl FnOnce(&mut Sweeps<BeamSpace>, &mut Budget) -> Result<(), OutOfNodes> + Send,
    ) -> Result<(), OutOfNodes> {
        let mut beside = Budget::new(self.nodes_beside(expected_nodes.min(budget.left())));
        let turn = if self.deepened < EARLY_NODES.get() { Search::take_turn } else { Search::take_late_turn };
        let Tandem { search, deepen, sweeps, .. } = self;
        let sweep_nodes = budget.left() - beside.left();
        let ((), swept) = rayon::join(
            || turn(search, deepen, &mut beside),
            || budget.share(sweep_nodes, |budget| sweep(sweeps, budget)),
        );
        budget.charge(&beside);
        self.deepened += beside.spent();
        note_if(search.solve.lower_bound > sweeps.solve.lower_bound, "deepening beside the beam");
        search.solve.raise(sweeps.solve.lower_bound);
        sweeps.solve.best.take().into_iter().for_each(|win| search.solve.offer(win));
        sweeps.solve.clone_from(&search.solve);
        swept
    }
}
