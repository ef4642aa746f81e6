//! The changes that `fix` and `extend` make to a block level: the seed first, then the limit, a piece and a cell.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use serde_json::Value;

use super::fields;
use super::level::Level;
use super::piece::Held;
use crate::fields::Scope;
use crate::fields::{Field, Materials};
use crate::rules::Random;
use crate::rules::tweak::{Contrast, PLAIN_COST, Tweak};
use crate::values::{elements, spoken};

pub const COST_OF_THE_LIMIT: u32 = PLAIN_COST + 1;
const COST_OF_A_PIECE: u32 = PLAIN_COST + 2;
const COST_OF_A_CELL: u32 = PLAIN_COST + 3;

const COST_OF_A_MECHANIC: u32 = PLAIN_COST + 4;
const SEEDS: usize = 24;
/// Of the first batches, each piece is tried as so many others.
const BATCHES: usize = 6;
const OTHER_PIECES: usize = 5;

type Grid = Vec<Vec<char>>;

fn grid(level: &Value) -> Grid {
    elements(&level["board"])
        .iter()
        .map(|row| row.as_str().unwrap_or_default().trim().chars().collect())
        .collect()
}

/// The cells with nothing else on them, which can change on their own.
fn plain_cells(level: &Value, grid: &Grid) -> Vec<(usize, usize)> {
    let marks: Vec<&Value> = fields::of_cells().flat_map(|field| elements(&level[field.name])).collect();
    let cells = (0..grid.len()).flat_map(|row| (0..grid[row].len()).map(move |column| (row, column)));
    cells
        .filter(|&(row, column)| marks.iter().all(|mark| mark["row"] != row || mark["col"] != column))
        .collect()
}

fn seed(random: &mut Random) -> u32 {
    random.random_range(1..1_000_000)
}

/// The shapes that the level has or could draw.
fn shapes(game: &Level, level: &Value) -> Vec<Value> {
    let listed = elements(&level["batches"]).iter().flat_map(elements).cloned();
    let catalog = game.catalog().iter().map(Held::written);
    listed.chain(catalog).filter(Value::is_string).collect()
}

pub fn tweaks(game: &Level, level: &Value, random: &mut Random) -> Vec<Tweak> {
    let mut tweaks = Vec::new();
    let seeds = if game.supply().is_some() { 0 } else { SEEDS };
    for seed in (0..seeds).map(|_| seed(random)) {
        tweaks.push(Tweak::set(format!("set the seed to {seed}"), PLAIN_COST, "/seed", seed));
    }
    let shapes = shapes(game, level);
    for (batch, pieces) in elements(&level["batches"]).iter().take(BATCHES).enumerate() {
        for (slot, piece) in elements(pieces).iter().enumerate().filter(|(_, piece)| piece.is_string()) {
            for shape in shapes.sample(random, OTHER_PIECES) {
                let what = format!(
                    "make slot {slot} of batch {} {} in place of {}",
                    batch + 1,
                    spoken(shape),
                    spoken(piece)
                );
                tweaks.push(Tweak::set(
                    what,
                    COST_OF_A_PIECE,
                    format!("/batches/{batch}/{slot}"),
                    shape.clone(),
                ));
            }
        }
    }
    let grid = grid(level);
    let letters: Vec<char> = grid.iter().flatten().copied().filter(|&cell| cell != '.').collect();
    for (row, column) in plain_cells(level, &grid) {
        let mut cells = grid[row].clone();
        let verb = if cells[column] == '.' { "add a block at" } else { "remove the block at" };
        cells[column] =
            if cells[column] == '.' { letters.choose(random).copied().unwrap_or('.') } else { '.' };
        let what = format!("{verb} row {row}, column {column}");
        tweaks.push(Tweak::set(what, COST_OF_A_CELL, format!("/board/{row}"), String::from_iter(cells)));
    }
    for mechanic in game.mechanics.iter().filter(|it| it.kind.field.scope == Scope::Cell) {
        let name = mechanic.kind.field.name;
        let entries = elements(&level[name]);
        for (index, entry) in entries.iter().enumerate() {
            let what = format!("take row {}, column {} out of {name}", entry["row"], entry["col"]);
            tweaks.push(Tweak::set(
                what,
                COST_OF_A_MECHANIC,
                format!("/{name}"),
                [&entries[..index], &entries[index + 1..]].concat(),
            ));
        }
    }
    tweaks
}

/// Each part changes only some of the time, since a studio's files may have no place for that change.
pub fn variation(level: &Value, strength: f64, random: &mut Random) -> Value {
    let mut varied = level.clone();
    if level.get("seed").is_some() || random.random_bool(0.5) {
        varied["seed"] = seed(random).into();
    }
    if let Some(batches) =
        varied.get_mut("batches").and_then(Value::as_array_mut).filter(|_| random.random_bool(0.8))
    {
        let mut pieces: Vec<&mut Value> =
            batches.iter_mut().filter_map(Value::as_array_mut).flatten().collect();
        let mut dealt: Vec<Value> = pieces.iter().map(|piece| (**piece).clone()).collect();
        dealt.shuffle(random);
        pieces.iter_mut().zip(dealt).for_each(|(piece, other)| **piece = other);
    }
    if random.random_bool(0.9) {
        let mut grid = grid(level);
        let mut cells = plain_cells(level, &grid);
        cells.retain(|_| random.random_bool(strength / 2.0));
        let mut dealt: Vec<char> = cells.iter().map(|&(row, column)| grid[row][column]).collect();
        dealt.shuffle(random);
        cells.into_iter().zip(dealt).for_each(|((row, column), cell)| grid[row][column] = cell);
        varied["board"] = grid.into_iter().map(String::from_iter).collect();
    }
    if random.random_bool(0.7) {
        move_lines(&mut varied, random);
    }
    varied
}

/// Trades a few rows, and a few columns, with all that is on them.
fn move_lines(level: &mut Value, random: &mut Random) {
    const TRADES: usize = 3;
    let grid = grid(level);
    let mut order = |length: usize| {
        let mut order: Vec<usize> = (0..length).collect();
        (0..TRADES).for_each(|_| order.swap(random.random_range(0..length), random.random_range(0..length)));
        order
    };
    let (rows, columns) = (order(grid.len()), order(grid[0].len()));
    level["board"] =
        rows.iter().map(|&row| String::from_iter(columns.iter().map(|&column| grid[row][column]))).collect();
    for field in fields::of_cells() {
        for mark in level.get_mut(field.name).and_then(Value::as_array_mut).into_iter().flatten() {
            for (axis, order) in [("row", &rows), ("col", &columns)] {
                if let Some(moved) = order.iter().position(|&from| mark[axis] == from) {
                    mark[axis] = moved.into();
                }
            }
        }
    }
}

/// A mechanic of cells gets a few of those that have nothing on them yet.
pub fn with_mechanic(
    level: &Value,
    mechanic: &Field,
    strength: f64,
    random: &mut Random,
) -> Option<Contrast> {
    let grid = grid(level);
    let materials = Materials { most_entries: 3 + (5.0 * strength) as usize, ..Materials::default() };
    let mut contrast = Contrast::by_field(level, mechanic, &materials, random)?;
    if let Some(marks) = contrast.with[mechanic.name].as_array_mut().filter(|_| mechanic.scope == Scope::Cell)
    {
        // Only reading the level tells whether they belong on blocks or on empty cells, so either is tried.
        let is_on_blocks = random.random_bool(0.5);
        let mut free = plain_cells(level, &grid);
        free.retain(|&(row, column)| (grid[row][column] != '.') == is_on_blocks);
        free.shuffle(random);
        marks.truncate(free.len());
        for (mark, (row, column)) in marks.iter_mut().zip(free) {
            (mark["row"], mark["col"]) = (row.into(), column.into());
        }
    }
    Some(contrast)
}
