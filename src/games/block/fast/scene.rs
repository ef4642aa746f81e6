//! A block level as the simulated player meets it. It sees the board and the batch in hand, never the batches to come.

use rand::Rng;

use super::super::level::Level;
use super::packed::{CELL, Packed};
use crate::players::{self, Fate, Idea, Ideas, Playouts, Sampling, Scene};
use crate::rules::Random;
use crate::search::mix;

const PATIENCE: u32 = 150;
const STRIDE: u32 = 2;
const MOST_DEALS: usize = 10_000;
/// The cells that an average move supplies.
const CELLS_OF_A_MOVE: f32 = 3.5;
/// Among a hundred placements a player has to go by looks, so one cell more to fill looks like this many moves.
const LOOK_OF_A_CELL: f32 = 5.0;

pub fn playouts<C: Packed>(level: &Level, sampling: Sampling) -> Playouts {
    let mut level = level.clone();
    level.settings.move_limit = None;
    players::follow(BlockScene::<C> { level, deals: Vec::new() }, sampling)
}

struct BlockScene<C> {
    level: Level,
    /// One, unless the draw is random.
    deals: Vec<C>,
}

#[derive(Clone)]
struct Position<S> {
    deal: usize,
    state: S,
}

impl<C: Packed> Scene for BlockScene<C> {
    type Position = Position<C::State>;

    fn stride(&self) -> u32 {
        STRIDE
    }

    fn patience(&self) -> u32 {
        PATIENCE
    }

    fn starts(&mut self, players: usize, random: &mut Random) -> Vec<Self::Position> {
        self.deals = if self.level.settings.is_random {
            (0..players.min(MOST_DEALS))
                .map(|_| C::of(&self.level.with_seed(random.next_u64()), PATIENCE))
                .collect()
        } else {
            vec![C::of(&self.level, PATIENCE)]
        };
        self.deals.iter().enumerate().map(|(deal, packed)| Position { deal, state: packed.start() }).collect()
    }

    fn offer(&mut self, &Position { deal, ref state }: &Self::Position, ideas: &mut Ideas<Self::Position>) {
        let packed = &self.deals[deal];
        packed.each_child(state, |_, next, cost| {
            let is_won = C::is_won(next);
            let cells = if is_won { 0.0 } else { cost as f32 / CELL as f32 };
            ideas.offer(cells * LOOK_OF_A_CELL, || {
                let leaves_no_room = !is_won && !C::starts_batch(next) && packed.is_stuck(next);
                (!leaves_no_room).then(|| Idea {
                    next: Position { deal, state: *next },
                    key: C::hash(next) ^ mix(deal as u64),
                    to_go: cells / CELLS_OF_A_MOVE,
                })
            });
        });
    }

    fn fate(&mut self, Position { deal, state }: &Self::Position) -> Fate {
        if C::is_won(state) {
            Fate::Won
        } else if C::starts_batch(state) && self.deals[*deal].is_stuck(state) {
            Fate::LostUnseen
        } else {
            Fate::Open
        }
    }
}
