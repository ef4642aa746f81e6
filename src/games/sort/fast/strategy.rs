//! Which search runs when, and on how many nodes.

use std::sync::atomic::{AtomicBool, Ordering};

use super::super::level::{Pour, PourRule};
use super::balls::Balls;
use super::board::Board;
use super::dead_end::{self, Digger};
use super::deepen::Deepen;
use super::fills::SLOTS;
use super::flood;
use super::relaxed::Relaxed;
use super::sweeps::{self, Sweeps};
use super::wide::Wide;
use crate::game::search::probe::{Threshold, note, note_if};
use crate::game::search::{Budget, NEVER, OutOfNodes, Solve};
use crate::game::{LONGEST_PLAY, Move};

/// The first turn of each depth-first search. Most levels need no more.
const FIRST_TURN: Threshold = Threshold::new(250, &[1, 2, 5]);
/// A shorter search gains less from avoiding dead ends than finding them costs.
const DEAD_END_TURN: Threshold = Threshold::new(4_000, &[1, 16]);
/// Depth-first search is the cheapest for as long as its memo fits in the cache.
const DEEPEN_NODES: Threshold = Threshold::new(500_000, &[0, 2, 8, 100]);
/// A relaxed bound that costs more than this at the start would cost too much at every other position.
const CHEAP_BOUND_NODES: Threshold = Threshold::new(10_000, &[0, 100]);
/// In place of [`DEEPEN_NODES`] for balls in bottles taller than [`SHORT`], which depth-first search rarely settles.
const DEEPEN_NODES_OF_TALL_BALLS: Threshold = Threshold::new(40_000, &[0, 8]);
const SHORT: u8 = 4;
/// A long depth-first search misses the cache at every node. So for the optimum alone it gets one part in this many
/// of the nodes, beside the widest sweeps.
const LAST_SHARE: u64 = 8;
/// So often it asks whether it is still wanted.
const NODES_TO_A_SLICE: Threshold = Threshold::new(100_000, &[5, 50]);
/// Keeps the depth, and with it the stack, bounded where no win is known.
const MOST_WASTE: Threshold = Threshold::new(200, &[1, 3, 20, 30]);

pub struct Search<'a> {
    pub board: Board<'a>,
    /// The usual bound at the start.
    pub bound: u32,
    /// Just short of [`NEVER`] if there is none.
    pub move_limit: u32,
    pub solve: Solve,
}

impl<'a> Search<'a> {
    pub fn run(&mut self, relaxed: &mut Relaxed<'a>, budget: &mut Budget) -> Result<(), OutOfNodes> {
        budget.spend()?;
        if self.solve.is_settled() {
            return Ok(());
        }
        let mut deepen = Deepen::new(self.board.clone(), relaxed);
        let is_relaxed = self.take_turns(&mut deepen, budget);
        // Deepening can't tell a level with no win from one with a long win, and in a small one it reaches
        // its ceiling without ever stalling.
        if self.solve.best.is_none() && !self.solve.is_settled() && !self.can_deepen() {
            note("the ceiling reached with no win");
            _ = self.find_any_win(&mut deepen, budget);
        }
        if self.solve.is_settled() {
            return Ok(());
        }
        self.sweep(&mut deepen, is_relaxed, budget);
        if !self.solve.leaves_open(self.move_limit) {
            return Ok(());
        }
        note_if(self.can_deepen(), "deepening for the verdict");
        deepen.relaxed.is_on = is_relaxed;
        self.deepen(&mut deepen, budget)
    }

    /// The relaxed bound is decisive where there is room to spare, and can be a heavy loss where there isn't.
    /// So the searches with and without it take turns of growing length, and share what they prove.
    /// Returns whether the bound is of use to a longer search, and cheap enough.
    fn take_turns(&mut self, deepen: &mut Deepen<'a, '_>, budget: &mut Budget) -> bool {
        let fills = self.board.fills;
        let filled: usize = fills.quota.iter().map(|&bottles| usize::from(bottles)).sum();
        let is_tight = self.board.ids().len() <= filled + 2;
        // Sixteenths of a turn, with the bound and without. It is the merges that make it costly.
        let shares = match fills.rule {
            PourRule::Unit => [16, 0],
            _ if is_tight => [1, 64],
            _ => [16, 64],
        };
        let is_tall = fills.largest > SHORT && Balls::applies(fills);
        let most_nodes = if is_tall { DEEPEN_NODES_OF_TALL_BALLS.get() } else { DEEPEN_NODES.get() };
        let end = budget.spent() + most_nodes.min(budget.left() / 2);
        let mut turn = FIRST_TURN.get();
        // With one spare bottle most positions are dead ends, the start included.
        if self.board.ids().len() <= filled + 1 {
            self.seek_any_win(deepen, budget);
        }
        while self.can_deepen() && budget.spent() < end {
            for (is_relaxed, share) in [true, false].into_iter().zip(shares) {
                deepen.relaxed.is_on = is_relaxed;
                let nodes = (turn * share / 16).min(end - budget.spent());
                _ = budget.share(nodes, |budget| self.deepen(deepen, budget));
            }
            let has_stalled = turn > FIRST_TURN.get() || budget.spent() >= end;
            if has_stalled
                && !self.solve.is_settled()
                && deepen.digger.is_none()
                && (is_tight || self.solve.best.is_none())
            {
                note("any win sought after a stall");
                self.seek_any_win(deepen, budget);
            }
            turn *= 4;
            deepen.avoids_dead_ends = turn >= DEAD_END_TURN.get();
        }
        deepen.relaxed.is_on = true;
        let measure = |budget: &mut Budget| {
            deepen
                .relaxed
                .debt(&self.board, 0..=SLOTS as u32, budget)
                .is_ok_and(|debt| debt.is_some_and(|debt| debt.waste > 0))
        };
        self.can_deepen() && budget.share(CHEAP_BOUND_NODES.get().min(budget.left() / 16), measure)
    }

    fn can_deepen(&self) -> bool {
        !self.solve.is_settled() && self.solve.lower_bound < self.longest_sought()
    }

    fn deepen(&mut self, deepen: &mut Deepen, budget: &mut Budget) -> Result<(), OutOfNodes> {
        while self.can_deepen() {
            match deepen.win_with(self.solve.lower_bound - self.bound, budget)? {
                None => self.solve.lower_bound += 1,
                win => offer(&mut self.solve, win),
            }
        }
        Ok(())
    }

    fn longest_sought(&self) -> u32 {
        self.bound + MOST_WASTE.get() as u32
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

    fn sweep(&mut self, deepen: &mut Deepen<'a, '_>, is_relaxed: bool, budget: &mut Budget) {
        let longest = self.longest_sought();
        if let Some(balls) = Balls::new(&self.board) {
            Sweeps::new(balls, &mut self.solve, longest).settle(&self.board, self.move_limit, budget);
            // With room to spare there are too many positions for a sweep, but the relaxed bound is sharp.
            if !sweeps::has_wide_gap(&self.solve) {
                deepen.relaxed.is_on = is_relaxed;
                _ = budget.share(budget.left() / 2, |budget| self.deepen(deepen, budget));
            }
            return;
        }
        let mut sweeps = Sweeps::new(Wide::new(&self.board), &mut self.solve, longest);
        sweeps.open(budget);
        if sweeps.solve.best.is_none() || sweeps.solve.is_settled() {
            return sweeps.shorten(budget);
        }
        if sweeps.solve.leaves_open(self.move_limit) {
            return budget.share(budget.left() / 2, |budget| sweeps.shorten(budget));
        }

        // The sweeps alone decide whether the search beside them counts, so an idle thread can start on it early.
        let mut beside = Search {
            board: self.board.clone(),
            bound: self.bound,
            move_limit: self.move_limit,
            solve: sweeps.solve.clone(),
        };
        let its_nodes = budget.left() / LAST_SHARE;
        let mut its_budget = Budget::new(its_nodes);
        let is_wanted = AtomicBool::new(true);
        let close_in = || {
            budget.share(budget.left() - its_nodes, |budget| sweeps.shorten(budget));
            let is_too_wide = sweeps::has_wide_gap(sweeps.solve);
            note_if(is_too_wide, "a gap too wide to go on");
            is_wanted.store(!sweeps.solve.is_settled() && !is_too_wide, Ordering::Relaxed);
        };
        let digger = deepen.digger.take();
        rayon::join(close_in, || beside.deepen_while(&is_wanted, digger, is_relaxed, &mut its_budget));
        if is_wanted.into_inner() {
            budget.charge(&its_budget);
            note("deepening beside the beam");
            self.solve.raise(beside.solve.lower_bound);
            beside.solve.best.into_iter().for_each(|win| self.solve.offer(win));
        }
    }

    /// It shares no memo with a later search, since nobody can tell how far it gets before it is called off.
    fn deepen_while(
        &mut self,
        is_wanted: &AtomicBool,
        digger: Option<Digger<'a>>,
        is_relaxed: bool,
        budget: &mut Budget,
    ) {
        let mut relaxed = Relaxed::new(&self.board, is_relaxed);
        let mut deepen = Deepen::new(self.board.clone(), &mut relaxed);
        (deepen.digger, deepen.avoids_dead_ends) = (digger, true);
        while is_wanted.load(Ordering::Relaxed) && self.can_deepen() && budget.left() > 0 {
            _ = budget.share(NODES_TO_A_SLICE.get(), |budget| self.deepen(&mut deepen, budget));
        }
    }
}

pub fn offer(solve: &mut Solve, pours: Option<Vec<Pour>>) {
    if let Some(pours) = pours.filter(|pours| pours.len() <= LONGEST_PLAY as usize) {
        solve.offer(pours.into_iter().map(Move::from).collect());
    }
}
