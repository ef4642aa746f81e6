//! What a player makes of one bottle. Each that they meet is worked out once, and then goes by its number.

use hashbrown::HashTable;

use super::bottle::Bottle;
use super::level::Level;
use super::rules::UNSEEN;
use crate::search::{bits, mix};

/// The color at the top of an empty bottle.
pub const NO_COLOR: u8 = UNSEEN + 1;

pub struct Glance {
    pub bottle: Bottle,
    /// The index of the level's first bottle that no size and no mechanic tells apart from this one.
    pub kind: u8,
    pub face: u64,
    pub top: u8,
    pub run: u8,
    /// The color that is seen under the top run.
    pub under: u8,
    /// Of one color each. Every hidden layer counts as one.
    pub runs: u8,
    /// The layers that are seen to have to leave.
    pub astray: u8,
    pub is_sorted: bool,
    pub has_room: bool,
    /// The number of what is left once the top run is gone, when that has been needed.
    bared: Option<u32>,
}

pub struct Glances<'a> {
    level: &'a Level,
    all: Vec<Glance>,
    numbers: HashTable<u32>,
}

impl<'a> Glances<'a> {
    pub fn new(level: &'a Level) -> Self {
        Glances { level, all: Vec::new(), numbers: HashTable::new() }
    }

    #[inline]
    pub fn get(&self, number: u32) -> &Glance {
        &self.all[number as usize]
    }

    /// The number of a bottle once so many layers are poured from it.
    #[inline]
    pub fn drained(&mut self, number: u32, layers: u8) -> u32 {
        let &Glance { mut bottle, kind, run, bared, .. } = self.get(number);
        if let Some(bared) = bared.filter(|_| layers == run) {
            return bared;
        }
        bottle.remove(layers, self.level.settings.reveal);
        let drained = self.number(bottle, kind);
        if layers == run {
            self.all[number as usize].bared = Some(drained);
        }
        drained
    }

    #[inline]
    pub fn filled(&mut self, number: u32, color: u8, layers: u8) -> u32 {
        let &Glance { mut bottle, kind, .. } = self.get(number);
        bottle.add(color, layers);
        self.number(bottle, kind)
    }

    /// They count up in the order that the bottles are first met.
    #[inline]
    pub fn number(&mut self, bottle: Bottle, kind: u8) -> u32 {
        let (all, face) = (&mut self.all, face(&bottle, kind));
        let is_it =
            |&number: &u32| (all[number as usize].bottle, all[number as usize].kind) == (bottle, kind);
        if let Some(&number) = self.numbers.find(face, is_it) {
            return number;
        }
        all.push(Glance::of(self.level, bottle, kind));
        *self.numbers.insert_unique(face, all.len() as u32 - 1, |&number| all[number as usize].face).get()
    }
}

#[inline]
fn face(bottle: &Bottle, kind: u8) -> u64 {
    let layers = u128::from_le_bytes(bottle.slots);
    let [low, high] = bottle.hidden.to_le_bytes();
    let rest = u64::from_le_bytes([kind, bottle.height, bottle.is_shut.into(), low, high, 0, 0, 1]);
    mix(mix(layers as u64 ^ mix(rest)) ^ (layers >> u64::BITS) as u64)
}

impl Glance {
    fn of(level: &Level, bottle: Bottle, kind: u8) -> Glance {
        let is_sorted = level.may_leave(&bottle, kind.into());
        let mut seen = bottle;
        // The game shows when a bottle is finished.
        if !is_sorted {
            bits(bottle.hidden.into()).for_each(|layer| seen.slots[layer] = UNSEEN);
        }
        let runs = || seen.layers().chunk_by(|a, b| a == b && *a != UNSEEN);
        let may_stay = |run: &&[u8]| run[0] != UNSEEN && level.allows_end(kind.into(), run[0]);
        Glance {
            bottle,
            kind,
            face: face(&bottle, kind),
            top: bottle.top().unwrap_or(NO_COLOR),
            run: bottle.run(),
            under: runs().nth_back(1).map_or(NO_COLOR, |run| run[0]),
            runs: runs().count() as u8,
            astray: bottle.height - runs().next().filter(may_stay).map_or(0, |run| run.len() as u8),
            is_sorted,
            has_room: bottle.room() > 0,
            bared: None,
        }
    }
}
