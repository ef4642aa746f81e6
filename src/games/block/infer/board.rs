//! Drafts the board, from a grid or from a list of its filled cells.

use serde_json::json;

use super::grids::{COLORS, Grid, grids, names_in};
use super::layers::is_layer;
use super::legend::{self, CLOSED, Uses};
use super::lists::{List, lists};
use crate::doc::Node;
use crate::fields::inference::names::says_only;
use crate::fields::inference::survey::{keys_of, tally, with_word};
use crate::fields::inference::{Draft, Key, Score, Trial};
use crate::games::block::cells::{LEAST_SIDE, MOST_SIDE};
use crate::values::elements;

const BOARDS: &[&str] = &[
    "board",
    "grid",
    "cell",
    "tile",
    "map",
    "layout",
    "field",
    "matrix",
    "row",
    "block",
    "prefill",
    "prefilled",
    "filled",
    "preset",
    "initial",
    "square",
];
/// An entry with one of these is more than one cell, as a car in a parking jam is.
const EXTENTS: &[&str] =
    &["length", "len", "size", "width", "height", "w", "h", "dir", "direction", "orientation", "axi"];
/// The keys of a mapping for a board's two sizes, each with the words for it.
const SIZES: [(&str, &[&str]); 2] =
    [("width", &["width", "col", "column", "w"]), ("rows", &["height", "row", "h"])];
const USUAL_SIDE: u64 = 8;

pub struct Board {
    pub draft: Draft,
    pub is_named: bool,
    /// The values of its cells that aren't empty.
    pub blocks: Uses,
}

/// Each key that could be the board. `draft` has a goal, so that a level with a board is valid.
pub fn all(draft: &Draft, keys: &[Key], levels: usize, trial: &dyn Trial) -> Vec<Board> {
    let is_beside_it = |key: &Key| is_layer(&key.path) || key.has_word(CLOSED);
    let grids = grids(keys).into_iter().filter(|grid| !is_beside_it(&grid.key));
    let mut boards: Vec<Board> =
        grids.filter_map(|grid| of_grid(draft.clone(), &grid, keys, levels, trial)).collect();
    // Any text of the right length passes for a grid, so one with no telling name doesn't rule out a list.
    if boards.iter().any(|board| board.is_named) {
        boards.retain(|board| board.is_named);
        return boards;
    }
    let lists = lists(keys).into_iter().filter(|it| it.key.has_word(BOARDS) && !is_beside_it(&it.key));
    let of_cells = lists.filter(|list| !list.others.iter().any(|key| key.has_word(EXTENTS)));
    boards.extend(of_cells.map(|list| of_list(draft.clone(), &list, keys)));
    boards
}

fn of_grid(mut draft: Draft, grid: &Grid, keys: &[Key], levels: usize, trial: &dyn Trial) -> Option<Board> {
    let (board, cells) = grid.as_board();
    let width = size_key(keys, SIZES[0].1).filter(|_| grid.is_flat);
    let separator = grid.separator.map(String::from);
    for (key, value) in
        [("board", Some(board)), ("cells", cells), ("cell_separator", separator), ("width", width)]
    {
        value.into_iter().for_each(|value| _ = draft.map(key, value));
    }
    let cells = grid.cells.concat();
    let mut names: Vec<String> = cells.iter().filter_map(|cell| cell.clone().ok()).collect();
    let objects: Vec<Node> = cells.iter().filter_map(|cell| cell.clone().err()).collect();
    if !objects.is_empty() {
        let mut keys = keys_of(&objects);
        keys.retain(|key| !is_layer(&key.path));
        let color = with_word(&keys, COLORS)?;
        draft.map("color", &color.path);
        names.extend(names_in(&color.values));
        names.resize(cells.len(), String::new());
    }
    let mut blocks = tally(names);
    let is_full = legend::take_empty(&mut draft, &mut blocks);
    legend::ask(&mut draft, &blocks);
    // Where most of the levels that have it are invalid, it has a board's number of cells by chance.
    let Score { valid, invalid, .. } = trial.best(vec![draft.clone()])?.score;
    if (is_full && !trial.is_game_given()) || 2 * valid * levels <= (valid + invalid.0) * grid.cells.len() {
        return None;
    }
    // A grid may be left over from a larger board, which only the stated size gives away.
    for (key, named) in SIZES {
        let Some(path) = size_key(keys, named).filter(|_| !grid.is_flat) else { continue };
        let doubt = format!("{path} is not the size of the grid");
        if trial.bears(&draft, &draft.mapping(key, &path)) {
            draft.map(key, path);
        } else if !draft.doubts.contains(&doubt) {
            draft.doubts.push(doubt);
        }
    }
    // A few levels with no grid are broken. More than one in twenty mean that the board starts empty.
    if 20 * grid.cells.len() < 19 * levels && !draft.has("width") {
        let mut sizes: Vec<_> = trial.exports(&draft).iter().map(size_of).collect();
        sizes.dedup();
        if let [(rows, columns)] = sizes[..] {
            draft = draft.mapping("width", columns).mapping("rows", rows);
        }
    }
    Some(Board { draft, is_named: grid.key.has_word(BOARDS), blocks })
}

/// The rows and the columns of an exported level.
pub fn size_of(level: &serde_json::Value) -> (usize, usize) {
    (elements(&level["board"]).len(), level["board"][0].as_str().map_or(0, |row| row.chars().count()))
}

fn of_list(mut draft: Draft, list: &List, keys: &[Key]) -> Board {
    let (mut table, color) = (list.table.clone(), list.value(&[COLORS, &["sprite", "prefab"]].concat()));
    color.into_iter().for_each(|color| table["value"] = json!(color.path));
    draft.map("blocks", table);
    let blocks = tally(color.map(|color| names_in(&color.values)).unwrap_or_default());
    legend::ask(&mut draft, &blocks);
    let side = (list.furthest + 1).max(USUAL_SIDE);
    match SIZES.map(|(_, named)| size_key(keys, named)) {
        [Some(width), Some(rows)] => draft = draft.mapping("width", width).mapping("rows", rows),
        _ => {
            draft = draft.mapping("width", side).mapping("rows", side);
            draft.doubts.push(format!("the board is taken to be {side} by {side}"));
        }
    }
    Board { draft, is_named: true, blocks }
}

/// The key that tells one of a board's two sizes, by the words for that size or for both.
fn size_key(keys: &[Key], named: &[&str]) -> Option<String> {
    let plain = ["grid", "board", "map", "field", "level", "count", "num", "n", "size", "m"];
    let is_side =
        |it: &Node| it.as_whole().is_some_and(|it| (LEAST_SIDE.into()..=MOST_SIDE.into()).contains(&it));
    let with = |named| {
        keys.iter().find(|key| says_only(&key.path, named, &[&plain]) && key.values.iter().any(is_side))
    };
    with(named).or_else(|| with(&["size", "side", "dimension"])).map(|key| key.path.clone())
}
