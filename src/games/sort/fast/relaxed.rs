//! A lower bound on waste, from an easier game with endless empty bottles. Admissible under every rule.
//!
//! In that game a color is *open* once it has a bottle of its own or may take one for free, and from then on
//! its runs vanish as they show. A closed color can only merge onto itself in a mixed bottle, or pay 1 to open.
//!
//! ```text
//!     |b|  |r|      Each color waits for its own bottom run, under the other. Neither
//!     |r|  |b|      can move for free, so the debt is 1.
//! ```
//!
//! Given a real solution, pay to open each closed color that wastes anything in it. The other closed colors
//! make only free merges, which the easier game can copy, since it has uncovered at least as much. No bottle of the
//! easier game is shut or refuses a pour.
//!
//! So the debt counts colors: at least so many of the closed ones waste something. That holds to the end of the
//! solution, so a search that can't afford the easier game at each step can still count the first debt down.

use super::allowance::{Allowance, Debt};
use super::board::{Board, Step};
use super::fills::{Fills, GONE, Id};
use super::memo::Memo;
use super::sets::{SLOTS, has, only_if};
use crate::games::sort::bottle::PourRule;
use crate::search::probe::{Threshold, note, note_if};
use crate::search::{Budget, OutOfNodes, bits, mix};

/// What a search that plays the easier game only at its start gives it. With too few, the search starts with no debt.
const NODES_AT_THE_START: Threshold = Threshold::new(500, &[0, 2]);

/// Where a search plays the easier game, which can cost more than it saves.
#[derive(Clone, Copy, PartialEq)]
pub enum Played {
    Nowhere,
    AtTheStart,
    AtEachStep,
}

/// The least waste is at least `low`, and exactly that if `is_exact`.
#[derive(Clone, Copy, Default)]
struct Known {
    low: u8,
    is_exact: bool,
}

#[derive(Clone, Copy)]
struct Sketch {
    ids: [Id; SLOTS],
    /// The bottles that are still mixed.
    mixed: u64,
    open: u64,
    /// Colors that failed when opened earlier on this path. Opening later is never better.
    tried: u64,
    /// Slots between which each merge failed earlier on this path. None has changed since, so later is no better.
    merged: u64,
}

pub struct Relaxed<'a> {
    fills: &'a Fills,
    /// The bottles that start out mixed. No other ever is.
    width: usize,
    memo: Memo<Known>,
    /// For each color, the weight that a bottle of its own needs to open it.
    opening_weight: [u8; SLOTS],
    pub played: Played,
}

impl<'a> Relaxed<'a> {
    pub fn new(start: &Board<'a>, played: Played) -> Self {
        let width = (start.all() & !start.pure).count_ones() as usize;
        Relaxed { fills: start.fills, width, memo: Memo::new(), opening_weight: [0; SLOTS], played }
    }

    /// The allowance after a step that has just been made, unless the step leaves too little of it.
    #[inline]
    pub fn after(
        &mut self,
        board: &Board,
        step: &Step,
        before: &Allowance,
        budget: &mut Budget,
    ) -> Result<Option<Allowance>, OutOfNodes> {
        let slack = before.slack - u32::from(step.waste);
        if self.played != Played::AtEachStep {
            let debt = if step.waste > 0 { before.debt.paid_by(step.color) } else { before.debt };
            note_if(debt.waste < before.debt.waste, "a debt counted down");
            return Ok((debt.waste <= slack).then_some(Allowance { slack, debt }));
        }
        // The easier game has made such a pour already.
        if before.debt.is_open(step.color) && !self.fills[step.before[0]].pure {
            note_if(before.debt.waste > 0, "a debt carried over");
            return Ok(Some(Allowance { slack, debt: before.debt }));
        }
        let least = before.debt.waste.saturating_sub(step.waste.into());
        Ok(self.least_debt(board, least..=slack, budget)?.map(|debt| Allowance { slack, debt }))
    }

    /// The allowance at the start of a search, unless the debt is more than the slack.
    pub fn at_start(
        &mut self,
        board: &Board,
        slack: u32,
        budget: &mut Budget,
    ) -> Result<Option<Allowance>, OutOfNodes> {
        let debt = match self.played {
            Played::Nowhere => Some(Debt::NONE),
            Played::AtTheStart => budget
                .share(NODES_AT_THE_START.get(), |budget| self.least_debt(board, 0..=slack, budget))
                .unwrap_or(Some(Debt::NONE)),
            Played::AtEachStep => self.least_debt(board, 0..=slack, budget)?,
        };
        Ok(debt.map(|debt| Allowance { slack, debt }))
    }

    /// The debt, or the start of the range if that is more. `None` if the debt is past its end.
    fn least_debt(
        &mut self,
        board: &Board,
        range: std::ops::RangeInclusive<u32>,
        budget: &mut Budget,
    ) -> Result<Option<Debt>, OutOfNodes> {
        let mut sketch = self.sketch(board);
        let stirred = sketch.mixed;
        self.settle(&mut sketch, stirred);
        for waste in range {
            if self.is_won_within(&sketch, waste, budget)? {
                return Ok(Some(Debt { waste, open: sketch.open }));
            }
        }
        note("a debt past the allowance");
        Ok(None)
    }

    fn sketch(&mut self, board: &Board) -> Sketch {
        // Which colors are open depends on the ending. From there on the easier game is the same for all.
        let fills = board.fills;
        let mut sketch = Sketch { ids: [GONE; SLOTS], mixed: 0, open: 0, tried: 0, merged: 0 };
        for color in 0..fills.colors as u8 {
            let bottoms = board.bottoms(color);
            let homes = if fills.is_uniform {
                bottoms.count_ones() as usize
            } else {
                board.weights(bottoms).filter(|&weight| weight > 0).count()
            };
            sketch.open |= only_if(homes < fills.quota[usize::from(color)].into(), color.into());
            // A ball moves for free only onto its color's heaviest bottom run.
            if fills.rule == PourRule::Unit && fills.quota[usize::from(color)] == 1 {
                self.opening_weight[usize::from(color)] = board.saved(color) as u8;
            }
        }
        for bottle in bits(board.pure & !board.empties()) {
            sketch.open |= self.opened_by(fills.opened(board.id(bottle)));
        }
        for (slot, bottle) in bits(board.all() & !board.pure).enumerate() {
            sketch.ids[slot] = fills.opened(board.id(bottle));
            sketch.mixed |= 1 << slot;
        }
        sketch
    }

    #[inline]
    fn opened_by(&self, pure: Id) -> u64 {
        let fill = &self.fills[pure];
        let color = usize::from(fill.color);
        only_if(fill.weight >= self.opening_weight[color % SLOTS], color)
    }

    /// Removes the runs of open colors until none shows. At first, none shows outside the `stirred` slots.
    #[inline]
    fn settle(&self, sketch: &mut Sketch, mut stirred: u64) {
        while stirred != 0 {
            let open = sketch.open;
            sketch.merged &= !stirred;
            for slot in bits(stirred) {
                let mut id = sketch.ids[slot];
                while !self.fills[id].pure && has(sketch.open, self.fills[id].color.into()) {
                    id = self.fills[id].below;
                }
                if self.fills[id].pure {
                    sketch.open |= self.opened_by(id);
                    sketch.mixed ^= 1 << slot;
                    id = GONE;
                }
                sketch.ids[slot] = id;
            }
            stirred = if sketch.open == open { 0 } else { self.showing_open(sketch) };
        }
    }

    /// The slots that show an open color.
    #[inline]
    fn showing_open(&self, sketch: &Sketch) -> u64 {
        let shows = |slot: usize| has(sketch.open, self.fills[sketch.ids[slot]].color.into());
        bits(sketch.mixed).fold(0, |slots, slot| slots | only_if(shows(slot), slot))
    }

    fn is_won_within(
        &mut self,
        sketch: &Sketch,
        waste: u32,
        budget: &mut Budget,
    ) -> Result<bool, OutOfNodes> {
        let mut sum = 0_u64;
        let mut present = 0;
        for slot in bits(sketch.mixed) {
            let fill = &self.fills[sketch.ids[slot]];
            sum = sum.wrapping_add(fill.hash);
            present |= fill.upper_colors;
        }
        if (present & !sketch.open).count_ones() <= waste {
            return Ok(true);
        }
        // `mix` is one to one, so equal hashes of equal bottles mean equal open colors.
        let hash = sum.wrapping_add(mix(present & sketch.open));
        let known = *self.memo.entry(hash, &sketch.ids[..self.width]);
        if waste < known.low.into() || known.is_exact {
            note("a remembered debt");
            return Ok(waste >= known.low.into());
        }
        for attempt in known.low.into()..=waste {
            budget.spend()?;
            let is_exact = self.has_winning_move(sketch, attempt, budget)?;
            let low = if is_exact { attempt } else { attempt + 1 } as u8;
            *self.memo.entry(hash, &sketch.ids[..self.width]) = Known { low, is_exact };
            if is_exact {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn has_winning_move(
        &mut self,
        sketch: &Sketch,
        waste: u32,
        budget: &mut Budget,
    ) -> Result<bool, OutOfNodes> {
        let fills = self.fills;
        // For each color, the slots that show it.
        let mut tops = [0_u64; SLOTS];
        let mut showing = 0_u64;
        let mut showing_twice = 0_u64;
        for slot in bits(sketch.mixed) {
            let color = usize::from(fills[sketch.ids[slot]].color) % SLOTS;
            tops[color] |= 1 << slot;
            showing_twice |= showing & 1 << color;
            showing |= 1 << color;
        }
        let mut tried = sketch.tried;
        if waste > 0 {
            note_if(showing & tried != 0, "a color that failed to open earlier");
            // A color that shows twice uncovers more.
            for color in bits(showing_twice & !tried).chain(bits(showing & !showing_twice & !tried)) {
                let mut next = Sketch { open: sketch.open | 1 << color, tried, ..*sketch };
                tried |= 1 << color;
                self.settle(&mut next, tops[color]);
                if self.is_won_within(&next, waste - 1, budget)? {
                    return Ok(true);
                }
            }
        }
        if fills.rule == PourRule::Unit {
            return Ok(false);
        }
        self.has_winning_merge(&Sketch { tried, ..*sketch }, showing_twice, &tops, waste, budget)
    }

    #[inline]
    fn has_winning_merge(
        &mut self,
        sketch: &Sketch,
        showing_twice: u64,
        tops: &[u64; SLOTS],
        waste: u32,
        budget: &mut Budget,
    ) -> Result<bool, OutOfNodes> {
        let fills = self.fills;
        let mut merged = sketch.merged;
        for slots in bits(showing_twice).map(|color| tops[color]) {
            for to in bits(slots) {
                let skipped = if has(merged, to) { merged } else { 1 << to };
                note_if(slots & skipped != 1 << to, "a merge that failed earlier");
                for from in bits(slots & !skipped) {
                    let source = &fills[sketch.ids[from]];
                    if source.run <= fills[sketch.ids[to]].room {
                        note("a free merge");
                        let mut next = Sketch { merged: merged & !(1 << to), ..*sketch };
                        next.ids[from] = source.below;
                        next.ids[to] += Id::from(source.run);
                        self.settle(&mut next, 1 << from);
                        if self.is_won_within(&next, waste, budget)? {
                            return Ok(true);
                        }
                    }
                }
            }
            merged |= slots;
        }
        Ok(false)
    }
}
