//! One solve in progress, and the turns that depth-first search takes at it.

use super::board::Board;
use super::deepen::Deepen;
use super::fills::Fills;
use super::relaxed::Played;
use super::sweeps::offer;
use crate::games::sort::bottle::PourRule;
use crate::rules::Solve;
use crate::search::probe::Threshold;
use crate::search::{Budget, OutOfNodes};

/// Keeps the depth, and with it the stack, bounded where no win is known.
const MOST_WASTE: Threshold = Threshold::new(200, &[1, 3, 20, 30]);

pub struct Search<'a> {
    pub board: Board<'a>,
    /// Depth-first search takes these in turn, if there are any.
    pub endings: &'a [Fills],
    /// The usual bound at the start.
    pub bound: u32,
    /// Just short of `NEVER` if there is none.
    pub move_limit: u32,
    pub solve: Solve,
}

impl Search<'_> {
    /// The relaxed bound at each step is decisive where there is room to spare, and can be a heavy loss where there
    /// isn't. So the searches with and without it each get a part of the nodes, and share what they prove.
    pub fn take_turn(&mut self, deepen: &mut Deepen, budget: &mut Budget) {
        let [with, without] = self.shares();
        if with > 0 {
            let nodes = budget.left().saturating_mul(with) / (with + without);
            deepen.relaxed.played = Played::AtEachStep;
            _ = budget.share(nodes, |budget| self.deepen(deepen, budget));
        }
        self.take_late_turn(deepen, budget);
    }

    /// Where the relaxed bound is costly, it either decides early or not at all.
    pub fn take_late_turn(&mut self, deepen: &mut Deepen, budget: &mut Budget) {
        let [_, without] = self.shares();
        deepen.relaxed.played = if without == 0 { Played::AtEachStep } else { Played::AtTheStart };
        _ = self.deepen(deepen, budget);
    }

    /// Parts of a turn, with the relaxed bound at each step and without. It is the merges that make it costly.
    pub fn shares(&self) -> [u64; 2] {
        match self.board.fills.rule {
            PourRule::Unit => [1, 0],
            _ if self.is_tight() => [0, 4],
            _ => [1, 4],
        }
    }

    pub fn is_tight(&self) -> bool {
        self.spare_bottles() <= 2
    }

    pub fn spare_bottles(&self) -> usize {
        let filled: usize = self.board.fills.quota.iter().map(|&bottles| usize::from(bottles)).sum();
        self.board.ids().len().saturating_sub(filled)
    }

    pub fn can_deepen(&self) -> bool {
        !self.solve.is_settled() && self.solve.lower_bound < self.longest_sought()
    }

    fn deepen(&mut self, deepen: &mut Deepen, budget: &mut Budget) -> Result<(), OutOfNodes> {
        while self.can_deepen() {
            match deepen.win_in(self.solve.lower_bound, budget)? {
                None => self.solve.lower_bound += 1,
                win => offer(&mut self.solve, win),
            }
        }
        Ok(())
    }

    pub fn longest_sought(&self) -> u32 {
        self.bound + MOST_WASTE.get() as u32
    }
}
