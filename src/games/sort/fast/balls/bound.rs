//! A lower bound on the balls that move twice: those that are dug out while their color has no home with room.
//!
//! Take the mixed bottles in the order in which they are dug down to one color, a *turn* for each. In the first turn
//! only as many more colors can get a home as there are free bottles, and each turn adds a bottle. So
//! the balls of all but so many colors move twice. The bound lets each bottle pick the colors that suit it, and takes
//! the cheapest order.
//!
//! Small numbers are kept eight to a word, and none reaches 128.

use super::super::fills::{Fills, Id};
use super::lifts::{Word, id_of};
use crate::games::sort::bottle::MOST_LAYERS;
use crate::games::sort::fast::sets::SLOTS;
use crate::search::{bits, with_popcnt};

/// The turns that are counted.
const TURNS: usize = 8;
/// The first of those, which must go to different bottles. Each later one takes the cheapest of all.
const DISTINCT_TURNS: usize = 3;

const ONES: u64 = u64::from_le_bytes([1; 8]);
/// More than the distinct turns can cost together.
const NO_PRICE: u64 = 64 * ONES;

/// For each of the distinct turns, the bytes of the sets of turns that have it.
const SETS_WITH: [u64; DISTINCT_TURNS] =
    [0xff00_ff00_ff00_ff00, 0xffff_0000_ffff_0000, 0xffff_ffff_0000_0000];

/// For each number of colors too many, how many are still too many in each turn.
const EXCESS: [u64; MOST_LAYERS + 1] = {
    let mut excess = [0; MOST_LAYERS + 1];
    let mut colors = 1;
    while colors <= MOST_LAYERS {
        excess[colors] = excess[colors - 1] << u8::BITS | colors as u64;
        colors += 1;
    }
    excess
};

pub struct Bound {
    /// For each fill and each number from 0, the colors with more balls than that above its bottom run.
    more_than: Vec<[u64; MOST_LAYERS]>,
}

impl Bound {
    pub fn new(fills: &Fills) -> Self {
        let of_fill = |id: Id| {
            let (mut more_than, mut counts) = ([0; MOST_LAYERS], [0; SLOTS]);
            for run in fills.runs(id).filter(|run| !run.pure) {
                for _ in 0..run.run {
                    more_than[counts[usize::from(run.color)]] |= 1 << run.color;
                    counts[usize::from(run.color)] += 1;
                }
            }
            more_than
        };
        Bound { more_than: (0..fills.fills.len() as Id).map(of_fill).collect() }
    }

    /// Those above the fill's bottom run.
    #[inline]
    pub fn homeless_balls(&self, id: Id, housed: u64) -> u32 {
        self.prices(id, housed, 0).to_le_bytes()[0].into()
    }

    /// Given the mixed bottles, the colors that have a home with room, and the number of free bottles.
    #[inline]
    pub fn twice(&self, words: &[Word], mixed: u64, housed: u64, free: u32) -> u32 {
        with_popcnt(
            #[inline(always)]
            || self.cheapest_turns(words, mixed, housed, free),
        )
    }

    #[inline(always)]
    fn cheapest_turns(&self, words: &[Word], mixed: u64, housed: u64, free: u32) -> u32 {
        // For each set of the distinct turns, the least price of giving those to the bottles so far.
        let mut least = NO_PRICE << u8::BITS;
        let mut cheapest = NO_PRICE;
        for bottle in bits(mixed) {
            let prices = self.prices(id_of(words[bottle]), housed, free);
            let with_turn = |turn: usize| {
                let before = (least << (u8::BITS << turn)) & SETS_WITH[turn] | NO_PRICE & !SETS_WITH[turn];
                before + u64::from(prices.to_le_bytes()[turn]) * ONES
            };
            least = lesser_bytes(lesser_bytes(least, with_turn(0)), lesser_bytes(with_turn(1), with_turn(2)));
            cheapest = lesser_bytes(cheapest, prices);
        }
        let turns = (mixed.count_ones() as usize).min(TURNS);
        let distinct = turns.min(DISTINCT_TURNS);
        let later: u8 = cheapest.to_le_bytes()[distinct..turns].iter().sum();
        (least.to_le_bytes()[(1 << distinct) - 1] + later).into()
    }

    /// For each turn, the balls that move twice if the fill is dug out in it.
    #[inline(always)]
    fn prices(&self, id: Id, housed: u64, free: u32) -> u64 {
        let too_many = |colors: u64| (colors & !housed).count_ones().saturating_sub(free) as usize;
        let [once, twice, more @ ..] = &self.more_than[usize::from(id)];
        let mut prices = EXCESS[too_many(*once)] + EXCESS[too_many(*twice)];
        for &colors in more.iter().take_while(|&&colors| colors != 0) {
            prices += EXCESS[too_many(colors)];
        }
        prices
    }
}

#[inline]
fn lesser_bytes(first: u64, second: u64) -> u64 {
    const TOPS: u64 = 128 * ONES;
    let second_is_less = ((first | TOPS) - second) & TOPS;
    let from_second = second_is_less - (second_is_less >> 7);
    first ^ (first ^ second) & from_second
}
