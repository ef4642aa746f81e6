//! Which pours are worth trying. Each rule keeps at least one shortest solution within the allowance.
//!
//! A *simple* color fills exactly one bottle, and all the bottles that could hold it alone are interchangeable.
//! Unless a pour is forced, these are left out:
//!
//! | Pour | Why a shortest solution can do without it |
//! |---|---|
//! | One that wastes more than its color may | No pour has negative waste, so none makes up for it. |
//! | One from or into a bottle that equals an earlier one | The earlier one gives the same set of bottles. |
//! | One that leaves the target as the source was | The source is then as the target was, so nothing changed. |
//! | Out of a simple color's finished bottle | No other bottle has the color, so it could only fill empty ones of the same class. |
//! | A simple color's ball into an empty bottle, if the color has a bottle of its own | See below. |
//! | Into an empty bottle from a second source, for a simple color that may waste nothing | The bottle becomes its home, so the pours from both sources are forced, and their order makes no odds. |
//! | Part of a run into a mixed bottle that can't take it all, if no bottle is empty and no third shows the color | It uncovers nothing and frees no bottle, so it can wait for a pour that does. Pouring it back gains nothing. |
//!
//! Copy a solution that starts a second bottle of balls, with the balls of both bottles kept in the first and the second
//! left empty. One bottle holds them all and can give up any of them, so every pour can be copied, or dropped if it is
//! between the two. Once the solution empties either, which it must, the copy is in the same position. The copy
//! finishes the color no later, so every gate opens in time.
//!
//! The rules hold together too. Three of them drop only pours that start no shortest solution within the allowance,
//! and three keep a pour that does as well as the one that they drop. The last moves some other pour of the solution
//! to the front, and never one that it would drop itself.

use super::allowance::Allowance;
use super::board::{Board, Step, largest};
use super::classes::Class;
use super::fills::Fills;
use super::sets::{has, only_if, without_first};
use crate::games::sort::bottle::PourRule;
use crate::search::bits;
use crate::search::probe::{note, note_if};

/// Where a color could be while it has none of the largest bottles.
#[derive(Default)]
struct Refuge {
    /// The most of it that the mixed bottles, and the short ones that it is at the bottom of, can hold.
    layers: u32,
    /// The longest run that one of those can take.
    room: u8,
    /// The same two for the other short bottles.
    short_layers: u32,
    widest_short: u8,
}

impl Board<'_> {
    /// A pour that some shortest solution makes at once, so that nothing else need be tried.
    ///
    /// Say a color fills one bottle, its heaviest bottom run has a bottle to itself, its *home*, and no other color
    /// needs that bottle. Take any solution, and send each run of the color home as soon as it shows. That meets
    /// the bound for this color, uncovers the others no later, takes no more bottles and finishes the color no later.
    #[inline(always)]
    pub fn forced(&self, allowance: &Allowance) -> Option<Step> {
        for home in bits(self.pure & self.all_merge_targets()) {
            let color = self.fill(home).color;
            if self.is_home(home, allowance.for_color(color)) {
                let sources = self.tops(color) & !(1 << home);
                note("a forced pour");
                return self.step(sources.trailing_zeros() as usize, home);
            }
        }
        None
    }

    /// Whether the bottle has its color's heaviest bottom run, and no win within the allowance leaves the color
    /// without a bottle of its own. For a color that ends in one of the largest bottles, any of those is as good as this
    /// one, and a shorter bottle doesn't count as its own.
    ///
    /// To do without one, the color has to fit in the shelter of the bottles that are mixed now, since no other
    /// ever gets mixed. Its best bottom run is then a buried one, so the difference in weight is wasted. So is each
    /// ball that leaves the home. And water has to split unless some run of the color has room for the home's,
    /// which wastes 1 more under `fit` and is illegal under `whole`.
    ///
    /// Short bottles give shelter too. But the color can't end in one, so each that it has yet to enter wastes 1 more.
    #[inline(never)]
    fn is_home(&self, home: usize, may_waste: u32) -> bool {
        let fills = self.fills;
        let fill = self.fill(home);
        if !has(fills.tall, fill.color.into()) {
            return self.is_last_home(home, may_waste);
        }
        if fill.weight == 0 {
            return false;
        }
        let mut buried = 0;
        for other in bits(self.bottoms(fill.color) & !(1 << home)).map(|other| self.fill(other)) {
            if other.weight > fill.weight {
                return false;
            }
            if !other.pure {
                buried = buried.max(other.weight);
            }
        }
        let mut price = u32::from(fill.weight - buried);
        if fills.rule == PourRule::Unit {
            price += u32::from(fill.run);
        }
        if price > may_waste {
            note("a home too dear to give up");
            return true;
        }
        let Refuge { layers, room, short_layers, widest_short } = self.refuge(fill.color);
        let unsheltered = u32::from(fill.capacity).saturating_sub(layers);
        if unsheltered > short_layers {
            note("a home for want of shelter");
            return true;
        }
        let entered = if unsheltered == 0 { 0 } else { unsheltered.div_ceil(widest_short.into()) };
        let has_to_split = fill.run > room.max(widest_short);
        if has_to_split && fills.rule == PourRule::Whole {
            note("a home that only a split could leave");
            return true;
        }
        price += match fills.rule {
            PourRule::Unit => 0,
            _ if has_to_split => entered + 1,
            // It splits, or enters a short bottle.
            _ if fill.run > room => entered.max(1),
            _ => entered,
        };
        note_if(price > may_waste && entered == 0, "a home that only a split could leave");
        note_if(price > may_waste && entered > 0, "a home that short bottles are too dear for");
        price > may_waste
    }

    #[inline]
    fn refuge(&self, color: u8) -> Refuge {
        let mut refuge = Refuge::default();
        for &id in self.ids() {
            let shelter = self.fills.shelter(id, color);
            refuge.layers += u32::from(shelter.layers);
            refuge.room = refuge.room.max(shelter.room);
        }
        // No short bottle takes a simple color.
        if self.fills.is_simple(color) {
            return refuge;
        }
        for fill in
            bits(self.all()).map(|bottle| self.fill(bottle)).filter(|it| it.capacity < self.fills.largest)
        {
            if fill.bottom == color {
                refuge.layers += u32::from(fill.capacity);
                refuge.room = refuge.room.max(fill.capacity);
            } else {
                refuge.short_layers += u32::from(fill.capacity);
                refuge.widest_short = refuge.widest_short.max(fill.capacity);
            }
        }
        refuge
    }

    /// The same for any other color, where no other bottle can stand in for this one.
    ///
    /// The color ends here if it can't leave, or if leaving wastes too much: the weight that it gives up, less that
    /// of the next best bottom run. And no other color needs a bottle that takes no other, unless this one has to be
    /// finished elsewhere: to open a gate, or because some of it is in a sink.
    ///
    /// Neither helps where a part of the color can finish a shorter bottle, and so open a gate on its way here.
    fn is_last_home(&self, home: usize, may_waste: u32) -> bool {
        let (fills, fill) = (self.fills, self.fill(home));
        let others = self.bottoms(fill.color) & !(1 << home);
        let next_best = largest(self.weights(others));
        if fills.quota[usize::from(fill.color)] != 1 || fill.weight < next_best.max(1) {
            return false;
        }
        let is_shorter =
            |class: &Class| class.capacity < fill.capacity && has(class.ends_with, fill.color.into());
        if !fills.shuts.is_empty() && fills.classes.iter().any(is_shorter) {
            note("a color that may open a gate on its way home");
            return false;
        }
        let stays = !fill.gives || u32::from(fill.weight - next_best) > may_waste;
        let is_reserved = fills.class(fill).takes == 1 << fill.color
            && !fills.has_watchers
            && bits(others).all(|other| fills.class(self.fill(other)).gives);
        note_if(stays, "a home that its color can't leave");
        note_if(!stays && is_reserved, "a home that takes no other color");
        stays || is_reserved
    }

    /// Calls `try_step` for each pour within the allowance. Equal bottles count as one.
    #[inline]
    pub fn each_step(&self, allowance: &Allowance, mut try_step: impl FnMut(Step)) {
        let targets = self.all_merge_targets() | self.empties();
        let distinct = self.distinct(targets);
        note_if(distinct != targets, "equal bottles");
        for to in bits(distinct & !self.empties()) {
            let sources = self.tops(self.fill(to).color) & !(1 << to);
            if self.can_wait(sources, to) {
                note("a split that can wait");
                continue;
            }
            for from in bits(self.distinct(sources)) {
                if let Some(step) = self.step_within(from, to, allowance) {
                    try_step(step);
                }
            }
        }
        for to in bits(distinct & self.empties()) {
            for color in 0..self.fills.colors as u8 {
                self.each_step_into_empty(color, to, allowance, &mut try_step);
            }
        }
    }

    #[inline(always)]
    fn each_step_into_empty(
        &self,
        color: u8,
        to: usize,
        allowance: &Allowance,
        try_step: &mut impl FnMut(Step),
    ) {
        let (tops, may_waste) = (self.tops(color), allowance.for_color(color));
        if tops == 0 || !self.can_use_an_empty(color, may_waste) {
            return;
        }
        let is_simple = self.fills.is_simple(color);
        let finished = if is_simple { self.pure & !self.roomy } else { 0 };
        note_if(tops & finished != 0, "a finished bottle");
        for from in bits(self.distinct(tops & !finished)) {
            let Some(step) = self.step_within(from, to, allowance) else { continue };
            try_step(step);
            if is_simple && may_waste == 0 {
                note_if(without_first(tops) != 0, "a home for several sources");
                return;
            }
        }
    }

    /// Whether a mixed target has just one source, whose run neither fits there nor has an empty bottle to go to.
    #[inline(always)]
    fn can_wait(&self, sources: u64, to: usize) -> bool {
        let (source, target) = (self.fill(sources.trailing_zeros() as usize), self.fill(to));
        (without_first(sources) | self.empties() == 0) & (source.run > target.room) & !target.pure
    }

    /// The pour, unless it is illegal, wastes too much or changes nothing.
    #[inline(always)]
    fn step_within(&self, from: usize, to: usize, allowance: &Allowance) -> Option<Step> {
        let step = self.step(from, to)?;
        if u32::from(step.waste) > allowance.for_color(step.color) {
            note_if(u32::from(step.waste) <= allowance.slack, "a pour that the debt forbids");
            return None;
        }
        let only_swaps = step.after[1] == step.before[0];
        note_if(only_swaps, "a pour that only swaps");
        (!only_swaps).then_some(step)
    }

    #[inline]
    fn can_use_an_empty(&self, color: u8, may_waste: u32) -> bool {
        if !self.fills.is_simple(color) {
            return true;
        }
        // Only one bottom run of a simple color can stay, so starting a second always wastes a pour.
        let is_waste = may_waste == 0 && self.bottoms(color) != 0;
        let is_spread = self.fills.rule == PourRule::Unit && self.tops(color) & self.pure != 0;
        note_if(is_waste, "an empty bottle that would be waste");
        note_if(is_spread && !is_waste, "a second bottle for balls");
        !is_waste && !is_spread
    }

    /// The first of each kind among some bottles.
    #[inline(always)]
    pub fn distinct(&self, bottles: u64) -> u64 {
        if without_first(bottles) == 0 {
            return bottles;
        }
        // Most bottles differ even in the last bits of their fills.
        let mut last_bits = 0_u64;
        for bottle in bits(bottles) {
            last_bits |= 1 << (self.id(bottle) % 64);
        }
        if last_bits.count_ones() == bottles.count_ones() {
            return bottles;
        }
        let mut kept = bottles;
        for bottle in bits(without_first(bottles)) {
            for earlier in bits(bottles & ((1 << bottle) - 1)) {
                kept &= !only_if(self.id(earlier) == self.id(bottle), bottle);
            }
        }
        kept
    }
}

impl Step {
    /// The layers that it takes out of burial.
    #[inline]
    pub fn uncovers(&self, fills: &Fills) -> usize {
        fills.buried(self.before[0]) - fills.buried(self.after[0])
    }

    /// Whether it takes a whole run off a mixed bottle.
    #[inline]
    pub fn digs(&self, fills: &Fills) -> bool {
        let source = &fills[self.before[0]];
        !source.pure && source.below == self.after[0]
    }
}
