//! Pieces that the player may turn before placing them.

use serde::Deserialize;

use super::mechanic::{Kind, Mechanic, Terms, Ways};
use crate::fields::{Field, Scope, Type};
use crate::games::block::cells::Spot;
use crate::games::block::grid::cell;
use crate::games::block::piece::{Held, Piece};
use crate::sorting::Sorting;

const FIELD: Field =
    Field::new("rotate", Type::Flag, "The player may turn a piece by quarter turns before placing it.")
        .scope(Scope::Rule)
        .default("false")
        .label("Pieces may be turned");

pub const KIND: Kind = Kind {
    ways: Some(Ways {
        count: 4,
        key: "turns",
        words: |turns| format!("turned {}° clockwise", 90 * u32::from(turns)),
        apply: |held, turns| (0..turns).fold(held.clone(), |held, _| turned(held)),
    }),
    ..Kind::of::<Rotate>(FIELD)
};

#[derive(Debug, Deserialize)]
struct Rotate(bool);

/// A quarter turn clockwise: the left column becomes the top row.
///
/// ```text
/// #.      ###
/// #.  ->  #..
/// ##
/// ```
fn turned(Held { piece, mut cargo }: Held) -> Held {
    let turn = |(row, column): Spot| (column, piece.rows - 1 - row);
    cargo.iter_mut().for_each(|(at, _)| *at = turn(*at));
    cargo.order_by(Ord::cmp);
    let cells = piece.spots().map(turn).map(|(row, column)| cell(row, column)).sum();
    Held { piece: Piece { cells, rows: piece.columns, columns: piece.rows }, cargo }
}

impl Mechanic for Rotate {
    /// Its ways are all that it does.
    fn state(&self, _: &mut Terms) -> bool {
        self.0
    }

    fn note(&self) -> String {
        "A piece may be turned before it is placed.".into()
    }
}
