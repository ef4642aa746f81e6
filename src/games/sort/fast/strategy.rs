//! Which search runs when, and on how many nodes.

use super::super::level::Pour;
use super::balls::Balls;
use super::dead_end::{self, Digger};
use super::deepen::Deepen;
use super::flood;
use super::relaxed::Relaxed;
use super::sweeps::{self, Sweeps, offer};
use super::tandem::Tandem;
use super::turns::Search;
use crate::rules::NEVER;
use crate::search::probe::{Threshold, note, note_if};
use crate::search::{Budget, OutOfNodes};

/// The first turn of each depth-first search. Most levels need no more.
const FIRST_TURN: Threshold = Threshold::new(500, &[1, 2, 5]);
/// A shorter search gains less from avoiding dead ends than finding them costs.
const DEAD_END_TURN: Threshold = Threshold::new(4_000, &[1, 16]);
/// For so long depth-first search has a level to itself. After that it goes on beside the sweeps.
const DEEPEN_NODES: Threshold = Threshold::new(100_000, &[0, 2, 8, 100]);
/// The sweeps of balls run alone, and it is the cheapest for as long as its memo fits in the cache.
const DEEPEN_NODES_OF_BALLS: Threshold = Threshold::new(500_000, &[0, 2, 8, 100]);
/// It rarely settles balls in bottles taller than [`SHORT`].
const DEEPEN_NODES_OF_TALL_BALLS: Threshold = Threshold::new(40_000, &[0, 8]);
const SHORT: u8 = 4;
/// A longer one misses the cache at every node, so after the sweeps it gets only one part in this many of the rest.
const LAST_SHARE: u64 = 8;

impl<'a> Search<'a> {
    /// Running out of nodes leaves `solve` with whatever was established.
    pub fn run(&mut self, relaxed: &mut Relaxed<'a>, budget: &mut Budget) {
        if budget.spend().is_err() || self.solve.is_settled() {
            return;
        }
        let mut deepen = Deepen::new(self.board.clone(), relaxed).by_endings(self.endings);
        self.take_turns(&mut deepen, budget);
        // Deepening can't tell a level with no win from one with a long win, and in a small one it reaches
        // its ceiling without ever stalling.
        if self.solve.best.is_none() && !self.solve.is_settled() && !self.can_deepen() {
            note("the ceiling reached with no win");
            _ = self.find_any_win(&mut deepen, budget);
        }
        if self.solve.is_settled() {
            return;
        }
        self.sweep(&mut deepen, budget);
        if self.solve.leaves_open(self.move_limit) {
            note_if(self.can_deepen(), "deepening for the verdict");
            self.take_turn(&mut deepen, budget);
        }
    }

    /// Turns of growing length, with a look for any win if they stall.
    fn take_turns(&mut self, deepen: &mut Deepen<'a, '_>, budget: &mut Budget) {
        let end = budget.spent() + self.nodes_before_sweeps().min(budget.left() / 2);
        let mut turn = FIRST_TURN.get();
        // With one spare bottle most positions are dead ends, the start included.
        if self.spare_bottles() <= 1 {
            self.seek_any_win(deepen, budget);
        }
        while self.can_deepen() && budget.spent() < end {
            let nodes = turn * self.shares().iter().sum::<u64>();
            budget.share(nodes.min(end - budget.spent()), |budget| self.take_turn(deepen, budget));
            if !self.solve.is_settled()
                && deepen.digger.is_none()
                && (self.is_tight() || self.solve.best.is_none())
            {
                note("any win sought after a stall");
                self.seek_any_win(deepen, budget);
            }
            turn *= 4;
            deepen.avoids_dead_ends = turn >= DEAD_END_TURN.get();
        }
    }

    fn nodes_before_sweeps(&self) -> u64 {
        match self.board.fills {
            fills if !Balls::applies(fills) => DEEPEN_NODES.get(),
            fills if fills.largest > SHORT => DEEPEN_NODES_OF_TALL_BALLS.get(),
            _ => DEEPEN_NODES_OF_BALLS.get(),
        }
    }

    /// Where digging decides the level, no other search is likely to find a win that it misses.
    fn seek_any_win(&mut self, deepen: &mut Deepen<'a, '_>, budget: &mut Budget) {
        let is_decisive = self.solve.best.is_none() && dead_end::is_exact(self.board.fills);
        let kept_back = budget.left() / if is_decisive { 16 } else { 2 };
        _ = budget.share(budget.left() - kept_back, |budget| self.find_any_win(deepen, budget));
    }

    fn find_any_win(&mut self, deepen: &mut Deepen<'a, '_>, budget: &mut Budget) -> Result<(), OutOfNodes> {
        let mut digger = Digger::new(self.board.fills);
        match self.any_win(&mut digger, budget)? {
            None => self.solve.raise(NEVER),
            win => offer(&mut self.solve, win),
        }
        deepen.digger = Some(digger);
        Ok(())
    }

    /// `None` is a proof that there is no win.
    fn any_win(&self, digger: &mut Digger, budget: &mut Budget) -> Result<Option<Vec<Pour>>, OutOfNodes> {
        if !digger.can_dig_out_at_length(&self.board, budget)? {
            note("a start that is a dead end");
            return Ok(None);
        }
        if dead_end::is_exact(self.board.fills)
            && let Some(pours) = dead_end::realize(self.board.clone(), &digger.order)
        {
            note("a win from an order of digging");
            return Ok(Some(pours));
        }
        flood::any_win(self.board.clone(), budget)
    }

    fn sweep(&mut self, deepen: &mut Deepen<'a, '_>, budget: &mut Budget) {
        deepen.avoids_dead_ends = true;
        let Some(balls) = Balls::new(&self.board) else { return Tandem::run(self, deepen, budget) };
        let longest = self.longest_sought();
        Sweeps::new(balls, &mut self.solve, longest).settle(&self.board, self.move_limit, budget);
        // With room to spare there are too many positions for a sweep, but the relaxed bound is sharp.
        if !sweeps::has_wide_gap(&self.solve) {
            let nodes = DEEPEN_NODES_OF_BALLS.get().max(budget.left() / LAST_SHARE);
            budget.share(nodes, |budget| self.take_turn(deepen, budget));
        }
    }
}
