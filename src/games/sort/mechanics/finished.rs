//! What becomes of a finished bottle: it gets a cap, or its layers vanish.

use std::sync::Arc;

use serde_json::Value;

use super::{Found, Kind, Mechanic, Note, Property, Rule};
use crate::fields::Remarks;
use crate::games::sort::level::{Bottle, Level, Pour};
use crate::games::sort::read::Setup;
use crate::games::sort::rules::Fault;
use crate::games::sort::terms::Terms;

const NAME: &str = "finished";

pub const KIND: Kind = Kind {
    bottle_fields: |_| Default::default(),
    rule: Some(Rule {
        name: NAME,
        about: "A finished bottle stays as it is, can't be poured from, or empties.",
        words: &["stays", "capped", "empties"],
    }),
    read,
};

#[derive(Debug, PartialEq)]
enum Finished {
    Capped,
    Empties,
}

fn read(setup: &mut Setup, _: &mut Remarks) -> Found {
    Ok(match setup.settings.word(NAME) {
        "capped" => Some(Arc::new(Finished::Capped)),
        "empties" => Some(Arc::new(Finished::Empties)),
        _ => None,
    })
}

impl Mechanic for Finished {
    fn name(&self) -> &'static str {
        NAME
    }

    /// A bottle that empties has one color.
    fn keeps(&self) -> &'static [Property] {
        &[Property::Pouring]
    }

    fn state(&self, terms: &mut Terms) -> bool {
        terms.is_capped = *self == Finished::Capped;
        terms.empties = *self == Finished::Empties;
        true
    }

    fn check(&self, level: &Level, bottles: &[Bottle], pour: Pour) -> Result<(), Fault> {
        if self.closes(level, bottles, pour.from.into()) {
            return Err(Fault::Mechanic {
                bottle: pour.from,
                what: "is finished and capped",
                is_help: false,
            });
        }
        Ok(())
    }

    fn settle(&self, level: &Level, bottles: &mut [Bottle]) -> bool {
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
        vec![Note { bottle: None, text: text.into() }]
    }

    fn export(&self, level: &Level, fields: &mut Value) {
        fields[NAME] = level.settings.word(NAME).into();
    }
}
