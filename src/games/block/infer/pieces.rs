//! Drafts the catalog, the listed batches and the move limit.

use std::collections::BTreeSet;

use super::super::mapping::{has_native_form, value_name};
use super::super::piece::{BATCH, Piece};
use super::guess::{Guess, keys_of};
use super::vocabulary::PIECES;
use crate::doc::{Kind, Node};
use crate::game::inference::names::{MOVE_LIMITS, has_word, rank_in};
use crate::game::inference::survey::{Keys, step};
use crate::game::inference::{Table, toml_table};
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
            let is_native = path == "$.batches" && values.iter().all(|&it| has_native_form("batches", it));
            let is_named = has_word(path, &[PIECES, IN_TURN].concat())
                || (has_word(path, &["block"]) && has_word(path, DRAWN_FROM));
            if entries.is_empty() || is_native || !is_named || self.draft.reads(&["board", "blocks"], path) {
                continue;
            }
            let is_batch = |it: &Node| {
                it.elements().count() == BATCH
                    && it.elements().all(|it| it.kind() != Kind::List || has_word(path, IN_TURN))
            };
            let inside = keys_of(&entries).into_iter().find(|(key, lists)| {
                has_word(key, &[PIECES, &["slot"]].concat())
                    && lists.iter().all(|it| it.elements().count() == BATCH)
                    && !has_word(key, &["shape"])
            });
            let is_listed = has_word(path, IN_TURN)
                || inside.is_some()
                || (entries.iter().all(is_batch) && !has_word(path, DRAWN_FROM));
            let key = if is_listed { "batches" } else { "catalog" };
            if self.draft.has(key) {
                continue;
            }
            let comment = if is_listed {
                "CHECK: the first pieces, in threes"
            } else {
                "CHECK: pieces are drawn from these"
            };
            self.set(key, quoted(&format!("{path}[*]")), comment);
            if let Some((inside, lists)) = inside {
                self.set(
                    "batch_pieces",
                    quoted(&format!("{inside}[*]")),
                    "in a batch, each match is a piece",
                );
                pieces.extend(lists.iter().flat_map(|list| list.elements()));
            } else if is_listed && entries.iter().all(is_batch) {
                pieces.extend(entries.iter().flat_map(|batch| batch.elements()));
            } else {
                pieces.extend(entries);
            }
            if !is_listed && !has_word(path, DRAWN_FROM) {
                self.doubts.push(format!(
                    "{path} is read as the pieces to draw from, and may be dealt in order instead"
                ));
            }
        }
        self.name_shapes(pieces, files);
        self
    }

    fn name_shapes<'a>(&mut self, mut pieces: Vec<Node<'a>>, files: &[Node<'a>]) {
        let is_ours = |piece: &Node| {
            piece.members().all(|(key, _)| ["shape", "items"].contains(&key))
                && super::super::read::is_piece(*piece)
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
            self.ask(
                Table::Fields,
                "shapes",
                (with("#"), with("")),
                "CHECK: each as rows of # and . joined by /",
            );
        }
        let has_pairs = |piece: &Node| {
            piece.kind() == Kind::List
                && piece.elements().all(|it| it.kind() == Kind::List && it.elements().count() == 2)
        };
        let mut lists =
            pieces.iter().filter(|piece| piece.elements().any(|it| it.kind() == Kind::List)).peekable();
        if lists.peek().is_some() {
            if lists.all(has_pairs) {
                self.set(
                    "shape_form",
                    quoted("row-col"),
                    "CHECK: or \"col-row\", or \"rows\" if each is a row of cells",
                );
            } else {
                self.set("shape_form", quoted("rows"), "a piece is a list of its rows");
            }
        }
    }
}
