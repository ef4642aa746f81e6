//! The strategy for what depth-first search can't finish: narrow sweeps shorten the win, and exhaustive ones raise the
//! lower bound to meet it.

use super::super::level::Pour;
use super::balls::Balls;
use super::balls::housing::{self, Housing};
use super::board::Board;
use super::sorted::SortSpace;
use crate::fields::LONGEST_PLAY;
use crate::rules::{Move, Solve};
use crate::search::beam::{self, Sweep, Width};
use crate::search::probe::{Threshold, note, note_if};
use crate::search::{Budget, OutOfNodes};

const NARROWEST_BEAM: Threshold = Threshold::new(16, &[1, 2, 8]);
/// Across a wider gap than this, one sweep for any shorter win costs less than one for each length.
const WIDE_GAP: Threshold = Threshold::new(5, &[0, 1, 2]);
/// The first narrow sweeps get one part in this many of the nodes, and so do the first lengths ruled out.
pub const OPENING_SHARE: u64 = 10;

pub struct Sweeps<'a, S> {
    space: S,
    pub solve: &'a mut Solve,
    /// No longer win is sought.
    longest: u32,
    /// The last narrow sweep's width, and the nodes that it took.
    last: (u64, u64),
    /// Whether that sweep found no shorter win.
    has_missed: bool,
}

/// A sweep that keeps only the best positions.
#[derive(Clone, Copy)]
pub struct Narrow {
    width: u64,
    /// What it is likely to take.
    pub nodes: u64,
}

pub fn has_wide_gap(solve: &Solve) -> bool {
    solve.best_length().saturating_sub(solve.lower_bound) > WIDE_GAP.get() as u32
}

impl<'a, S: SortSpace> Sweeps<'a, S> {
    pub fn new(space: S, solve: &'a mut Solve, longest: u32) -> Self {
        Sweeps { space, solve, longest, last: (0, 0), has_missed: false }
    }

    /// The longest win that would be news.
    fn shorter(&self) -> u32 {
        self.solve.best_length().saturating_sub(1).min(self.longest)
    }

    fn is_open(&self) -> bool {
        self.solve.lower_bound <= self.shorter()
    }

    fn take(&mut self, sweep: Sweep) {
        note_if(sweep.lower_bound > self.solve.lower_bound, "a bound raised by the beam");
        self.solve.raise(sweep.lower_bound);
        offer(self.solve, sweep.steps.map(|steps| self.space.pours(&steps)));
    }

    /// Ever wider sweeps, the last as wide as the nodes allow.
    fn shorten(&mut self, budget: &mut Budget) {
        self.shorten_while(|_| true, budget);
    }

    fn shorten_while(&mut self, is_wanted: impl Fn(&Self) -> bool, budget: &mut Budget) {
        while let Some(next) = self.next(budget.left()) {
            if !is_wanted(self) || self.narrow(next, budget).is_err() {
                return;
            }
        }
    }

    /// The next narrow sweep, if one is needed and these nodes allow a wider one than the last.
    pub fn next(&self, nodes: u64) -> Option<Narrow> {
        let (last_width, last_nodes) = self.last;
        let affordable = last_width.saturating_mul(nodes - nodes / 8) / last_nodes.max(1);
        let width = match last_width {
            _ if !self.is_open() => return None,
            0 => NARROWEST_BEAM.get(),
            _ if affordable <= last_width => return None,
            _ if affordable < 8 * last_width => affordable,
            _ => 3 * last_width,
        };
        Some(Narrow { width, nodes: last_nodes.saturating_mul(width) / last_width.max(1) })
    }

    pub fn narrow(&mut self, Narrow { width, .. }: Narrow, budget: &mut Budget) -> Result<(), OutOfNodes> {
        self.space.follow(self.solve.best.as_deref());
        let before = budget.spent();
        let sweep = beam::sweep(
            &self.space,
            &self.space.start(),
            self.shorter(),
            Width::Best(width as usize),
            budget,
        )?;
        self.last = (width, budget.spent() - before);
        self.has_missed = sweep.steps.is_none();
        self.take(sweep);
        Ok(())
    }

    fn exhaust(&mut self, most_moves: u32, width: Width, budget: &mut Budget) -> Result<(), OutOfNodes> {
        self.space.follow(None);
        let sweep = beam::sweep(&self.space, &self.space.start(), most_moves, width, budget)?;
        self.take(sweep);
        Ok(())
    }

    /// Rules out one length after another.
    pub fn climb(&mut self, budget: &mut Budget) -> Result<(), OutOfNodes> {
        while self.is_open() {
            self.exhaust(self.solve.lower_bound, Width::All, budget)?;
        }
        Ok(())
    }
}

impl Sweeps<'_, Balls<'_>> {
    /// Tall or tight balls waste many moves, but have so few positions that one sweep can often try them all.
    pub fn settle(&mut self, start: &Board, move_limit: u32, budget: &mut Budget) {
        // The first win is often twice as long as the narrowest sweep's, so that one may take more than its share.
        if let Some(narrowest) = self.next(budget.left()) {
            _ = budget.share(budget.left() / 2, |budget| self.narrow(narrowest, budget));
        }
        budget.share(budget.left() / (2 * OPENING_SHARE), |budget| self.shorten(budget));
        if !has_wide_gap(self.solve) {
            return self.close_in(move_limit, budget);
        }
        note("one sweep across a wide gap");
        let (most_moves, nodes) = (self.shorter(), budget.left() - budget.left() / OPENING_SHARE);
        _ = budget.share(nodes, |budget| self.exhaust(most_moves, Width::AllUnlessSwelling, budget));
        let lower_bound = self.solve.lower_bound;
        _ = budget.share(budget.left() / 2, |budget| self.house(start, budget));
        let is_housing_of_use = self.solve.lower_bound > lower_bound;
        if !is_housing_of_use && has_wide_gap(self.solve) && !self.solve.leaves_open(move_limit) {
            // Nothing else crosses the gap, and stages that swell may yet level off.
            note("a second sweep across a wide gap");
            let (most_moves, nodes) = (self.shorter(), budget.left() - budget.left() / 4);
            _ = budget.share(nodes, |budget| self.exhaust(most_moves, Width::All, budget));
        }
        if !is_housing_of_use || !has_wide_gap(self.solve) {
            return self.close_in(move_limit, budget);
        }
        // No sweep of the real game gets as far as that bound, so no proof is in reach. After one sweep that gained
        // nothing, a wider one seldom gains a move, and takes as long as all before it.
        let still_gains = |sweeps: &Self| !sweeps.has_missed || sweeps.solve.best.is_none();
        budget.share(budget.left() / 4, |budget| self.shorten_while(still_gains, budget));
        if self.solve.leaves_open(move_limit) {
            note("sweeps for the verdict");
            let (most_moves, nodes) = (move_limit.min(self.longest), budget.left() / 2);
            _ = budget.share(nodes, |budget| self.exhaust(most_moves, Width::All, budget));
            self.shorten_while(|sweeps| sweeps.solve.leaves_open(move_limit), budget);
        }
    }

    /// By lifts, a sweep rules out a length sooner than depth-first search does.
    fn close_in(&mut self, move_limit: u32, budget: &mut Budget) {
        // Either side may be what keeps it open.
        budget.share(budget.left() / OPENING_SHARE, |budget| self.shorten(budget));
        _ = budget.share(budget.left() / OPENING_SHARE, |budget| self.climb(budget));
        let nodes = if self.solve.best.is_some() { budget.left() / 2 } else { budget.left() };
        budget.share(nodes, |budget| self.shorten(budget));
        // The sweep for the last length would repeat all of the one before it.
        if self.shorter().checked_sub(self.solve.lower_bound) == Some(1)
            && !self.solve.leaves_open(move_limit)
        {
            note("one sweep for the last two lengths");
            _ = self.exhaust(self.shorter(), Width::All, budget);
        }
        _ = self.climb(budget);
    }

    /// Raises the lower bound towards the fewest moves of the game in [`housing`].
    fn house(&mut self, start: &Board, budget: &mut Budget) -> Result<(), OutOfNodes> {
        let Some(housing) = Housing::new(start, &self.space.bound) else { return Ok(()) };
        while self.is_open() {
            let sweep = beam::sweep(&housing, &housing::START, self.solve.lower_bound, Width::All, budget)?;
            if sweep.steps.is_some() {
                break;
            }
            note("a bound raised by housing");
            self.solve.raise(sweep.lower_bound);
        }
        Ok(())
    }
}

pub fn offer(solve: &mut Solve, pours: Option<Vec<Pour>>) {
    if let Some(pours) = pours.filter(|pours| pours.len() <= LONGEST_PLAY as usize) {
        solve.offer(pours.into_iter().map(Move::from).collect());
    }
}
