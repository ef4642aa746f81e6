//! How a block position looks to a player, who sees the board and the batch in hand, but never the batches to come.
//!
//! It takes the general form even where a faster one would do, so that a rule which does nothing changes nothing.

use super::super::level::Level;
use super::general::{General, State};
use super::packed::{CELL, Packed};
use crate::players::{self, MOST_MOVES, Offer, Playouts, Sampling, Scene};
use crate::search::mix;

/// The cells that an average move supplies.
const CELLS_OF_A_MOVE: f64 = 3.5;
/// A position looks worse by so much for each cell that still has to be filled.
const LOOK_OF_A_CELL: f32 = 4.0;

pub fn playouts(level: &Level, sampling: Sampling) -> Playouts {
    players::play(BlockScene { level, packed: General::of(level, MOST_MOVES), deal: 0 }, sampling)
}

struct BlockScene<'a> {
    level: &'a Level,
    packed: General,
    deal: u64,
}

impl Scene for BlockScene<'_> {
    /// With the deal that it is in.
    type Position = (u64, State);

    fn start(&mut self, deal: u64) -> Self::Position {
        if self.level.settings.is_random {
            self.packed = General::of(&self.level.with_seed(deal), MOST_MOVES);
            self.deal = deal;
        }
        (self.deal, self.packed.start())
    }

    fn apparent_moves(&mut self) -> f64 {
        let mut least = u32::MAX;
        self.packed.each_child(&self.packed.start(), |_, _, cost| least = least.min(cost));
        f64::from(least) / f64::from(CELL) / CELLS_OF_A_MOVE
    }

    fn offer(&mut self, (_, state): &Self::Position, offers: &mut Vec<Offer>) {
        self.packed.each_child(state, |step, next, cost| {
            if General::is_won(next) {
                offers.push(Offer::winning(step));
            } else if General::starts_batch(next) || !self.packed.is_stuck(next) {
                offers.push(Offer { step, look: LOOK_OF_A_CELL * cost as f32 / CELL as f32 });
            }
        });
    }

    fn after(&mut self, (deal, state): &Self::Position, step: u32) -> Self::Position {
        (*deal, self.packed.after(state, step))
    }

    fn face(&self, (deal, state): &Self::Position) -> u64 {
        mix(General::hash(state) ^ deal ^ u64::from(state.played))
    }
}
