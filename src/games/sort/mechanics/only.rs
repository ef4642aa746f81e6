//! A bottle that accepts one color, and must end empty or full of it.

use serde::Deserialize;

use super::mechanic::{Color, Fit, Kind, Mechanic, Note};
use crate::fields::{Field, Scope, Type};
use crate::games::sort::bottle::Bottle;
use crate::games::sort::level::{Level, Pour};
use crate::games::sort::terms::Terms;

pub const KIND: Kind = Kind::of::<Only>(
    Field::new("only", Type::Color, "The one color that it takes. It must end empty, or full of that color.")
        .scope(Scope::Part)
        .label("Takes only"),
);

/// Each such bottle, with its color.
#[derive(Debug, Deserialize)]
struct Only(Vec<(usize, Color)>);

impl Mechanic for Only {
    fn forbids(&self, _: &Level, bottles: &[Bottle], _: u64, pour: Pour) -> Option<(u8, &'static str)> {
        let color = bottles[usize::from(pour.from)].top()?;
        (!self.allows_end(pour.to.into(), color)).then_some((pour.to, "accepts only another color"))
    }

    fn allows_end(&self, bottle: usize, color: u8) -> bool {
        self.0.iter().all(|(at, only)| *at != bottle || only.is(color))
    }

    fn notes(&self, level: &Level) -> Vec<Note> {
        let note = |(bottle, color): &(usize, Color)| Note {
            bottle: Some((*bottle, "only")),
            text: format!("accepts only {}", color.name(level)),
            color: color.index(),
        };
        self.0.iter().map(note).collect()
    }

    fn fit(&self) -> Fit {
        Fit::Exact
    }

    fn state(&self, terms: &mut Terms) {
        for (bottle, color) in &self.0 {
            terms.bottles[*bottle].takes &= color.as_set();
            terms.bottles[*bottle].ends_with &= color.as_set();
        }
    }
}
