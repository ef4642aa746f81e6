//! Finds the values in a level that have as many cells as a board. Whether they are laid out as one is up to a trial.

use crate::doc::{Kind, Node};
use crate::fields::inference::names::SOLUTIONS;
use crate::fields::inference::survey::{mapped, step};
use crate::fields::inference::{Draft, Key};
use crate::games::block::cells::{LEAST_SIDE, MOST_SIDE};
use crate::games::block::mapping::text::{self, TOO_MANY_CELLS};
use crate::games::block::mapping::value_name;

/// Words for what tells a block from none, the likeliest first.
pub const COLORS: &[&str] =
    &["color", "colour", "filled", "occupied", "block", "tile", "value", "type", "kind", "state", "v", "c"];

const SEPARATORS: [&str; 3] = [",", ";", " "];
const FEWEST_CELLS: usize = (LEAST_SIDE as usize).pow(2);
/// A text may have margins too.
const MOST_CELLS: usize = 2 * TOO_MANY_CELLS;

/// The name of a cell's value, or else the object or the list that it is.
pub type Cell<'a> = Result<String, Node<'a>>;

pub struct Grid<'a> {
    /// From a level to its rows, its cells or its one text. Its last key says what the grid is.
    pub key: Key<'a>,
    /// For rows that are objects: the path to those, and the one from there to their cells.
    pub in_rows: Option<(String, String)>,
    pub separator: Option<&'static str>,
    /// Whether it has no rows.
    pub is_flat: bool,
    /// Those of each level that has it.
    pub cells: Vec<Vec<Cell<'a>>>,
}

impl Grid<'_> {
    /// The path that a mapping has for it as the board, and the one for its cells.
    pub fn as_board(&self) -> (String, Option<String>) {
        self.in_rows.clone().map_or((self.key.path.clone(), None), |(rows, cells)| (rows, Some(cells)))
    }
}

/// The grids that most of the levels have, if they have that key at all.
pub fn grids<'a>(keys: &[Key<'a>]) -> Vec<Grid<'a>> {
    let mut grids = Vec::new();
    let is_bookkeeping = |key: &Key| key.all(|value| value.bookkeeping_keys().contains(&key.name()));
    for key in keys.iter().filter(|key| !key.has_word(SOLUTIONS) && !is_bookkeeping(key)) {
        let rows = key.each().path;
        for inner in key.inside().into_iter().filter(|it| it.path == format!("{rows}{}", step(it.name()))) {
            let rows_of =
                |level: &Node<'a>| level.elements().filter_map(|row| row.get(inner.name())).collect();
            let in_rows = Some((rows.clone(), format!("${}", step(inner.name()))));
            let found = grid(inner.clone(), key.values.iter().map(rows_of).collect());
            grids.extend(found.filter(|grid| !grid.is_flat).map(|grid| Grid { in_rows, ..grid }));
        }
        grids.extend(match key.values[0].kind() {
            Kind::Text => grid(key.clone(), key.values.iter().map(|&whole| vec![whole]).collect()),
            _ => grid(
                key.each(),
                key.values.iter().map(|it| it.elements().take(MOST_CELLS).collect()).collect(),
            ),
        });
    }
    grids
}

/// `levels` has the rows, the cells or the one text of each.
fn grid<'a>(key: Key<'a>, mut levels: Vec<Vec<Node<'a>>>) -> Option<Grid<'a>> {
    levels.retain(|rows| {
        rows.iter().any(|row| row.size() > 1 || row.as_name().is_some_and(|it| !it.is_empty()))
    });
    let first = levels.first()?;

    let is_one_list = 2 * levels.iter().filter(|rows| rows.len() > MOST_SIDE.into()).count() > levels.len();
    let first_text = first[0].as_text().filter(|_| !is_one_list);
    let separator = first_text.and_then(separator_in);
    let is_flat = is_one_list || (first.len() == 1 && text::lines(first_text?, separator).count() == 1);
    let cell = |node: Node<'a>| value_name(node).map(String::from).ok_or(node);
    let cells_of = |rows: &Vec<Node<'a>>| -> Vec<Cell<'a>> {
        let in_row = |&row: &Node<'a>| match row.as_text() {
            _ if is_one_list => vec![cell(row)],
            Some(whole) => {
                text::lines(whole, separator).flat_map(|it| text::cells(it, separator)).map(Ok).collect()
            }
            None => row.elements().take(MOST_CELLS).map(cell).collect(),
        };
        rows.iter().flat_map(in_row).collect()
    };
    let mut cells: Vec<Vec<Cell>> = levels.iter().map(cells_of).collect();
    cells.retain(|cells| (FEWEST_CELLS..MOST_CELLS).contains(&cells.len()));
    (2 * cells.len() > levels.len()).then_some(Grid { key, in_rows: None, separator, is_flat, cells })
}

fn separator_in(whole: &str) -> Option<&'static str> {
    let line = text::lines(whole, None).next()?.trim();
    let is_between = |separator: &&str| {
        let parts = line.split(*separator).filter(|part| !part.is_empty());
        parts.count() >= LEAST_SIDE.into() && (*separator != " " || !line.contains("  "))
    };
    SEPARATORS.into_iter().find(is_between)
}

/// The cells of the board that a draft has, where each is a value of its own.
pub fn cell_values<'a>(levels: &[Node<'a>], draft: &Draft) -> Vec<Node<'a>> {
    let rows = mapped(levels, draft, "board");
    let rows = if draft.has("cells") { mapped(&rows, draft, "cells") } else { rows };
    rows.into_iter()
        .flat_map(|row| row.elements().chain(Some(row).filter(|it| it.kind() != Kind::List)))
        .collect()
}

pub fn names_in(values: &[Node]) -> Vec<String> {
    values.iter().filter_map(|&value| Some(value_name(value)?.into_owned())).collect()
}
