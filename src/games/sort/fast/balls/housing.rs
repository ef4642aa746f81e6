//! A lower bound from the start, from an easier game in which a ball with no home can always wait somewhere.
//!
//! All that is left to choose is the order in which bottles become homes, and whose. A bottle is dug out just before,
//! and each of its balls whose color has no home yet costs a second move. It either keeps its bottom run, or is emptied
//! for any color. A color pays for the balls by which its heaviest bottom run beats the one that it keeps.
//!
//! Any real win has such an order: that in which the bottles that end full are first dug down to what stays in them.
//! A ball that leaves before its color's turn can't go to its last place, so the win makes every move that is counted.

use super::super::board::Board;
use super::super::fills::Id;
use super::super::sets::{has, only_if};
use super::bound::Bound;
use super::tally::hosts;
use crate::search::beam::{Child, MOVE, Outbox, Space};
use crate::search::{Budget, OutOfNodes, bits, mix};

/// A position is the bottles dug out and the colors housed. Emptying a bottle and giving it to a color are two steps.
pub struct Housing<'a, 'b> {
    board: &'b Board<'a>,
    bound: &'b Bound,
    /// The bottles in which some color can end.
    hosts: u64,
    /// For each color, the balls in its heaviest bottom run.
    heaviest: Vec<u32>,
    /// The usual bound, which the last step pays.
    once: u32,
}

pub const START: [u64; 2] = [0, 0];

impl<'a, 'b> Housing<'a, 'b> {
    /// `None` unless each color fills one bottle.
    pub fn new(board: &'b Board<'a>, bound: &'b Bound) -> Option<Self> {
        let fills = board.fills;
        let classes = hosts(fills);
        let is_host = |bottle: usize| has(classes, board.fill(bottle).class.into());
        fills.quota[..fills.colors].iter().all(|&quota| quota == 1).then(|| Housing {
            board,
            bound,
            hosts: bits(board.all()).fold(0, |set, bottle| set | only_if(is_host(bottle), bottle)),
            heaviest: (0..fills.colors as u8).map(|color| board.saved(color)).collect(),
            once: board.bound(),
        })
    }

    fn homeless(&self, housed: u64) -> u64 {
        ((1 << self.heaviest.len()) - 1) & !housed
    }

    fn offer(&self, [dug, housed]: [u64; 2], price: u32, stages: usize, out: &mut Outbox<u64>) {
        let left = self.hosts & !dug;
        let free = (left & self.board.pure).count_ones() + dug.count_ones() - housed.count_ones();
        let twice = self.bound.twice(self.board.ids(), left & !self.board.pure, housed, free);
        let (moves, at_least) = match self.homeless(housed) {
            0 => (price + self.once, 0),
            _ => (price, self.once + twice),
        };
        let hash = mix(dug ^ mix(housed)) as u32;
        let child = Child { step: 0, moves, stages, kind: 0, hash, rank: twice * MOVE, at_least };
        out.offer(child, |words| words.extend([dug, housed]));
    }

    fn bottom_run(&self, id: Id) -> u32 {
        self.board.fills.runs(id).last().map_or(0, |run| run.run.into())
    }
}

impl Space for Housing<'_, '_> {
    type Word = u64;
    type Scratch = ();

    fn scratch(&self) {}

    fn expand(
        &self,
        position: &[u64],
        _: u32,
        (): &mut (),
        budget: &mut Budget,
        out: &mut Outbox<u64>,
    ) -> Result<(), OutOfNodes> {
        let (dug, housed) = (position[0], position[1]);
        if dug.count_ones() > housed.count_ones() {
            for color in bits(self.homeless(housed)) {
                self.offer([dug, housed | 1 << color], self.heaviest[color], 1, out);
            }
            return budget.spend_many(self.homeless(housed).count_ones());
        }
        let left = self.hosts & !dug;
        let empties = left & self.board.empties();
        for bottle in bits(left & !empties | self.board.distinct(empties)) {
            let (id, fill) = (self.board.id(bottle), self.board.fill(bottle));
            let (dug, mut price) = (dug | 1 << bottle, self.bound.homeless_balls(id, housed));
            if has(self.homeless(housed), fill.bottom.into()) {
                if fill.weight > 0 {
                    let given_up = self.heaviest[usize::from(fill.bottom)] - u32::from(fill.weight);
                    self.offer([dug, housed | 1 << fill.bottom], price + given_up, 2, out);
                }
                price += self.bottom_run(id);
            }
            self.offer([dug, housed], price, 1, out);
        }
        budget.spend_many(left.count_ones())
    }
}
