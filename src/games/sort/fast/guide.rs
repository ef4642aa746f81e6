//! Keeps a sweep out of dead ends. In a tight level most orders of digging lead to one, which a beam only finds out
//! when it has nothing else left.
//!
//! To search for a way out of each position would cost too much. But the order in which a known win digs serves many
//! other positions too, if a dig that has no room may wait.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::super::level::{MOST_BOTTLES, Pour};
use super::board::Board;
use super::fills::{Fills, Id};
use super::overflow::Overflow;
use super::sets::has;
use crate::games::sort::bottle::MOST_LAYERS;
use crate::rules::Move;
use crate::search::bits;
use crate::search::probe::Threshold;

/// A position that lasts so many digs is likely to find another way on, even if this order gets stuck.
const DIGS_AHEAD: Threshold = Threshold::new(40, &[1, 3]);

/// A power of two, and few enough to stay in the cache.
const ANSWERS_KEPT: usize = 1 << 14;

pub struct Guide {
    /// In the win's order, except that those of one shelf stand together.
    digs: Vec<Dig>,
    /// For each mixed fill, the place of the first dig of its shelf.
    places: Vec<u16>,
    /// For each fill, the hash of its shelf, or 0 if it is pure.
    shelves: Vec<u64>,
    /// The latest answers, for all threads. Each is the hash of the shelves that show, with its top bit set for a no.
    answers: Vec<AtomicU64>,
}

struct Dig {
    /// A color and the overflow that it gains.
    dug: (u8, i16),
    uncovered: (u8, i16),
    /// The place of the bottle's next dig, if it is still mixed.
    next: Option<u16>,
}

impl Guide {
    pub fn along(board: &Board, win: &[Move]) -> Guide {
        let fills = board.fills;
        let shelves = dug_shelves(board.clone(), win);
        let mut places = vec![0; fills.fills.len()];
        for (place, &shelf) in shelves.iter().enumerate().rev() {
            places[shelf.into()..][..=fills[shelf].room.into()].fill(place as u16);
        }
        let dig = |&shelf: &Id| {
            let (top, under) = (&fills[shelf], &fills[fills[shelf].below]);
            Dig {
                dug: (top.color, Overflow::dug_from(top)),
                uncovered: (under.color, Overflow::shown_by(under)),
                next: (!under.pure).then_some(places[usize::from(top.below)]),
            }
        };
        let shelf_hash = |id: Id| if fills[id].pure { 0 } else { fills[fills.shelf(id)].hash };
        Guide {
            digs: shelves.iter().map(dig).collect(),
            places,
            shelves: (0..fills.fills.len()).map(|id| shelf_hash(fills.opened(id as Id))).collect(),
            answers: (0..ANSWERS_KEPT).map(|_| AtomicU64::new(0)).collect(),
        }
    }

    /// The answer depends only on the shelves that show, which many positions of a sweep have in common. No proof rests on
    /// it, so their hash may stand for them.
    #[inline]
    pub fn leads_on(&self, fills: &Fills, ids: &[Id]) -> bool {
        const NO: u64 = 1 << 63;
        let mut shelves = 0_u64;
        for &id in ids {
            shelves = shelves.wrapping_add(self.shelves[usize::from(id)]);
        }
        let slot = &self.answers[shelves as usize % ANSWERS_KEPT];
        let known = slot.load(Relaxed);
        if known | NO == shelves | NO {
            return known & NO == 0;
        }
        let leads_on = self.digs_go_well(fills, ids);
        slot.store(if leads_on { shelves & !NO } else { shelves | NO }, Relaxed);
        leads_on
    }

    /// Whether the next digs go well, when each is the earliest in the win's order that has room.
    #[inline(never)]
    pub fn digs_go_well(&self, fills: &Fills, ids: &[Id]) -> bool {
        let mut overflow = Overflow::new(fills);
        let mut showing = Places::default();
        let mut spare = 0;
        for id in ids.iter().map(|&id| fills.opened(id)) {
            let fill = &fills[id];
            spare += i16::from(fill.pure) - overflow.add(fill.color, Overflow::shown_by(fill));
            if !fill.pure {
                showing.insert(self.places[usize::from(id)]);
            }
        }
        for _ in 0..DIGS_AHEAD.get() {
            let has_room = |dig: &Dig| overflow.price(dig.dug.0, dig.dug.1) <= spare;
            let Some(place) = showing.take_first(|place| self.digs.get(place).is_some_and(has_room)) else {
                return showing.is_empty();
            };
            let Dig { dug, uncovered, next } = self.digs[place];
            spare -= overflow.add(dug.0, dug.1) + overflow.add(uncovered.0, uncovered.1);
            match next {
                Some(next) => showing.insert(next),
                None => spare += 1,
            }
        }
        true
    }
}

/// Each by its first fill.
fn dug_shelves(mut board: Board, win: &[Move]) -> Vec<Id> {
    let mut shelves = Vec::new();
    for pour in win.iter().map(|&step| Pour::from(step)) {
        let Some(step) = board.step(pour.from.into(), pour.to.into()) else { break };
        board.make(&step);
        if step.digs(board.fills) {
            let shelf = board.fills.shelf(step.before[0]);
            shelves.insert(shelves.iter().position(|&it| it == shelf).unwrap_or(shelves.len()), shelf);
        }
    }
    shelves
}

/// A set of places among the digs.
#[derive(Default)]
struct Places {
    words: [u64; (MOST_BOTTLES * MOST_LAYERS).div_ceil(64)],
    /// A bit for each word that isn't 0.
    used: u64,
}

impl Places {
    /// Where two bottles show one shelf, the second takes the next place.
    #[inline]
    fn insert(&mut self, place: u16) {
        let mut place = usize::from(place);
        while has(self.words[place / 64], place % 64) {
            place += 1;
        }
        self.words[place / 64] |= 1 << (place % 64);
        self.used |= 1 << (place / 64);
    }

    #[inline]
    fn take_first(&mut self, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let in_word = |word: usize| bits(self.words[word]).map(move |bit| word * 64 + bit);
        let place = bits(self.used).find_map(|word| in_word(word).find(|&place| is_wanted(place)))?;
        self.words[place / 64] ^= 1 << (place % 64);
        self.used ^= u64::from(self.words[place / 64] == 0) << (place / 64);
        Some(place)
    }

    fn is_empty(&self) -> bool {
        self.used == 0
    }
}
