//! Builds the table of a level's fills.

use super::super::canonical::Canonical;
use super::super::terms::{BottleTerms, Gate, Terms};
use super::classes::{Class, Prospects};
use super::fills::{Fill, Fills, GONE, Id, NO_COLOR, SHUT, Shelter, Shut};
use super::sets::{has, only_if};
use crate::games::sort::bottle::{Bottle, PourRule, Reveal};
use crate::games::sort::level::Settings;
use crate::rules::MOST_HELPERS;
use crate::search::mix;

impl Fills {
    /// Returns the fills, and the one that each bottle starts with, all the helpers included.
    pub fn new(level: &Canonical, settings: &Settings) -> (Fills, Vec<Id>) {
        let (bottles, terms) = (level.bottles(MOST_HELPERS), &level.terms);
        let class_of_each = Class::of_each(level);
        let mut classes = class_of_each.clone();
        classes.sort_unstable();
        let prospects = Prospects::of(level, &class_of_each, &classes);
        classes.dedup();
        let largest = classes[classes.len() - 1].capacity;
        let are_all_plain = terms.bottles.iter().all(|manner| *manner == BottleTerms::PLAIN);
        // No shortest win pours from a simple color's finished bottle.
        let cap_matters = terms.is_capped && prospects.simple.count_ones() as usize != level.colors;
        let usual_count = 3 * bottles.len() * usize::from(largest);
        let fills = Fills {
            fills: Vec::with_capacity(usual_count),
            shelters: Vec::with_capacity(usual_count * level.colors),
            shuts: Vec::new(),
            rule: settings.pour,
            colors: level.colors,
            quota: prospects.quota,
            simple: prospects.simple,
            tall: prospects.simple,
            is_plain: are_all_plain && !terms.empties,
            is_uniform: classes.len() == 1 && are_all_plain && !cap_matters && !terms.empties,
            refuses: !are_all_plain || terms.is_capped,
            has_watchers: classes.iter().any(|class| class.watchers != 0),
            empties: terms.empties,
            largest,
            classes,
        };
        let mut builder = Builder { fills, terms, shelves: Vec::with_capacity(usual_count / 3) };
        let empties = builder.add_pure_fills(&prospects);
        let mut start = Vec::with_capacity(bottles.len());
        for (&bottle, class) in bottles.iter().zip(&class_of_each) {
            let empty = empties[builder.fills.classes.partition_point(|other| other < class)];
            start.push(builder.add_bottle(bottle, empty, settings.reveal));
        }
        for (bottle, (id, manner)) in start.iter_mut().zip(&terms.bottles).enumerate() {
            if let Some(gate) = manner.gate {
                *id = builder.add_shut(Shut { gate, bit: 1 << bottle, opened: *id });
            }
        }
        (builder.fills, start)
    }
}

/// Whether an [`Id`] can number all the fills of a level. One that it can't is far past any real level.
pub fn can_number(bottles: &[Bottle], colors: usize, terms: &Terms) -> bool {
    let is_special = |at: usize| terms.bottles[at] != BottleTerms::PLAIN || terms.watchers(at) != 0;
    let own_class =
        |(at, bottle): (usize, &Bottle)| usize::from(is_special(at)) * usize::from(bottle.capacity);
    let pure: usize = bottles.iter().enumerate().map(own_class).sum::<usize>() * colors;
    let shut: u32 = terms.bottles.iter().filter_map(|manner| manner.gate?.finished).sum();
    // Plain bottles and shelves need less than the other half.
    pure + (shut as usize) < usize::from(Id::MAX / 2)
}

struct Builder<'a> {
    fills: Fills,
    terms: &'a Terms,
    /// Those that lie on other layers.
    shelves: Vec<Shelf>,
}

struct Shelf {
    below: Id,
    color: u8,
    first: Id,
}

impl Builder<'_> {
    fn push(&mut self, fill: Fill) -> Id {
        let id = self.fills.fills.len();
        self.fills.fills.push(Fill { hash: mix(mix(id as u64 + 1)), ..fill });
        id as Id
    }

    /// Returns the empty fill of each class. Each is followed by a shelf for each color, which `poured_onto` relies on.
    fn add_pure_fills(&mut self, prospects: &Prospects) -> Vec<Id> {
        let classes = self.fills.classes.len();
        let add_class = |index: usize| {
            let class = self.fills.classes[index];
            let empty = self.push(Fill {
                hash: 0,
                upper_colors: 0,
                below: GONE,
                color: NO_COLOR,
                run: 0,
                room: class.capacity,
                capacity: class.capacity,
                pure: true,
                bottom: NO_COLOR,
                pours: 0,
                weight: 0,
                class: index as u8,
                gives: class.gives,
                is_sorted: true,
                has_effects: false,
            });
            for color in 0..self.fills.colors {
                self.add_shelf(empty, color as u8, prospects.can_end(color, &class));
            }
            empty
        };
        (0..classes).map(add_class).collect()
    }

    fn add_bottle(&mut self, mut bottle: Bottle, empty: Id, reveal: Reveal) -> Id {
        let Some(color) = bottle.top() else { return empty };
        if self.fills.rule == PourRule::Unit {
            bottle.hidden = 0;
        }
        let run = bottle.run();
        bottle.remove(run, reveal);
        let below = self.add_bottle(bottle, empty, reveal);
        if bottle.height == 0 {
            return self.fills[below].poured_onto(below, color, run);
        }
        let known = self.shelves.iter().find(|shelf| shelf.below == below && shelf.color == color);
        let first = known.map(|shelf| shelf.first).unwrap_or_else(|| {
            let first = self.add_shelf(below, color, self.fills[below].weight > 0);
            self.shelves.push(Shelf { below, color, first });
            first
        });
        first + Id::from(run) - 1
    }

    /// A shut bottle counts in the bound and gives shelter as the open one does, but has no room and nothing to pour.
    fn add_shut(&mut self, shut: Shut) -> Id {
        let first = self.fills.fills.len() as Id;
        let fill = Fill { color: SHUT, room: 0, gives: false, has_effects: false, ..self.fills[shut.opened] };
        let counts_down = shut.gate.finished.filter(|_| self.terms.empties);
        for emptied in 0..counts_down.unwrap_or(1) {
            let gate = Gate { finished: shut.gate.finished.map(|needed| needed - emptied), ..shut.gate };
            self.push(fill);
            self.copy_shelters(shut.opened);
            self.fills.shuts.push(Shut { gate, ..shut });
        }
        first
    }

    fn add_shelf(&mut self, below: Id, color: u8, bottom_can_stay: bool) -> Id {
        let base = self.fills[below];
        let class = *self.fills.class(&base);
        let pure = base.pure && (base.run == 0 || base.color == color);
        let first = self.fills.fills.len() as Id;
        for run in 1..=base.room {
            let pours = base.pours + if self.fills.rule == PourRule::Unit { run } else { 1 };
            let own_weight = if bottom_can_stay { pours } else { 0 };
            let is_finished = run == base.room && pure && has(class.ends_with, color.into());
            self.push(Fill {
                upper_colors: base.upper_colors | only_if(!pure, color.into()),
                below,
                color,
                run,
                room: base.room - run,
                pure,
                bottom: if pure { color } else { base.bottom },
                pours,
                weight: if pure { own_weight } else { base.weight },
                gives: class.gives && !(is_finished && self.terms.is_capped),
                is_sorted: is_finished,
                has_effects: is_finished && self.terms.has_effects(),
                ..base
            });
        }
        if pure {
            self.fills.shelters.resize(self.fills.fills.len() * self.fills.colors, Shelter::default());
        } else {
            self.add_shelters(below, color);
        }
        first
    }

    /// For a shelf of mixed fills. Each offers what the fill below does, and more for the color on top.
    fn add_shelters(&mut self, below: Id, color: u8) {
        let base = self.fills[below];
        let buried: u8 = self.fills.runs(below).filter(|it| it.color == color).map(|it| it.run).sum();
        for room in (0..base.room).rev() {
            let row = self.copy_shelters(below);
            if base.pure {
                row[usize::from(base.color)].layers = base.height();
            }
            let top = &mut row[usize::from(color)];
            top.layers = top.layers.max(buried + base.room);
            top.room = top.room.max(room);
        }
    }

    /// Adds the next fill's row, as a copy of an earlier one's.
    #[inline]
    fn copy_shelters(&mut self, earlier: Id) -> &mut [Shelter] {
        let Fills { shelters, colors, .. } = &mut self.fills;
        let (first, own) = (usize::from(earlier) * *colors, shelters.len());
        shelters.extend_from_within(first..first + *colors);
        &mut shelters[own..]
    }
}
