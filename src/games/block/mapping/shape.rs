//! Reads a piece that is a list of its rows or of its cells.

use super::super::grid::{SIDE, cell};
use super::super::piece::Piece;
use super::grid::{is_negative, is_void, value_name};
use super::keys::{Fields, RowOrder, ShapeForm};
use crate::doc::{Kind, Node};
use crate::finding::{Code, Problem};

pub const ROW_KEYS: [&str; 3] = ["row", "r", "y"];
pub const COLUMN_KEYS: [&str; 4] = ["col", "column", "c", "x"];

pub fn read(shape: Node, fields: &Fields) -> Result<Piece, Problem> {
    let entries: Vec<Node> = shape.list("a piece", usize::from(SIDE).pow(2))?.collect();
    let pairs: Option<Vec<(i64, i64)>> = entries.iter().map(|&entry| pair(entry)).collect();
    let mut spots = match (fields.shape_form, pairs) {
        _ if entries.iter().any(|entry| entry.kind() == Kind::Object) => {
            let spots: Option<Vec<_>> = entries.iter().map(|&entry| named_spot(entry)).collect();
            spots.ok_or_else(|| {
                shape.should_be("a piece", "a list of cells, each with row and col or x and y")
            })?
        }
        (Some(ShapeForm::Indexes), _) => numbered(shape, &entries, fields)?,
        (Some(ShapeForm::RowCol), Some(pairs)) => pairs,
        (Some(ShapeForm::ColRow), Some(pairs)) => {
            pairs.into_iter().map(|(column, row)| (row, column)).collect()
        }
        (Some(ShapeForm::RowCol | ShapeForm::ColRow), None) => {
            return Err(shape.should_be("a piece", "a list of cells, each two whole numbers"));
        }
        (None, Some(pairs)) if may_be_cells(&pairs) => {
            let problem =
                shape.problem(Code::BadField, "a piece could be a list of rows or a list of cells.");
            return Err(
                problem.advise("Set shape_form under [pack.fields] to \"rows\", \"row-col\" or \"col-row\".")
            );
        }
        _ => filled_in(&entries).ok_or_else(|| {
            shape.should_be("a piece", "a list of rows of cells, with 0 for a gap, or set shape_form")
        })?,
    };
    if fields.row_order == RowOrder::BottomFirst {
        spots.iter_mut().for_each(|(row, _)| *row = -*row);
    }
    let top = spots.iter().map(|spot| spot.0).min();
    let left = spots.iter().map(|spot| spot.1).min();
    let wrong = || shape.should_be("a piece", "at least one cell, within 8 by 8");
    let (top, left) = top.zip(left).ok_or_else(wrong)?;
    let mut cells = 0;
    for (row, column) in spots {
        let within = |offset: i64| u8::try_from(offset).ok().filter(|&it| it < SIDE).ok_or_else(wrong);
        cells |= cell(within(row - top)?, within(column - left)?);
    }
    Ok(Piece::around(cells).0)
}

fn numbered(shape: Node, entries: &[Node], fields: &Fields) -> Result<Vec<(i64, i64)>, Problem> {
    let width = fields.shape_width.map(|width| i64::from(width.get())).ok_or_else(|| {
        let problem = shape.problem(Code::BadField, "a piece numbers its cells in a grid of unknown width.");
        problem.advise("Set shape_width under [pack.fields].")
    })?;
    let spot = |entry: &Node| {
        let number = i64::from(entry.whole("the number of a piece's cell", 0..=u32::MAX)?);
        Ok((number / width, number % width))
    };
    entries.iter().map(spot).collect()
}

/// Whether pairs could be cells. As rows, they hold nothing but 0 and 1, and none is empty.
fn may_be_cells(pairs: &[(i64, i64)]) -> bool {
    let rows = [(0, 1), (1, 0), (1, 1)];
    // These three are a corner as cells, and an S or a Z as rows.
    let is_either = pairs.len() == rows.len() && rows.iter().all(|row| pairs.contains(row));
    is_either || pairs.iter().any(|pair| !rows.contains(pair))
}

fn coordinate(node: Node) -> Option<i64> {
    node.as_name()?.parse::<i32>().ok().map(i64::from)
}

fn pair(entry: Node) -> Option<(i64, i64)> {
    let mut values = entry.elements().map(coordinate);
    let pair = (values.next()??, values.next()??);
    values.next().is_none().then_some(pair)
}

/// The row and the column of a cell such as `{"x": 1, "y": 0}`.
pub fn named_spot(entry: Node) -> Option<(i64, i64)> {
    let under = |keys: &[&str]| keys.iter().find_map(|key| coordinate(entry.get(key)?));
    under(&ROW_KEYS).zip(under(&COLUMN_KEYS))
}

/// Nothing for a negative number, which may be a color or a gap.
fn is_filled(cell: Node) -> Option<bool> {
    value_name(cell).filter(|name| !is_negative(name)).map(|name| !is_void(&name))
}

fn filled_in(rows: &[Node]) -> Option<Vec<(i64, i64)>> {
    let mut spots = Vec::new();
    for (row, &node) in (0..).zip(rows) {
        let cells: Vec<bool> = match node.kind() {
            Kind::List => node.elements().map(is_filled).collect::<Option<_>>()?,
            _ if is_row_text(node) => node.as_text()?.chars().map(|sign| "#Xx1".contains(sign)).collect(),
            _ => return None,
        };
        spots.extend((0..).zip(cells).filter(|(_, is_filled)| *is_filled).map(|(column, _)| (row, column)));
    }
    Some(spots)
}

pub fn is_row_text(node: Node) -> bool {
    node.as_text().is_some_and(|text| text.chars().all(|sign| "#Xx1.0 _-".contains(sign)))
}
