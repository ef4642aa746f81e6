//! Puts a board together from its grid and its layers.

use super::super::cells::{LEAST_SIDE, MOST_SIDE};
use super::grid::{Form, Given, Rows};
use super::keys::{Fields, Number, RowOrder};
use super::layers::{self, Mark, Under};
use super::layout::Layout;
use super::legend::Square;
use super::roles::Content;
use super::text;
use crate::doc::Node;
use crate::fields::mapping::{Scope, Usage};
use crate::finding::{Code, Problem};
use crate::words::{count, quote};

/// The name of an item that has none.
pub const ITEM: &str = "item";
/// The same for a color.
const BLOCK: &str = "b";

pub fn read<'a>(level: Scope<'a, '_>, fields: &Fields, usage: &mut Usage) -> Result<Layout<'a>, Problem> {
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
    for (role, layer) in fields.layers() {
        for mark in layers::marks(role, layer, &under, usage)? {
            put(role.content, &mut rows[mark.row][mark.column], &mark, fields)?;
        }
    }
    if fields.row_order == RowOrder::BottomFirst {
        rows.reverse();
    }
    Ok(Layout::new(rows))
}

fn side(
    level: Scope,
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

/// Unless it is stated, the width is that of most rows, so that a slip in one is reported there.
fn expect_size(
    rows: &Rows,
    (height, width): (Option<usize>, Option<usize>),
    first: Node,
) -> Result<(), Problem> {
    let sides = usize::from(LEAST_SIDE)..=usize::from(MOST_SIDE);
    let refuse = |node: Node, facts: String, wanted: String| {
        Err(node
            .problem(Code::BadField, facts)
            .advise(format!("Give it {wanted}, or correct [pack.fields].")))
    };
    let any_side = format!("{LEAST_SIDE} to {MOST_SIDE}");
    if !sides.contains(&rows.len()) || height.is_some_and(|height| height != rows.len()) {
        let facts = format!("the board has {}.", count(rows.len(), "row"));
        return refuse(first, facts, height.map_or(any_side, |it| it.to_string()));
    }
    let rows_as_wide = |width: &usize| rows.iter().filter(|row| row.len() == *width).count();
    let width = width.or(rows.iter().map(Vec::len).filter(|it| sides.contains(it)).max_by_key(rows_as_wide));
    match rows.iter().position(|row| Some(row.len()) != width) {
        Some(index) => refuse(
            rows[index].first().map_or(first, |cell| cell.scope.node),
            format!("row {index} of the board has {}.", count(rows[index].len(), "cell")),
            width.map_or(any_side, |it| it.to_string()),
        ),
        None => Ok(()),
    }
}

fn put<'a>(
    content: Content,
    square: &mut Square<'a>,
    mark: &Mark<'a>,
    fields: &Fields,
) -> Result<(), Problem> {
    let is_unnamed = mark.name.is_empty() || mark.name == "true";
    let name_or = |unnamed: &str| if is_unnamed { unnamed.into() } else { mark.name.clone() };
    let twice = |what: &str| {
        let facts = format!("row {}, column {} has two {what}.", mark.row, mark.column);
        Err(mark.origin.problem(Code::BadField, facts).advise("Move one."))
    };
    match content {
        Content::Blocks if mark.name.is_empty() => square.color = Some(BLOCK.into()),
        Content::Blocks => *square = Square::of_block(name_or(BLOCK), mark.origin, fields)?,
        Content::Items if square.item.is_some() => return twice("items"),
        Content::Items => square.item = Some(name_or(ITEM)),
        Content::Hits => {
            let hits = hits_of(mark)?;
            if square.hits > 1 && hits > 1 && square.hits != hits {
                return twice("numbers of hits");
            }
            square.hits = square.hits.max(hits);
        }
    }
    if mark.fills {
        square.color.get_or_insert_with(|| BLOCK.into());
    }
    Ok(())
}

fn hits_of(mark: &Mark) -> Result<u32, Problem> {
    mark.name.parse().map_err(|_| {
        let facts = format!("a block's hits are {}.", quote(&mark.name));
        let advice =
            "Make it a whole number, or give the number in each or values in hits under [pack.fields].";
        mark.origin.problem(Code::BadField, facts).advise(advice)
    })
}
