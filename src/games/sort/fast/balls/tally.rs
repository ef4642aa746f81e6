//! What the search and the bound read of a position, kept up to date a bottle at a time.

use super::super::fills::{Fill, Fills};
use super::super::sets::{has, only_if};
use super::lifts::{HOME, STOP, Word, id_of};
use crate::games::sort::fast::sets::SLOTS;
use crate::search::bits;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub hash: u64,
    /// The balls outside homes.
    loose: i32,
    /// Those of them that can stay where they are.
    staying: i32,
    /// The balls under the top runs.
    pub buried: i32,
    /// The bottles that aren't mixed and could still be made homes, if need be once they are emptied.
    pub free: i32,
    /// The colors that have a home with room. None has two.
    pub housed: u64,
    pub mixed: u64,
    /// See [`clutter`].
    pub clutter: i32,
    bottoms: Bottoms,
}

/// The bottles that decide which balls can stay. Most lifts leave them as they are.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Bottoms {
    homes: u64,
    /// The undeclared ones whose bottom run could stay and is one ball.
    light: u64,
    /// The same with more balls.
    heavy: u64,
}

impl Tally {
    /// The balls that must move.
    #[inline]
    pub fn moving(&self) -> u32 {
        (self.loose - self.staying) as u32
    }
}

/// Tells apart positions that are equally far by the bounds, in the unit of a rank. The weights were fitted to random
/// levels, and matter most in a narrow sweep.
fn clutter(fill: &Fill, is_home: bool) -> u8 {
    match (fill.pure, fill.run) {
        (false, _) => 80,
        _ if is_home => 25,
        (true, 0) => 0,
        (true, balls) => 50 + 10 * balls,
    }
}

/// The classes in which some color can end.
pub fn hosts(fills: &Fills) -> u64 {
    fills.fills.iter().fold(0, |hosts, fill| hosts | only_if(fill.weight > 0, fill.class.into()))
}

pub struct Counter<'a> {
    fills: &'a Fills,
    /// For each fill, one for each mark that it can have.
    shares: Vec<[Share; 3]>,
}

/// What one bottle adds to a tally.
#[derive(Clone, Copy)]
struct Share {
    hash: u64,
    housed: u64,
    loose: u8,
    buried: u8,
    clutter: u8,
    is_free: bool,
    is_mixed: bool,
    is_light: bool,
    is_heavy: bool,
}

impl Share {
    fn of(fill: &Fill, mark: Word, hosts: u64) -> Share {
        let is_home = mark == HOME;
        Share {
            hash: fill.hash.rotate_left((mark / STOP).into()),
            housed: only_if(is_home && fill.room > 0, fill.color.into()),
            loose: if is_home { 0 } else { fill.pours },
            buried: fill.pours - fill.run,
            clutter: clutter(fill, is_home),
            is_free: has(hosts, fill.class.into()) && fill.pure && !is_home,
            is_mixed: !fill.pure,
            is_light: mark == 0 && fill.weight == 1,
            is_heavy: mark == 0 && fill.weight > 1,
        }
    }
}

impl<'a> Counter<'a> {
    pub fn new(fills: &'a Fills) -> Self {
        let hosts = hosts(fills);
        let shares = |fill| [0, STOP, HOME].map(|mark| Share::of(fill, mark, hosts));
        Counter { fills, shares: fills.fills.iter().map(shares).collect() }
    }

    pub fn of(&self, words: &[Word]) -> Tally {
        let mut tally = Tally::default();
        for (bottle, &word) in words.iter().enumerate() {
            self.count(&mut tally, bottle, word, 1);
        }
        Tally { staying: self.staying(words, tally.bottoms), ..tally }
    }

    /// The tally of `after`, which differs from `before` in some of these bottles.
    #[inline]
    pub fn after(&self, known: &Tally, before: &[Word], after: &[Word], bottles: u64) -> Tally {
        let mut tally = *known;
        for bottle in bits(bottles) {
            self.count(&mut tally, bottle, before[bottle], -1);
            self.count(&mut tally, bottle, after[bottle], 1);
        }
        if tally.bottoms != known.bottoms {
            tally.staying = self.staying(after, tally.bottoms);
        }
        tally
    }

    /// Counts a bottle in, or with a sign of -1 out.
    #[inline(always)]
    fn count(&self, tally: &mut Tally, bottle: usize, word: Word, sign: i32) {
        let share = &self.shares[usize::from(id_of(word))][usize::from(word / STOP)];
        tally.hash = tally.hash.wrapping_add(share.hash.wrapping_mul(sign as u64));
        tally.loose += sign * i32::from(share.loose);
        tally.buried += sign * i32::from(share.buried);
        tally.free += sign * i32::from(share.is_free);
        tally.clutter += sign * i32::from(share.clutter);
        tally.housed ^= share.housed;
        tally.mixed ^= only_if(share.is_mixed, bottle);
        tally.bottoms.homes ^= only_if(word & HOME != 0, bottle);
        tally.bottoms.light ^= only_if(share.is_light, bottle);
        tally.bottoms.heavy ^= only_if(share.is_heavy, bottle);
    }

    /// Each color keeps its heaviest bottom runs, for as many homes as it may still get.
    #[inline]
    fn staying(&self, words: &[Word], Bottoms { homes, light, mut heavy }: Bottoms) -> i32 {
        let fill = |bottle: usize| &self.fills[id_of(words[bottle])];
        let mut quota = self.fills.quota;
        bits(homes).for_each(|home| _ = keep(fill(home), &mut quota));
        let mut staying = 0;
        while let Some(heaviest) = bits(heavy).max_by_key(|&bottle| fill(bottle).weight) {
            staying += keep(fill(heaviest), &mut quota);
            heavy ^= 1 << heaviest;
        }
        staying + bits(light).map(|bottle| keep(fill(bottle), &mut quota)).sum::<i32>()
    }
}

/// The balls of its bottom run, if the color's quota lets one more stay.
#[inline(always)]
fn keep(fill: &Fill, quota: &mut [u8; SLOTS]) -> i32 {
    let left = &mut quota[usize::from(fill.bottom) % SLOTS];
    let can_stay = *left > 0;
    *left -= u8::from(can_stay);
    i32::from(fill.weight) * i32::from(can_stay)
}
