//! The pieces that the next moves may play, and the most that they could fill.

use super::coverage::Coverage;
use super::{Eight, State};
use crate::games::block::fast::packed::MOST_PROVEN;
use crate::games::block::piece::{BATCH, Piece};

pub const MOST_PIECES: usize = MOST_PROVEN as usize + BATCH;

pub struct Supply {
    /// The sure ones come first.
    pub pieces: Vec<Coming>,
    /// How many are in batches that get finished.
    pub sure: usize,
    /// How many of the others can be played.
    pub extra: u32,
}

#[derive(Clone, Copy)]
pub struct Coming {
    pub piece: Piece,
    /// The most cells that can be placed before it.
    pub cells_before: u32,
}

impl Supply {
    pub fn new(packed: &Eight, state: &State, moves: u32) -> Supply {
        let mut supply = Supply { pieces: Vec::new(), sure: 0, extra: moves };
        let mut used = state.used;
        let mut earlier_cells = 0;
        for batch in &packed.batches[usize::from(state.played) / BATCH..] {
            if supply.extra == 0 {
                break;
            }
            let left = (0..BATCH).filter(|slot| used >> slot & 1 == 0).map(|slot| batch[slot]);
            let count = left.clone().count() as u32;
            let batch_cells: u32 = left.clone().map(Piece::size).sum();
            let is_last_move = supply.extra == 1;
            supply.pieces.extend(left.map(|piece| {
                let from_own_batch = if is_last_move { 0 } else { batch_cells - piece.size() };
                Coming { piece, cells_before: earlier_cells + from_own_batch }
            }));
            if count > supply.extra {
                break;
            }
            supply.sure = supply.pieces.len();
            supply.extra -= count;
            used = 0;
            earlier_cells += batch_cells;
        }
        supply
    }

    /// The sum of a number for each piece, over the best choice of `extra` among the unsure ones.
    #[inline]
    pub fn total(&self, each: &[u8; MOST_PIECES], extra: u32) -> u32 {
        let sum = |numbers: &[u8]| numbers.iter().map(|&number| u32::from(number)).sum::<u32>();
        let mut unsure = [0; BATCH];
        unsure[..self.pieces.len() - self.sure].copy_from_slice(&each[self.sure..self.pieces.len()]);
        unsure.sort_unstable();
        sum(&each[..self.sure]) + sum(&unsure[BATCH - extra as usize..])
    }

    pub fn cells(&self) -> u32 {
        let sizes =
            std::array::from_fn(|at| self.pieces.get(at).map_or(0, |coming| coming.piece.size() as u8));
        self.total(&sizes, self.extra)
    }

    /// A quick form of the test in `cover.rs`, which counts cells and ignores credit's conditions. Returns how many cells of
    /// its best each piece can afford to miss.
    #[inline]
    pub fn surplus(&self, missing: u64, fixed: u64) -> Option<u32> {
        let mut best = [0; MOST_PIECES];
        for (covered, coming) in best.iter_mut().zip(&self.pieces) {
            *covered = Coverage::of(coming.piece, missing).most(fixed);
        }
        self.total(&best, self.extra).checked_sub(missing.count_ones())
    }
}
