//! What each step of reading a level's keys adds to.

use std::collections::{BTreeMap, BTreeSet};

use super::super::mapping::value_name;
use crate::doc::Node;
use crate::fields::inference::survey::{self, Keys};
use crate::fields::inference::{Draft, Table};

/// A draft, with what was learned on the way to it.
#[derive(Clone, Default)]
pub struct Guess {
    pub draft: Draft,
    pub doubts: Vec<String>,
    /// The names of the items on the boards.
    pub items: BTreeSet<String>,
    /// The table that maps the items, as TOML values.
    pub items_table: Vec<(&'static str, String)>,
    /// The word for each value of a cell, where a file has a legend of its own.
    pub words_for_cells: BTreeMap<String, String>,
    /// Whether any key looks like a goal.
    pub has_goal: bool,
    /// Whether the cells have so many symbols that they more likely stand for another game's things than for colors.
    pub has_symbols: bool,
    /// Whether no value is common enough to be that of an empty cell.
    pub is_full: bool,
}

impl Guess {
    pub fn set(&mut self, key: &'static str, value: impl ToString, comment: &'static str) {
        self.draft = std::mem::take(&mut self.draft).with(Table::Fields, key, value, comment);
    }

    pub fn ask(&mut self, table: Table, key: &'static str, values: (String, String)) {
        self.draft = std::mem::take(&mut self.draft).asking(table, key, values);
    }
}

/// A reference to an asset counts as one value.
pub fn keys_of<'a>(nodes: &[Node<'a>]) -> Keys<'a> {
    let mut keys = survey::keys_of(nodes);
    let references: Vec<String> = keys
        .iter()
        .filter_map(|(path, _)| path.strip_suffix(".fileID"))
        .filter(|&it| it != "$")
        .map(String::from)
        .collect();
    for reference in references {
        keys.retain(|(path, _)| !path.strip_prefix(&reference).is_some_and(|rest| rest.starts_with('.')));
        let values = survey::select(nodes, std::slice::from_ref(&reference));
        keys.push((reference, values));
    }
    keys
}

pub fn names_in(values: &[Node]) -> Vec<String> {
    values.iter().filter_map(|&value| Some(value_name(value)?.into_owned())).collect()
}
