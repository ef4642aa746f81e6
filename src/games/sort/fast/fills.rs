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

use super::super::Sort;
use super::super::level::{Bottle, MOST_LAYERS, PourRule, Reveal, can_fill};
use super::sets::{has, only_if};
use crate::game::search::mix;

pub type Id = u16;

/// Arrays over bottles or colors have this length, and sets of them are a `u64`. An index is always less, and
/// `% SLOTS` only spares the bounds check.
pub const SLOTS: usize = 64;
/// The color of an empty bottle.
pub const NO_COLOR: u8 = SLOTS as u8 - 1;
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
    /// The pours saved if the bottom run stays: 0 where the color can't end in a bottle of this size.
    pub weight: u8,
}

impl Fill {
    pub fn height(&self) -> u8 {
        self.capacity - self.room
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

pub struct Fills {
    fills: Vec<Fill>,
    /// A row for each fill, with an entry for each color.
    shelters: Vec<Shelter>,
    pub rule: PourRule,
    pub colors: usize,
    /// For each color, the most bottles that it can fill.
    pub quota: [u8; SLOTS],
    /// The colors that fill exactly one bottle, in a level whose bottles are all of one size.
    pub simple: u64,
    pub is_uniform: bool,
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
    /// Returns the fills, and the one that each bottle starts with.
    pub fn new(bottles: &[Bottle], colors: usize, settings: &Sort) -> (Fills, Vec<Id>) {
        let mut capacities: Vec<u8> = bottles.iter().map(|bottle| bottle.capacity).collect();
        capacities.sort_unstable();
        let mut totals = vec![0; colors];
        for &color in bottles.iter().flat_map(Bottle::layers) {
            totals[usize::from(color)] += 1;
        }
        let largest = capacities[capacities.len() - 1];
        let fills = Fills {
            fills: Vec::with_capacity(3 * bottles.len() * usize::from(largest)),
            shelters: Vec::new(),
            rule: settings.pour,
            colors,
            quota: [0; SLOTS],
            simple: 0,
            is_uniform: capacities[0] == largest,
            largest,
        };
        let mut builder = Builder { fills, empties: [GONE; MOST_LAYERS + 1], shelves: Vec::new() };
        builder.add_pure_fills(&capacities, &totals);
        let start = bottles.iter().map(|&bottle| builder.add_bottle(bottle, settings.reveal)).collect();
        (builder.fills, start)
    }

    /// The fill after pouring layers onto `target`, which is empty or topped by the color.
    #[inline]
    pub fn poured_onto(&self, target: Id, color: u8, layers: u8) -> Id {
        let fill = &self[target];
        let first_of_color = if fill.run == 0 { Id::from(color) * Id::from(fill.capacity) } else { 0 };
        target + first_of_color + Id::from(layers)
    }

    #[inline]
    pub fn poured_from(&self, source: Id, layers: u8) -> Id {
        let fill = &self[source];
        if layers == fill.run { fill.below } else { source - Id::from(layers) }
    }

    /// How many layers a pour moves, which is 0 if the rule forbids it. The colors must match.
    #[inline]
    pub fn flow(&self, source: &Fill, target: &Fill) -> u8 {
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

struct Builder {
    fills: Fills,
    /// The empty fill of each capacity.
    empties: [Id; MOST_LAYERS + 1],
    /// Those that lie on other layers.
    shelves: Vec<Shelf>,
}

struct Shelf {
    below: Id,
    color: u8,
    first: Id,
}

impl Builder {
    fn push(&mut self, fill: Fill) -> Id {
        let id = self.fills.fills.len();
        self.fills.fills.push(Fill { hash: mix(mix(id as u64 + 1)), ..fill });
        self.fills.shelters.resize((id + 1) * self.fills.colors, Shelter::default());
        id as Id
    }

    /// Each empty fill is followed by a shelf for each color, which `poured_onto` relies on.
    fn add_pure_fills(&mut self, capacities: &[u8], totals: &[usize]) {
        let mut unclaimed = totals.to_vec();
        let mut first = 0;
        for group in capacities.chunk_by(|a, b| a == b) {
            let capacity = group[0];
            let size = usize::from(capacity);
            let empty = self.push(Fill {
                hash: 0,
                upper_colors: 0,
                below: GONE,
                color: NO_COLOR,
                run: 0,
                room: capacity,
                capacity,
                pure: true,
                bottom: NO_COLOR,
                pours: 0,
                weight: 0,
            });
            self.empties[size] = empty;
            let others = || capacities[..first].iter().chain(&capacities[first + 1..]).copied();
            for (color, &total) in totals.iter().enumerate() {
                let can_end_here = total == size || (total > size && can_fill(others(), total - size));
                self.add_shelf(empty, color as u8, can_end_here);
                // The smallest bottles come first, so this counts the most that the color can fill.
                let claimed = if can_end_here { group.len().min(unclaimed[color] / size) } else { 0 };
                unclaimed[color] -= claimed * size;
                self.fills.quota[color] += claimed as u8;
                self.fills.simple |= only_if(self.fills.is_uniform && total == size, color);
            }
            first += group.len();
        }
    }

    fn add_bottle(&mut self, mut bottle: Bottle, reveal: Reveal) -> Id {
        let Some(color) = bottle.top() else { return self.empties[usize::from(bottle.capacity)] };
        if self.fills.rule == PourRule::Unit {
            bottle.hidden = 0;
        }
        let run = bottle.run();
        bottle.remove(run, reveal);
        let below = self.add_bottle(bottle, reveal);
        if bottle.height == 0 {
            return self.fills.poured_onto(below, color, run);
        }
        let known = self.shelves.iter().find(|shelf| shelf.below == below && shelf.color == color);
        let first = known.map(|shelf| shelf.first).unwrap_or_else(|| {
            let first = self.add_shelf(below, color, self.fills[below].weight > 0);
            self.shelves.push(Shelf { below, color, first });
            first
        });
        first + Id::from(run) - 1
    }

    fn add_shelf(&mut self, below: Id, color: u8, bottom_can_stay: bool) -> Id {
        let base = self.fills[below];
        let pure = base.pure && (base.run == 0 || base.color == color);
        let first = self.fills.fills.len() as Id;
        for run in 1..=base.room {
            let pours = base.pours + if self.fills.rule == PourRule::Unit { run } else { 1 };
            let own_weight = if bottom_can_stay { pours } else { 0 };
            let id = self.push(Fill {
                upper_colors: base.upper_colors | only_if(!pure, color.into()),
                below,
                color,
                run,
                room: base.room - run,
                pure,
                bottom: if pure { color } else { base.bottom },
                pours,
                weight: if pure { own_weight } else { base.weight },
                ..base
            });
            if !pure {
                self.set_shelters(id);
            }
        }
        first
    }

    fn set_shelters(&mut self, id: Id) {
        let Fills { fills, shelters, colors, .. } = &mut self.fills;
        let fill = fills[usize::from(id)];
        let own_row = usize::from(id) * *colors;
        let row_below = usize::from(fill.below) * *colors;
        shelters.copy_within(row_below..row_below + *colors, own_row);
        let row = &mut shelters[own_row..];

        let mut held = [0_u8; SLOTS];
        held[usize::from(fill.color)] = fill.room;
        let mut layer = fill;
        while layer.run > 0 {
            let color = usize::from(layer.color);
            held[color] += layer.run;
            row[color].layers = row[color].layers.max(held[color]);
            layer = fills[usize::from(layer.below)];
        }
        let top = &mut row[usize::from(fill.color)];
        top.room = top.room.max(fill.room);
    }
}
