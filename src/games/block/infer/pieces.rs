//! Drafts the catalog and the listed batches.

use std::collections::{BTreeSet, HashSet};

use super::grids::names_in;
use crate::doc::{Kind, Node};
use crate::fields::inference::survey::{keys_of, step, with_word};
use crate::fields::inference::{Draft, Key, Standing};
use crate::games::block::fields::BATCHES;
use crate::games::block::mapping::value_name;
use crate::games::block::piece::{BATCH, Piece};
use crate::games::block::read::pieces::is_piece;

const PIECES: &[&str] = &["piece", "shape", "figure", "polyomino", "tetromino", "pool", "catalog", "bag"];
const DRAWN_FROM: &[&str] = &["pool", "catalog", "bag", "allowed", "available", "set", "possible"];
const IN_TURN: &[&str] =
    &["batch", "batche", "hand", "tray", "queue", "sequence", "wave", "round", "deal", "order"];
const SHAPES: &[&str] = &["shape", "cell", "matrix", "pattern", "grid", "row", "name", "id", "type"];
const MOST_NAMES: usize = 200;

/// `file` is one that holds more than a level.
pub fn add<'a>(draft: &mut Draft, keys: &[Key<'a>], file: Option<Node<'a>>) {
    let blocks = draft.line("blocks").and_then(|line| Some(line.value["path"].as_str()?.to_owned()));
    let board = blocks.or(draft.texts("board").pop());
    let mut pieces = Vec::new();
    for key in keys {
        let is_native = key.path == "$.batches" && key.fits(BATCHES.kind);
        let is_named = key.has_word(PIECES)
            || key.has_word(IN_TURN)
            || (key.has_word(&["block"]) && key.has_word(DRAWN_FROM));
        let each = key.each();
        if is_named && !is_native && !each.values.is_empty() && Some(&each.path) != board.as_ref() {
            pieces.extend(add_list(draft, each));
        }
    }
    add_shapes(draft, pieces, file);
}

/// Maps the entries of a list as the catalog or as the batches, unless one is mapped already. Returns its pieces.
fn add_list<'a>(draft: &mut Draft, each: Key<'a>) -> Vec<Node<'a>> {
    let (is_in_turn, is_drawn_from) = (each.has_word(IN_TURN), each.has_word(DRAWN_FROM));
    let is_three = |list: Node| list.elements().count() == BATCH;
    // Three lists may as well be the rows of one piece.
    let are_batches =
        each.all(|it| is_three(it) && (is_in_turn || it.elements().all(|it| it.kind() != Kind::List)));
    let holds_pieces = |key: &Key| {
        (key.has_word(PIECES) || key.has_word(&["slot"])) && !key.has_word(&["shape"]) && key.all(is_three)
    };
    let inside = keys_of(&each.values).into_iter().find(holds_pieces);
    let is_listed = is_in_turn || inside.is_some() || (are_batches && !is_drawn_from);
    let name = if is_listed { "batches" } else { "catalog" };
    if draft.has(name) {
        return Vec::new();
    }
    draft.map(name, &each.path);
    if !is_listed && !is_drawn_from {
        draft.doubts.push(format!(
            "{} is read as the pieces to draw from, and may be dealt in order instead",
            each.name()
        ));
    }
    match inside {
        Some(inside) => {
            draft.map("batch_pieces", inside.each().path);
            inside.each().values
        }
        None if is_listed && are_batches => each.each().values,
        None => each.values,
    }
}

fn add_shapes<'a>(draft: &mut Draft, mut pieces: Vec<Node<'a>>, file: Option<Node<'a>>) {
    let is_ours =
        |piece: Node| piece.members().all(|(key, _)| ["shape", "items"].contains(&key)) && is_piece(piece);
    if pieces
        .iter()
        .any(|&piece| piece.kind() == Kind::Object && value_name(piece).is_none() && !is_ours(piece))
    {
        let keys = keys_of(&pieces);
        let Some(key) = with_word(&keys, SHAPES) else { return };
        draft.map("shape", &key.path);
        pieces.clone_from(&key.values);
    }
    let names =
        BTreeSet::from_iter(names_in(&pieces).into_iter().filter(|name| Piece::parse(name).is_none()));
    let has_all = |table: Node| !names.is_empty() && names.iter().all(|name| table.get(name).is_some());
    if let Some((key, table)) = file.and_then(|file| file.members().find(|&(_, table)| has_all(table))) {
        draft.map("shapes", format!("^{}", step(key)));
        pieces = table.members().map(|(_, shape)| shape).collect();
    } else if !names.is_empty() {
        let shapes = serde_json::Value::from_iter(names.iter().take(MOST_NAMES).map(|name| (name, "")));
        draft.map("shapes", shapes).standing = Standing::Needed("\"#\"");
    }
    pieces.retain(|piece| piece.elements().any(|it| it.kind() == Kind::List));
    if !pieces.iter().all(|&piece| may_list_cells(piece)) {
        draft.map("shape_form", "rows");
    } else if !pieces.is_empty() {
        draft.map("shape_form", "row-col").standing = Standing::Likely;
    }
}

/// Rows that are two wide are pairs too, but only they can repeat.
fn may_list_cells(piece: Node) -> bool {
    let entries: Vec<Vec<_>> =
        piece.elements().map(|entry| entry.elements().map(value_name).collect()).collect();
    let different: HashSet<_> = entries.iter().collect();
    entries.iter().all(|entry| entry.len() == 2) && different.len() == entries.len()
}
