//! An empty bottle that can't be used until a helper opens it.

use std::sync::Arc;

use schemars::JsonSchema;

use super::{Found, Kind, Mechanic, Property};
use crate::doc::Node;
use crate::fields::Remarks;
use crate::fields::schema::properties;
use crate::finding::{Code, Problem};
use crate::games::sort::level::{Bottle, Level, Pour};
use crate::games::sort::read::{Setup, SetupBottle};
use crate::games::sort::rules::Fault;

pub const KIND: Kind = Kind { bottle_fields: properties::<BottleFields>, rule: None, read };

#[derive(JsonSchema)]
#[expect(dead_code, reason = "it only describes")]
struct BottleFields {
    /// Empty and unusable until a helper opens it.
    locked: Option<bool>,
}

#[derive(Debug)]
struct Locked;

fn read(setup: &mut Setup, _: &mut Remarks) -> Found {
    setup.each_bottle(read_bottle)?;
    Ok(setup.bottles.iter().any(|bottle| bottle.locked).then(|| Arc::new(Locked) as _))
}

fn read_bottle(bottle: &mut SetupBottle) -> Result<(), Problem> {
    bottle.locked = bottle.node.optional("locked", Node::flag)?.unwrap_or(false);
    if bottle.locked && !bottle.layers.is_empty() {
        let problem = bottle.node.problem(Code::BadField, "it is locked but holds layers.");
        return Err(problem.advise("Empty it or unlock it."));
    }
    Ok(())
}

impl Mechanic for Locked {
    fn name(&self) -> &'static str {
        "locked"
    }

    /// A locked bottle stays empty for the whole game, so the solver leaves it out and plays the rest plainly.
    fn keeps(&self) -> &'static [Property] {
        Property::ALL
    }

    fn check(&self, _: &Level, bottles: &[Bottle], pour: Pour) -> Result<(), Fault> {
        match [pour.from, pour.to].into_iter().find(|&bottle| bottles[usize::from(bottle)].locked) {
            Some(bottle) => Err(Fault::Mechanic { bottle, what: "is locked", is_help: true }),
            None => Ok(()),
        }
    }
}
