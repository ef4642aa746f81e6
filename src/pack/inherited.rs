//! The rules that a level gets from outside itself. Its hash doesn't cover them, so the lock records them.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::doc::Node;
use crate::puzzle::AnyGame;
use crate::sorting::sorted_set;
use crate::words::{self, clip};

const MAPPING: &str = "mapping";

/// Each rule that isn't at its default, and a digest of the mapping if there is one.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(transparent)]
pub struct Inherited(pub BTreeMap<String, String>);

impl Inherited {
    pub fn of(game: &AnyGame, mapping: Option<String>) -> Self {
        let rules = game.spelled_rules().into_iter().chain(mapping.map(|digest| (MAPPING, digest)));
        Inherited(rules.map(|(key, value)| (key.into(), value)).collect())
    }

    /// Without the rules that a level in the native form gives for itself.
    pub fn by(&self, level: Node, game: &AnyGame) -> Self {
        let mut rules = self.clone();
        rules.0.retain(|key, _| !game.level_keys.contains(&key.as_str()) || level.get(key).is_none());
        rules
    }

    pub fn has_same_mapping(&self, other: &Inherited) -> bool {
        self.0.get(MAPPING) == other.0.get(MAPPING)
    }

    /// Such as "move_limit was the default and is now 30".
    pub fn changes_since(&self, then: &Inherited) -> String {
        let keys = sorted_set(self.0.keys().chain(then.0.keys()));
        let changed = keys.into_iter().filter(|&key| self.0.get(key) != then.0.get(key));
        let describe = |key: &String| {
            let [was, is] =
                [then, self].map(|it| it.0.get(key).map_or("the default".into(), |value| clip(value)));
            match key.as_str() {
                MAPPING => "the mapping under [pack.fields] differs".into(),
                _ => format!("{} was {was} and is now {is}", clip(key)),
            }
        };
        words::list(changed.map(describe), "and")
    }
}
