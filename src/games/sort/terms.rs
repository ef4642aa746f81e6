//! A level's mechanics in one form that the solvers and the checks understand.
//!
//! Sets of colors and of bottles are a bit for each. The plain rules never read this.

use super::bottle::Bottle;
use super::level::Level;
use crate::rules::MOST_HELPERS;
use crate::search::bits;

#[derive(Clone, Debug, PartialEq)]
pub struct Terms {
    pub fit: Fit,
    /// One for each bottle, the helpers that may be added included.
    pub bottles: Vec<BottleTerms>,
    /// A finished bottle can't be poured from.
    pub is_capped: bool,
    /// A finished bottle's layers vanish.
    pub empties: bool,
    /// A pour may go onto another color.
    pub mixes: bool,
}

/// How one bottle behaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BottleTerms {
    /// The colors that can be poured into it.
    pub takes: u64,
    /// The colors that finish it. It takes each of them.
    pub ends_with: u64,
    /// Whether it can be poured from.
    pub gives: bool,
    /// Only while it is shut.
    pub gate: Option<Gate>,
}

/// Any of these opens a shut bottle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gate {
    pub colors: u64,
    /// Bottles that are finished now or have emptied since the start.
    pub finished: Option<u32>,
    pub bottles: u64,
}

impl BottleTerms {
    pub const PLAIN: BottleTerms =
        BottleTerms { takes: u64::MAX, ends_with: u64::MAX, gives: true, gate: None };

    /// Whether a win may leave this in the bottle, once it is filled up.
    pub fn could_keep(&self, bottle: &Bottle) -> bool {
        bottle.is_pure() && bottle.top().is_none_or(|color| self.ends_with >> color & 1 == 1)
    }
}

impl Level {
    /// The same as [`Level::terms`], but `None` for a plain level too.
    pub fn special_terms(&self) -> Option<Terms> {
        if self.is_plain() { None } else { self.terms() }
    }

    /// `None` if nothing is known of some mechanic. Hidden layers and locks are part of the bottles themselves.
    pub fn terms(&self) -> Option<Terms> {
        let fit = self.each_mechanic().map(|mechanic| mechanic.fit()).min().unwrap_or(Fit::Exact);
        if fit == Fit::Unknown {
            return None;
        }
        let mut terms = Terms { fit, ..Terms::plain(self.bottles.len() + MOST_HELPERS) };
        self.each_mechanic().for_each(|mechanic| mechanic.state(&mut terms));
        let emptied: u32 = self.bottles.iter().map(|bottle| u32::from(bottle.emptied)).sum();
        for (manner, bottle) in terms.bottles.iter_mut().zip(self.bottles.iter()) {
            let since_start =
                |gate: Gate| Gate { finished: gate.finished.map(|needed| needed - emptied), ..gate };
            manner.gate = manner.gate.filter(|_| bottle.is_shut).map(since_start);
        }
        Some(terms)
    }
}

impl Terms {
    pub fn plain(bottles: usize) -> Terms {
        Terms {
            fit: Fit::Exact,
            bottles: vec![BottleTerms::PLAIN; bottles],
            is_capped: false,
            empties: false,
            mixes: false,
        }
    }

    /// The shut bottles that open when this one is finished.
    pub fn watchers(&self, bottle: usize) -> u64 {
        let watches = |manner: &BottleTerms| manner.gate.is_some_and(|gate| gate.bottles >> bottle & 1 == 1);
        (0..).zip(&self.bottles).fold(0, |set, (at, manner)| set | u64::from(watches(manner)) << at)
    }

    /// Whether to finish a bottle can open or empty one.
    pub fn has_effects(&self) -> bool {
        self.empties || self.has_gates()
    }

    pub fn has_gates(&self) -> bool {
        self.bottles.iter().any(|manner| manner.gate.is_some())
    }

    /// The same with the bottles in another order, given the index that each had.
    pub fn reordered(&self, origins: &[u8]) -> Terms {
        let moved =
            |set: u64| (0..).zip(origins).fold(0, |moved, (at, origin)| moved | (set >> origin & 1) << at);
        let manner = |&origin: &u8| {
            let manner = self.bottles[usize::from(origin)];
            BottleTerms {
                gate: manner.gate.map(|gate| Gate { bottles: moved(gate.bottles), ..gate }),
                ..manner
            }
        };
        Terms { bottles: origins.iter().map(manner).collect(), ..*self }
    }

    /// The shut bottles that no play opens, with any helpers: too few layers lie outside them.
    pub fn never_opening(&self, level: &Level) -> u64 {
        let bottles = level.with_helpers(MOST_HELPERS);
        let in_play = || bottles.iter().zip(&self.bottles).enumerate();
        let mut shut = in_play().fold(0, |set, (at, (bottle, _))| set | u64::from(bottle.is_shut) << at);
        loop {
            let open = || in_play().filter(|(at, _)| shut >> at & 1 == 0);
            let mut layers = vec![0; level.colors.len()];
            for &color in open().flat_map(|(_, (bottle, _))| bottle.layers()) {
                layers[usize::from(color)] += 1;
            }
            // For each color, the most bottles that it could fill.
            let mut fills = vec![0; level.colors.len()];
            let mut fillable = 0_u64;
            for (at, (bottle, manner)) in open() {
                for color in bits(manner.ends_with).take_while(|&color| color < layers.len()) {
                    let times = layers[color] / u32::from(bottle.capacity);
                    fills[color] = times.max(fills[color]);
                    fillable |= u64::from(times > 0) << at;
                }
            }
            let could_open = |gate: Gate| {
                gate.bottles & fillable != 0
                    || bits(gate.colors).any(|color| fills[color] > 0)
                    || gate.finished.is_some_and(|needed| fills.iter().sum::<u32>() >= needed)
            };
            let Some(next) = bits(shut).find(|&at| self.bottles[at].gate.is_some_and(could_open)) else {
                return shut;
            };
            shut ^= 1 << next;
        }
    }

    /// The bottles that can never be as a win needs them, with any helpers.
    pub fn spoiled(&self, level: &Level) -> u64 {
        let never_opening = self.never_opening(level);
        let mut spoiled = 0;
        for (at, (bottle, manner)) in level.bottles.iter().zip(&self.bottles).enumerate() {
            let is_spoiled = if never_opening >> at & 1 == 1 {
                !manner.could_keep(bottle) || !bottle.is_done()
            } else {
                !manner.gives && !manner.could_keep(bottle)
            };
            spoiled |= u64::from(is_spoiled) << at;
        }
        spoiled
    }

    /// Whether it shows without a search that there is no win.
    pub fn is_hopeless(&self, level: &Level, helpers: usize) -> bool {
        let bottles = level.with_helpers(helpers);
        let may_end_full =
            bottles.iter().zip(&self.bottles).filter(|(it, manner)| !it.locked && manner.ends_with != 0);
        let room: u32 = may_end_full.map(|(bottle, _)| u32::from(bottle.capacity)).sum();
        let layers: u32 = bottles.iter().map(|bottle| u32::from(bottle.height)).sum();
        self.spoiled(level) != 0 || (room < layers && !self.empties)
    }
}

/// How well [`Terms`] describe a level with a mechanic, once it has stated itself there. Each is also the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// Nothing is promised, so only the plain rules are searched. To leave it at this costs speed, never a verdict.
    Unknown,
    /// Layers leave a bottle only by a pour or as it empties. Bottles that the terms treat alike play alike, and
    /// what the terms forbid is forbidden.
    Rough,
    /// Every win of the level is a win under the terms, so the fast solver's lower bounds hold.
    Easier,
    /// The terms say all that it does.
    Exact,
}
