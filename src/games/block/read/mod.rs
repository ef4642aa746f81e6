//! Reads a block level, and checks what needs no search.

pub mod objective;
pub mod pieces;

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde_json::Value;

use super::cells::{self, Cells, LEAST_SIDE, Line, MOST_SIDE, Size, Spot};
use super::fields::{
    BATCHES, CARRY, CATALOG, CELL_POINTS, CLEAR_POINTS, COMBO_MOVES, DRAW, FAIR, HITS, ITEMS, LINE_POINTS,
    SEED, TABLE_COMBO,
};
use super::level::Level;
use super::mechanics::{InUse, KINDS, Kind};
use super::piece::BATCH;
use super::portrait::{mark_cell, mark_line};
use super::settings::Settings;
use crate::doc::Node;
use crate::fields::{Field, Given, MOVE_LIMIT, Scope, as_written};
use crate::finding::{Code, Problem};
use crate::rules::Rules;
use crate::values::elements;

const MOST_KINDS_OF_ITEM: usize = 120;
pub const SIDES: RangeInclusive<usize> = LEAST_SIDE as usize..=MOST_SIDE as usize;

pub fn level(given: &mut Given) -> Result<Level, Problem> {
    let node = given.level;
    let board = node.required("board", "the level")?;
    let size = size(board)?;
    let mut level = Level {
        settings: settings(given)?,
        size,
        colors: colors(board, size)?,
        items: Vec::new(),
        hits: Vec::new(),
        goals: Vec::new(),
        batches: elements(&given.value(&BATCHES, &as_written)?).iter().map(pieces::all_of).collect(),
        seed: given.get(&SEED)?,
        mechanics: Vec::new(),
    };
    if level.settings.is_random {
        level.seed = 1;
    }
    for (entry, at, item) in on_cells(given, &ITEMS, size)? {
        add_item(&mut level.items, item["item"].as_str().unwrap_or_default(), cells::cell(at), entry)?;
    }
    for (entry, at, block) in on_cells(given, &HITS, size)? {
        if !cells::has(level.board(), at) {
            return Err(on_cell(entry, at, "has hits but no block")
                .advise("Put a block there, or count rows and columns from 0."));
        }
        level.hits.extend(block["hits"].as_u64().filter(|&hits| hits > 1).map(|hits| (at, hits as u8)));
    }
    for kind in KINDS {
        add_mechanic(&mut level, kind, given)?;
    }
    let carried: Vec<Arc<str>> =
        level.pieces().flat_map(|held| &held.cargo).map(|(_, name)| name.clone()).collect();
    for name in carried {
        add_item(&mut level.items, &name, 0, node)?;
    }
    expect_whole_batches(&level, node)?;
    expect_no_full_line(&level, board)?;
    objective::read(node.required("objective", "the level")?, &mut level, given.remarks)?;
    Ok(level)
}

fn settings(given: &mut Given) -> Result<Settings, Problem> {
    let own_catalog =
        given.stated(given.level, &CATALOG, &as_written)?.map(|list| Arc::new(pieces::all_of(&list)));
    Ok(Settings {
        move_limit: given.get(&MOVE_LIMIT)?,
        cell_points: given.get(&CELL_POINTS)?,
        line_points: given.get(&LINE_POINTS)?,
        combo_moves: given.get(&COMBO_MOVES)?,
        clear_points: given.get(&CLEAR_POINTS)?,
        table_combo: given.get(&TABLE_COMBO)?,
        catalog: own_catalog.or_else(|| given.rules.shared(&CATALOG, pieces::all_of)),
        carry: given.get(&CARRY)?,
        is_random: given.value(&DRAW, &as_written)? == "random",
        is_fair: given.get(&FAIR)?,
    })
}

fn add_mechanic(level: &mut Level, kind: &'static Kind, given: &mut Given) -> Result<(), Problem> {
    let field = &kind.field;
    let value = match field.scope {
        Scope::Cell => Some(Value::from_iter(on_cells(given, field, level.size)?.into_iter().map(|it| it.2))),
        _ => given.unless_usual(field, &as_written)?,
    };
    let is_used = |value: &Value| {
        kind.word.is_none_or(|word| value == word) && value.as_array().is_none_or(|it| !it.is_empty())
    };
    let Some(value) = value.filter(is_used) else { return Ok(()) };
    let node = given.level.get(field.name).unwrap_or(given.level);
    let rules = (kind.build)(value.clone()).map_err(|_| node.should_be(field.name, &field.kind.wanted()))?;
    rules.set_up(level).map_err(|(at, fault)| {
        on_cell(node, at, fault).advise("Remove one of the two, or count rows and columns from 0.")
    })?;
    level.mechanics.push(InUse { kind, value, rules });
    Ok(())
}

fn expect_whole_batches(level: &Level, node: Node) -> Result<(), Problem> {
    let is_finite = level.supply().is_some();
    if is_finite && level.batches.is_empty() {
        return Err(node
            .problem(Code::BadField, "no pieces are drawn, and the level lists none.")
            .advise("Give it batches."));
    }
    let listed = node.get(BATCHES.name).into_iter().flat_map(Node::elements);
    for (number, (batch, node)) in (1..).zip(level.batches.iter().zip(listed)) {
        let may_be_short = is_finite && number == level.batches.len() && !batch.is_empty();
        if batch.len() < BATCH && !may_be_short {
            return Err(node.should_be("a batch", "a list of 3 pieces"));
        }
    }
    Ok(())
}

fn expect_no_full_line(level: &Level, board: Node) -> Result<(), Problem> {
    let (size, start, blocks) = (level.size, level.start(), level.board());
    let is_full = |&line: &Line| {
        size.along(line).all(|at| start.square(at).is_filled)
            && size.along(line).any(|at| cells::has(blocks, at))
    };
    let Some(line) = size.lines().find(is_full) else { return Ok(()) };
    let place = if let Line::Row(row) = line { board.elements().nth(row.into()) } else { None };
    let problem =
        place.unwrap_or(board).problem(Code::FullLine, format!("{line} is full before the first move."));
    Err(problem.advise("Remove a block from it.").marking([mark_line(line, size)]))
}

/// Returns the name's index.
fn add_cells(named: &mut Vec<(String, Cells)>, name: &str, cells: Cells) -> usize {
    let index = named.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
        named.push((name.into(), 0));
        named.len() - 1
    });
    named[index].1 |= cells;
    index
}

fn add_item(
    items: &mut Vec<(String, Cells)>,
    name: &str,
    cells: Cells,
    node: Node,
) -> Result<usize, Problem> {
    let index = add_cells(items, name, cells);
    if index >= MOST_KINDS_OF_ITEM {
        let facts = format!("the level has more kinds of item than the limit of {MOST_KINDS_OF_ITEM}.");
        return Err(node.problem(Code::TooLarge, facts).advise("Use fewer."));
    }
    Ok(index)
}

/// The width is that of most rows, so that a slip in one is reported there.
pub fn usual_width(widths: &[usize]) -> Option<usize> {
    let rows_as_wide = |width: &usize| widths.iter().filter(|&other| other == width).count();
    widths.iter().copied().filter(|width| SIDES.contains(width)).max_by_key(rows_as_wide)
}

fn size(board: Node) -> Result<Size, Problem> {
    let width = |row: Node| row.as_text().map_or(0, |text| text.trim().chars().count());
    let widths: Vec<usize> = board.elements().take(SIDES.end() + 1).map(width).collect();
    if !SIDES.contains(&widths.len()) {
        return Err(
            board.should_be("board", &format!("a list of {LEAST_SIDE} to {MOST_SIDE} rows, top first"))
        );
    }
    let wanted = format!("rows of {LEAST_SIDE} to {MOST_SIDE} characters, each a dot or a color's letter");
    let columns = usual_width(&widths).ok_or_else(|| board.should_be("board", &wanted))?;
    Ok(Size { rows: widths.len() as u8, columns: columns as u8 })
}

fn colors(board: Node, size: Size) -> Result<Vec<(String, Cells)>, Problem> {
    let mut colors = Vec::new();
    for (row, node) in (0..).zip(board.elements()) {
        let is_row = |text: &&str| {
            text.chars().count() == usize::from(size.columns)
                && text.chars().all(|c| c == '.' || c.is_alphabetic())
        };
        let wrong = || {
            let wanted = format!("{} characters, each a dot or a color's letter", size.columns);
            node.should_be(&format!("row {row} of the board"), &wanted)
                .marking([mark_line(Line::Row(row), size)])
        };
        let text = node.as_text().map(str::trim).filter(is_row).ok_or_else(wrong)?;
        for (column, letter) in (0..).zip(text.chars()).filter(|&(_, letter)| letter != '.') {
            add_cells(&mut colors, letter.encode_utf8(&mut [0; 4]), cells::cell((row, column)));
        }
    }
    Ok(colors)
}

/// The entries of a field of cells, each with its cell and what was read of it.
fn on_cells<'a>(
    given: &mut Given<'a, '_>,
    field: &Field,
    size: Size,
) -> Result<Vec<(Node<'a>, Spot, Value)>, Problem> {
    let value = given.stated(given.level, field, &as_written)?.unwrap_or_default();
    let entries = given.level.get(field.name).into_iter().flat_map(Node::elements);
    let mut found: Vec<(Node, Spot, Value)> = Vec::new();
    for (entry, value) in entries.zip(elements(&value)) {
        let axis = |key, length: u8| {
            entry
                .required(key, field.name)?
                .whole(&format!("the {key} of an entry of {}", field.name), 0..=u32::from(length) - 1)
        };
        let at = (axis("row", size.rows)? as u8, axis("col", size.columns)? as u8);
        if found.iter().any(|&(_, taken, _)| taken == at) {
            return Err(
                on_cell(entry, at, &format!("is in {} twice", field.name)).advise("Move or remove one.")
            );
        }
        found.push((entry, at, value.clone()));
    }
    Ok(found)
}

fn on_cell(node: Node, at @ (row, column): Spot, fault: &str) -> Problem {
    node.problem(Code::BadField, format!("row {row}, column {column} {fault}.")).marking([mark_cell(at)])
}
