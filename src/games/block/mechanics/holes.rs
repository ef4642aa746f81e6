//! Holes: cells that take no piece, count as filled in their lines, and never clear.

use serde::Deserialize;

use super::mechanic::{Kind, Mechanic, Terms};
use crate::fields::{Field, Scope, Type};
use crate::games::block::cells::{self, Spot};
use crate::games::block::fields::{COL, MOST_CELLS, ROW};
use crate::games::block::level::Level;
use crate::games::block::rules::Board;

pub const KIND: Kind = Kind::of::<Holes>(
    Field::new(
        "holes",
        Type::List(&Type::Object(&[ROW, COL]), MOST_CELLS),
        "Cells that take no piece and never clear. They count as filled in their rows and columns.",
    )
    .scope(Scope::Cell)
    .label("Hole"),
);

#[derive(Debug, Deserialize)]
struct Hole {
    row: u8,
    col: u8,
}

#[derive(Debug, Deserialize)]
struct Holes(Vec<Hole>);

impl Holes {
    fn spots(&self) -> impl Iterator<Item = Spot> {
        self.0.iter().map(|hole| (hole.row, hole.col))
    }
}

impl Mechanic for Holes {
    fn set_up(&self, level: &mut Level) -> Result<(), (Spot, &'static str)> {
        for at in self.spots() {
            if cells::has(level.board(), at) {
                return Err((at, "is a hole and has a block"));
            } else if level.items.iter().any(|&(_, places)| cells::has(places, at)) {
                return Err((at, "is a hole and has an item"));
            }
        }
        Ok(())
    }

    fn forbids(&self, at: Spot, _: u64) -> Option<&'static str> {
        self.spots().any(|hole| hole == at).then_some("a hole")
    }

    fn settle(&self, board: &mut Board, _: &mut u64) {
        self.spots().for_each(|at| board.square_mut(at).is_filled = true);
    }

    fn state(&self, terms: &mut Terms) -> bool {
        self.spots().for_each(|at| terms.fixed |= cells::cell(at));
        true
    }

    fn note(&self) -> String {
        "A closed cell is a hole. It takes no piece, and counts as filled.".into()
    }
}
