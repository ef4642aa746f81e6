//! The packed position, and the usual bound on it.
//!
//! Every run has to move at least once, except one bottom run for each bottle that its color will fill. No
//! pour lowers that count by more than 1, and it is 0 at a win. A pour's *waste* is how far it falls short of
//! lowering it, so a solution's length is the bound plus its waste.

use super::super::level::{MOST_LAYERS, Pour, PourRule};
use super::fills::{Fill, Fills, Id, NO_COLOR, SLOTS};
use crate::game::search::bits;

/// A legal pour, with all that it takes to make it and to take it back.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub pour: Pour,
    pub color: u8,
    pub waste: u8,
    pub before: [Id; 2],
    pub after: [Id; 2],
}

#[derive(Clone)]
pub struct Board<'a> {
    pub fills: &'a Fills,
    ids: [Id; SLOTS],
    count: usize,
    pub hash: u64,
    /// For each color, the bottles that it tops.
    tops: [u64; SLOTS],
    /// For each color, the bottles that it is at the bottom of. The entry for no color is meaningless.
    bottoms: [u64; SLOTS],
    /// The bottles that are empty or of one color.
    pub pure: u64,
    /// The bottles that aren't full.
    pub roomy: u64,
}

impl<'a> Board<'a> {
    pub fn new(fills: &'a Fills, ids: &[Id]) -> Self {
        let (tops, bottoms) = ([0; SLOTS], [0; SLOTS]);
        let mut board =
            Board { fills, ids: [0; SLOTS], count: ids.len(), hash: 0, tops, bottoms, pure: 0, roomy: 0 };
        for (bottle, &id) in ids.iter().enumerate() {
            board.ids[bottle] = id;
            board.toggle(bottle, id);
        }
        board.hash = fills.hash(ids);
        board
    }

    /// Becomes another position of the same level.
    pub fn load(&mut self, ids: &[Id]) {
        for (bottle, &id) in ids.iter().enumerate() {
            if self.ids[bottle] != id {
                self.set(bottle as u8, id);
            }
        }
    }

    #[inline]
    fn toggle(&mut self, bottle: usize, id: Id) {
        let fill = &self.fills[id];
        self.tops[usize::from(fill.color) % SLOTS] ^= 1 << bottle;
        self.bottoms[usize::from(fill.bottom) % SLOTS] ^= 1 << bottle;
        self.pure ^= u64::from(fill.pure) << bottle;
        self.roomy ^= u64::from(fill.room > 0) << bottle;
    }

    #[inline]
    fn set(&mut self, bottle: u8, id: Id) {
        let bottle = usize::from(bottle) % SLOTS;
        let old = std::mem::replace(&mut self.ids[bottle], id);
        self.toggle(bottle, old);
        self.toggle(bottle, id);
        self.hash = self.hash.wrapping_sub(self.fills[old].hash).wrapping_add(self.fills[id].hash);
    }

    #[inline(always)]
    pub fn make(&mut self, step: &Step) {
        self.shift(step, step.after);
    }

    #[inline(always)]
    pub fn unmake(&mut self, step: &Step) {
        self.shift(step, step.before);
    }

    /// Every update is an exclusive or, so making a step and taking it back are the same changes.
    #[inline(always)]
    fn shift(&mut self, step: &Step, ids: [Id; 2]) {
        let (from, to) = (usize::from(step.pour.from) % SLOTS, usize::from(step.pour.to) % SLOTS);
        let old = [self.fills[self.ids[from]].hash, self.fills[self.ids[to]].hash];
        let new = ids.map(|id| self.fills[id].hash);
        self.hash =
            self.hash.wrapping_add(new[0]).wrapping_add(new[1]).wrapping_sub(old[0]).wrapping_sub(old[1]);
        [self.ids[from], self.ids[to]] = ids;

        let ([source, left], [target, topped]) = (
            [step.before[0], step.after[0]].map(|id| &self.fills[id]),
            [step.before[1], step.after[1]].map(|id| &self.fills[id]),
        );
        let (color, was_empty, is_emptied) = (
            usize::from(step.color) % SLOTS,
            u64::from(target.run == 0) << to,
            u64::from(left.run == 0) << from,
        );
        self.tops[color] ^= 1 << from | was_empty;
        self.tops[usize::from(left.color) % SLOTS] ^= 1 << from;
        self.tops[usize::from(NO_COLOR)] ^= was_empty;
        self.bottoms[color] ^= was_empty | is_emptied;
        self.pure ^= u64::from(source.pure != left.pure) << from;
        self.roomy ^= u64::from(source.room == 0) << from | u64::from(topped.room == 0) << to;
    }

    #[inline]
    pub fn ids(&self) -> &[Id] {
        &self.ids[..self.count]
    }

    #[inline]
    pub fn id(&self, bottle: usize) -> Id {
        self.ids[bottle % SLOTS]
    }

    #[inline]
    pub fn fill(&self, bottle: usize) -> &'a Fill {
        &self.fills[self.id(bottle)]
    }

    #[inline]
    pub fn all(&self) -> u64 {
        (1 << self.count) - 1
    }

    #[inline]
    pub fn tops(&self, color: u8) -> u64 {
        self.tops[usize::from(color) % SLOTS]
    }

    #[inline]
    pub fn bottoms(&self, color: u8) -> u64 {
        self.bottoms[usize::from(color) % SLOTS]
    }

    #[inline]
    pub fn empties(&self) -> u64 {
        self.tops(NO_COLOR)
    }

    #[inline]
    pub fn is_won(&self) -> bool {
        self.pure == self.all() && self.roomy == self.empties()
    }

    /// The usual bound. Admissible under every rule.
    pub fn bound(&self) -> u32 {
        let pours: u32 = self.ids().iter().map(|&id| u32::from(self.fills[id].pours)).sum();
        pours - (0..self.fills.colors as u8).map(|color| self.saved(color)).sum::<u32>()
    }

    /// The pours that a color saves by leaving its best bottom runs in place.
    #[inline]
    pub fn saved(&self, color: u8) -> u32 {
        self.heaviest(color, self.weights(self.bottoms(color)))
    }

    #[inline]
    pub fn weights(&self, bottles: u64) -> impl Iterator<Item = u8> + Clone {
        bits(bottles).map(|bottle| self.fill(bottle).weight)
    }

    #[inline(always)]
    fn heaviest(&self, color: u8, weights: impl Iterator<Item = u8>) -> u32 {
        match self.fills.quota[usize::from(color) % SLOTS] {
            1 => weights.fold(0, u8::max).into(),
            quota => Self::sum_of_heaviest(quota, weights),
        }
    }

    #[inline(never)]
    fn sum_of_heaviest(mut quota: u8, weights: impl Iterator<Item = u8>) -> u32 {
        let (mut counts, mut present) = ([0_u8; MOST_LAYERS + 1], 0_u32);
        weights.for_each(|weight| {
            counts[usize::from(weight)] += 1;
            present |= 1 << weight;
        });
        let mut sum = 0;
        while present != 0 {
            let weight = present.ilog2();
            let taken = counts[weight as usize].min(quota);
            (sum, quota, present) = (sum + weight * u32::from(taken), quota - taken, present ^ 1 << weight);
        }
        sum
    }

    /// The pour between two bottles whose colors match, if the rule allows it.
    #[inline(always)]
    pub fn step(&self, from: usize, to: usize) -> Option<Step> {
        let (fills, source, target) = (self.fills, self.fill(from), self.fill(to));
        let (color, layers) = (source.color, fills.flow(source, target));
        if layers == 0 {
            return None;
        }
        let before = [self.id(from), self.id(to)];
        let after = [fills.poured_from(before[0], layers), fills.poured_onto(before[1], color, layers)];
        let is_unit = fills.rule == PourRule::Unit;
        let mut waste = if is_unit { 1 } else { u32::from(layers < source.run) + u32::from(target.run == 0) };
        if source.pure || (target.pure && (is_unit || target.run == 0)) {
            let touched = u64::from(source.pure) << from | u64::from(target.pure) << to;
            let changed = [
                u8::from(source.pure) * fills[after[0]].weight,
                u8::from(target.pure) * fills[after[1]].weight,
            ];
            let others = self.weights(self.bottoms(color) & !touched);
            let unchanged = [u8::from(source.pure) * source.weight, u8::from(target.pure) * target.weight];
            let [before, after] = if fills.quota[usize::from(color) % SLOTS] == 1 {
                let rest = others.fold(0, u8::max);
                [unchanged, changed].map(|[a, b]| u32::from(rest.max(a).max(b)))
            } else {
                [unchanged, changed].map(|own| self.heaviest(color, others.clone().chain(own)))
            };
            waste = waste + before - after;
        }
        Some(Step { pour: Pour { from: from as u8, to: to as u8 }, color, waste: waste as u8, before, after })
    }
}
