//! Pours that may go onto any color.

use std::sync::Arc;

use serde_json::Value;

use super::{Found, Kind, Mechanic, Note, Property, Rule};
use crate::fields::Remarks;
use crate::games::sort::level::Level;
use crate::games::sort::read::Setup;
use crate::games::sort::terms::Terms;

const NAME: &str = "onto";

pub const KIND: Kind = Kind {
    bottle_fields: |_| Default::default(),
    rule: Some(Rule { name: NAME, about: "The colors that a pour may go onto.", words: &["same", "any"] }),
    read,
};

#[derive(Debug)]
struct OntoAny;

fn read(setup: &mut Setup, _: &mut Remarks) -> Found {
    Ok((setup.settings.word(NAME) == "any").then(|| Arc::new(OntoAny) as _))
}

impl Mechanic for OntoAny {
    fn name(&self) -> &'static str {
        NAME
    }

    /// It changes only where layers arrive.
    fn keeps(&self) -> &'static [Property] {
        &[Property::Pouring]
    }

    fn state(&self, terms: &mut Terms) -> bool {
        terms.mixes = true;
        true
    }

    fn lets_colors_mix(&self) -> bool {
        true
    }

    fn notes(&self, _: &Level) -> Vec<Note> {
        vec![Note { bottle: None, text: "a pour may go onto any color".into() }]
    }

    fn export(&self, _: &Level, fields: &mut Value) {
        fields[NAME] = "any".into();
    }
}
