//! Bottles that pour only one way, or that must end empty.

use serde::Deserialize;

use super::mechanic::{Fit, Kind, Mechanic, Note};
use crate::fields::{Field, Scope, Type};
use crate::games::sort::bottle::Bottle;
use crate::games::sort::level::{Level, Pour};
use crate::games::sort::terms::Terms;

pub const KIND: Kind = Kind::of::<Roles>(
    Field::new(
        "role",
        Type::Word(&[
            ("sink", "only takes"),
            ("source", "only gives, and must end empty"),
            ("storage", "must end empty"),
        ]),
        "What a bottle with a special job does.",
    )
    .scope(Scope::Part)
    .label("Role"),
);

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Role {
    Sink,
    Source,
    Storage,
}

/// Each bottle that has one, with its role.
#[derive(Debug, Deserialize)]
struct Roles(Vec<(usize, Role)>);

impl Roles {
    fn is(&self, bottle: impl Into<usize>, role: Role) -> bool {
        self.0.contains(&(bottle.into(), role))
    }
}

impl Mechanic for Roles {
    fn forbids(&self, _: &Level, _: &[Bottle], _: u64, pour: Pour) -> Option<(u8, &'static str)> {
        if self.is(pour.from, Role::Sink) {
            return Some((pour.from, "is a sink"));
        }
        self.is(pour.to, Role::Source).then_some((pour.to, "is a source"))
    }

    fn allows_end(&self, bottle: usize, _: u8) -> bool {
        !self.is(bottle, Role::Source) && !self.is(bottle, Role::Storage)
    }

    fn notes(&self, _: &Level) -> Vec<Note> {
        let note = |&(bottle, role): &(usize, Role)| {
            let (word, text) = match role {
                Role::Sink => ("sink", "is never poured from"),
                Role::Source => ("source", "is never poured into, and must end empty"),
                Role::Storage => ("storage", "must end empty"),
            };
            Note { bottle: Some((bottle, word)), text: text.into(), color: None }
        };
        self.0.iter().map(note).collect()
    }

    fn fit(&self) -> Fit {
        Fit::Exact
    }

    fn state(&self, terms: &mut Terms) {
        for &(bottle, role) in &self.0 {
            let manner = &mut terms.bottles[bottle];
            match role {
                Role::Sink => manner.gives = false,
                Role::Source => {
                    manner.takes = 0;
                    manner.ends_with = 0;
                }
                Role::Storage => manner.ends_with = 0,
            }
        }
    }
}
