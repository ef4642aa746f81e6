//! Hidden layers that have to be shown: a bottle that still hides one isn't finished.

use serde::Deserialize;

use super::mechanic::{Fit, Kind, Mechanic, Note};
use crate::fields::{Field, Scope, Type};
use crate::games::sort::bottle::Bottle;
use crate::games::sort::level::{Level, Settings};
use crate::games::sort::terms::Terms;

pub const KIND: Kind = Kind::of::<Uncover>(
    Field::new(
        "uncover",
        Type::Flag,
        "A bottle with a hidden layer isn't finished, and the level isn't won while any layer is hidden.",
    )
    .scope(Scope::Rule)
    .default("false")
    .label("Every hidden layer has to be uncovered"),
);

#[derive(Debug, Deserialize)]
struct Uncover(bool);

impl Mechanic for Uncover {
    fn accepts(&self, bottle: &Bottle) -> bool {
        !self.0 || bottle.hidden == 0
    }

    /// Without it a bottle is finished no later, so whatever waits for that comes no later.
    fn fit(&self) -> Fit {
        Fit::Easier
    }

    /// A bottle that is finished sooner is capped or emptied sooner too, which may not be easier.
    fn state(&self, terms: &mut Terms) {
        terms.is_capped = false;
        if terms.empties {
            terms.fit = terms.fit.min(Fit::Rough);
        }
    }

    /// To show a layer in a bottom run takes pours from that run. None of them takes the whole run, since a hidden
    /// layer ends a pour, so the usual bound has counted none of them.
    fn lower_bound(&self, level: &Level, bottles: &[Bottle], _: u64, usual: u32) -> Option<u32> {
        let Settings { pour, reveal, .. } = level.settings;
        let from_bottom_run = |bottle: &Bottle| {
            let (_, bared) = bottle.pours_until(pour, reveal, Bottle::is_pure);
            bared.pours_until(pour, reveal, |bottle| bottle.hidden == 0).0
        };
        Some(usual + bottles.iter().filter(|bottle| bottle.hidden != 0).map(from_bottom_run).sum::<u32>())
    }

    fn notes(&self, _: &Level) -> Vec<Note> {
        vec![Note::of_level("every hidden layer has to be uncovered")]
    }
}
