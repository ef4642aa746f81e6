//! Finds what could put a field of cells on the board: a second grid, a key in each cell, or a list.

use serde_json::{Value, json};

use super::grids::{COLORS, cell_values, grids, names_in};
use super::lists::lists;
use crate::doc::Node;
use crate::fields::Field;
use crate::fields::inference::survey::keys_of;
use crate::fields::inference::{Draft, Key, Trial};
use crate::games::block::fields::of_cells;

/// Each key that could be the field, with the setting that reads it as that.
pub fn all<'a>(field: &Field, draft: &Draft, levels: &[Node<'a>]) -> Vec<(Key<'a>, Value)> {
    let keys = keys_of(levels);
    let counts = field.counts_on_cell();
    // Where 0 is a kind of its own, -1 stands for nothing.
    let with_none = |mut table: Value, names: Vec<String>| {
        if names.iter().any(|name| name == "-1") {
            table["none"] = json!([-1]);
        }
        table
    };
    let mut layers = Vec::new();
    for key in keys_of(&cell_values(levels, draft)).into_iter().filter(|_| draft.has("color")) {
        layers.push((key.clone(), with_none(json!({"value": key.path}), names_in(&key.values))));
    }
    let board = (draft.texts("board").concat(), draft.texts("cells").pop());
    for grid in grids(&keys).into_iter().filter(|grid| grid.as_board() != board) {
        let Ok(names) = grid.cells.concat().into_iter().collect() else { continue };
        let table = with_none(json!({"path": grid.key.path}), names);
        layers.push((grid.key, if table["none"].is_null() { table["path"].clone() } else { table }));
    }
    for list in lists(&keys) {
        let is_board = draft.line("blocks").is_some_and(|line| line.value["path"] == list.table["path"]);
        let setting = |value: Option<&Key>, mut table: Value| {
            if counts && !is_board {
                table["fills"] = true.into();
            }
            let Some(value) = value else { return table };
            table["value"] = json!(value.path);
            with_none(table, names_in(&value.values))
        };
        if !is_board {
            let plain: &[&str] =
                if counts { &["count", "value", "layer"] } else { &[COLORS, &["name", "id"]].concat() };
            let value = field.on_cell().and_then(|_| list.value(&[field.other_names, plain].concat()));
            layers.push((list.key.clone(), setting(value, list.table.clone())));
        }
        for key in list.others.iter().filter(|_| is_board || counts) {
            let mut table = list.table.clone();
            table["none"] = json!([0]);
            layers.push((key.clone().after(&list.key.each().path), setting(Some(key), table)));
        }
    }
    layers
}

/// Whether a name says that something is on the board's cells, and so isn't the board.
pub fn is_layer(name: &str) -> bool {
    let key = Key { path: name.into(), values: Vec::new() };
    of_cells().any(|field| key.is_named_as(&field) || key.has_word(&[field.name.trim_end_matches('s')]))
}

/// Adds the layers whose names tell what they are. Goals need their items, so these can't wait for a question.
pub fn with_named(mut draft: Draft, levels: &[Node], trial: &dyn Trial) -> Draft {
    for field in of_cells().filter(|field| !field.other_names.is_empty()) {
        let is_native = |key: &Key| !field.is_mechanic && key.name() == field.name && key.fits(field.kind);
        let named = all(&field, &draft, levels)
            .into_iter()
            .filter(|(key, _)| key.has_word(field.other_names) && !is_native(key));
        let mut drafts = named.map(|(_, setting)| draft.mapping(field.name, setting));
        if let Some(with_it) = drafts.find(|with_it| trial.bears(&draft, with_it)) {
            draft = with_it;
        }
    }
    draft
}

/// An item on an empty cell may wait for a block, or be one.
pub fn doubt_bare_items(draft: &mut Draft, trial: &dyn Trial) {
    let Some(items) = draft.line("items").map(|line| line.value.clone()) else { return };
    let mut filling = if items.is_object() { items } else { json!({"path": items}) };
    filling["fills"] = true.into();
    if !trial.agree(draft, &draft.mapping("items", filling)) {
        draft
            .doubts
            .push("some items lie on empty cells; if each is a block, add fills = true to items".into());
    }
}
