//! What the values in a board's cells mean.

use std::collections::{BTreeMap, HashMap};

use schemars::JsonSchema;
use serde::Deserialize;

use crate::doc::Node;
use crate::fields::Field;
use crate::fields::mapping::Marker;
use crate::finding::{Code, Problem};
use crate::games::block::fields::of_cells;
use crate::words::{quote, suggest};

#[derive(Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "a value in legend is a word such as \"block\", or a table such as { item = \"gem\" }"
)]
#[schemars(rename = "CellMeaning")]
pub enum Meaning {
    /// "block", "empty", "unsupported", or the name of a kind of cell.
    Word(String),
    /// A block with something more, such as an item.
    Special(BTreeMap<String, Marker>),
}

const WORDS: [&str; 3] = ["block", "empty", "unsupported"];

/// A field that only lists cells is named in the singular, and any other by what it puts on a cell.
pub fn word_for(field: &Field) -> &'static str {
    field.on_cell().map_or(field.name.trim_end_matches('s'), |member| member.name)
}

fn field_for(word: &str, has_value: bool) -> Option<Field> {
    of_cells().find(|field| word_for(field) == word && field.on_cell().is_some() == has_value)
}

impl Meaning {
    /// By the name of each field that lists such a cell: what that puts on it.
    pub fn marks(&self) -> HashMap<&'static str, String> {
        match self {
            Meaning::Word(word) => field_for(word, false).iter().map(|it| (it.name, String::new())).collect(),
            Meaning::Special(table) => table
                .iter()
                .filter_map(|(key, value)| Some((field_for(key, true)?.name, value.0.clone())))
                .collect(),
        }
    }

    pub fn fault(&self) -> Option<String> {
        let known = |has_value| {
            of_cells().filter(move |it| it.on_cell().is_some() == has_value).map(|it| word_for(&it))
        };
        let (wrong, known): (&String, Vec<&str>) = match self {
            Meaning::Word(word) => (word, WORDS.into_iter().chain(known(false)).collect()),
            Meaning::Special(table) => {
                (table.keys().find(|key| field_for(key, true).is_none())?, known(true).collect())
            }
        };
        (!known.contains(&wrong.as_str()))
            .then(|| format!("{} means nothing in legend. {}", quote(wrong), suggest(wrong, &known)))
    }
}

pub fn unsupported(what: &str, name: &str, origin: Node) -> Problem {
    let facts =
        format!("{what} is {}, a mechanic that the tool doesn't model, so it wasn't solved.", quote(name));
    origin.problem(Code::Unsupported, facts).advise("Test it another way.")
}
