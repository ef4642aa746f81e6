//! Pours that may go onto any color.

use serde::Deserialize;

use super::mechanic::{Fit, Kind, Mechanic, Note};
use crate::fields::{Field, Scope, Type};
use crate::games::sort::level::Level;
use crate::games::sort::terms::Terms;

pub const KIND: Kind = Kind::of::<Onto>(
    Field::new(
        "onto",
        Type::Word(&[("same", "the same color"), ("any", "any color")]),
        "The colors that a pour may go onto.",
    )
    .scope(Scope::Rule)
    .default("same")
    .label("A pour goes onto"),
);

#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Onto {
    Any,
}

impl Mechanic for Onto {
    fn lets_colors_mix(&self) -> bool {
        true
    }

    fn notes(&self, _: &Level) -> Vec<Note> {
        vec![Note::of_level("a pour may go onto any color")]
    }

    fn fit(&self) -> Fit {
        Fit::Exact
    }

    fn state(&self, terms: &mut Terms) {
        terms.mixes = true;
    }
}
