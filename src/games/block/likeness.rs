//! The fingerprint of any block level: the least way to write it down, over all the ways to turn its board.

use serde_json::Value;

use super::cells::{self, Cells, Size, Spot};
use super::level::{Aim, Goal, Level};
use super::mechanics::InUse;
use super::piece::{BATCH, Held};
use crate::fields::Scope;
use crate::sorting::Sorting;
use crate::values::elements;

/// One of the eight ways to mirror and turn a rectangle.
#[derive(Clone, Copy)]
struct Turn {
    flips_rows: bool,
    flips_columns: bool,
    transposes: bool,
}

impl Turn {
    /// The first changes nothing.
    fn all() -> impl Iterator<Item = Turn> {
        (0..8).map(|bits| Turn {
            flips_rows: bits & 1 != 0,
            flips_columns: bits & 2 != 0,
            transposes: bits & 4 != 0,
        })
    }

    fn spot(self, size: Size, (row, column): Spot) -> Spot {
        let row = if self.flips_rows { size.rows - 1 - row } else { row };
        let column = if self.flips_columns { size.columns - 1 - column } else { column };
        if self.transposes { (column, row) } else { (row, column) }
    }

    fn cells(self, size: Size, spots: impl Iterator<Item = Spot>) -> Cells {
        spots.map(|at| cells::cell(self.spot(size, at))).sum()
    }
}

/// A piece's cells, and for each goal those of its cells that carry what the goal wants.
fn turned(level: &Level, held: &Held, turn: Turn, goals: &[Goal]) -> (Cells, Vec<Cells>) {
    let size = Size { rows: held.piece.rows, columns: held.piece.columns };
    let carrying = |goal: &Goal| {
        let wanted =
            held.cargo.iter().filter(|(_, name)| level.item_named(name).map(Aim::Collect) == Some(goal.aim));
        turn.cells(size, wanted.map(|&(at, _)| at))
    };
    let cargo = if held.cargo.is_empty() { Vec::new() } else { goals.iter().map(carrying).collect() };
    (turn.cells(size, held.piece.spots()), cargo)
}

/// A mechanic's field, as a line for each cell that it lists or else as one.
fn turned_value(InUse { kind, value, .. }: &InUse, size: Size, turn: Turn) -> (&'static str, Vec<String>) {
    let on_cell = |entry: &Value| {
        let axis = |key: &str| entry[key].as_u64().unwrap_or_default() as u8;
        let content = kind.field.on_cell().map(|member| &entry[member.name]);
        format!("{:?} {content:?}", turn.spot(size, (axis("row"), axis("col"))))
    };
    let mut lines = match kind.field.scope {
        Scope::Cell => elements(value).iter().map(on_cell).collect(),
        _ => vec![value.to_string()],
    };
    lines.order_by(Ord::cmp);
    (kind.field.name, lines)
}

fn batches_in_play(level: &Level) -> usize {
    level.settings.move_limit.map_or(usize::MAX, |limit| (limit as usize).div_ceil(BATCH))
}

/// Whether it matters what the items are called and how the board is turned: the draw of items goes by both.
fn draws_items_in_order(level: &Level) -> bool {
    level.settings.carry > 0.0 && !level.settings.is_random
}

fn form(level: &Level, turn: Turn) -> String {
    let Level { size, settings, .. } = level;
    let describe =
        |goal: &Goal| (goal.aim.key(), goal.wanted, turn.cells(*size, cells::spots(level.targets(goal))));
    let mut goals = level.goals.clone();
    goals.order_by_key(|goal| level.name_of(goal));
    if !draws_items_in_order(level) {
        goals.order_by_key(describe);
    }
    let mut hits: Vec<(Spot, u8)> =
        level.hits.iter().map(|&(at, hits)| (turn.spot(*size, at), hits)).collect();
    hits.sort_unstable();
    let batch = |batch: &Vec<Held>| {
        let mut pieces: Vec<_> = batch.iter().map(|held| turned(level, held, turn, &goals)).collect();
        pieces.sort_unstable();
        pieces
    };
    let listed: Vec<_> = level.batches.iter().take(batches_in_play(level)).map(batch).collect();
    let draw = (listed.len() < batches_in_play(level) && level.supply().is_none()).then(|| {
        let mut catalog: Vec<_> =
            level.catalog().iter().map(|held| turned(level, held, turn, &goals)).collect();
        if settings.is_random {
            catalog.sort_unstable();
        }
        (catalog, settings.carry, settings.is_fair, settings.is_random, level.seed)
    });
    let scoring = (level.wanted(Aim::Score) > 0).then(|| {
        let points =
            [1, 2].map(|combo| (1..=20).map(|lines| settings.points(lines, combo)).collect::<Vec<_>>());
        (settings.cell_points, settings.combo_moves, points)
    });
    let sides = if turn.transposes { (size.columns, size.rows) } else { (size.rows, size.columns) };
    let board = turn.cells(*size, cells::spots(level.board()));
    let goals: Vec<_> = goals.iter().map(describe).collect();
    let mechanics: Vec<_> = level.mechanics.iter().map(|it| turned_value(it, *size, turn)).collect();
    format!("{:?}", (sides, board, hits, goals, listed, draw, scoring, settings.move_limit, mechanics))
}

/// A mechanic that nothing is known of may tell up from down, so only the level's very copy is the same.
pub fn fingerprint(level: &Level) -> Option<blake3::Hash> {
    level.terms()?;
    let turns = Turn::all().take(if draws_items_in_order(level) { 1 } else { 8 });
    Some(blake3::hash(turns.map(|turn| form(level, turn)).min()?.as_bytes()))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::super::testing::level;

    fn fingerprint(changes: Value) -> blake3::Hash {
        let mut fields = json!({
            "board": ["rr...", "r....", ".....", "....."], "hits": [{"row": 0, "col": 1, "hits": 2}],
            "objective": {"score": 50}, "draw": "random", "catalog": ["##", "#/#", "#"],
        });
        changes.as_object().unwrap().iter().for_each(|(key, value)| fields[key] = value.clone());
        super::fingerprint(&level(&fields)).unwrap()
    }

    #[test]
    fn turns_colors_and_what_a_random_draw_ignores_make_no_difference() {
        for changes in [
            json!({"board": ["bb..", "g...", "....", "....", "...."], "hits": [{"row": 1, "col": 0, "hits": 2}]}),
            json!({"board": ["...rr", "....r", ".....", "....."], "hits": [{"row": 0, "col": 3, "hits": 2}]}),
            json!({"catalog": ["#", "##", "#/#"], "seed": 9}),
        ] {
            assert_eq!(fingerprint(changes.clone()), fingerprint(json!({})), "{changes}");
        }
    }

    #[test]
    fn whatever_changes_the_play_makes_a_difference() {
        for changes in [
            json!({"board": ["rr...", "r....", ".....", ".....", "....."]}),
            json!({"hits": [{"row": 0, "col": 1, "hits": 3}]}),
            json!({"objective": {"lines": 50}}),
            json!({"catalog": ["##", "#/#", "#", "#"]}),
            json!({"draw": "seeded", "seed": 1}),
            json!({"fair": true}),
            json!({"move_limit": 9}),
        ] {
            assert_ne!(fingerprint(changes.clone()), fingerprint(json!({})), "{changes}");
        }
    }
}
