//! Puts a board together from its grid and its layers, and writes it with its items and hits.

use super::super::cells::{LEAST_SIDE, MOST_SIDE};
use super::grid::{Form, Rows};
use super::keys::{Fields, Number, RowOrder};
use super::layers::{self, Mark, Under};
use super::legend::Square;
use crate::doc::{Builder, Node};
use crate::finding::{Code, Problem};
use crate::game::mapping::{Scope, Usage};
use crate::words::{count, quote};

/// The name of an item that has none.
pub const ITEM: &str = "item";
/// The same for a color.
const BLOCK: &str = "b";

#[derive(Default)]
pub struct Layout<'a> {
    /// Top first.
    rows: Vec<Vec<Square<'a>>>,
    /// Each of the studio's colors, with its letter.
    letters: Vec<(String, char)>,
}

pub fn read<'a>(level: Scope<'a, '_>, fields: &Fields, usage: &mut Usage) -> Result<Layout<'a>, Problem> {
    let width = side(level, "width", fields.width.as_ref(), usage)?;
    let height = side(level, "rows", fields.rows.as_ref(), usage)?;
    let separator = fields.cell_separator.as_deref();
    let matches = fields.board.as_ref().map(|query| usage.entries(level, "board", query)).unwrap_or_default();
    let cells =
        Form { key: "board", cells: fields.cells.as_ref(), separator, width }.rows(&matches, usage)?;

    let mut rows = Vec::new();
    if let Some(first) = matches.first().filter(|_| !cells.is_empty()) {
        expect_size(&cells, (height, width), first.node)?;
        for row in &cells {
            let squares = row.iter().map(|cell| {
                Square::of_cell(
                    cell.name(("color", "color"), fields.color.as_ref(), usage)?,
                    cell.scope.node,
                    fields,
                )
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
    for (key, layer) in fields.layers() {
        for mark in
            layer.map(|layer| layers::marks(key, layer, &under, usage)).transpose()?.unwrap_or_default()
        {
            put(key, &mut rows[mark.row][mark.column], mark.origin, &mark, fields)?;
        }
    }
    if fields.row_order == RowOrder::BottomFirst {
        rows.reverse();
    }
    Ok(Layout { letters: letters(&rows), rows })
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
    key: &str,
    square: &mut Square<'a>,
    origin: Node<'a>,
    mark: &Mark,
    fields: &Fields,
) -> Result<(), Problem> {
    let name_or =
        |unnamed: &str| if ["", "true"].contains(&&*mark.name) { unnamed.into() } else { mark.name.clone() };
    match key {
        "blocks" if mark.name.is_empty() => square.color = Some(BLOCK.into()),
        "blocks" => *square = Square::of_block(name_or(BLOCK), origin, fields)?,
        "items" if square.item.is_some() => {
            let facts = format!("row {}, column {} has two items.", mark.row, mark.column);
            return Err(origin.problem(Code::BadField, facts).advise("Move one."));
        }
        "items" => square.item = Some(name_or(ITEM)),
        _ => {
            square.hits = mark.name.parse().map_err(|_| {
                let problem = origin.problem(Code::BadField, format!("a block's hits are {}.", quote(&mark.name)));
                problem.advise("Make it a whole number, or give the number in each or values in hits under [pack.fields].")
            })?;
        }
    }
    if mark.fills {
        square.color.get_or_insert_with(|| BLOCK.into());
    }
    Ok(())
}

/// A color that is a letter keeps it. A number from 1 gets that letter of the alphabet, and a word its initial.
fn letters(rows: &[Vec<Square>]) -> Vec<(String, char)> {
    let mut names: Vec<&String> = rows.iter().flatten().filter_map(|square| square.color.as_ref()).collect();
    names.sort_by_key(|&name| (name.chars().count() > 1 || !name.starts_with(char::is_alphabetic), name));
    names.dedup();
    let mut letters: Vec<(String, char)> = Vec::new();
    for name in names {
        let numbered = name.parse::<usize>().ok().and_then(|number| ('a'..='z').nth(number.checked_sub(1)?));
        let initial = name.chars().next().filter(|it| it.is_alphabetic());
        // Latin Extended-A has more letters than a board has cells.
        let mut choices = numbered.or(initial).into_iter().chain('a'..='z').chain('\u{100}'..='\u{17f}');
        let letter = choices.find(|letter| letters.iter().all(|(_, taken)| taken != letter));
        letters.push((name.clone(), letter.unwrap_or('a')));
    }
    letters
}

impl Layout<'_> {
    pub fn letter(&self, color: &str) -> Option<char> {
        self.letters.iter().find(|(name, _)| name == color).map(|&(_, letter)| letter)
    }

    /// The name of each item on the board.
    pub fn items(&mut self) -> impl Iterator<Item = &mut String> {
        self.rows.iter_mut().flatten().filter_map(|square| square.item.as_mut())
    }

    pub fn write(&self, fields: &Fields, native: &mut Builder) {
        let letter = |square: &Square| square.color.as_ref().and_then(|it| self.letter(it)).unwrap_or('.');
        native.at(self.rows[0][0].origin).key("board").list(|native| {
            for row in &self.rows {
                native.at(row[0].origin).text(&row.iter().map(letter).collect::<String>());
            }
        });
        if fields.maps_items() {
            self.write_list(
                "items",
                native,
                |square| square.item.is_some(),
                |square, native| {
                    native.key("item").text(square.item.as_deref().unwrap_or_default());
                },
            );
        }
        self.write_list(
            "hits",
            native,
            |square| square.hits > 1,
            |square, native| {
                native.key("hits").number(square.hits as usize);
            },
        );
    }

    /// An empty one is left out, so that mapping a layer changes no hash of a level that doesn't use it.
    fn write_list(
        &self,
        key: &str,
        native: &mut Builder,
        has: fn(&Square) -> bool,
        write: fn(&Square, &mut Builder),
    ) {
        if !self.rows.iter().flatten().any(has) {
            return;
        }
        native.key(key).list(|native| {
            for (row, squares) in self.rows.iter().enumerate() {
                for (column, square) in squares.iter().enumerate().filter(|(_, square)| has(square)) {
                    native.at(square.origin).object(|native| {
                        native.key("row").number(row);
                        native.key("col").number(column);
                        write(square, native);
                    });
                }
            }
        });
    }
}
