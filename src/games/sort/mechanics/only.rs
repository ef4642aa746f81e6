//! A bottle that accepts one color, and must end empty or full of it.

use std::sync::Arc;

use schemars::JsonSchema;
use serde_json::Value;

use super::{Found, Kind, Mechanic, Note, Property};
use crate::fields::Remarks;
use crate::fields::schema::{Name, properties};
use crate::games::sort::level::{Bottle, Level, Pour};
use crate::games::sort::read::{NamedColor, Setup};
use crate::games::sort::rules::Fault;
use crate::games::sort::terms::Terms;
use crate::words::clip;

pub const KIND: Kind = Kind { bottle_fields: properties::<BottleFields>, rule: None, read };

#[derive(JsonSchema)]
#[expect(dead_code, reason = "it only describes")]
struct BottleFields {
    /// The one color that it accepts, and that it may end up full of.
    only: Option<Name>,
}

/// Each such bottle, with its color.
#[derive(Debug)]
struct Only(Vec<(usize, NamedColor)>);

fn read(setup: &mut Setup, remarks: &mut Remarks) -> Found {
    let colors = setup.bottle_field("only", "a color", remarks, |node, _| setup.named_color(node))?;
    Ok((!colors.is_empty()).then(|| Arc::new(Only(colors)) as _))
}

impl Mechanic for Only {
    fn name(&self) -> &'static str {
        "only"
    }

    /// It only forbids pours, and wins.
    fn keeps(&self) -> &'static [Property] {
        &[Property::Pouring]
    }

    fn state(&self, terms: &mut Terms) -> bool {
        for (bottle, color) in &self.0 {
            terms.bottles[*bottle].takes &= color.as_set();
            terms.bottles[*bottle].ends_with &= color.as_set();
        }
        true
    }

    fn check(&self, _: &Level, bottles: &[Bottle], pour: Pour) -> Result<(), Fault> {
        match bottles[usize::from(pour.from)].top() {
            Some(color) if !self.allows_end(pour.to.into(), color) => {
                Err(Fault::Mechanic { bottle: pour.to, what: "accepts only another color", is_help: false })
            }
            _ => Ok(()),
        }
    }

    fn allows_end(&self, bottle: usize, color: u8) -> bool {
        self.0.iter().all(|(at, only)| *at != bottle || only.index == Some(color))
    }

    fn notes(&self, _: &Level) -> Vec<Note> {
        let note = |(bottle, color): &(usize, NamedColor)| Note {
            bottle: Some((*bottle, "only")),
            text: format!("accepts only {}", clip(&color.name)),
        };
        self.0.iter().map(note).collect()
    }

    fn export(&self, _: &Level, fields: &mut Value) {
        for (bottle, color) in &self.0 {
            fields["bottles"][bottle]["only"] = color.name.as_str().into();
        }
    }
}
