//! Reads a block level, and checks what needs no search.

use super::Block;
use super::grid::{self, SIDE};
use super::level::{Goal, Level, Placement};
use super::piece::{BATCH, Piece};
use crate::doc::{Kind, Node};
use crate::finding::{Code, Problem};
use crate::game::Remarks;
use crate::game::replay::Refusal;
use crate::game::search::bits;
use crate::game::{LONGEST_PLAY, read_move_limit};
use crate::words::{self, clip, count, quote};

const MOST_SHAPES: usize = 1000;
const MOST_POINTS: u32 = 1_000_000;
const CELLS: usize = 64;

pub fn rules(defaults: &Block, rules: Node) -> Result<Block, Problem> {
    let number = |key, default| {
        Ok(rules.optional(key, |node, what| node.whole(what, 0..=MOST_POINTS))?.unwrap_or(default))
    };
    let catalog = |node: Node, what: &str| match node
        .list(what, MOST_SHAPES)?
        .map(piece)
        .collect::<Result<Vec<_>, _>>()?
    {
        pieces if pieces.is_empty() => Err(node.should_be(what, "a list of pieces")),
        pieces => Ok(pieces.into()),
    };
    Ok(Block {
        move_limit: read_move_limit(rules)?.or(defaults.move_limit),
        cell_points: number("cell_points", defaults.cell_points)?,
        line_points: number("line_points", defaults.line_points)?,
        combo_moves: number("combo_moves", defaults.combo_moves)?,
        catalog: rules.optional("catalog", catalog)?.or_else(|| defaults.catalog.clone()),
    })
}

pub fn level(defaults: &Block, node: Node, remarks: &mut Remarks) -> Result<Level, Problem> {
    let board = node.required("board", "the level")?;
    let seed = |node: Node, what: &str| {
        node.as_whole().ok_or_else(|| node.should_be(what, "a whole number from 0 to 2^64 - 1"))
    };
    let mut level = Level {
        settings: Block { move_limit: read_move_limit(node)?.or(defaults.move_limit), ..defaults.clone() },
        colors: colors(board)?,
        items: node.optional("items", |node, _| items(node, remarks))?.unwrap_or_default(),
        goals: Vec::new(),
        color_to_clear: None,
        batches: node.optional("batches", batches)?.unwrap_or_default(),
        seed: node.optional("seed", seed)?.unwrap_or(0),
    };
    if let Some(line) = bits(grid::full_lines(level.board()).into()).next() {
        let facts = format!("{} is full before the first move.", grid::name_line(line));
        let row = board.elements().nth(line).unwrap_or(board);
        return Err(row.problem(Code::FullLine, facts).advise("Remove a block from it."));
    }
    let objective = node.required("objective", "the level")?;
    level.goals = goals(objective, &level)?;
    level.color_to_clear = objective.get("clear").and_then(Node::as_name).map(String::from);
    remarks.unknown_fields(objective, &[&["collect", "clear"]]);
    Ok(level)
}

fn add_cell(named: &mut Vec<(String, u64)>, name: &str, cell: u64) {
    match named.iter_mut().find(|(known, _)| known == name) {
        Some((_, cells)) => *cells |= cell,
        None => named.push((name.into(), cell)),
    }
}

fn cells_named(named: &[(String, u64)], name: &str) -> u64 {
    named.iter().find(|(known, _)| known == name).map_or(0, |&(_, cells)| cells)
}

fn colors(board: Node) -> Result<Vec<(String, u64)>, Problem> {
    if board.elements().count() != usize::from(SIDE) {
        return Err(board.should_be("board", "a list of 8 rows, top first"));
    }
    let mut colors = Vec::new();
    for (row, node) in (0..).zip(board.elements()) {
        let is_row = |text: &&str| {
            text.chars().count() == usize::from(SIDE) && text.chars().all(|c| c == '.' || c.is_alphabetic())
        };
        let wrong = || {
            node.should_be(&format!("row {row} of the board"), "8 characters, each a dot or a color's letter")
        };
        let text = node.as_text().map(str::trim).filter(is_row).ok_or_else(wrong)?;
        for (column, letter) in (0..).zip(text.chars()).filter(|&(_, letter)| letter != '.') {
            add_cell(&mut colors, letter.encode_utf8(&mut [0; 4]), grid::cell(row, column));
        }
    }
    Ok(colors)
}

fn items(list: Node, remarks: &mut Remarks) -> Result<Vec<(String, u64)>, Problem> {
    let mut items: Vec<(String, u64)> = Vec::new();
    for item in list.list("items", CELLS)? {
        let name = item.required("item", "an item")?.name("an item's name")?;
        let axis = |key| {
            item.required(key, "an item")?
                .whole(&format!("the {key} of a {}", clip(&name)), 0..=u32::from(SIDE) - 1)
        };
        let (row, column) = (axis("row")? as u8, axis("col")? as u8);
        if items.iter().any(|(_, cells)| cells & grid::cell(row, column) != 0) {
            let facts = format!("row {row}, column {column} has two items.");
            return Err(item.problem(Code::BadField, facts).advise("Move one."));
        }
        add_cell(&mut items, &name, grid::cell(row, column));
        remarks.unknown_fields(item, &[&["item", "row", "col"]]);
    }
    Ok(items)
}

fn piece(node: Node) -> Result<Piece, Problem> {
    let wanted = "equally long rows of # and . joined by /, such as \"##/#.\", within 8 by 8";
    node.as_text().and_then(Piece::parse).ok_or_else(|| node.should_be("a piece", wanted))
}

fn batches(list: Node, what: &str) -> Result<Vec<[Piece; BATCH]>, Problem> {
    let batch = |node: Node| match node.elements().take(BATCH + 1).collect::<Vec<_>>()[..] {
        [first, second, third] => Ok([piece(first)?, piece(second)?, piece(third)?]),
        _ => Err(node.should_be("a batch", "a list of 3 pieces")),
    };
    list.list(what, LONGEST_PLAY as usize)?.map(batch).collect()
}

fn goals(objective: Node, level: &Level) -> Result<Vec<(String, Goal)>, Problem> {
    let mut goals = Vec::new();
    let nothing_to_do = match (objective.get("collect"), objective.get("clear")) {
        (Some(wanted), None) if wanted.kind() == Kind::Object => {
            for (name, number) in wanted.pairs() {
                goals.extend(collection(&name.name("an item to collect")?, number, level)?);
            }
            objective
                .problem(Code::AlreadyWon, "the objective asks for no items.")
                .advise("Ask for at least one.")
        }
        (None, Some(color)) => {
            let letter =
                color.as_text().map(str::trim).filter(|text| text.chars().count() == 1 && *text != ".");
            let letter =
                letter.ok_or_else(|| color.should_be("the color to clear", "one letter from the board"))?;
            let cells = cells_named(&level.colors, letter);
            goals.extend((cells != 0).then(|| (format!("{letter} blocks"), Goal { cells, spare: 0 })));
            let facts = format!("the board has no {} block to clear.", quote(letter));
            objective.problem(Code::AlreadyWon, facts).advise("Add some, or name a color that it has.")
        }
        _ => {
            return Err(
                objective.should_be("objective", "either {\"collect\": {ITEM: COUNT}} or {\"clear\": COLOR}")
            );
        }
    };
    if goals.is_empty() { Err(nothing_to_do) } else { Ok(goals) }
}

fn collection(name: &str, number: Node, level: &Level) -> Result<Option<(String, Goal)>, Problem> {
    let cells = cells_named(&level.items, name);
    let wanted = number.whole(&format!("the number of {} to collect", quote(name)), 0..=u32::MAX)?;
    let Some(spare) = cells.count_ones().checked_sub(wanted) else {
        let near =
            words::nearest(name, level.items.iter().map(|(name, _)| name.as_str())).filter(|_| cells == 0);
        let advice = near
            .map_or("Add some, or ask for fewer.".into(), |near| format!("Did you mean {}?", quote(near)));
        let facts = format!(
            "the objective asks for {wanted} of {}, and the board has {}.",
            quote(name),
            count(cells.count_ones(), "such item")
        );
        return Err(number.problem(Code::ImpossibleObjective, facts).advise(advice));
    };
    Ok((wanted > 0).then(|| (name.into(), Goal { cells, spare })))
}

pub fn placement(step: Node) -> Result<Placement, Refusal> {
    if let Some(help) = Refusal::help_named_in(step) {
        return Err(help);
    }
    let [Some(slot), Some(row), Some(column)] =
        ["slot", "row", "col"].map(|key| step.get(key).and_then(Node::as_number))
    else {
        return Err(Refusal::not_a_move(step, "{\"slot\": 0, \"row\": 3, \"col\": 5}"));
    };
    let below = |number: f64, end: usize| (0..end as u8).find(|&whole| f64::from(whole) == number);
    match (below(slot, BATCH), below(row, SIDE.into()), below(column, SIDE.into())) {
        (Some(slot), Some(row), Some(column)) => Ok(Placement { slot, row, column }),
        (None, ..) => Err(Refusal::illegal(format!(": there is no slot {slot}; they count from 0 to 2"))),
        _ => Err(Refusal::illegal(format!(": slot {slot} at row {row}, column {column} is off the board"))),
    }
}
