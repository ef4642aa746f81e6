//! Drafts the board, its items and its hits.

use std::collections::{BTreeMap, BTreeSet};

use super::super::mapping::{has_native_form, is_void, value_name};
use super::grids::{Grid, HEIGHTS, WIDTHS, size_key};
use super::vocabulary::{BOARDS, COLORS, HITS, HOLES, ITEMS, VOCABULARY};
use super::{Guess, keys_of};
use crate::doc::{Kind, Node};
use crate::game::inference::names::{bare, has_word, words};
use crate::game::inference::survey::{Keys, select};
use crate::game::inference::{Table, toml_name, toml_table};
use crate::words::quoted;

/// More values than this are colors, and get no legend.
const MOST_MEANINGS: usize = 12;
const BY_NAME: &str = "CHECK: guessed from its name";

/// The key of `[pack.fields]` that a name asks for, if it isn't the board.
pub fn layer_key(path: &str) -> Option<&'static str> {
    let layers = [("unsupported", HOLES), ("hits", HITS), ("items", ITEMS)];
    layers.into_iter().find(|(_, names)| has_word(path, names)).map(|(key, _)| key)
}

fn names_in(values: &[Node]) -> Vec<String> {
    values.iter().filter_map(|&value| Some(value_name(value)?.into_owned())).collect()
}

/// The key of a cell that says what block it holds.
fn color_key<'k, 'a>(keys: &'k Keys<'a>) -> Option<&'k (String, Vec<Node<'a>>)> {
    let named =
        |word: &&str| keys.iter().find(|(path, _)| has_word(path, &[word]) && layer_key(path).is_none());
    COLORS.iter().find_map(named)
}

impl Guess {
    pub fn with_grid(mut self, grid: &Grid, keys: &Keys, levels: usize) -> Option<Self> {
        let comment =
            if grid.width.is_some() { "each match is a cell" } else { "in a level, the rows of the board" };
        self.set("board", quoted(&grid.path), comment);
        if let Some(path) = &grid.in_row {
            self.set("cells", quoted(path), "in a row, its cells");
        }
        if let Some(separator) = grid.separator {
            self.set("cell_separator", quoted(separator), "between the cells in a text");
        }
        if let Some(path) = &grid.width {
            self.set("width", quoted(path), "");
        } else if let Some((rows, columns)) =
            grid.usual_size().filter(|_| 20 * grid.boards.len() < 19 * levels)
        {
            self.set("width", columns, "");
            self.set("rows", rows, "CHECK: a level with no grid starts empty");
        } else if let Some((rows, columns)) = grid.usual_size() {
            // A grid may be left over from a larger board, which only the stated size gives away.
            for (key, named, usual) in [("width", WIDTHS, columns), ("rows", HEIGHTS, rows)] {
                let stated = size_key(keys, named);
                let agrees = |(path, sizes): &&(String, Vec<Node>)| {
                    let same = sizes.iter().filter(|it| it.as_whole() == Some(usual as u64));
                    Some(path) == stated.as_ref() && 2 * same.count() > sizes.len()
                };
                if let Some((path, _)) = keys.iter().find(agrees) {
                    self.set(key, quoted(path), "");
                }
            }
        }

        let mut names: Vec<String> = grid.cells().filter_map(|cell| cell.clone().ok()).collect();
        let objects: Vec<Node> = grid.cells().filter_map(|cell| cell.clone().err()).collect();
        if !objects.is_empty() {
            let keys = keys_of(&objects);
            let (path, values) = color_key(&keys)?;
            self.set("color", quoted(path), "CHECK: in a cell, what tells a block from none");
            names.extend(names_in(values));
            names.resize(grid.cells().count(), String::new());
            for (path, values) in &keys {
                if let Some(key @ ("items" | "hits")) = layer_key(path) {
                    self.set_layer(key, vec![("value", quoted(path))], names_in(values));
                }
            }
        }
        self.explain(names);
        Some(self)
    }

    /// Says which values are empty, and asks about those that may be more than a color.
    fn explain(&mut self, names: Vec<String>) {
        let mut uses = BTreeMap::<String, usize>::new();
        names.into_iter().for_each(|name| *uses.entry(name).or_default() += 1);
        let voids: usize = uses.iter().filter(|(name, _)| is_void(name)).map(|(_, uses)| uses).sum();
        let sounds_empty =
            |name: &str| ["-1", "-", "_", "none", "empty", "null"].contains(&&*name.to_lowercase());
        let commonest = |fits: &dyn Fn(&str) -> bool| {
            uses.iter().filter(|&(name, &count)| fits(name) && count > voids).max_by_key(|(_, count)| **count)
        };
        let marker =
            commonest(&sounds_empty).or_else(|| commonest(&|_| voids == 0)).map(|(name, _)| name.clone());
        if let Some(name) = &marker {
            self.set("empty", format!("[{}]", toml_name(name)), "CHECK: marks an empty cell");
            if !sounds_empty(name) {
                self.doubts.push(format!(
                    "{} is taken for an empty cell only because it is the commonest",
                    quoted(name)
                ));
            }
        }
        uses.retain(|name, _| match &marker {
            Some(marker) => name != marker && !["", "false"].contains(&&**name),
            None => !is_void(name),
        });
        self.ask_legend(uses.into_keys().collect());
    }

    fn ask_legend(&mut self, blocks: Vec<String>) {
        let is_negative = |name: &str| name.parse::<i64>().is_ok_and(|number| number < 0);
        let is_special = |name: &str| has_word(name, VOCABULARY.mechanics) || layer_key(name).is_some();
        if let Some(name) = blocks.iter().find(|name| is_special(name)) {
            self.doubts.push(format!("a cell that is {} is read as a plain block", quoted(name)));
        }
        // A GUID tells the user nothing, and the assets that cells refer to are nearly always colors.
        let are_few =
            (2..=MOST_MEANINGS).contains(&blocks.len()) && blocks.iter().all(|name| name.len() < 32);
        if are_few || blocks.iter().any(|name| is_negative(name)) {
            let with = |meaning: &dyn Fn(&str) -> &'static str| {
                toml_table(blocks.iter().map(|name| (name, quoted(meaning(name)))))
            };
            let shown = with(&|name| if is_negative(name) || is_special(name) { "" } else { "block" });
            let comment = "CHECK: or \"empty\", \"unsupported\", { item = \"gem\" }, { hits = 2 }";
            self.ask(Table::Fields, "legend", (with(&|_| "block"), shown), comment);
        }
    }

    /// `table` holds TOML values.
    fn set_layer(&mut self, key: &'static str, mut table: Vec<(&str, String)>, names: Vec<String>) {
        if self.draft.has(key) {
            return;
        }
        let is_list = table.iter().any(|(key, _)| *key == "row" || *key == "index");
        let has_minus_one = names.iter().any(|name| name == "-1");
        if has_minus_one {
            table.push(("none", "[-1]".into()));
        }
        if key == "items" {
            let is_item = |name: &String| {
                name != "-1" && (!is_void(name) || (name == "0" && (is_list || has_minus_one)))
            };
            self.items = names.into_iter().filter(is_item).collect();
        }
        match &table[..] {
            [("path", path)] => self.set(key, path, BY_NAME),
            _ => self.set(key, toml_table(table), BY_NAME),
        }
    }

    /// Adds the other grids and the lists of cells that have telling names.
    pub fn with_layers(mut self, grids: &[Grid], keys: &Keys) -> Self {
        for grid in grids {
            let names: Option<Vec<String>> = grid.cells().map(|cell| cell.clone().ok()).collect();
            match (layer_key(grid.name()), names) {
                _ if self.draft.paths("board").contains(&grid.path)
                    && self.draft.paths("cells").pop() == grid.in_row => {}
                (Some("unsupported"), Some(_)) if grid.path.ends_with("[*]") && grid.width.is_none() => {
                    let marked = format!("{}[?@ != 0 && @ != false]", grid.whole_path());
                    self.set("unsupported", quoted(&marked), "CHECK: cells that can't be played on");
                }
                (Some(key @ ("items" | "hits")), Some(names)) => {
                    self.set_layer(key, vec![("path", quoted(&grid.whole_path()))], names);
                }
                _ => {}
            }
        }
        for list in lists(keys) {
            let is_native =
                list.path == "$.items" && list.values.iter().all(|&it| has_native_form("items", it));
            if is_native {
                self.items =
                    list.value(ITEMS).map(|(_, names)| names).unwrap_or_default().into_iter().collect();
                continue;
            }
            let (key, value) = match layer_key(&list.path) {
                Some("items") => ("items", list.value(&[ITEMS, COLORS, &["name", "id"]].concat())),
                Some("hits") => ("hits", list.value(&[HITS, &["count", "value", "layer"]].concat())),
                _ if has_word(&list.path, BOARDS) => continue,
                _ => ("hits", list.value(HITS).filter(|_| !list.entry_keys.is_empty())),
            };
            if key == "items" || value.is_some() {
                let mut table = list.table();
                table.extend(value.as_ref().map(|(path, _)| ("value", quoted(path))));
                table.extend((key == "hits").then(|| ("fills", "true".into())));
                self.set_layer(key, table, value.map(|(_, names)| names).unwrap_or_default());
            }
        }
        self
    }

    /// For a board that is a list of its filled cells.
    pub fn with_list(mut self, list: &List, keys: &Keys) -> Self {
        let value = list.value(COLORS);
        let mut table = list.table();
        table.extend(value.as_ref().map(|(path, _)| ("value", quoted(path))));
        self.set("blocks", toml_table(table), "CHECK: each entry is a filled cell");
        let colors: BTreeSet<String> = value.into_iter().flat_map(|(_, names)| names).collect();
        self.ask_legend(colors.into_iter().collect());
        for (path, values) in &list.entry_keys {
            if let Some(key @ ("items" | "hits")) = layer_key(path) {
                let none = ("none", "[0]".to_owned());
                self.set_layer(
                    key,
                    [list.table(), vec![("value", quoted(path)), none]].concat(),
                    names_in(values),
                );
            }
        }
        match size_key(keys, WIDTHS).zip(size_key(keys, HEIGHTS)) {
            Some((width, rows)) => {
                self.set("width", quoted(&width), "");
                self.set("rows", quoted(&rows), "");
            }
            None => {
                let side = (list.furthest + 1).max(8);
                self.set("width", side, "CHECK: the files don't say");
                self.set("rows", side, "CHECK: the files don't say");
                self.doubts.push(format!("the board is taken to be {side} by {side}"));
            }
        }
        self
    }
}

/// A list whose entries each name a cell.
pub struct List<'a> {
    pub path: String,
    values: Vec<Node<'a>>,
    entries: Vec<Node<'a>>,
    entry_keys: Keys<'a>,
    /// From an entry to its row and its column.
    spot: [String; 2],
    /// The largest of those.
    furthest: u64,
}

impl List<'_> {
    fn table(&self) -> Vec<(&'static str, String)> {
        let [row, column] = &self.spot;
        vec![("path", quoted(&format!("{}[*]", self.path))), ("row", quoted(row)), ("col", quoted(column))]
    }

    /// The path from an entry to a key with one of the words, or to the third of a triple. And the names there.
    fn value(&self, named: &[&str]) -> Option<(String, Vec<String>)> {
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
