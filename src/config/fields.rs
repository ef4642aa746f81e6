//! `[pack.fields]`: where a studio's own files keep each part of a level.

use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::{Misplaced, reword};
use crate::doc::yaml::Packing;
use crate::fields::mapping::lookup::Lookups;
use crate::fields::mapping::{Keys, Mapping, Query, Sources};
use crate::fields::schema;
use crate::puzzle::AnyGame;
use crate::sorting::sorted_set;
use crate::words;

/// The table as the config has it.
pub type FieldsTable = BTreeMap<Spanned<String>, toml::Value>;

const IGNORE: &str = "ignore";
static SHARED_KEYS: LazyLock<Vec<String>> = LazyLock::new(schema::names::<SharedFields>);

/// The keys that are every game's.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SharedFields {
    /// In a file: each match is a level.
    pub levels: Option<Query>,
    /// In a level: its ID.
    pub id: Option<Query>,
    /// In a level: its version.
    pub version: Option<Query>,
    /// In a level: its chapter, from 1.
    pub chapter: Option<Query>,
    /// In a level: its place in the chapter, from 1.
    pub index: Option<Query>,
    /// In a level: its tag.
    pub difficulty: Option<Query>,
    /// A level's ID is the key that it stands under.
    pub id_from_key: bool,
    /// In a level: the mark of a draft.
    pub draft: Option<Query>,
    /// In a level: the most moves that a win may take.
    pub move_limit: Option<Query>,
    /// In a level: a recorded win.
    pub witness: Option<Query>,
    /// In a level: a stored optimum to check.
    pub claimed_moves: Option<Query>,
    /// In a level: the numbers of moves that earn its stars.
    pub stars: Option<Query>,
    /// In a level: any match is a mechanic that the tool lacks.
    pub unsupported: Option<Query>,
    /// Fields that a level takes from another file, each under a name for your paths to use.
    pub lookup: Lookups,
    /// Your difficulty values, each with its tag.
    pub tags: BTreeMap<String, String>,
    /// The names of keys whose values are arrays packed in hex, each with the type of its elements.
    pub packed: BTreeMap<String, Packing>,
    /// The names of keys that don't affect the rules.
    pub ignore: Option<Vec<String>>,
}

#[derive(Default)]
pub struct Fields {
    pub shared: SharedFields,
    /// One for each of the pack's games.
    pub by_game: Vec<Box<dyn Mapping>>,
    keys: HashSet<String>,
}

/// A table that only ignores leaves native files native, with the hashes that they have.
pub fn is_mapping(table: &FieldsTable) -> bool {
    table.len() != 1 || table.keys().all(|key| key.get_ref() != IGNORE)
}

impl Fields {
    pub fn read(table: &FieldsTable, games: &mut [AnyGame]) -> Result<Fields, Misplaced> {
        let mut keys = Keys::new();
        // Each key is tried by itself first, so that an error has its line.
        for (key, value) in table {
            let misplaced = |message| Misplaced { offset: Some(key.span().start), message };
            let value = serde_json::to_value(value).map_err(|error| misplaced(error.to_string()))?;
            let one = Keys::from_iter([(key.get_ref().clone(), value)]);
            expect_known(key.get_ref(), games).map_err(misplaced)?;
            Fields::of(&one, games).map_err(|error| misplaced(reword(&error.to_string())))?;
            keys.extend(one);
        }
        Fields::of(&keys, games).map_err(|error| error.to_string().into())
    }

    fn of(keys: &Keys, games: &mut [AnyGame]) -> Result<Fields, serde_json::Error> {
        let mut by_game = Vec::new();
        for game in games {
            let sources = Sources::read(keys, &game.shapes.sourced(&game.fields))?;
            let own = among(keys, &game.mapping_keys());
            let mapping = game.shapes.mapping(own, sources)?;
            game.rules.measured = mapping.measured();
            by_game.push(mapping);
        }
        let shared = SharedFields::deserialize(keys)?;
        Ok(Fields { shared, by_game, keys: keys.keys().cloned().collect() })
    }

    /// Whether the config sets this key.
    pub fn has_key(&self, key: &str) -> bool {
        self.keys.contains(key)
    }

    /// Stands in a lock for the keys that decide what a game's puzzle is. One that isn't set adds nothing, so new
    /// keys change no stored digest.
    pub fn digest(&self, game: usize) -> String {
        let mut keys = self.by_game[game].spelled();
        for (key, query) in
            [("move_limit", &self.shared.move_limit), ("unsupported", &self.shared.unsupported)]
        {
            keys.extend(query.as_ref().map(|query| (key, query.text.clone())));
        }
        let lines = sorted_set(keys.into_iter().map(|(key, value)| format!("{key} = {value}\n")));
        words::digest(&lines.concat())
    }
}

fn expect_known(key: &str, games: &[AnyGame]) -> Result<(), String> {
    let known: Vec<&str> =
        SHARED_KEYS.iter().map(String::as_str).chain(games.iter().flat_map(AnyGame::mapping_keys)).collect();
    if known.contains(&key) {
        Ok(())
    } else {
        Err(format!("unknown key {}. {}", words::quote(key), words::suggest(key, &known)))
    }
}

fn among(keys: &Keys, names: &[&str]) -> Keys {
    let mut own = keys.clone();
    own.retain(|key, _| names.contains(&key.as_str()));
    own
}
