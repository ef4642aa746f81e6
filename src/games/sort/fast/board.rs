//! The packed position, and the usual bound on it.
//!
//! Every run has to move at least once, except one bottom run for each bottle that its color will fill. No
//! pour lowers that count by more than 1, and it is 0 at a win. A pour's *waste* is how far it falls short of
//! lowering it, so a solution's length is the bound plus its waste.

use super::super::level::Pour;
use super::fills::{Fill, Fills, GONE, Id, NO_COLOR};
use super::sets::{SLOTS, only_if, without_first};
use crate::games::sort::bottle::{MOST_LAYERS, PourRule};
use crate::search::bits;

/// A legal pour, with all that it takes to make it.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub pour: Pour,
    pub color: u8,
    pub waste: u8,
    /// The fills of the source and of the target.
    pub before: [Id; 2],
    pub after: [Id; 2],
}

/// A step that has been made, with those of the board's fields that are quicker to keep than to work out again.
#[derive(Clone, Copy)]
pub struct Made {
    pub step: Step,
    hash: u64,
    pure: u64,
    roomy: u64,
    paired: u64,
}

#[derive(Clone)]
pub struct Board<'a> {
    pub fills: &'a Fills,
    pub(super) ids: [Id; SLOTS],
    /// What each of `ids` stands for, which spares the hot loops a look-up.
    contents: [&'a Fill; SLOTS],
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
    /// The bottles that have the same color on top as another. An empty one's entry is meaningless.
    paired: u64,
    /// For each step made that had effects, the fills before those.
    pub(super) unsettled: Vec<[Id; SLOTS]>,
}

impl<'a> Board<'a> {
    pub fn new(fills: &'a Fills, ids: &[Id]) -> Self {
        let mut board = Board {
            fills,
            ids: [0; SLOTS],
            contents: [&fills[GONE]; SLOTS],
            count: ids.len(),
            hash: fills.hash(ids),
            tops: [0; SLOTS],
            bottoms: [0; SLOTS],
            pure: 0,
            roomy: 0,
            paired: 0,
            unsettled: Vec::new(),
        };
        for (bottle, &id) in ids.iter().enumerate() {
            board.put(bottle, id);
            board.toggle(bottle);
        }
        board
    }

    /// Becomes another position of the same level.
    pub fn load(&mut self, ids: &[Id]) {
        for (bottle, &id) in ids.iter().enumerate() {
            if self.ids[bottle] != id {
                self.set(bottle, id);
            }
        }
    }

    #[inline(always)]
    fn put(&mut self, bottle: usize, id: Id) -> &'a Fill {
        let fill = &self.fills[id];
        self.ids[bottle % SLOTS] = id;
        self.contents[bottle % SLOTS] = fill;
        fill
    }

    /// Adds the bottle to the sets that its fill belongs to, or takes it out of them.
    #[inline]
    fn toggle(&mut self, bottle: usize) {
        let fill = self.fill(bottle);
        self.tops[usize::from(fill.color) % SLOTS] ^= 1 << bottle;
        self.bottoms[usize::from(fill.bottom) % SLOTS] ^= 1 << bottle;
        self.pure ^= only_if(fill.pure, bottle);
        self.roomy ^= only_if(fill.room > 0, bottle);
        self.pair_up(fill.color);
    }

    #[inline(always)]
    fn pair_up(&mut self, color: u8) {
        let tops = self.tops(color);
        self.paired = (self.paired | tops) ^ if without_first(tops) == 0 { tops } else { 0 };
    }

    #[inline]
    pub(super) fn set(&mut self, bottle: usize, id: Id) {
        self.hash = self.hash.wrapping_sub(self.fill(bottle).hash).wrapping_add(self.fills[id].hash);
        self.toggle(bottle);
        self.put(bottle, id);
        self.toggle(bottle);
    }

    #[inline(always)]
    pub fn make(&mut self, step: &Step) -> Made {
        let Board { hash, pure, roomy, paired, .. } = *self;
        let (from, to) = (usize::from(step.pour.from) % SLOTS, usize::from(step.pour.to) % SLOTS);
        let (source, target) = (self.fill(from), self.fill(to));
        let (source_after, target_after) = (self.put(from, step.after[0]), self.put(to, step.after[1]));
        self.toggle_colors(step, source_after, target);
        self.hash = hash.wrapping_sub(source.hash).wrapping_sub(target.hash);
        self.hash = self.hash.wrapping_add(source_after.hash).wrapping_add(target_after.hash);
        self.pure |= only_if(source_after.pure, from);
        self.roomy = (roomy | 1 << from) ^ only_if(target_after.room == 0, to);
        self.pair_up(step.color);
        self.pair_up(source_after.color);
        if target_after.has_effects {
            self.settle();
        }
        Made { step: *step, hash, pure, roomy, paired }
    }

    /// Takes back the last step that was made.
    #[inline(always)]
    pub fn unmake(&mut self, made: &Made) {
        let step = &made.step;
        if self.fills[step.after[1]].has_effects {
            self.unsettle();
        }
        let source_after = self.fill(step.pour.from.into());
        self.put(step.pour.from.into(), step.before[0]);
        let target = self.put(step.pour.to.into(), step.before[1]);
        self.toggle_colors(step, source_after, target);
        Made { hash: self.hash, pure: self.pure, roomy: self.roomy, paired: self.paired, .. } = *made;
    }

    /// Each set changes by an exclusive or, so making a step and taking it back are the same changes.
    #[inline(always)]
    fn toggle_colors(&mut self, step: &Step, source_after: &Fill, target: &Fill) {
        let (from, to) = (usize::from(step.pour.from) % SLOTS, usize::from(step.pour.to) % SLOTS);
        let color = usize::from(step.color) % SLOTS;
        let was_empty = only_if(target.run == 0, to);
        let is_emptied = only_if(source_after.run == 0, from);
        self.tops[color] ^= 1 << from | was_empty;
        self.tops[usize::from(source_after.color) % SLOTS] ^= 1 << from;
        self.tops[usize::from(NO_COLOR)] ^= was_empty;
        self.bottoms[color] ^= was_empty | is_emptied;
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
        self.contents[bottle % SLOTS]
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

    /// The bottles that have room, and the same color on top as another.
    #[inline]
    pub fn all_merge_targets(&self) -> u64 {
        self.paired & self.roomy & !self.empties()
    }

    /// The other bottles that have room, and the same color on top as this one.
    #[inline]
    pub fn merge_targets(&self, from: usize) -> u64 {
        self.tops(self.fill(from).color) & self.roomy & !(1 << from)
    }

    #[inline]
    pub fn is_won(&self) -> bool {
        self.pure == self.all()
            && self.roomy == self.empties()
            && self.ids().iter().all(|&id| self.fills[id].is_sorted)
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
            1 => largest(weights).into(),
            quota => Self::sum_of_heaviest(quota, weights),
        }
    }

    #[inline(never)]
    fn sum_of_heaviest(mut quota: u8, weights: impl Iterator<Item = u8>) -> u32 {
        let mut counts = [0_u8; MOST_LAYERS + 1];
        // A bit for each weight that occurs.
        let mut present = 0_u32;
        weights.for_each(|weight| {
            counts[usize::from(weight)] += 1;
            present |= 1 << weight;
        });
        let mut sum = 0;
        while present != 0 {
            let weight = present.ilog2();
            let taken = counts[weight as usize].min(quota);
            sum += weight * u32::from(taken);
            quota -= taken;
            present ^= 1 << weight;
        }
        sum
    }

    /// The pour between two bottles whose colors match, if the rule allows it.
    #[inline(always)]
    pub fn step(&self, from: usize, to: usize) -> Option<Step> {
        let fills = self.fills;
        let (source, target) = (self.fill(from), self.fill(to));
        let color = source.color;
        let layers = fills.flow(source, target);
        if layers == 0 {
            return None;
        }
        let before = [self.id(from), self.id(to)];
        let after = [source.poured_from(before[0], layers), target.poured_onto(before[1], color, layers)];

        let is_unit = fills.rule == PourRule::Unit;
        let source_keeps_its_pours = !is_unit && layers < source.run;
        let target_gains_a_pour = is_unit || target.run == 0;
        let mut waste = u32::from(source_keeps_its_pours) + u32::from(target_gains_a_pour);
        if source.pure || (target.pure && target_gains_a_pour) {
            let [saved_before, saved_after] = self.saved_around(from, to, after);
            waste = waste + saved_before - saved_after;
        }
        Some(Step { pour: Pour { from: from as u8, to: to as u8 }, color, waste: waste as u8, before, after })
    }

    /// What the poured color saves before a pour and after it. Only a pure bottle's bottom run can change.
    #[inline(always)]
    fn saved_around(&self, from: usize, to: usize, after: [Id; 2]) -> [u32; 2] {
        let (source, target) = (self.fill(from), self.fill(to));
        let touched = only_if(source.pure, from) | only_if(target.pure, to);
        let others = self.weights(self.bottoms(source.color) & !touched);
        let touched_weights = |source_fill: &Fill, target_fill: &Fill| {
            [
                if source.pure { source_fill.weight } else { 0 },
                if target.pure { target_fill.weight } else { 0 },
            ]
        };
        let weights =
            [touched_weights(source, target), touched_weights(&self.fills[after[0]], &self.fills[after[1]])];
        if self.fills.quota[usize::from(source.color) % SLOTS] == 1 {
            let heaviest_other = largest(others);
            let heaviest = |[first, second]: [u8; 2]| heaviest_other.max(first).max(second).into();
            [heaviest(weights[0]), heaviest(weights[1])]
        } else {
            weights.map(|own| self.heaviest(source.color, others.clone().chain(own)))
        }
    }
}

/// A loop, since `fold` isn't inlined in every build.
#[inline(always)]
pub fn largest(weights: impl Iterator<Item = u8>) -> u8 {
    let mut largest = 0;
    for weight in weights {
        largest = largest.max(weight);
    }
    largest
}
