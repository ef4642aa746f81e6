//! Numbers every content that a bottle of one level can ever have, so that a bottle is a small integer.
//!
//! Only a bottle's top color is ever poured onto it. So it always holds either one color, or some of its
//! original layers with a longer or shorter run on top. That is a few hundred fills for a usual level.
//!
//! ```text
//!     fill   5    6    7     The fills of one *shelf* differ in the length of the top run and are
//!                     |b|    numbered in a row, so pouring adds or subtracts. Pouring off the
//!                |b|  |b|    whole run leads to the fill that is `below` the shelf.
//!           |b|  |b|  |b|
//!           |r|  |r|  |r|
//! ```
//!
//! Each class of bottle has fills of its own, and so has each bottle while it is shut. So the fills are all there is
//! to a position, and bottles with one fill are interchangeable whatever the level's mechanics.

use super::super::terms::Gate;
use super::classes::Class;
use super::sets::{SLOTS, has};
use crate::games::sort::bottle::PourRule;

pub type Id = u16;

/// The color of an empty bottle.
pub const NO_COLOR: u8 = SLOTS as u8 - 1;
/// The color that tops a shut bottle, which no pour matches.
pub const SHUT: u8 = NO_COLOR - 1;
/// An empty fill, which stands for any bottle that a search has no more interest in.
pub const GONE: Id = 0;

#[derive(Clone, Copy, Debug)]
pub struct Fill {
    /// A position's hash is the sum of these, so the order of bottles doesn't count.
    pub hash: u64,
    /// The colors that lie above the bottom run.
    pub upper_colors: u64,
    pub below: Id,
    pub color: u8,
    /// The layers on top that can leave in one pour, or in a row under `unit`.
    pub run: u8,
    pub room: u8,
    pub capacity: u8,
    /// Empty, or of one color.
    pub pure: bool,
    pub bottom: u8,
    /// The least pours that would empty the bottle.
    pub pours: u8,
    /// The pours saved if the bottom run stays: 0 where the color can't end in a bottle of this class.
    pub weight: u8,
    /// An index into [`Fills::classes`].
    pub class: u8,
    /// Whether it can be poured from.
    pub gives: bool,
    /// A win may leave it as it is.
    pub is_sorted: bool,
    /// It is finished, in a level where that can open or empty a bottle.
    pub has_effects: bool,
}

impl Fill {
    pub fn height(&self) -> u8 {
        self.capacity - self.room
    }

    /// The fill after pouring layers onto this one, which has that `id` and is empty or topped by the color.
    #[inline]
    pub fn poured_onto(&self, id: Id, color: u8, layers: u8) -> Id {
        let first_of_color = if self.run == 0 { Id::from(color) * Id::from(self.capacity) } else { 0 };
        id + first_of_color + Id::from(layers)
    }

    #[inline]
    pub fn poured_from(&self, id: Id, layers: u8) -> Id {
        if layers == self.run { self.below } else { id - Id::from(layers) }
    }
}

/// What a fill can offer one color for as long as the bottle stays mixed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shelter {
    /// The most layers of the color that it can hold at once.
    pub layers: u8,
    /// The most room above any one run of the color.
    pub room: u8,
}

/// What a shut bottle waits for.
#[derive(Clone, Copy, Debug)]
pub struct Shut {
    /// Its count leaves out the bottles that have emptied. For each that does, the next fill takes over.
    pub gate: Gate,
    /// Its bit among a class's watchers.
    pub bit: u64,
    pub opened: Id,
}

#[derive(Clone)]
pub struct Fills {
    pub(super) fills: Vec<Fill>,
    /// A row for each fill, with an entry for each color.
    pub(super) shelters: Vec<Shelter>,
    /// One for each of the last fills.
    pub(super) shuts: Vec<Shut>,
    pub classes: Vec<Class>,
    pub rule: PourRule,
    pub colors: usize,
    /// For each color, the most bottles that it can fill.
    pub quota: [u8; SLOTS],
    /// See [`Prospects::simple`](super::classes::Prospects::simple).
    pub simple: u64,
    /// The simple colors, and in an [ending](super::endings) each that fills just one of the largest bottles.
    pub tall: u64,
    /// The bottles differ in nothing but size, and a finished one at most gets a cap.
    pub is_plain: bool,
    /// All bottles are plain and of one size, and no mechanic matters.
    pub is_uniform: bool,
    /// Some bottle refuses some pour.
    pub refuses: bool,
    pub has_watchers: bool,
    /// A finished bottle's layers vanish.
    pub empties: bool,
    pub largest: u8,
}

impl std::ops::Index<Id> for Fills {
    type Output = Fill;

    #[inline]
    fn index(&self, id: Id) -> &Fill {
        &self.fills[usize::from(id)]
    }
}

impl Fills {
    #[inline]
    pub fn class(&self, fill: &Fill) -> &Class {
        &self.classes[usize::from(fill.class)]
    }

    #[inline]
    pub fn shut(&self, id: Id) -> Option<&Shut> {
        self.shuts.get(usize::from(id).wrapping_sub(self.fills.len() - self.shuts.len()))
    }

    /// The same layers in an open bottle.
    #[inline]
    pub fn opened(&self, id: Id) -> Id {
        self.shut(id).map_or(id, |shut| shut.opened)
    }

    /// The first fill of its shelf.
    #[inline]
    pub fn shelf(&self, id: Id) -> Id {
        id + 1 - Id::from(self[id].run)
    }

    /// The fill and each that lies under it, down to the bottom run.
    pub fn runs(&self, id: Id) -> impl Iterator<Item = &Fill> {
        std::iter::successors(Some(&self[id]), |fill| Some(&self[fill.below])).take_while(|fill| fill.run > 0)
    }

    /// The layers under the top run. No pour adds to them.
    #[inline]
    pub fn buried(&self, id: Id) -> usize {
        self[self[id].below].height().into()
    }

    /// The empty fill of the same class.
    pub fn emptied(&self, mut id: Id) -> Id {
        while self[id].run > 0 {
            id = self[id].below;
        }
        id
    }

    /// How many layers a pour moves, which is 0 if it is forbidden. The colors must match.
    #[inline]
    pub fn flow(&self, source: &Fill, target: &Fill) -> u8 {
        if self.refuses && !(source.gives && has(self.class(target).takes, source.color.into())) {
            return 0;
        }
        match self.rule {
            PourRule::Fit => source.run.min(target.room),
            PourRule::Whole if source.run <= target.room => source.run,
            PourRule::Whole => 0,
            PourRule::Unit => target.room.min(1),
        }
    }

    #[inline]
    pub fn shelter(&self, id: Id, color: u8) -> Shelter {
        self.shelters[usize::from(id) * self.colors + usize::from(color)]
    }

    #[inline]
    pub fn shelters(&self, id: Id) -> &[Shelter] {
        &self.shelters[usize::from(id) * self.colors..][..self.colors]
    }

    #[inline]
    pub fn is_simple(&self, color: u8) -> bool {
        has(self.simple, color.into())
    }

    pub fn hash(&self, ids: &[Id]) -> u64 {
        ids.iter().fold(0, |sum, &id| sum.wrapping_add(self[id].hash))
    }
}
