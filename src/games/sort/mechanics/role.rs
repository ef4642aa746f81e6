//! Bottles that pour only one way, or that must end empty.

use std::sync::Arc;

use schemars::JsonSchema;
use serde_json::Value;

use super::{Found, Kind, Mechanic, Note, Property};
use crate::fields::Remarks;
use crate::fields::schema::properties;
use crate::games::sort::level::{Bottle, Level, Pour};
use crate::games::sort::read::Setup;
use crate::games::sort::rules::Fault;
use crate::games::sort::terms::Terms;

pub const KIND: Kind = Kind { bottle_fields: properties::<BottleFields>, rule: None, read };

#[derive(JsonSchema)]
#[expect(dead_code, reason = "it only describes")]
struct BottleFields {
    role: Option<Role>,
}

#[derive(Clone, Copy, Debug, PartialEq, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Role {
    /// It is never poured from.
    Sink,
    /// It is never poured into, and must end empty.
    Source,
    /// It must end empty.
    Storage,
}

const NAMED: [(&str, Role); 3] = [("sink", Role::Sink), ("source", Role::Source), ("storage", Role::Storage)];

/// Each bottle that has one, with its role.
#[derive(Debug)]
struct Roles(Vec<(usize, Role)>);

fn read(setup: &mut Setup, remarks: &mut Remarks) -> Found {
    let wanted = "\"sink\", \"source\" or \"storage\"";
    let roles = setup.bottle_field("role", wanted, remarks, |node, _| Ok(node.choice("", &NAMED).ok()))?;
    Ok((!roles.is_empty()).then(|| Arc::new(Roles(roles)) as _))
}

impl Roles {
    fn is(&self, bottle: impl Into<usize>, role: Role) -> bool {
        self.0.contains(&(bottle.into(), role))
    }
}

impl Mechanic for Roles {
    fn name(&self) -> &'static str {
        "role"
    }

    /// It only forbids pours, and wins.
    fn keeps(&self) -> &'static [Property] {
        &[Property::Pouring]
    }

    fn state(&self, terms: &mut Terms) -> bool {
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
        true
    }

    fn check(&self, _: &Level, _: &[Bottle], pour: Pour) -> Result<(), Fault> {
        if self.is(pour.from, Role::Sink) {
            Err(Fault::Mechanic { bottle: pour.from, what: "is a sink", is_help: false })
        } else if self.is(pour.to, Role::Source) {
            Err(Fault::Mechanic { bottle: pour.to, what: "is a source", is_help: false })
        } else {
            Ok(())
        }
    }

    fn allows_end(&self, bottle: usize, _: u8) -> bool {
        !self.is(bottle, Role::Source) && !self.is(bottle, Role::Storage)
    }

    fn notes(&self, _: &Level) -> Vec<Note> {
        let note = |&(bottle, role): &(usize, Role)| {
            let text = match role {
                Role::Sink => "is never poured from",
                Role::Source => "is never poured into, and must end empty",
                Role::Storage => "must end empty",
            };
            Note { bottle: Some((bottle, NAMED[role as usize].0)), text: text.into() }
        };
        self.0.iter().map(note).collect()
    }

    fn export(&self, _: &Level, fields: &mut Value) {
        for &(bottle, role) in &self.0 {
            fields["bottles"][bottle]["role"] = NAMED[role as usize].0.into();
        }
    }
}
