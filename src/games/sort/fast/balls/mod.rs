//! Ball sort as a space for the beam search, in steps of a whole run and with a bound of its own.

mod bound;
pub mod housing;
mod lifts;
mod tally;

use super::super::level::Pour;
use super::board::Board;
use super::fills::{Fills, Id};
use super::sorted::{SortSpace, append_sorted};
use crate::games::sort::bottle::PourRule;
use crate::search::beam::{Child, MOVE, Outbox, Space};
use crate::search::{Budget, OutOfNodes};
use bound::Bound;
use lifts::{STOP, Word, Yard, id_of};
use tally::Counter;

/// With more free bottles at the start, a sweep seldom runs out of them, and does better to spend its width on one kind.
const MOST_FREE_IF_TIGHT: i32 = 1;

/// A position is its words in ascending order, and a step is a lift's place among those of its position. A stage is a
/// number of buried balls. In a tight level, a kind is a number of bottles that could still become any color's home.
pub struct Balls<'a> {
    start: Vec<Id>,
    yard: Yard<'a>,
    counter: Counter<'a>,
    pub bound: Bound,
    last_kind: usize,
}

impl<'a> Balls<'a> {
    /// Whether lifts are sure to make some shortest win, and the fills leave room for their marks.
    pub fn applies(fills: &Fills) -> bool {
        fills.rule == PourRule::Unit
            && fills.fills.len() <= STOP.into()
            && fills.shuts.is_empty()
            && !fills.fills.iter().any(|fill| fill.has_effects)
    }

    pub fn new(start: &Board<'a>) -> Option<Self> {
        let fills = Some(start.fills).filter(|fills| Self::applies(fills))?;
        let counter = Counter::new(fills);
        let is_tight = counter.of(start.ids()).free <= MOST_FREE_IF_TIGHT;
        Some(Balls {
            start: start.ids().to_vec(),
            yard: Yard::new(fills, start.ids())?,
            counter,
            bound: Bound::new(fills),
            last_kind: if is_tight { Self::KINDS - 1 } else { 0 },
        })
    }
}

impl SortSpace for Balls<'_> {
    fn bottles(&self) -> &[Id] {
        &self.start
    }

    fn replay(&self, position: &mut [Word], step: u32) -> Vec<Pour> {
        let mut yard = self.yard.clone();
        let mut steps = 0..u32::MAX;
        let mut pours = Vec::new();
        yard.load(position);
        yard.each_lift(&mut |after| {
            if steps.next() == Some(step) {
                position.copy_from_slice(after.words());
                pours.extend(
                    after.moved.iter().flat_map(|&(pour, balls)| std::iter::repeat_n(pour, balls.into())),
                );
            }
        });
        pours
    }
}

impl<'a> Space for Balls<'a> {
    type Word = Word;
    type Scratch = Yard<'a>;

    const KINDS: usize = 4;

    fn scratch(&self) -> Yard<'a> {
        self.yard.clone()
    }

    fn expand(
        &self,
        position: &[Word],
        moves_left: u32,
        yard: &mut Yard<'a>,
        budget: &mut Budget,
        out: &mut Outbox<Word>,
    ) -> Result<(), OutOfNodes> {
        let fills = yard.fills;
        let before = self.counter.of(position);
        let mut steps = 0..u32::MAX;
        yard.load(position);
        yard.each_lift(&mut |after| {
            let Some(step) = steps.next() else { return };
            let (words, (bottles, moves)) = (after.words(), after.changes());
            let tally = self.counter.after(&before, position, words, bottles);
            if moves + tally.moving() > moves_left {
                return;
            }
            let is_won = tally.buried == 0 && words.iter().all(|&word| fills[id_of(word)].is_sorted);
            let twice = self.bound.twice(words, tally.mixed, tally.housed, tally.free as u32);
            let child = Child {
                step,
                moves,
                stages: (before.buried - tally.buried) as usize,
                kind: (tally.free as usize).min(self.last_kind),
                hash: tally.hash as u32,
                rank: tally.moving() * MOVE + twice * MOVE / 2 + tally.clutter as u32,
                at_least: if is_won { 0 } else { (tally.moving() + twice).max(1) },
            };
            out.offer(child, |all| append_sorted(all, words));
        });
        budget.spend_many(steps.start)
    }
}
