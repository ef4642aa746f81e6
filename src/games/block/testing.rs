//! Random levels and an exhaustive search on the plain rules, to test the tuned code against.

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use super::grid::Symmetry;
use super::level::Level;
use super::piece::{CATALOG, Piece};
use super::{Block, read};
use crate::doc::Document;
use crate::game::engine::Table;
use crate::game::search::NEVER;
use crate::game::{Position, Random};

fn try_level(fields: &Value) -> Option<Level> {
    read::level(&Block::DEFAULT, Document::parse(&fields.to_string()).ok()?.root(), &mut Default::default())
        .ok()
}

pub fn level(fields: &Value) -> Level {
    try_level(fields).unwrap()
}

/// A crowded board, so that there are few moves to try and many lines that cross and clear.
pub fn random_level(random: &mut Random) -> Level {
    loop {
        let density = random.random_range(0.55..0.8);
        let mut cell = || {
            if !random.random_bool(density) {
                '.'
            } else if random.random_bool(0.1) {
                'r'
            } else {
                'b'
            }
        };
        let board: Vec<String> = (0..8).map(|_| (0..8).map(|_| cell()).collect()).collect();
        let items: Vec<Value> = (0..random.random_range(2..8))
            .map(|at| json!({"item": (["x", "y"][at % 2]), "row": random.random_range(0..8), "col": random.random_range(0..8)}))
            .collect();
        let objective = match random.random_range(0..3) {
            0 => json!({"clear": "r"}),
            _ => json!({"collect": {"x": random.random_range(1..4), "y": random.random_range(0..3)}}),
        };
        let mut piece =
            || if random.random_bool(0.5) { CATALOG[..5].choose(random) } else { CATALOG.choose(random) };
        let batches = [[piece(), piece(), piece()], [piece(), piece(), piece()]];
        let limit = random.random_range(2..=4) + u32::from(density > 0.72);
        let fields = json!({"board": board, "items": items, "objective": objective, "batches": batches, "move_limit": limit});
        if let Some(level) = try_level(&fields) {
            return level;
        }
    }
}

/// The same level mirrored or rotated, with each batch in another order.
pub fn turn(level: &Level, symmetry: Symmetry) -> Level {
    let mut turned = level.clone();
    turned.colors.iter_mut().for_each(|(_, cells)| *cells = symmetry.apply(*cells));
    turned.goals.iter_mut().for_each(|(_, goal)| goal.cells = symmetry.apply(goal.cells));
    for batch in &mut turned.batches {
        *batch = batch.map(|piece| Piece::around(symmetry.apply(piece.cells)).0);
        batch.reverse();
    }
    turned
}

/// The fewest moves that win within the limit, by breadth-first search.
pub fn fewest_moves(level: &Level) -> u32 {
    fewest_moves_from(Table::new(level, 0), level.settings.move_limit.unwrap())
}

pub fn fewest_moves_from(start: Table<Level>, most: u32) -> u32 {
    let mut layer = vec![start];
    for moves in 1..=most {
        // The score decides no win, so positions that differ only in that count as one.
        let mut seen = HashSet::new();
        let mut next_layer = Vec::new();
        for (_, next) in layer.iter().flat_map(Table::successors) {
            if next.is_won() {
                return moves;
            }
            if moves < most && seen.insert((next.position.squares, next.position.batch)) {
                next_layer.push(next);
            }
        }
        layer = next_layer;
    }
    NEVER
}
