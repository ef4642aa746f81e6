//! What a player makes of one bottle. Each that they meet is worked out once, and then goes by its number.

use hashbrown::HashTable;

use super::bottle::Bottle;
use super::level::Level;
use super::rules::UNSEEN;
use crate::search::{bits, mix};

/// The color at the top of an empty bottle.
pub const NO_COLOR: u8 = UNSEEN + 1;

// A position looks worse by so much for each of these.
pub const RUN: i32 = 3;
pub const LAYER_ASTRAY: i32 = 1;
pub const BOTTLE_IN_USE: i32 = 4;

/// Numbers rise kind by kind, and within a kind in the order that the bottles are first met.
pub type Number = u32;
/// Greater than any bottle's.
pub const NO_NUMBER: Number = Number::MAX;
/// The bits of a number that count the bottles met. Those above are for the kind.
const COUNT_BITS: u32 = 26;

pub struct Glance {
    pub bottle: Bottle,
    /// The index of the level's first bottle that no size and no mechanic tells apart from this one.
    kind: u8,
    pub face: u64,
    /// Its part of a position's look, where every hidden layer counts as a run.
    pub look: i32,
    pub top: u8,
    pub run: u8,
    pub room: u8,
    /// The color that is seen under the top run.
    pub under: u8,
    /// The layers that are seen to have to leave.
    pub astray: u8,
    pub is_sorted: bool,
    /// The set of its top color, or the empty set.
    pub shows: u64,
    /// The colors that wouldn't be astray if they were poured in.
    pub is_home_of: u64,
    /// The places where an empty bottle is of no use to it: those of its own kind, if it holds just one run.
    pub no_better: u64,
    /// Where its entries start in [`Glances::poured`].
    first_poured: usize,
}

pub struct Glances<'a> {
    level: &'a Level,
    /// The kind of bottle at each place of a position. Equal ones stand together.
    pub kinds: Vec<u8>,
    all: Vec<Glance>,
    numbers: HashTable<Number>,
    /// For each height that a pour has brought a bottle to, the number that it then has. A bottle has a row of heights for
    /// its top color, and an empty one a row for each color.
    poured: Vec<Number>,
}

impl<'a> Glances<'a> {
    pub fn new(level: &'a Level, kinds: Vec<u8>) -> Self {
        const USUAL_GLANCES: usize = 256;
        let (all, numbers) = (Vec::with_capacity(USUAL_GLANCES), HashTable::with_capacity(USUAL_GLANCES));
        Glances { level, kinds, all, numbers, poured: Vec::new() }
    }

    #[inline(always)]
    pub fn get(&self, number: Number) -> &Glance {
        &self.all[index(number)]
    }

    /// Whether half of the numbers are taken. One player needs far fewer than the rest.
    pub fn are_running_out(&self) -> bool {
        self.all.len() >= 1 << (COUNT_BITS - 1)
    }

    /// The number of a bottle once a color has been poured from it, or into it, to some height.
    #[inline(always)]
    pub fn poured(&mut self, number: Number, color: u8, height: u8) -> Number {
        let Glance { bottle, top, first_poured, .. } = self.get(number);
        if *top != color && *top != NO_COLOR {
            return self.pour(number, color, height);
        }
        let row = usize::from(color) * usize::from(*top == NO_COLOR);
        let entry = first_poured + row * heights(bottle) + usize::from(height);
        if self.poured[entry] == NO_NUMBER {
            self.poured[entry] = self.pour(number, color, height);
        }
        self.poured[entry]
    }

    #[cold]
    fn pour(&mut self, number: Number, color: u8, height: u8) -> Number {
        let &Glance { mut bottle, kind, .. } = self.get(number);
        match height.checked_sub(bottle.height) {
            Some(layers) => bottle.add(color, layers),
            None => bottle.remove(bottle.height - height, self.level.settings.reveal),
        }
        self.number(bottle, kind)
    }

    pub fn number(&mut self, bottle: Bottle, kind: u8) -> Number {
        let face = face(&bottle, kind);
        let is_it = |&number: &Number| (self.get(number).bottle, self.get(number).kind) == (bottle, kind);
        if let Some(&number) = self.numbers.find(face, is_it) {
            return number;
        }
        let mut places = 0_u64;
        for (place, &other) in self.kinds.iter().enumerate() {
            places |= u64::from(other == kind) << place;
        }
        let number = places.trailing_zeros() << COUNT_BITS | self.all.len() as Number;
        self.all.push(self.glance(bottle, kind, places));
        let rows = if bottle.height == 0 { self.level.colors.len() } else { 1 };
        self.poured.resize(self.poured.len() + rows * heights(&bottle), NO_NUMBER);
        self.numbers.insert_unique(face, number, |&number| self.all[index(number)].face);
        number
    }

    /// `places` are those of the kind.
    fn glance(&self, bottle: Bottle, kind: u8, places: u64) -> Glance {
        let level = self.level;
        let is_sorted = level.may_leave(&bottle, kind.into());
        let mut seen = bottle;
        // The game shows when a bottle is finished.
        if !is_sorted {
            bits(bottle.hidden.into()).for_each(|layer| seen.slots[layer] = UNSEEN);
        }
        let runs = || seen.layers().chunk_by(|a, b| a == b && *a != UNSEEN);
        let may_stay = |color: u8| color != UNSEEN && level.allows_end(kind.into(), color);
        let staying = runs().next().filter(|run| may_stay(run[0])).map_or(0, |run| run.len() as u8);
        let (count, astray) = (runs().count() as i32, bottle.height - staying);
        Glance {
            bottle,
            kind,
            face: face(&bottle, kind),
            look: RUN * count + LAYER_ASTRAY * i32::from(astray) + BOTTLE_IN_USE * count.min(1),
            top: bottle.top().unwrap_or(NO_COLOR),
            run: bottle.run(),
            room: bottle.room(),
            under: runs().nth_back(1).map_or(NO_COLOR, |run| run[0]),
            astray,
            is_sorted,
            shows: bottle.top().map_or(0, |top| 1 << top),
            is_home_of: match bottle.top() {
                Some(top) => u64::from(astray == 0) << top,
                None => (0..level.colors.len() as u8).map(|color| u64::from(may_stay(color)) << color).sum(),
            },
            no_better: if count == 1 { places } else { 0 },
            first_poured: self.poured.len(),
        }
    }
}

#[inline(always)]
fn index(number: Number) -> usize {
    number as usize % (1 << COUNT_BITS)
}

#[inline(always)]
fn heights(bottle: &Bottle) -> usize {
    usize::from(bottle.capacity) + 1
}

#[inline]
fn face(bottle: &Bottle, kind: u8) -> u64 {
    let layers = u128::from_le_bytes(bottle.slots);
    let [low, high] = bottle.hidden.to_le_bytes();
    let rest = u64::from_le_bytes([kind, bottle.height, bottle.is_shut.into(), low, high, 0, 0, 1]);
    mix(mix(layers as u64 ^ mix(rest)) ^ (layers >> u64::BITS) as u64)
}
