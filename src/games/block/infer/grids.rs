//! Finds the values in a level that are laid out as a board is.

use super::super::cells::{LEAST_SIDE, MOST_SIDE};
use super::super::mapping::text::{self, TOO_MANY_CELLS};
use super::super::mapping::{square_side, value_name};
use crate::doc::{Kind, Node};
use crate::fields::inference::names::{SOLUTIONS, has_word, last_key, words};
use crate::fields::inference::survey::{self, Keys};

const SEPARATORS: [&str; 3] = [",", ";", " "];
const FEWEST_CELLS: usize = (LEAST_SIDE as usize).pow(2);
const MOST_KEYS_IN_A_ROW: usize = 30;
/// By how many the values that are no grids may outnumber those that are, before the rest go unseen.
const PATIENCE: usize = 8;

/// The name of a cell's value, or else the object or the list that it is.
pub type Cell<'a> = Result<String, Node<'a>>;
pub type Board<'a> = Vec<Vec<Cell<'a>>>;

pub struct Grid<'a> {
    /// From a level to its rows, its cells or its one text.
    pub path: String,
    /// From a row that is an object to its list or its text.
    pub in_row: Option<String>,
    pub separator: Option<&'static str>,
    /// From a level, for a grid that is flat.
    pub width: Option<String>,
    /// One for each level that has it.
    pub boards: Vec<Board<'a>>,
}

impl<'a> Grid<'a> {
    /// The path whose last key says what the grid is.
    pub fn name(&self) -> &str {
        self.in_row.as_deref().unwrap_or(&self.path)
    }

    /// As one path, whose matches are rows or cells.
    pub fn whole_path(&self) -> String {
        format!("{}{}", self.path, self.in_row.as_ref().map_or("", |it| &it[1..]))
    }

    pub fn cells(&self) -> impl Iterator<Item = &Cell<'a>> {
        self.boards.iter().flatten().flatten()
    }

    /// Rows and columns, if nearly all boards have the same.
    pub fn usual_size(&self) -> Option<(usize, usize)> {
        let size = |board: &Board| (board.len(), board[0].len());
        let middle = size(&self.boards[self.boards.len() / 2]);
        (5 * self.boards.iter().filter(|&it| size(it) == middle).count() >= 4 * self.boards.len())
            .then_some(middle)
    }

    pub fn is_square_from(&self, side: usize) -> bool {
        let squares = self.boards.iter().filter(|it| it.len() == it[0].len() && it.len() >= side);
        5 * squares.count() >= 4 * self.boards.len()
    }
}

pub fn is_side(length: usize) -> bool {
    (usize::from(LEAST_SIDE)..=usize::from(MOST_SIDE)).contains(&length)
}

/// The key that tells one of a board's two sizes, by the words for that size or for both.
pub fn size_key(keys: &Keys, named: &[&str]) -> Option<String> {
    let filler = ["grid", "board", "map", "field", "level", "count", "num", "n", "size", "m"];
    let is_named = |path: &str, named: &[&str]| {
        has_word(path, named)
            && words(path).iter().all(|it| named.contains(&&**it) || filler.contains(&&**it))
    };
    let with = |named| {
        let are_sides =
            |values: &[Node]| values.iter().any(|it| it.as_whole().is_some_and(|it| is_side(it as usize)));
        keys.iter().find(|(path, values)| is_named(path, named) && are_sides(values))
    };
    with(named).or_else(|| with(&["size", "side", "dimension"])).map(|(path, _)| path.clone())
}

pub const WIDTHS: &[&str] = &["width", "col", "column", "w"];
pub const HEIGHTS: &[&str] = &["height", "row", "h"];

/// The grids that most of these levels have, if they have that key at all.
pub fn grids<'a>(levels: &[Node<'a>], keys: &Keys<'a>) -> Vec<Grid<'a>> {
    let width_key = size_key(keys, WIDTHS);
    let itself = ("$".to_owned(), levels.iter().copied().filter(|it| it.kind() != Kind::Object).collect());
    let bookkeeping = levels.first().map(|level| level.bookkeeping_keys()).unwrap_or_default();
    let may_be_grid = |path: &str| !has_word(path, SOLUTIONS) && !bookkeeping.contains(&last_key(path));
    let mut grids = Vec::new();
    for (path, values) in keys.iter().chain([&itself]).filter(|(path, _)| may_be_grid(path)) {
        for in_row in keys_in_rows(values).into_iter().map(Some).chain([None]) {
            let values: Vec<Node> = values.iter().copied().filter(|&it| is_set(it, in_row)).collect();
            grids.extend(grid_of(path, &values, in_row, width_key.as_deref(), levels));
        }
    }
    grids
}

/// Older levels may lack some, so the first level doesn't tell.
fn keys_in_rows<'a>(values: &[Node<'a>]) -> Vec<&'a str> {
    let mut keys = Vec::new();
    for (key, _) in values.iter().filter_map(|it| it.elements().next()).flat_map(Node::members) {
        if keys.len() < MOST_KEYS_IN_A_ROW && !keys.contains(&key) {
            keys.push(key);
        }
    }
    keys
}

/// Whether a level has anything here that could be a grid.
fn is_set(value: Node, in_row: Option<&str>) -> bool {
    let has_entries = |list: Node| list.elements().next().is_some();
    match in_row {
        Some(key) => {
            let first = value.elements().next().and_then(|row| row.get(key));
            first.is_some_and(|row| has_entries(row) || row.kind() == Kind::Text)
        }
        None => has_entries(value) || value.as_text().is_some_and(|it| it.len() >= FEWEST_CELLS),
    }
}

fn separator_in(value: Node, in_row: Option<&str>) -> Option<&'static str> {
    let text = value.as_text().or_else(|| inside(value.elements().next()?, in_row)?.as_text())?;
    let line = text::lines(text, None).next()?.trim();
    let is_between = |separator: &&str| {
        let parts = line.split(*separator).filter(|part| !part.is_empty());
        parts.count() >= LEAST_SIDE.into() && (*separator != " " || !line.contains("  "))
    };
    SEPARATORS.into_iter().find(is_between)
}

fn inside<'a>(row: Node<'a>, in_row: Option<&str>) -> Option<Node<'a>> {
    in_row.map_or(Some(row), |key| row.get(key))
}

/// `values` are those at `path` in the levels.
fn grid_of<'a>(
    path: &str,
    values: &[Node<'a>],
    in_row: Option<&str>,
    width_key: Option<&str>,
    levels: &[Node<'a>],
) -> Option<Grid<'a>> {
    let first = *values.first()?;
    let mut grid = Grid {
        path: if first.kind() == Kind::Text { path.into() } else { format!("{path}[*]") },
        in_row: in_row.map(|key| format!("${}", survey::step(key))),
        separator: separator_in(first, in_row),
        width: None,
        boards: Vec::new(),
    };
    let mut misses = 0;
    for &value in values {
        let Some(mut rows) = rows_of(value, in_row, grid.separator) else {
            misses += 1;
            if misses > grid.boards.len() + PATIENCE { break } else { continue }
        };
        if let [cells] = &rows[..] {
            grid.width = width_key.map(String::from);
            let stated = width_key.and_then(|key| width_beside(value, levels, key));
            let Some(width) = stated.or(square_side(cells.len())).filter(|&it| is_side(it)) else { continue };
            rows = cells.chunks(width).map(<[_]>::to_vec).collect();
        }
        if is_side(rows.len()) && rows.iter().all(|row| is_side(row.len()) && row.len() == rows[0].len()) {
            grid.boards.push(rows);
        }
    }
    (2 * grid.boards.len() > values.len()).then_some(grid)
}

/// The width that is stated in the level which holds a value.
fn width_beside(value: Node, levels: &[Node], key: &str) -> Option<usize> {
    let width = survey::select(&[*levels.iter().find(|level| level.holds(value))?], &[key.into()]).pop()?;
    Some(width.as_whole()? as usize)
}

/// A flat grid comes as one row.
fn rows_of<'a>(value: Node<'a>, in_row: Option<&str>, separator: Option<&str>) -> Option<Board<'a>> {
    let cell = |node: Node<'a>| value_name(node).map(String::from).ok_or(node);
    let parts = |row: &str| -> Vec<Cell<'a>> { text::cells(row, separator).into_iter().map(Ok).collect() };
    let entries: Vec<Node> = value.elements().take(TOO_MANY_CELLS).collect();
    if entries.len() > MOST_SIDE.into() {
        let is_flat = in_row.is_none() && entries.iter().all(|it| it.kind() != Kind::List);
        return is_flat.then(|| vec![entries.into_iter().map(cell).collect()]);
    }
    let rows: Vec<Node> = entries.into_iter().map(|row| inside(row, in_row)).collect::<Option<_>>()?;
    let cells_of = |row: &Node<'a>| match row.kind() {
        Kind::List => Some(row.elements().take(TOO_MANY_CELLS).map(cell).collect()),
        _ => row.as_text().map(parts),
    };
    let mut board: Board = match value.as_text() {
        Some(whole) => text::lines(whole, separator).map(parts).collect(),
        None => rows.iter().map(cells_of).collect::<Option<_>>()?,
    };
    if rows.iter().all(|row| row.kind() == Kind::Text) {
        text::trim_margins(&mut board, |cell| cell.as_ref().is_ok_and(String::is_empty));
    }
    Some(board)
}
