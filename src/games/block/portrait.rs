//! Draws a level's board as it is written. It passes over what it can't read, so that an invalid level has a picture
//! too.

use super::cells::{Line, MOST_SIDE, Size, Spot};
use super::fields;
use crate::doc::Node;
use crate::finding::{Area, Mark};
use crate::picture::stage::{Cell, Frame, Panel, Stage};
use crate::picture::{Picture, index_in};

/// The board is the first panel of every stage.
const BOARD: usize = 0;
/// Enough to show that a board is too large.
const LONGEST_SIDE: usize = 2 * MOST_SIDE as usize;

pub fn mark_cell((row, column): Spot) -> Mark {
    Mark::Area(Area::cell(BOARD, row.into(), column.into()))
}

pub fn mark_line(line: Line, size: Size) -> Mark {
    let whole = Area { panel: BOARD, top: 0, left: 0, rows: size.rows.into(), columns: size.columns.into() };
    Mark::Area(match line {
        Line::Row(row) => Area { top: row.into(), rows: 1, ..whole },
        Line::Column(column) => Area { left: column.into(), columns: 1, ..whole },
    })
}

pub fn portray(level: Node) -> Option<Picture> {
    let letters = |row: Node| row.as_text().unwrap_or_default().trim().chars().take(LONGEST_SIDE).collect();
    let rows: Vec<Vec<char>> = level.get("board")?.elements().take(LONGEST_SIDE).map(letters).collect();
    let columns = rows.iter().map(Vec::len).max().filter(|&widest| widest > 0)?;
    let board = Panel::new(Frame::Grid, rows.len(), columns);
    // A field that says nothing but where takes those cells out of play.
    let closing: Vec<Node> =
        fields::of_cells().filter(|it| it.on_cell().is_none()).filter_map(|it| level.get(it.name)).collect();
    let mut stage = Stage { panels: vec![board], ..Stage::default() };
    let mut cells = Vec::new();
    for (row, letters) in rows.iter().enumerate() {
        for column in 0..columns {
            let on_cell = |list: &str, key: &str| entry_at(level.get(list)?, row, column)?.get(key);
            let hits = on_cell("hits", "hits").and_then(Node::as_whole).filter(|&hits| hits > 1);
            let letter = letters.get(column).filter(|&&letter| letter != '.');
            let color = letter.map(|&letter| look(&mut stage, letter, hits));
            let item = on_cell("items", "item").and_then(Node::as_name);
            let mut cell = Cell::new(color, item.map(|name| index_in(&mut stage.items, &name)), false);
            if closing.iter().any(|&list| entry_at(list, row, column).is_some()) {
                cell.close();
            }
            cells.push(cell);
        }
    }
    Some(Picture { stage, cells })
}

fn entry_at(list: Node<'_>, row: usize, column: usize) -> Option<Node<'_>> {
    let has =
        |entry: Node, key, number: usize| entry.get(key).and_then(Node::as_whole) == Some(number as u64);
    list.elements()
        .take(LONGEST_SIDE * LONGEST_SIDE)
        .find(|&it| has(it, "row", row) && has(it, "col", column))
}

/// A block with hits is a color of its own, in its letter's paint.
fn look(stage: &mut Stage, letter: char, hits: Option<u64>) -> u8 {
    let name = hits.map_or(letter.into(), |hits| format!("{letter}{hits}"));
    let index = index_in(&mut stage.colors, &name);
    stage.paints.resize(stage.colors.len(), letter.into());
    index
}
