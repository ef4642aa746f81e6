//! Finds the lists in a level whose entries each name a cell.

use super::guess::{keys_of, names_in};
use crate::doc::{Kind, Node};
use crate::fields::inference::names::{bare, has_word, words};
use crate::fields::inference::survey::{Keys, select};
use crate::words::quoted;

pub struct List<'a> {
    pub path: String,
    pub values: Vec<Node<'a>>,
    entries: Vec<Node<'a>>,
    pub entry_keys: Keys<'a>,
    /// From an entry to its row and its column.
    spot: [String; 2],
    /// The largest of those.
    pub furthest: u64,
}

impl List<'_> {
    pub fn table(&self) -> Vec<(&'static str, String)> {
        let [row, column] = &self.spot;
        vec![("path", quoted(&format!("{}[*]", self.path))), ("row", quoted(row)), ("col", quoted(column))]
    }

    /// Whether an entry is more than one cell, as a car in a parking jam is.
    pub fn has_extents(&self) -> bool {
        let extents =
            ["length", "len", "size", "width", "height", "w", "h", "dir", "direction", "orientation", "axi"];
        self.entry_keys.iter().any(|(path, _)| has_word(path, &extents))
    }

    /// The path from an entry to a key with one of the words, or to the third of a triple. And the names there.
    pub fn value(&self, named: &[&str]) -> Option<(String, Vec<String>)> {
        let free = || self.entry_keys.iter().filter(|(path, _)| !self.spot.contains(path));
        let keyed = named.iter().find_map(|word| free().find(|(path, _)| has_word(path, &[word])));
        let third = || {
            let thirds = select(&self.entries, &["$[2]".into()]);
            (thirds.len() == self.entries.len()).then(|| ("$[2]".into(), names_in(&thirds)))
        };
        keyed.map(|(path, values)| (path.clone(), names_in(values))).or_else(third)
    }
}

pub fn lists<'a>(keys: &Keys<'a>) -> Vec<List<'a>> {
    let list = |(path, values): &(String, Vec<Node<'a>>)| {
        let entries: Vec<Node> = values.iter().flat_map(|list| list.elements().take(101)).collect();
        let entry_keys = keys_of(&entries);
        let named = |names: &[&str]| {
            let is_named = |path: &str| {
                names.contains(&&*bare(path))
                    || words(path).last().is_some_and(|it| names[..2].contains(&&**it))
            };
            entry_keys.iter().map(|(path, _)| path.clone()).find(|path| is_named(path))
        };
        let is_tuple =
            |entry: &Node| entry.kind() == Kind::List && (2..=3).contains(&entry.elements().count());
        let spot = match entries.iter().all(is_tuple) {
            true => ["$[0]".into(), "$[1]".into()],
            false => [named(&["row", "y", "r"])?, named(&["col", "x", "column", "c"])?],
        };
        let places: Option<Vec<u64>> = select(&entries, &spot).iter().map(|it| it.as_whole()).collect();
        let furthest =
            places.filter(|it| it.len() == 2 * entries.len())?.into_iter().max().filter(|&it| it < 10)?;
        Some(List { path: path.clone(), values: values.clone(), entries, entry_keys, spot, furthest })
    };
    keys.iter().filter_map(list).collect()
}
