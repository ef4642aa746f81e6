//! Finds the lists in a level whose entries each name a cell.

use serde_json::{Value, json};

use crate::doc::{Kind, Node};
use crate::fields::inference::Key;
use crate::fields::inference::names::words;
use crate::fields::inference::survey::{keys_of, select, with_word};
use crate::games::block::cells::MOST_SIDE;

pub struct List<'a> {
    pub key: Key<'a>,
    /// As a mapping has it, with the paths from an entry to its row and its column.
    pub table: Value,
    /// The other keys of an entry. The third of a triple is one.
    pub others: Vec<Key<'a>>,
    /// The largest row or column.
    pub furthest: u64,
}

impl<'a> List<'a> {
    /// The first of an entry's keys with one of the words, the likeliest word first.
    pub fn value(&self, named: &[&str]) -> Option<&Key<'a>> {
        with_word(&self.others, named).or_else(|| self.others.iter().find(|key| key.path == "$[2]"))
    }
}

pub fn lists<'a>(keys: &[Key<'a>]) -> Vec<List<'a>> {
    keys.iter().filter_map(list).collect()
}

fn list<'a>(key: &Key<'a>) -> Option<List<'a>> {
    let Key { path, values: entries } = key.each();
    let is_tuple = |entry: &Node| entry.kind() == Kind::List && (2..=3).contains(&entry.elements().count());
    let at = |path: &str| Key { path: path.into(), values: select(&entries, path) };
    let mut others = keys_of(&entries);
    let mut take = |last_words: [&str; 2], names: &[&str]| {
        let is_named = |key: &Key| {
            key.is_called(names) || words(&key.path).pop().is_some_and(|it| last_words.contains(&&*it))
        };
        Some(others.remove(others.iter().position(is_named)?))
    };
    let (row, column) = match entries.iter().all(is_tuple) {
        true => (at("$[0]"), at("$[1]")),
        false => (take(["row", "y"], &["r"])?, take(["col", "x"], &["column", "c"])?),
    };
    others.extend(Some(at("$[2]")).filter(|third| third.values.len() == entries.len()));
    let places: Vec<u64> = row.values.iter().chain(&column.values).filter_map(|it| it.as_whole()).collect();
    let furthest = places.iter().copied().max().filter(|&it| it < MOST_SIDE.into())?;
    let table = json!({"path": path, "row": row.path, "col": column.path});
    (places.len() == 2 * entries.len()).then(|| List { key: key.clone(), table, others, furthest })
}
