//! Puts a board together from its grid and its layers.

use super::super::cells::{LEAST_SIDE, MOST_SIDE};
use super::super::read::{SIDES, usual_width};
use super::grid::{Form, Given, Rows};
use super::keys::{Fields, Number, RowOrder};
use super::layers::{self, Mark, Under};
use super::layout::{Layout, says_something};
use super::role::Role;
use super::square::Square;
use super::text;
use crate::doc::Node;
use crate::fields::mapping::{Match, Usage};
use crate::finding::{Code, Problem};
use crate::words::{count, quote};

/// The name of an item that has none.
pub const ITEM: &str = "item";
/// The same for a color.
const BLOCK: &str = "b";

pub fn read<'a>(level: Match<'a, '_>, fields: &Fields, usage: &mut Usage) -> Result<Layout<'a>, Problem> {
    let width = side(level, "width", fields.width.as_ref(), usage)?;
    let height = side(level, "rows", fields.rows.as_ref(), usage)?;
    let separator = fields.cell_separator.as_deref();
    let matches = fields.board.as_ref().map(|query| usage.entries(level, "board", query)).unwrap_or_default();
    let mut cells =
        Form { key: "board", cells: fields.cells.as_ref(), separator, width }.rows(&matches, usage)?;
    text::trim_margins(&mut cells, Given::is_blank);

    let mut rows = Vec::new();
    if let Some(first) = matches.first().filter(|_| !cells.is_empty()) {
        expect_size(&cells, (height, width), first.node)?;
        for row in &cells {
            let squares = row.iter().map(|cell| {
                let name = cell.name(("color", "color"), fields.color.as_ref(), usage)?;
                let square = Square::of_cell(name, cell.scope.node, fields);
                square.map(|square| Square { cell: Some(cell.origin.clone()), ..square })
            });
            rows.push(squares.collect::<Result<Vec<_>, _>>()?);
        }
    } else if let Some(query) = fields.board.as_ref().filter(|_| height.is_none()) {
        usage.take_miss("board");
        return Err(level.lacks("board", query));
    } else if let Some(side) = width.or(height) {
        rows = vec![vec![Square::empty(level.node); side]; height.unwrap_or(side)];
    } else {
        let problem = level.node.problem(Code::BadField, "nothing tells the size of the board.");
        return Err(problem.advise("Set width and rows under [pack.fields]."));
    }

    let under = Under { level, cells: &cells, rows: rows.len(), width: rows[0].len(), separator };
    for (role, layer) in &fields.layers {
        for mark in layers::marks(role, layer, &under, usage)? {
            put(role, &mut rows[mark.row][mark.column], &mark, fields)?;
        }
    }
    if fields.row_order == RowOrder::BottomFirst {
        rows.reverse();
    }
    Ok(Layout::new(rows))
}

fn side(
    level: Match,
    key: &'static str,
    size: Option<&Number>,
    usage: &mut Usage,
) -> Result<Option<usize>, Problem> {
    let sides = u32::from(LEAST_SIDE)..=u32::from(MOST_SIDE);
    let side = match size {
        Some(Number::Other(side)) if !sides.contains(side) => {
            let problem = level.node.problem(Code::BadField, format!("{key} under [pack.fields] is {side}."));
            return Err(problem.advise(format!("Make it {LEAST_SIDE} to {MOST_SIDE}.")));
        }
        Some(Number::Other(side)) => Some(*side),
        Some(Number::Path(query)) => {
            let found = usage.one(level, key, Some(query))?;
            found.map(|it| it.node.whole(&format!("the board's {key}"), sides)).transpose()?
        }
        None => None,
    };
    Ok(side.map(|side| side as usize))
}

fn expect_size(
    rows: &Rows,
    (height, width): (Option<usize>, Option<usize>),
    first: Node,
) -> Result<(), Problem> {
    let refuse = |node: Node, facts: String, wanted: String| {
        Err(node
            .problem(Code::BadField, facts)
            .advise(format!("Give it {wanted}, or correct [pack.fields].")))
    };
    let any_side = format!("{LEAST_SIDE} to {MOST_SIDE}");
    if !SIDES.contains(&rows.len()) || height.is_some_and(|height| height != rows.len()) {
        let facts = format!("the board has {}.", count(rows.len(), "row"));
        return refuse(first, facts, height.map_or(any_side, |it| it.to_string()));
    }
    let width = width.or_else(|| usual_width(&Vec::from_iter(rows.iter().map(Vec::len))));
    match rows.iter().position(|row| Some(row.len()) != width) {
        Some(index) => refuse(
            rows[index].first().map_or(first, |cell| cell.scope.node),
            format!("row {index} of the board has {}.", count(rows[index].len(), "cell")),
            width.map_or(any_side, |it| it.to_string()),
        ),
        None => Ok(()),
    }
}

fn put<'a>(role: &Role, square: &mut Square<'a>, mark: &Mark<'a>, fields: &Fields) -> Result<(), Problem> {
    let is_unnamed = mark.name.is_empty() || mark.name == "true";
    let name_or = |unnamed: &str| if is_unnamed { unnamed.into() } else { mark.name.clone() };
    match role.field.map(|field| (field.name, field.on_cell())) {
        None if mark.name.is_empty() => square.color = Some(BLOCK.into()),
        None => *square = Square::of_block(name_or(BLOCK), mark.origin, fields)?,
        Some((name, None)) => _ = square.marks.insert(name, String::new()),
        Some((name, Some(member))) => {
            let value = if role.counts() { count_of(mark, name)?.to_string() } else { name_or(member.name) };
            // Two layers may agree on a number, but each item is one more.
            let clashes = |old: &String| says_something(member, old) && (*old != value || !role.counts());
            if says_something(member, &value) {
                if square.marks.get(name).is_some_and(clashes) {
                    let facts = format!("row {}, column {} is in {name} twice.", mark.row, mark.column);
                    return Err(mark.origin.problem(Code::BadField, facts).advise("Move or remove one."));
                }
                square.marks.insert(name, value);
            }
        }
    }
    if mark.fills {
        square.color.get_or_insert_with(|| BLOCK.into());
    }
    Ok(())
}

fn count_of(mark: &Mark, key: &str) -> Result<u32, Problem> {
    mark.name.parse().map_err(|_| {
        let advice = format!(
            "Make it a whole number, or give the number in each or values in {key} under [pack.fields]."
        );
        mark.origin
            .problem(Code::BadField, format!("a value of {key} is {}.", quote(&mark.name)))
            .advise(advice)
    })
}
