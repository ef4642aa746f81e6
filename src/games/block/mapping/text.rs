//! Splits the texts that hold a board or a row of it.

use super::super::cells::MOST_SIDE;
use crate::words::composed;

const ROW_ENDS: [char; 4] = ['\n', '\r', '/', '|'];
/// One too many is enough to refuse a grid.
pub const TOO_MANY_CELLS: usize = (MOST_SIDE as usize).pow(2) + 1;

/// The rows in a text of all cells.
pub fn lines<'t>(text: &'t str, separator: Option<&str>) -> impl Iterator<Item = &'t str> {
    let ends_row =
        move |sign: char| ROW_ENDS.contains(&sign) && !separator.is_some_and(|it| it.contains(sign));
    text.split(ends_row).filter(|line| !line.is_empty()).take(TOO_MANY_CELLS)
}

/// The names of a row's cells.
pub fn cells(row: &str, separator: Option<&str>) -> Vec<String> {
    let row = composed(row);
    let name = |part: &str| part.trim().to_owned();
    match separator {
        None | Some("") => row.split_inclusive(|_| true).take(TOO_MANY_CELLS).map(name).collect(),
        Some(" ") => row.split_whitespace().take(TOO_MANY_CELLS).map(name).collect(),
        Some(separator) => row.split(separator).take(TOO_MANY_CELLS).map(name).collect(),
    }
}

/// Drops an indent, or a separator that ends each row, which would pass for empty columns.
///
/// It only does so where no other cell is blank. Had the blanks been the empty cells, all the other columns would
/// be full, which no level's are.
pub fn trim_margins<T>(rows: &mut [Vec<T>], is_blank: impl Fn(&T) -> bool) {
    let indent = |row: &Vec<T>| row.iter().take_while(|cell| is_blank(cell)).count();
    let length = |row: &Vec<T>| row.iter().filter(|cell| !is_blank(cell)).count();
    let Some((start, width)) = rows.first().map(|row| (indent(row), length(row))) else { return };
    let is_alike = |row: &Vec<T>| {
        indent(row) == start && length(row) == width && !row[start..start + width].iter().any(&is_blank)
    };
    if rows.len() > 1 && width > 0 && rows.iter().all(is_alike) {
        for row in rows {
            row.truncate(start + width);
            row.drain(..start);
        }
    }
}
