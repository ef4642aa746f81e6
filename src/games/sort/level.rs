//! A sort level whose layout has passed the checks.

use std::sync::Arc;

use super::Sort;
use super::mechanics::{Mechanic, Property};
use crate::rules::Move;

pub const MOST_BOTTLES: usize = 60;
pub const MOST_LAYERS: usize = 16;
pub const MOST_COLORS: usize = 60;

/// How much of the top run one pour moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PourRule {
    /// As much as fits.
    Fit,
    /// All of it or nothing.
    Whole,
    /// One layer.
    Unit,
}

impl PourRule {
    pub const NAMED: [(&str, PourRule); 3] =
        [("fit", PourRule::Fit), ("whole", PourRule::Whole), ("unit", PourRule::Unit)];
}

/// What shows when a hidden layer comes to the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reveal {
    Layer,
    /// That layer, and those of its color directly below.
    Run,
}

impl Reveal {
    pub const NAMED: [(&str, Reveal); 2] = [("layer", Reveal::Layer), ("run", Reveal::Run)];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bottle {
    pub height: u8,
    pub capacity: u8,
    /// Colors, bottom first, and zero from `height` up.
    pub slots: [u8; MOST_LAYERS],
    /// A bit for each hidden layer. The top one never is.
    pub hidden: u16,
    pub locked: bool,
    pub is_shut: bool,
    /// How often it was finished and emptied.
    pub emptied: u16,
}

impl Bottle {
    pub fn empty(capacity: u8) -> Self {
        Bottle {
            height: 0,
            capacity,
            slots: [0; MOST_LAYERS],
            hidden: 0,
            locked: false,
            is_shut: false,
            emptied: 0,
        }
    }

    pub fn names<'a>(&self, colors: &'a [String]) -> Vec<&'a str> {
        self.layers().iter().map(|&color| colors[usize::from(color)].as_str()).collect()
    }

    pub fn layers(&self) -> &[u8] {
        &self.slots[..self.height.into()]
    }
}

#[derive(Clone, Debug)]
pub struct Level {
    /// Its `capacity` is that of an added helper.
    pub settings: Sort,
    pub bottles: Vec<Bottle>,
    pub colors: Vec<String>,
    /// One for each bottle, or none.
    pub positions: Vec<(f64, f64)>,
    /// Those that this level uses.
    pub mechanics: Vec<Arc<dyn Mechanic>>,
}

impl Level {
    pub fn keeps(&self, properties: &[Property]) -> bool {
        self.mechanics.iter().all(|mechanic| properties.iter().all(|it| mechanic.keeps().contains(it)))
    }

    /// Whether it has no mechanic that a shortcut must know of.
    pub fn is_plain(&self) -> bool {
        self.keeps(Property::ALL)
    }

    /// The bottles that the helpers are, in order: the locked ones, then new ones.
    pub fn helper_indexes(&self) -> impl Iterator<Item = usize> {
        (0..).filter(|&index| self.bottles.get(index).is_none_or(|bottle| bottle.locked))
    }

    pub fn with_helpers(&self, helpers: usize) -> Vec<Bottle> {
        let mut bottles = self.bottles.clone();
        for index in self.helper_indexes().take(helpers) {
            match bottles.get_mut(index) {
                Some(bottle) => bottle.locked = false,
                None => bottles.push(Bottle::empty(self.settings.capacity)),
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
