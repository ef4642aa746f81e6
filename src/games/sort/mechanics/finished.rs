//! What becomes of a finished bottle: it gets a cap, or its layers vanish.

use serde::Deserialize;

use super::mechanic::{Fit, Kind, Mechanic, Note};
use crate::fields::{Field, Scope, Type};
use crate::games::sort::bottle::Bottle;
use crate::games::sort::level::{Level, Pour};
use crate::games::sort::terms::Terms;

pub const KIND: Kind = Kind::of::<Finished>(
    Field::new(
        "finished",
        Type::Word(&[
            ("stays", "stays as it is"),
            ("capped", "can't be poured from"),
            ("empties", "empties for reuse"),
        ]),
        "What happens to a finished bottle.",
    )
    .scope(Scope::Rule)
    .default("stays")
    .label("A finished bottle"),
);

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Finished {
    Capped,
    Empties,
}

impl Mechanic for Finished {
    fn forbids(&self, level: &Level, bottles: &[Bottle], _: u64, pour: Pour) -> Option<(u8, &'static str)> {
        self.closes(level, bottles, pour.from.into()).then_some((pour.from, "is finished and capped"))
    }

    fn settle(&self, level: &Level, bottles: &mut [Bottle], _: &mut u64) -> bool {
        let mut has_emptied = false;
        for bottle in 0..bottles.len() {
            if *self == Finished::Empties && level.is_finished(bottles, bottle) {
                let Bottle { capacity, emptied, .. } = bottles[bottle];
                bottles[bottle] = Bottle { emptied: emptied + 1, ..Bottle::empty(capacity) };
                has_emptied = true;
            }
        }
        has_emptied
    }

    fn closes(&self, level: &Level, bottles: &[Bottle], bottle: usize) -> bool {
        *self == Finished::Capped && level.is_finished(bottles, bottle)
    }

    fn notes(&self, _: &Level) -> Vec<Note> {
        let text = match self {
            Finished::Capped => "a finished bottle can't be poured from",
            Finished::Empties => "a finished bottle empties",
        };
        vec![Note::of_level(text)]
    }

    fn fit(&self) -> Fit {
        Fit::Exact
    }

    fn state(&self, terms: &mut Terms) {
        terms.is_capped = *self == Finished::Capped;
        terms.empties = *self == Finished::Empties;
    }
}
