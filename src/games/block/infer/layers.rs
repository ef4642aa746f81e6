//! Drafts the items and the hits.

use super::super::mapping::is_void;
use super::grids::Grid;
use super::guess::Guess;
use super::lists::lists;
use super::vocabulary::{BOARDS, COLORS, HITS, HOLES, ITEMS};
use crate::fields::inference::names::has_word;
use crate::fields::inference::survey::Keys;
use crate::fields::inference::{Trial, toml_table};
use crate::games::block::fields;
use crate::words::quoted;

const BY_NAME: &str = "as its name says";

/// The key of `[pack.fields]` that a name asks for, if it isn't the board.
pub fn layer_key(path: &str) -> Option<&'static str> {
    let layers = [("unsupported", HOLES), ("hits", HITS), ("items", ITEMS)];
    layers.into_iter().find(|(_, names)| has_word(path, names)).map(|(key, _)| key)
}

impl Guess {
    /// `table` holds TOML values.
    pub fn set_layer(
        &mut self,
        key: &'static str,
        mut table: Vec<(&'static str, String)>,
        names: Vec<String>,
    ) {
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
            self.items_table.clone_from(&table);
        }
        match &table[..] {
            [("path", path)] => self.set(key, path, BY_NAME),
            _ => self.set(key, toml_table(table), BY_NAME),
        }
    }

    /// An item on an empty cell may wait for a block, or be one.
    pub fn doubt_bare_items(&mut self, trial: &dyn Trial) {
        if self.items_table.is_empty() {
            return;
        }
        let mut filling = self.clone();
        let table = [self.items_table.clone(), vec![("fills", "true".into())]].concat();
        filling.set("items", toml_table(table), "");
        if !trial.agree(&self.draft, &filling.draft) {
            self.doubts
                .push("some items lie on empty cells; if each is a block, add fills = true to items".into());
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
                    self.set("unsupported", quoted(&marked), "cells that can't be played on");
                }
                (Some(key @ ("items" | "hits")), Some(names)) => {
                    self.set_layer(key, vec![("path", quoted(&grid.whole_path()))], names);
                }
                _ => {}
            }
        }
        for list in lists(keys) {
            let is_native =
                list.path == "$.items" && list.values.iter().all(|&it| fields::ITEMS.kind.fits(it));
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
}
