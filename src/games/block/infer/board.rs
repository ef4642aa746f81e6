//! Drafts the board.

use std::collections::BTreeSet;

use super::grids::{Grid, HEIGHTS, WIDTHS, size_key};
use super::guess::{Guess, keys_of, names_in};
use super::layers::layer_key;
use super::lists::List;
use super::vocabulary::COLORS;
use crate::doc::Node;
use crate::fields::inference::names::has_word;
use crate::fields::inference::survey::Keys;
use crate::fields::inference::toml_table;
use crate::words::quoted;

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
        // A few levels with no grid are broken. More than one in twenty mean it.
        let is_optional = 20 * grid.boards.len() < 19 * levels;
        if let Some(path) = &grid.width {
            self.set("width", quoted(path), "");
        } else if let Some((rows, columns)) = grid.usual_size().filter(|_| is_optional) {
            self.set("width", columns, "");
            self.set("rows", rows, "a level with no grid starts empty");
        } else {
            self.set_stated_size(grid, keys);
        }

        let mut names: Vec<String> = grid.cells().filter_map(|cell| cell.clone().ok()).collect();
        let objects: Vec<Node> = grid.cells().filter_map(|cell| cell.clone().err()).collect();
        if !objects.is_empty() {
            let keys = keys_of(&objects);
            let (path, values) = color_key(&keys)?;
            self.set("color", quoted(path), "in a cell, what tells a block from none");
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

    /// A grid may be left over from a larger board, which only the stated size gives away.
    fn set_stated_size(&mut self, grid: &Grid, keys: &Keys) {
        let widths: BTreeSet<usize> = grid.boards.iter().map(|board| board[0].len()).collect();
        let heights: BTreeSet<usize> = grid.boards.iter().map(Vec::len).collect();
        for (key, named, found) in [("width", WIDTHS, widths), ("rows", HEIGHTS, heights)] {
            let stated = size_key(keys, named);
            let Some((path, sizes)) = keys.iter().find(|(path, _)| Some(path) == stated.as_ref()) else {
                continue;
            };
            let agrees = |size: &&Node| size.as_whole().is_some_and(|it| found.contains(&(it as usize)));
            let doubt = format!("{path} is not the size of the grid");
            if 2 * sizes.iter().filter(agrees).count() > sizes.len() {
                self.set(key, quoted(path), "");
            } else if !self.doubts.contains(&doubt) {
                self.doubts.push(doubt);
            }
        }
    }

    /// For a board that is a list of its filled cells.
    pub fn with_list(mut self, list: &List, keys: &Keys) -> Self {
        let value = list.value(&[COLORS, &["sprite", "prefab"]].concat());
        let mut table = list.table();
        table.extend(value.as_ref().map(|(path, _)| ("value", quoted(path))));
        self.set("blocks", toml_table(table), "each entry is a filled cell");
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
                self.set("width", side, "");
                self.set("rows", side, "");
                self.doubts.push(format!("the board is taken to be {side} by {side}"));
            }
        }
        self
    }
}
