//! A sort level whose layout has passed the checks.

use std::ops::{Deref, DerefMut};

use serde_json::Value;

use super::bottle::{Bottle, PourRule, Reveal};
use super::mechanics::InUse;
use crate::fields::Field;
use crate::rules::Move;

pub const MOST_BOTTLES: usize = 60;
pub const MOST_COLORS: usize = 60;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// Of an added helper.
    pub capacity: u8,
    pub pour: PourRule,
    pub reveal: Reveal,
    pub helpers_allowed: usize,
    pub move_limit: Option<u32>,
}

/// A position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bottles {
    pub all: Vec<Bottle>,
    /// A word of its own for each of the level's mechanics.
    pub memory: Vec<u64>,
}

impl Deref for Bottles {
    type Target = [Bottle];

    fn deref(&self) -> &[Bottle] {
        &self.all
    }
}

impl DerefMut for Bottles {
    fn deref_mut(&mut self) -> &mut [Bottle] {
        &mut self.all
    }
}

#[derive(Clone, Debug)]
pub struct Level {
    pub settings: Settings,
    /// At the start.
    pub bottles: Bottles,
    pub colors: Vec<String>,
    /// One for each bottle, or none.
    pub positions: Vec<(f64, f64)>,
    pub mechanics: Vec<InUse>,
}

impl Level {
    /// Hidden layers and locks are part of the bottles themselves, so a plain level may have those.
    pub fn is_plain(&self) -> bool {
        self.mechanics.is_empty()
    }

    /// Each value of a mechanic's field at the start, with the index of its bottle if it has one.
    pub fn stated_mechanics(&self) -> impl Iterator<Item = (&'static Field, Option<usize>, Value)> {
        self.mechanics.iter().flat_map(|mechanic| {
            let stated = mechanic.rules.restated(self).unwrap_or_else(|| mechanic.stated.clone());
            stated.into_iter().map(|(bottle, value)| (mechanic.field, bottle, value))
        })
    }

    /// The bottles that the helpers are, in order: the locked ones, then new ones.
    pub fn helper_indexes(&self) -> impl Iterator<Item = usize> {
        (0..).filter(|&index| self.bottles.get(index).is_none_or(|bottle| bottle.locked))
    }

    pub fn with_helpers(&self, helpers: usize) -> Bottles {
        let mut bottles = self.bottles.clone();
        for index in self.helper_indexes().take(helpers) {
            match bottles.get_mut(index) {
                Some(bottle) => bottle.locked = false,
                None => bottles.all.push(Bottle::empty(self.settings.capacity)),
            }
        }
        bottles
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pour {
    pub from: u8,
    pub to: u8,
}

impl From<Pour> for Move {
    fn from(pour: Pour) -> Move {
        Move(u32::from_le_bytes([pour.from, pour.to, 0, 0]))
    }
}

impl From<Move> for Pour {
    fn from(step: Move) -> Pour {
        let [from, to, ..] = step.0.to_le_bytes();
        Pour { from, to }
    }
}

/// Whether some of these bottles together hold exactly `layers`.
pub fn can_fill(capacities: impl IntoIterator<Item = u8>, layers: usize) -> bool {
    let mut reachable = vec![false; layers + 1];
    reachable[0] = true;
    for capacity in capacities.into_iter().map(usize::from) {
        for total in (capacity..=layers).rev() {
            reachable[total] |= reachable[total - capacity];
        }
    }
    reachable[layers]
}
