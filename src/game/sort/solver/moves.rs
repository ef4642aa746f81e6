//! Which pours are worth trying. Each rule keeps at least one shortest solution within the allowance.

use super::super::level::PourRule;
use super::board::{Board, Step};
use super::fills::Fills;
use super::relaxed::Debt;
use crate::game::search::bits;

/// How much waste the rest of a solution may have.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub slack: u32,
    pub debt: Debt,
}

impl Allowance {
    pub const ANY: Allowance = Allowance { slack: u32::MAX / 2, debt: Debt::NONE };

    /// The debt is all owed by closed colors, so an open one may waste only what is left over.
    #[inline]
    fn for_color(&self, color: u8) -> u32 {
        if self.debt.is_open(color) { self.slack - self.debt.waste } else { self.slack }
    }
}

impl Board<'_> {
    /// A pour that some shortest solution makes at once, so that nothing else need be tried.
    ///
    /// Say a simple color's heaviest bottom run has a bottle to itself, its *home*, and the color will never
    /// be without a bottle of its own. Take any solution, and send each run of the color home as soon as it
    /// shows. That meets the bound for this color, uncovers the others no later, and takes no more bottles.
    #[inline]
    pub fn forced(&self, allowance: &Allowance) -> Option<Step> {
        bits(self.pure & self.roomy & !self.empties()).find_map(|home| {
            let color = self.fill(home).color;
            let source = bits(self.tops(color) & !(1 << home)).next()?;
            self.is_home(home, allowance.for_color(color)).then(|| self.step(source, home))?
        })
    }

    /// To do without a bottle of its own, the color has to fit in mixed bottles. Getting there gives up the
    /// home's weight, and takes a partial pour unless some run of the color has room for the home's.
    #[inline]
    fn is_home(&self, home: usize, may_waste: u32) -> bool {
        let (fills, fill) = (self.fills, self.fill(home));
        let bottoms = self.bottoms(fill.color);
        if !fills.is_simple(fill.color) || self.weights(bottoms).any(|weight| weight > fill.weight) {
            return false;
        }
        let mut price = u32::from(fill.weight - self.weights(bottoms & !self.pure).fold(0, u8::max));
        if fills.rule == PourRule::Unit {
            price += u32::from(fill.run);
        }
        if price > may_waste {
            return true;
        }
        let (mut layers, mut room) = (0, 0);
        for &id in self.ids() {
            let shelter = fills.shelter(id, fill.color);
            (layers, room) = (layers + u32::from(shelter.layers), shelter.room.max(room));
        }
        let must_split = match fills.rule {
            PourRule::Fit => room < fill.run && price == may_waste,
            PourRule::Whole => room < fill.run,
            PourRule::Unit => false,
        };
        layers < fill.capacity.into() || must_split
    }

    /// Calls `try_step` for each pour within the allowance. Equal bottles count as one.
    #[inline]
    pub fn each_step(&self, allowance: &Allowance, mut try_step: impl FnMut(Step)) {
        let distinct = |bottles: u64| {
            bits(bottles)
                .filter(move |&at| bits(bottles & ((1 << at) - 1)).all(|other| self.id(other) != self.id(at)))
        };
        let empties = distinct(self.empties()).fold(0, |mask, at| mask | 1 << at);
        for from in bits(self.all() & !self.empties()) {
            let source = self.fill(from);
            let others = self.tops(source.color) & !(1 << from);
            if (others & self.roomy) | empties == 0
                || bits(others & ((1 << from) - 1)).any(|other| self.id(other) == self.id(from))
            {
                continue;
            }
            // A finished simple color can only move to another empty bottle, which gains nothing.
            if source.pure && source.room == 0 && self.fills.is_simple(source.color) {
                continue;
            }
            let may_waste = allowance.for_color(source.color);
            for to in distinct(others & self.roomy).chain(bits(empties)) {
                match self.step(from, to) {
                    Some(step) if u32::from(step.waste) <= may_waste && step.after[1] != step.before[0] => {
                        try_step(step)
                    }
                    _ => {}
                }
            }
        }
    }
}

impl Step {
    /// Lower is tried first: pours that take no empty bottle, waste little, and come nearer to emptying one.
    #[inline]
    pub fn order(&self, fills: &Fills) -> u32 {
        let (source, target) = (&fills[self.before[0]], &fills[self.before[1]]);
        let kind = if target.run == 0 { 2 } else { u8::from(!target.pure) };
        let pours_left = fills[self.after[0]].pours;
        u32::from_be_bytes([
            self.waste * 3 + kind + u8::from(source.pure && !target.pure),
            pours_left,
            self.pour.from,
            self.pour.to,
        ])
    }
}
