//! Sort positions as a space for the beam search, which takes over where depth-first search stalls.

use super::super::level::Pour;
use super::board::{Board, Step};
use super::fills::{Id, SLOTS};
use super::moves::Allowance;
use super::relaxed::Relaxed;
use crate::game::search::beam::{Child, Outbox, Space};
use crate::game::search::{Budget, OutOfNodes};

/// A position is its fills in ascending order, and a step is the two fills that it pours between.
pub struct Wide<'a> {
    pub start: Board<'a>,
    pub is_relaxed: bool,
}

pub struct Scratch<'a> {
    board: Board<'a>,
    relaxed: Relaxed<'a>,
    steps: Vec<Step>,
}

/// The fills of a step's source and target, as the beam's one number for it.
fn encode([source, target]: [Id; 2]) -> u32 {
    u32::from(source) << Id::BITS | u32::from(target)
}

fn decode(code: u32) -> [Id; 2] {
    [(code >> Id::BITS) as Id, code as Id]
}

/// The fewest moves left come first, and among those the most bottles that are pure or, better, empty.
fn rank(board: &Board, at_least: u32) -> u32 {
    let crowding = 2 * SLOTS as u32 - board.pure.count_ones() - board.empties().count_ones();
    at_least << u8::BITS | crowding
}

impl Wide<'_> {
    pub fn start_position(&self) -> Vec<Id> {
        let mut ids = self.start.ids().to_vec();
        ids.sort_unstable();
        ids
    }

    /// They stop short at a step that can't be made, which the audit then reports.
    pub fn pours(&self, steps: &[u32]) -> Vec<Pour> {
        let mut board = self.start.clone();
        let pour = |&code: &u32| {
            let holders = |id: Id| {
                board.ids().iter().enumerate().filter(move |(_, held)| **held == id).map(|(at, _)| at)
            };
            let [source, target] = decode(code);
            let from = holders(source).next()?;
            let to = holders(target).find(|&to| to != from)?;
            let step = board.step(from, to)?;
            board.make(&step);
            Some(step.pour)
        };
        steps.iter().map_while(pour).collect()
    }
}

impl<'a> Space for Wide<'a> {
    type Word = Id;
    type Scratch = Scratch<'a>;

    fn scratch(&self) -> Scratch<'a> {
        Scratch {
            board: self.start.clone(),
            relaxed: Relaxed::new(&self.start, self.is_relaxed),
            steps: Vec::new(),
        }
    }

    fn expand(
        &self,
        position: &[Id],
        moves_left: u32,
        Scratch { board, relaxed, steps }: &mut Scratch<'a>,
        budget: &mut Budget,
        out: &mut Outbox<Id>,
    ) -> Result<(), OutOfNodes> {
        board.load(position);
        let Some(slack) = moves_left.checked_sub(board.bound()) else { return Ok(()) };
        let Some(debt) = relaxed.debt(board, 0..=slack, budget)? else { return Ok(()) };
        let allowance = Allowance { slack, debt };
        steps.clear();
        match board.forced(&allowance) {
            Some(step) => steps.push(step),
            None => board.each_step(&allowance, |step| steps.push(step)),
        }
        for step in steps.iter() {
            board.make(step);
            if let Some(left) = relaxed.after(board, step, &allowance, budget)? {
                let bound = moves_left - 1 - left.slack;
                let at_least = if board.is_won() { 0 } else { (bound + left.debt.waste).max(1) };
                let child = Child {
                    step: encode(step.before),
                    hash: board.hash as u32,
                    rank: rank(board, at_least),
                    at_least,
                };
                let mut buffer = [0; SLOTS];
                let sorted = &mut buffer[..position.len()];
                sorted.copy_from_slice(board.ids());
                sorted.sort_unstable();
                out.offer(child, sorted);
            }
            board.unmake(step);
        }
        Ok(())
    }
}
