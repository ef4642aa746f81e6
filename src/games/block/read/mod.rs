//! Reads a block level, and checks what needs no search.

mod objective;
mod pieces;
mod settings;

pub use pieces::is_piece;
pub use settings::of_pack as rules;

use std::borrow::Cow;

use super::Block;
use super::cells::{self, Cells, LEAST_SIDE, Line, MOST_SIDE, Size, Spot};
use super::level::{Level, MOST_HITS, Placement};
use super::piece::BATCH;
use super::portrait::{mark_cell, mark_line};
use crate::doc::{Kind, Node};
use crate::fields::Remarks;
use crate::finding::{Code, Problem};
use crate::puzzle::replay::Refusal;
use crate::words::clip;

const MOST_CELLS: usize = MOST_SIDE as usize * MOST_SIDE as usize;
const MOST_KINDS_OF_ITEM: usize = 120;

pub fn level(defaults: &Block, node: Node, remarks: &mut Remarks) -> Result<Level, Problem> {
    let board = node.required("board", "the level")?;
    let seed = |node: Node, what: &str| {
        node.as_whole().ok_or_else(|| node.should_be(what, "a whole number from 0 to 2^64 - 1"))
    };
    let size = size(board)?;
    let mut level = Level {
        settings: settings::of_level(defaults, node, remarks)?,
        size,
        colors: colors(board, size)?,
        items: Vec::new(),
        hits: Vec::new(),
        goals: Vec::new(),
        batches: node.optional("batches", |list, _| pieces::batches(list, remarks))?.unwrap_or_default(),
        seed: node.optional("seed", seed)?.unwrap_or(0),
    };
    if level.settings.is_random {
        level.seed = 1;
    }
    let mut kinds = Vec::new();
    for (entry, at, name) in node.optional("items", |list, _| items(list, size, remarks))?.unwrap_or_default()
    {
        add_item(&mut kinds, &name, cells::cell(at), entry)?;
    }
    for (_, name) in level.pieces().flat_map(|held| &held.cargo) {
        add_item(&mut kinds, name, 0, node)?;
    }
    level.items = kinds;
    level.hits = hits(node, &level, remarks)?;
    let blocks = level.board();
    if let Some(line) = size.lines().find(|&line| size.along(line).all(|at| cells::has(blocks, at))) {
        let place = if let Line::Row(row) = line { board.elements().nth(row.into()) } else { None };
        let facts = format!("{line} is full before the first move.");
        let problem = place.unwrap_or(board).problem(Code::FullLine, facts);
        return Err(problem.advise("Remove a block from it.").marking([mark_line(line, size)]));
    }
    objective::read(node.required("objective", "the level")?, &mut level, remarks)?;
    Ok(level)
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
fn size(board: Node) -> Result<Size, Problem> {
    let sides = usize::from(LEAST_SIDE)..=usize::from(MOST_SIDE);
    let width = |row: Node| row.as_text().map_or(0, |text| text.trim().chars().count());
    let widths: Vec<usize> = board.elements().take(sides.end() + 1).map(width).collect();
    if !sides.contains(&widths.len()) {
        return Err(
            board.should_be("board", &format!("a list of {LEAST_SIDE} to {MOST_SIDE} rows, top first"))
        );
    }
    let rows_as_wide = |width: &usize| widths.iter().filter(|&other| other == width).count();
    let usual = widths.iter().copied().filter(|width| sides.contains(width)).max_by_key(rows_as_wide);
    let wanted = format!("rows of {LEAST_SIDE} to {MOST_SIDE} characters, each a dot or a color's letter");
    let columns = usual.ok_or_else(|| board.should_be("board", &wanted))?;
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

/// `owner` is what the entry is, and `named` what to call it once that is known.
fn spot(entry: Node, size: Size, owner: &str, named: &str) -> Result<Spot, Problem> {
    let axis = |key, length: u8| {
        entry.required(key, owner)?.whole(&format!("the {key} of {named}"), 0..=u32::from(length) - 1)
    };
    Ok((axis("row", size.rows)? as u8, axis("col", size.columns)? as u8))
}

/// An item's entry, its cell and its name.
type Item<'a> = (Node<'a>, Spot, Cow<'a, str>);

fn items<'a>(list: Node<'a>, size: Size, remarks: &mut Remarks) -> Result<Vec<Item<'a>>, Problem> {
    let mut items: Vec<Item> = Vec::new();
    for entry in list.list("items", MOST_CELLS)? {
        let name = entry.required("item", "an item")?.name("an item's name")?;
        let at @ (row, column) = spot(entry, size, "an item", &format!("a {}", clip(&name)))?;
        if items.iter().any(|&(_, taken, _)| taken == at) {
            let facts = format!("row {row}, column {column} has two items.");
            return Err(entry.problem(Code::BadField, facts).advise("Move one.").marking([mark_cell(at)]));
        }
        items.push((entry, at, name));
        remarks.unknown_fields(entry, &[&["item", "row", "col"]]);
    }
    Ok(items)
}

fn hits(node: Node, level: &Level, remarks: &mut Remarks) -> Result<Vec<(Spot, u8)>, Problem> {
    let mut found: Vec<(Spot, u8)> = Vec::new();
    let Some(list) = node.get("hits").filter(|_| !remarks.is_ignored("hits")) else { return Ok(found) };
    let is_empty_list = list.kind() == Kind::List && list.elements().next().is_none();
    if !is_empty_list && !list.elements().any(|entry| entry.get("hits").is_some()) {
        remarks.not_ours(node, "hits", "a list of {\"row\", \"col\", \"hits\"}");
        return Ok(found);
    }
    for entry in list.list("hits", MOST_CELLS)? {
        let at @ (row, column) = spot(entry, level.size, "an entry of hits", "a block with hits")?;
        let hits =
            entry.required("hits", "an entry of hits")?.limited("a block's hits", 1..=MOST_HITS.into())?;
        let refuse = |fault: &str, advice: &str| {
            Err(entry
                .problem(Code::BadField, format!("row {row}, column {column} {fault}."))
                .advise(advice)
                .marking([mark_cell(at)]))
        };
        if !cells::has(level.board(), at) {
            return refuse("has hits but no block", "Put a block there, or count rows and columns from 0.");
        } else if found.iter().any(|&(taken, _)| taken == at) {
            return refuse("is in hits twice", "Remove one.");
        }
        found.push((at, hits as u8));
        remarks.unknown_fields(entry, &[&["row", "col", "hits"]]);
    }
    found.retain(|&(_, hits)| hits > 1);
    Ok(found)
}

pub fn placement(step: Node, size: Size) -> Result<Placement, Refusal> {
    if let Some(help) = Refusal::help_named_in(step) {
        return Err(help);
    }
    let [Some(slot), Some(row), Some(column)] =
        ["slot", "row", "col"].map(|key| step.get(key).and_then(Node::as_number))
    else {
        return Err(Refusal::not_a_move(step, "{\"slot\": 0, \"row\": 3, \"col\": 5}"));
    };
    let below = |number: f64, end: usize| (0..end as u8).find(|&whole| f64::from(whole) == number);
    match (below(slot, BATCH), below(row, size.rows.into()), below(column, size.columns.into())) {
        (Some(slot), Some(row), Some(column)) => Ok(Placement { slot, row, column }),
        (None, ..) => Err(Refusal::illegal(format!(": there is no slot {slot}; they count from 0 to 2"))),
        _ => Err(Refusal::illegal(format!(": slot {slot} at row {row}, column {column} is off the board"))),
    }
}
