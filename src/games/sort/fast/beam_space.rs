//! Sort positions as a space for the beam search, which takes over where depth-first search stalls.

use super::super::level::Pour;
use super::allowance::{Allowance, Debt};
use super::board::{Board, Step};
use super::fills::Id;
use super::guide::Guide;
use super::sorted::{SortSpace, append_sorted};
use crate::rules::Move;
use crate::search::beam::{Child, MOVE, Outbox, Space};
use crate::search::{Budget, OutOfNodes, bits};

/// It takes about twice as long as ranking and storing a position, which counts as one.
const NODES_TO_ASK_THE_GUIDE: u32 = 2;

/// A step is one pour, and a stage a number of buried layers, so the positions that compete have dug equally far.
/// Those from which the guide finds no way on are a kind of their own, since it may just not know one.
pub struct BeamSpace<'a> {
    start: Board<'a>,
    guide: Option<Guide>,
}

impl<'a> BeamSpace<'a> {
    pub fn new(start: &Board<'a>) -> Self {
        BeamSpace { start: start.clone(), guide: None }
    }
}

pub struct Scratch<'a> {
    board: Board<'a>,
    steps: Vec<Step>,
}

/// The fewest moves left come first, less a credit for what keeps a tight level from a dead end: empty and pure bottles,
/// many colors showing, and room in the mixed bottles. The weights were fitted to random levels of 25 colors.
#[inline]
fn rank(board: &Board, at_least: u32) -> u32 {
    const MOST_CREDIT: u32 = 1 << 28;
    let mixed = bits(board.all() & !board.pure).map(|bottle| board.fill(bottle));
    let (showing, room) = mixed
        .fold((0_u64, 0), |(colors, room), fill| (colors | 1 << fill.color, room + u32::from(fill.room)));
    let credit = 64 * board.empties().count_ones()
        + 15 * board.pure.count_ones()
        + 9 * showing.count_ones()
        + 11 * room;
    at_least * MOVE + MOST_CREDIT - credit
}

impl SortSpace for BeamSpace<'_> {
    fn bottles(&self) -> &[Id] {
        self.start.ids()
    }

    fn follow(&mut self, win: Option<&[Move]>) {
        // Layers that vanish make room that no order of digging knows of.
        self.guide = win.filter(|_| !self.start.fills.empties).map(|win| Guide::along(&self.start, win));
    }

    fn replay(&self, position: &mut [Id], step: u32) -> Vec<Pour> {
        let mut board = Board::new(self.start.fills, position);
        let Pour { from, to } = Move(step).into();
        let Some(step) = board.step(from.into(), to.into()) else { return Vec::new() };
        board.make(&step);
        position.copy_from_slice(board.ids());
        vec![step.pour]
    }
}

impl<'a> Space for BeamSpace<'a> {
    type Word = Id;
    type Scratch = Scratch<'a>;

    const KINDS: usize = 2;

    fn scratch(&self) -> Scratch<'a> {
        Scratch { board: self.start.clone(), steps: Vec::new() }
    }

    fn expand(
        &self,
        position: &[Id],
        moves_left: u32,
        Scratch { board, steps }: &mut Scratch<'a>,
        budget: &mut Budget,
        out: &mut Outbox<Id>,
    ) -> Result<(), OutOfNodes> {
        board.load(position);
        let bound = board.bound();
        let Some(slack) = moves_left.checked_sub(bound) else { return Ok(()) };
        let allowance = Allowance { slack, debt: Debt::NONE };
        steps.clear();
        match board.forced(&allowance) {
            Some(step) => steps.push(step),
            None => board.each_step(&allowance, |step| steps.push(step)),
        }
        let mut questions = 0;
        let mut is_stuck = |board: &Board| {
            questions += u32::from(self.guide.is_some());
            self.guide.as_ref().is_some_and(|guide| !guide.leads_on(board.fills, board.ids()))
        };
        // Only a dig changes the guide's answer.
        let mut was_stuck = None;
        for step in steps.iter() {
            let made = board.make(step);
            let is_stuck = match step.digs(board.fills) {
                true => is_stuck(board),
                false => *was_stuck.get_or_insert_with(|| is_stuck(board)),
            };
            let at_least = if board.is_won() { 0 } else { (bound + u32::from(step.waste)).max(2) - 1 };
            let child = Child {
                step: Move::from(step.pour).0,
                moves: 1,
                stages: step.uncovers(board.fills),
                kind: is_stuck.into(),
                hash: board.hash as u32,
                rank: rank(board, at_least),
                at_least,
            };
            out.offer(child, |words| append_sorted(words, board.ids()));
            board.unmake(&made);
        }
        budget.spend_many(steps.len() as u32 + 1 + questions * NODES_TO_ASK_THE_GUIDE)
    }
}
