//! Finds the values in a level that are laid out as a board is.

use super::super::cells::{LEAST_SIDE, MOST_SIDE};
use super::super::mapping::{square_side, value_name};
use crate::doc::{Kind, Node};
use crate::game::inference::names::{SOLUTIONS, has_word, words};
use crate::game::inference::survey::{self, Keys};

const SEPARATORS: [&str; 3] = [",", ";", " "];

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
    let mut grids = Vec::new();
    for (path, values) in keys.iter().chain([&itself]).filter(|(path, _)| !has_word(path, SOLUTIONS)) {
        let is_set =
            |it: &&Node| it.elements().next().is_some() || it.as_text().is_some_and(|it| it.len() >= 16);
        let values: Vec<Node> = values.iter().filter(is_set).copied().collect();
        let Some(&first) = values.first() else { continue };
        let first_row = first.elements().next();
        let in_rows = first_row.into_iter().flat_map(Node::members).map(|(key, _)| Some(key));
        for in_row in in_rows.chain([None]) {
            let inside = |row: Node<'a>| in_row.map_or(Some(row), |key| row.get(key));
            let text = first.as_text().or_else(|| inside(first_row?)?.as_text()).unwrap_or_default();
            let is_between = |it: &&str| {
                text.trim().split(*it).filter(|part| !part.is_empty()).count() >= 4 && !text.contains("  ")
            };
            let separator = SEPARATORS.into_iter().find(is_between);
            let mut grid = Grid {
                path: if first.kind() == Kind::Text { path.clone() } else { format!("{path}[*]") },
                in_row: in_row.map(|key| format!("${}", survey::step(key))),
                separator,
                width: None,
                boards: Vec::new(),
            };
            let mut misses = 0;
            for &value in &values {
                let Some(mut rows) = rows_of(value, &inside, in_row.is_some(), separator) else {
                    misses += 1;
                    if misses > grid.boards.len() + 8 { break } else { continue }
                };
                if let [cells] = &rows[..] {
                    grid.width.clone_from(&width_key);
                    let stated = width_key.as_ref().and_then(|key| width_beside(value, levels, key));
                    let width = stated.or(square_side(cells.len())).filter(|&it| is_side(it));
                    rows = width
                        .map(|width| cells.chunks(width).map(<[_]>::to_vec).collect())
                        .unwrap_or_default();
                }
                if is_side(rows.len())
                    && rows.iter().all(|row| is_side(row.len()) && row.len() == rows[0].len())
                {
                    grid.boards.push(rows);
                }
            }
            grids.extend((2 * grid.boards.len() > values.len()).then_some(grid));
        }
    }
    grids
}

/// The width that is stated in the level which holds a value.
fn width_beside(value: Node, levels: &[Node], key: &str) -> Option<usize> {
    let width = survey::select(&[*levels.iter().find(|level| level.holds(value))?], &[key.into()]).pop()?;
    Some(width.as_whole()? as usize)
}

/// A flat grid comes as one row.
fn rows_of<'a>(
    value: Node<'a>,
    inside: &dyn Fn(Node<'a>) -> Option<Node<'a>>,
    has_objects: bool,
    separator: Option<&str>,
) -> Option<Board<'a>> {
    let most = usize::from(MOST_SIDE).pow(2) + 1;
    let cell = |node: Node<'a>| value_name(node).map(String::from).ok_or(node);
    let parts = |text: &str| -> Vec<Cell<'a>> {
        let name = |part: &str| Ok(part.trim().to_owned());
        match separator {
            Some(separator) => text.trim().split(separator).take(most).map(name).collect(),
            None => text.split_inclusive(|_| true).take(most).map(name).collect(),
        }
    };
    if let Some(text) = value.as_text() {
        return Some(
            text.split(['\n', '\r', '/', '|']).filter(|it| !it.is_empty()).take(most).map(parts).collect(),
        );
    }
    let entries: Vec<Node> = value.elements().take(most).collect();
    if entries.len() > MOST_SIDE.into() {
        let is_flat = !has_objects && entries.iter().all(|it| it.kind() != Kind::List);
        return is_flat.then(|| vec![entries.into_iter().map(cell).collect()]);
    }
    let row = |entry| match inside(entry)? {
        list if list.kind() == Kind::List => Some(list.elements().take(most).map(cell).collect()),
        text => text.as_text().map(parts),
    };
    entries.into_iter().map(row).collect()
}
