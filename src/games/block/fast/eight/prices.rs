//! Sharpens the test in `cover.rs` by giving each missing cell a price.
//!
//! A cover has credit for every missing cell. So at any prices its candidates earn at least what all those cells cost,
//! and none falls short of its piece's best by more than the surplus of all the bests. At equal prices every piece
//! counts on the same roomy gap. So the cells that several of the bests take get cheaper, and those that none takes get
//! dearer: a Lagrangian relaxation, with Polyak's step. The steps only pick prices, and no proof rests on them.

use super::supply::{MOST_PIECES, Supply};
use crate::search::bits;

const FIRST_PRICE: i32 = 256;
const HIGHEST_PRICE: i32 = 1 << 16;
/// A step aims for earnings that fall short of the cost by one part in this many.
const AIM: i32 = 25;

#[derive(Clone, Copy)]
pub struct Prices([i32; 64]);

/// The best that one piece can earn, and the cells for which.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Bid {
    earnings: i32,
    cells: u64,
}

/// What some candidates earn at one set of prices.
pub struct Market {
    best: [Bid; MOST_PIECES],
    /// The bids of the pieces that get played. The others' are empty.
    played: [Bid; MOST_PIECES],
    cost: i32,
    surplus: i32,
}

impl Market {
    /// Whether a cover could have this candidate.
    #[inline]
    pub fn has_room_for(&self, candidate: &Candidate) -> bool {
        candidate.earnings + self.surplus >= self.best[usize::from(candidate.piece)].earnings
    }
}

impl Prices {
    pub const EQUAL: Prices = Prices([FIRST_PRICE; 64]);

    #[inline]
    fn of(&self, cells: u64) -> i32 {
        bits(cells).map(|cell| self.0[cell]).sum()
    }

    /// Sets each candidate's earnings. `None` is a proof that they hold no cover.
    #[inline]
    pub fn market(
        &self,
        candidates: &mut [Candidate],
        missing: u64,
        supply: &Supply,
        extra: u32,
    ) -> Option<Market> {
        let mut best = [Bid::default(); MOST_PIECES];
        for candidate in candidates {
            let cells = candidate.credit & missing;
            candidate.earnings = self.of(cells);
            let bid = &mut best[usize::from(candidate.piece)];
            if candidate.earnings > bid.earnings {
                *bid = Bid { earnings: candidate.earnings, cells };
            }
        }
        let mut played = best;
        let unsure = &mut played[supply.sure..supply.pieces.len()];
        unsure.sort_unstable();
        let left_over = unsure.len().saturating_sub(extra as usize);
        unsure[..left_over].fill(Bid::default());
        let cost = self.of(missing);
        let surplus = played.iter().map(|bid| bid.earnings).sum::<i32>() - cost;
        (surplus >= 0).then_some(Market { best, played, cost, surplus })
    }

    /// Returns false where the bids take every cell, since no prices can then prove anything.
    #[inline]
    pub fn adjust(&mut self, market: &Market, missing: u64) -> bool {
        let mut neglect = [1; 64];
        for cell in market.played.iter().flat_map(|bid| bits(bid.cells)) {
            neglect[cell] -= 1;
        }
        if bits(missing).all(|cell| neglect[cell] <= 0) {
            return false;
        }
        let can_move = |&cell: &usize| self.0[cell] > 0 || neglect[cell] > 0;
        let squares: i32 = bits(missing).filter(can_move).map(|cell| neglect[cell] * neglect[cell]).sum();
        let step = ((market.surplus + market.cost / AIM) / squares).max(1);
        for cell in bits(missing) {
            self.0[cell] = (self.0[cell] + step * neglect[cell]).clamp(0, HIGHEST_PRICE);
        }
        true
    }
}

#[derive(Clone, Copy)]
pub struct Candidate {
    pub credit: u64,
    /// Its cells outside the plan's lines.
    pub outside: u64,
    pub piece: u8,
    /// Its credit at the latest prices.
    pub earnings: i32,
}
