//! A level that our own rules play, as the pack's engine would play it.

use crate::doc::Document;
use crate::finding::Problem;
use crate::program::Opaque;
use crate::puzzle::{AnyGame, Puzzle};

pub struct Understudy {
    pub(super) game: AnyGame,
    pub opaque: Opaque,
}

impl Understudy {
    /// `seed` is the number of the deal.
    pub fn puzzle(&self, seed: u32) -> Result<Box<dyn Puzzle>, Problem> {
        self.game.read_opaque(Opaque { seed, ..self.opaque.clone() }, Document::parse("{}")?.root())
    }
}
