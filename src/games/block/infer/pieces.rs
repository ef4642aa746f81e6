//! Drafts the catalog, the listed batches and the move limit.

use std::collections::BTreeSet;

use super::super::mapping::value_name;
use super::super::piece::{BATCH, Piece};
use super::guess::{Guess, keys_of};
use super::vocabulary::PIECES;
use crate::doc::{Kind, Node};
use crate::fields::inference::names::{MOVE_LIMITS, has_word, rank_in};
use crate::fields::inference::survey::{Keys, step};
use crate::fields::inference::{Table, toml_table};
use crate::games::block::fields::BATCHES;
use crate::words::quoted;

const DRAWN_FROM: &[&str] = &["pool", "catalog", "bag", "allowed", "available", "set", "possible"];
const IN_TURN: &[&str] =
    &["batch", "batche", "hand", "tray", "queue", "sequence", "wave", "round", "deal", "order"];
const SHAPES: &[&str] = &["shape", "cell", "matrix", "pattern", "grid", "row", "name", "id", "type"];
/// In this game, they can hardly be anything but the limit.
const MOVES: &[&str] = &["turns", "maxturns", "turnlimit", "moves", "movecount", "movebudget", "nummoves"];
const MOST_NAMES: usize = 200;

impl Guess {
    pub fn with_move_limit(mut self, keys: &Keys) -> Self {
        let is_limit = |path: &str, values: &[Node]| {
            rank_in(&[MOVE_LIMITS, MOVES].concat(), path).is_some()
                && values.iter().all(|it| it.as_number().is_some())
        };
        self.draft = self.draft.with_first("move_limit", keys, is_limit);
        self
    }

    /// `files` are those that hold more than a level.
    pub fn with_pieces<'a>(mut self, keys: &Keys<'a>, files: &[Node<'a>]) -> Self {
        let mut pieces = Vec::new();
        for (path, values) in keys {
            let entries: Vec<Node> = values.iter().flat_map(|list| list.elements()).collect();
            let is_native = path == "$.batches" && values.iter().all(|&it| BATCHES.kind.fits(it));
            let is_named = has_word(path, &[PIECES, IN_TURN].concat())
                || (has_word(path, &["block"]) && has_word(path, DRAWN_FROM));
            if entries.is_empty() || is_native || !is_named || self.draft.reads(&["board", "blocks"], path) {
                continue;
            }
            pieces.extend(self.set_pieces(path, entries));
        }
        self.name_shapes(pieces, files);
        self
    }

    /// Maps a list as the catalog or as the batches, unless one is mapped already. Returns its pieces.
    fn set_pieces<'a>(&mut self, path: &str, entries: Vec<Node<'a>>) -> Vec<Node<'a>> {
        let is_in_turn = has_word(path, IN_TURN);
        let is_drawn_from = has_word(path, DRAWN_FROM);
        // Three lists may as well be the rows of one piece.
        let is_batch = |entry: &Node| {
            entry.elements().count() == BATCH
                && (is_in_turn || entry.elements().all(|it| it.kind() != Kind::List))
        };
        let are_batches = entries.iter().all(is_batch);
        let inside = keys_of(&entries).into_iter().find(|(key, lists)| {
            has_word(key, &[PIECES, &["slot"]].concat())
                && !has_word(key, &["shape"])
                && lists.iter().all(|it| it.elements().count() == BATCH)
        });
        let is_listed = is_in_turn || inside.is_some() || (are_batches && !is_drawn_from);
        if self.draft.has(if is_listed { "batches" } else { "catalog" }) {
            return Vec::new();
        }
        let each = quoted(&format!("{path}[*]"));
        if !is_listed {
            self.set("catalog", each, "pieces are drawn from these");
            if !is_drawn_from {
                self.doubts.push(format!(
                    "{path} is read as the pieces to draw from, and may be dealt in order instead"
                ));
            }
            return entries;
        }
        self.set("batches", each, "the first pieces, in threes");
        match inside {
            Some((key, lists)) => {
                self.set("batch_pieces", quoted(&format!("{key}[*]")), "in a batch, each match is a piece");
                lists.into_iter().flat_map(Node::elements).collect()
            }
            None if are_batches => entries.into_iter().flat_map(Node::elements).collect(),
            None => entries,
        }
    }

    fn name_shapes<'a>(&mut self, mut pieces: Vec<Node<'a>>, files: &[Node<'a>]) {
        let is_ours = |piece: &Node| {
            piece.members().all(|(key, _)| ["shape", "items"].contains(&key))
                && super::super::read::pieces::is_piece(*piece)
        };
        if pieces
            .iter()
            .any(|piece| piece.kind() == Kind::Object && value_name(*piece).is_none() && !is_ours(piece))
        {
            let keys = keys_of(&pieces);
            let named = SHAPES.iter().find_map(|word| keys.iter().find(|(path, _)| has_word(path, &[word])));
            let Some((key, values)) = named else { return };
            self.set("shape", quoted(key), "in a piece, its shape or its name");
            pieces.clone_from(values);
        }
        let mut names: BTreeSet<String> =
            pieces.iter().filter_map(|&it| Some(value_name(it)?.into_owned())).collect();
        names.retain(|name| Piece::parse(name).is_none());
        let has_all = |table: Node| names.iter().all(|name| table.get(name).is_some());
        let table =
            files.first().and_then(|file| file.members().find(|&(_, it)| !names.is_empty() && has_all(it)));
        if let Some((key, table)) = table {
            self.set("shapes", quoted(&format!("^{}", step(key))), "the file's own table of shapes");
            pieces = table.members().map(|(_, shape)| shape).collect();
        } else if !names.is_empty() {
            let with =
                |shape: &str| toml_table(names.iter().take(MOST_NAMES).map(|name| (name, quoted(shape))));
            self.ask(Table::Fields, "shapes", (with("#"), with("")));
        }
        self.set_shape_form(&pieces);
    }

    fn set_shape_form(&mut self, pieces: &[Node]) {
        let lists: Vec<&Node> =
            pieces.iter().filter(|piece| piece.elements().any(|it| it.kind() == Kind::List)).collect();
        if lists.is_empty() {
            return;
        }
        if lists.into_iter().all(|&piece| may_list_cells(piece)) {
            self.draft =
                std::mem::take(&mut self.draft).supposing(Table::Fields, "shape_form", quoted("row-col"));
        } else {
            self.set("shape_form", quoted("rows"), "a piece is a list of its rows");
        }
    }
}

/// Rows that are two wide are pairs too, but only they can repeat.
fn may_list_cells(piece: Node) -> bool {
    let entries: Vec<Vec<_>> =
        piece.elements().map(|entry| entry.elements().map(value_name).collect()).collect();
    let different: BTreeSet<_> = entries.iter().collect();
    entries.iter().all(|entry| entry.len() == 2) && different.len() == entries.len()
}
