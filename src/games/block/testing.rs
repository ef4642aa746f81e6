//! Random levels and an exhaustive search on the plain rules, to test the tuned code against.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use serde_json::{Value, json};

use super::cells::{self, Cells, Size};
use super::fast::eight::narrow;
use super::grid::{self, Lines, SIDE, Symmetry};
use super::level::{Aim, Level, Placement};
use super::piece::{CATALOG, Piece};
use super::rules::Board;
use crate::puzzle::Playable;
use crate::puzzle::testing::read;
use crate::rules::{Move, Random, Rules, Table};
use crate::search::bits;
use crate::search::testing::breadth_first;
use crate::values::elements;

/// They fit only where a line has cleared, and soon clear it again.
const LONG_BARS: [&str; 4] = ["########", "#/#/#/#/#/#/#/#", "######", "#/#/#/#/#/#/#"];
/// The legal moves at each step of a play may multiply to this. It keeps the oracle's work to about as much.
const MOST_PLAYS: usize = 6_000;
const MOST_MOVES: usize = 8;
const MOST_CRAMPED_POSITIONS: usize = 300;
/// The cells whose item is an `x`. On the others it is a `y`.
const X_CELLS: u64 = 0x55aa_55aa_55aa_55aa;

pub fn level(fields: &Value) -> Level {
    read(&fields.to_string()).unwrap()
}

pub fn puzzle(level: &Level) -> Playable<Level> {
    Playable::new(level.clone(), level.settings.move_limit, Default::default())
}

/// A crowded board, with an objective and a limit that are fitted to a random play on it. So most can be won, and
/// the rest nearly can.
pub fn random_level(random: &mut Random) -> Level {
    let least_moves = random.random_range(2..=5);
    let must_clear_twice = random.random_bool(0.25);
    loop {
        let scene = Scene::random(random);
        let clears = random_play(&scene.level(scene.blocks, json!({"clear": "r"}), 0, MOST_MOVES), random);
        let Some(play) = Play::up_to_last_new_line(&clears) else { continue };
        if play.moves >= least_moves && (play.clears_twice || !must_clear_twice) {
            let limit = random.random_range(play.moves..=clears.len());
            return scene.with_objective(&play, limit, random);
        }
    }
}

/// A level with no limit, in which every line of play soon ends, since it wins or no piece fits.
pub fn cramped_level(random: &mut Random) -> Level {
    loop {
        let scene = Scene::random(random);
        let red = one_of(scene.blocks, random);
        let mut level = scene.level(red, json!({"clear": "r"}), 0, MOST_MOVES);
        level.settings.move_limit = None;
        if ends_within(&level, MOST_CRAMPED_POSITIONS) {
            return level;
        }
    }
}

fn ends_within(level: &Level, most_positions: usize) -> bool {
    let mut waiting = vec![Table::new(level, 0)];
    let mut positions = 0;
    while let Some(table) = waiting.pop() {
        positions += 1;
        if positions + waiting.len() > most_positions {
            return false;
        }
        waiting.extend(table.successors().map(|(_, next)| next).filter(|next| !level.is_won(&next.position)));
    }
    true
}

/// A level but for its objective and its limit.
struct Scene {
    catalog: Vec<&'static str>,
    blocks: u64,
    batches: Vec<[&'static str; 3]>,
    seed: u32,
}

impl Scene {
    fn random(random: &mut Random) -> Scene {
        let density = random.random_range(0.55..0.85);
        let mut blocks = some_of(u64::MAX, density, random);
        for line in bits(grid::full_lines(blocks).into()) {
            blocks &= !one_of(grid::line_cells(line), random);
        }
        let listed = random.random_range(0..=2);
        let mut shape = || {
            let shapes =
                [&CATALOG[..5], &CATALOG[..5], &CATALOG[..], &CATALOG[..], &CATALOG[13..], &LONG_BARS[..]];
            *shapes.choose(random).unwrap().choose(random).unwrap()
        };
        let batches = (0..listed).map(|_| [shape(), shape(), shape()]).collect();
        let catalog = (0..8).map(|_| shape()).collect();
        Scene { catalog, blocks, batches, seed: random.random() }
    }

    fn level(&self, red: u64, objective: Value, items: u64, limit: usize) -> Level {
        let letter = |cell| match (self.blocks & cell, red & cell) {
            (0, _) => '.',
            (_, 0) => 'b',
            _ => 'r',
        };
        let name = |at: usize| if X_CELLS >> at & 1 == 1 { "x" } else { "y" };
        let item = |at: usize| json!({"item": name(at), "row": at / 8, "col": at % 8});
        let fields = json!({
            "board": grid::rows_of(SIDE, SIDE, letter), "items": bits(items).map(item).collect::<Value>(),
            "objective": objective, "batches": self.batches, "seed": self.seed, "move_limit": limit,
            "catalog": self.catalog,
        });
        level(&fields)
    }

    fn with_objective(&self, play: &Play, limit: usize, random: &mut Random) -> Level {
        let mut wanted = some_of(play.cleared, 0.15, random) | one_of(play.cleared_last, random);
        if random.random_bool(0.25) {
            wanted |= one_of(!play.cleared, random);
        }
        let red = wanted & self.blocks;
        if red != 0 && random.random_bool(0.3) {
            return self.level(red, json!({"clear": "r"}), 0, limit);
        }
        let counts = json!({"x": (wanted & X_CELLS).count_ones(), "y": (wanted & !X_CELLS).count_ones()});
        self.level(0, json!({"collect": counts}), wanted | some_of(u64::MAX, 0.02, random), limit)
    }
}

fn some_of(cells: u64, share: f64, random: &mut Random) -> u64 {
    bits(cells).filter(|_| random.random_bool(share)).map(|at| 1 << at).sum()
}

fn one_of(cells: u64, random: &mut Random) -> u64 {
    bits(cells).choose(random).map_or(0, |at| 1 << at)
}

/// The lines that each move clears, in a play that mostly clears one where it can.
fn random_play(level: &Level, random: &mut Random) -> Vec<Lines> {
    let mut board = level.start();
    let mut clears = Vec::new();
    let mut plays = 1;
    while clears.len() < MOST_MOVES {
        let mut moves = level.moves(&board);
        plays *= moves.len();
        if plays == 0 || plays > MOST_PLAYS {
            break;
        }
        let filled = filled(level, &board);
        let lines = |step| grid::full_lines(filled | covered(&board, step));
        if random.random_bool(0.8) && moves.iter().any(|&step| lines(step) != 0) {
            moves.retain(|&step| lines(step) != 0);
        }
        let step = *moves.choose(random).unwrap();
        clears.push(lines(step));
        level.play(&mut board, step);
    }
    clears
}

fn filled(level: &Level, board: &Board) -> u64 {
    narrow(level.mask(board, |square| square.is_filled))
}

fn covered(board: &Board, step: Move) -> u64 {
    let at = Placement::from(step);
    board.batch[usize::from(at.slot)].as_ref().unwrap().piece.cells << (at.row * SIDE + at.column)
}

struct Play {
    moves: usize,
    cleared: u64,
    /// The cells that only its last move clears.
    cleared_last: u64,
    clears_twice: bool,
}

impl Play {
    fn up_to_last_new_line(clears: &[Lines]) -> Option<Play> {
        let mut play = None;
        let mut earlier = 0;
        let mut clears_twice = false;
        for (moves, &lines) in (1..).zip(clears) {
            clears_twice |= lines & earlier != 0;
            let cleared_last = grid::cells_of(lines) & !grid::cells_of(earlier);
            earlier |= lines;
            if cleared_last != 0 {
                play = Some(Play { moves, cleared: grid::cells_of(earlier), cleared_last, clears_twice });
            }
        }
        play
    }
}

/// The same game, except that no line may clear a second time.
pub struct ClearingOnce(pub Level);

impl Rules for ClearingOnce {
    /// With the lines that have cleared.
    type Position = (Board, Lines);

    fn start(&self) -> Self::Position {
        (self.0.start(), 0)
    }

    fn moves(&self, (board, cleared): &Self::Position) -> Vec<Move> {
        let filled = filled(&self.0, board);
        let mut moves = self.0.moves(board);
        moves.retain(|&step| grid::full_lines(filled | covered(board, step)) & cleared == 0);
        moves
    }

    fn play(&self, (board, cleared): &mut Self::Position, step: Move) {
        *cleared |= grid::full_lines(filled(&self.0, board) | covered(board, step));
        self.0.play(board, step);
    }

    fn is_won(&self, (board, _): &Self::Position) -> bool {
        self.0.is_won(board)
    }
}

/// The same level mirrored or rotated, with each batch in another order.
pub fn turn(level: &Level, symmetry: Symmetry) -> Level {
    let mut turned = level.clone();
    for (_, set) in turned.colors.iter_mut().chain(&mut turned.items) {
        let spots = bits(symmetry.apply(narrow(*set))).map(|at| (at as u8 / SIDE, at as u8 % SIDE));
        *set = spots.map(cells::cell).sum::<Cells>();
    }
    for batch in &mut turned.batches {
        batch.iter_mut().for_each(|held| held.piece = Piece::around(symmetry.apply(held.piece.cells)).0);
        batch.reverse();
    }
    turned
}

/// The fewest moves that win within the limit.
pub fn fewest_moves(level: &Level) -> u32 {
    fewest_moves_from(level, &level.start(), level.settings.move_limit.unwrap())
}

pub fn fewest_moves_from(level: &Level, start: &Board, most: u32) -> u32 {
    if level.wanted(Aim::Score) + level.wanted(Aim::Lines) > 0 {
        return breadth_first(level, start, most, Board::clone);
    }
    // The score decides no win, so positions that differ only in that count as one.
    let key = |board: &Board| {
        (board.squares, board.batch.clone(), board.played, board.drawn, board.collected.clone())
    };
    breadth_first(level, start, most, key)
}

/// A small crowded level with any mix of goals, hits, items on pieces, scoring and draw. The objective is about what
/// a random play achieves, so most can be won and the rest nearly can.
pub fn varied_level(random: &mut Random) -> Level {
    fitted_to_a_play(varied_scene, random)
}

/// The same with any mix of holes, turns and no draw.
pub fn level_with_more_rules(random: &mut Random) -> Level {
    let scene = |random: &mut Random| {
        let mut fields = varied_scene(random);
        let mut holes = Vec::new();
        let share = *[0.0, 0.15].choose(random).unwrap();
        let marked = [elements(&fields["items"]), elements(&fields["hits"])].concat();
        for (row, text) in fields["board"].as_array_mut().unwrap().iter_mut().enumerate() {
            let mut cell = |(column, letter)| {
                let is_marked = marked.iter().any(|it| it["row"] == row && it["col"] == column);
                let is_hole = !is_marked && random.random_bool(share);
                holes.extend(is_hole.then(|| json!({"row": row, "col": column})));
                if is_hole { '.' } else { letter }
            };
            *text = text.as_str().unwrap().chars().enumerate().map(&mut cell).collect::<String>().into();
        }
        fields["holes"] = holes.into();
        fields["rotate"] = random.random_bool(0.5).into();
        if random.random_bool(0.4) {
            let last = elements(&fields["catalog"])[..random.random_range(1..=3)].to_vec();
            fields["batches"].as_array_mut().unwrap().push(last.into());
            fields["draw"] = "none".into();
        }
        fields
    };
    fitted_to_a_play(scene, random)
}

fn fitted_to_a_play(scene: fn(&mut Random) -> Value, random: &mut Random) -> Level {
    loop {
        let scoring = [
            ("cell_points", json!(random.random_range(0..=2_u32))),
            ("combo_moves", json!(random.random_range(0..=3_u32))),
            ("clear_points", json!(random.random_bool(0.3).then_some([10, 5, 60]))),
            ("table_combo", json!(random.random::<bool>())),
        ];
        let mut fields = scene(random);
        scoring.into_iter().for_each(|(key, value)| fields[key] = value);
        let read = |fields: &Value| read::<Level>(&fields.to_string());
        let Ok(scene) = read(&fields) else { continue };
        let end = greedy_play(&scene, random);
        let mut objective = json!({});
        let more = u32::from(random.random_bool(0.25));
        for (item, (name, _)) in scene.items.iter().enumerate().filter(|_| random.random_bool(0.6)) {
            objective["collect"][name] = (end.collected[item] + more).into();
        }
        for (key, reached) in [("lines", end.lines), ("score", end.score as u32)] {
            if random.random_bool(0.4) {
                objective[key] = (reached + more).into();
            }
        }
        if random.random_bool(0.1) {
            objective["clear"] = "r".into();
        }
        fields["objective"] = objective;
        fields["move_limit"] = end.played.into();
        if let Some(level) = read(&fields).ok().filter(|_| end.played >= 2) {
            return level;
        }
    }
}

fn varied_scene(random: &mut Random) -> Value {
    let mut side = || *[4, 4, 4, 5, 5, 6, 8, 10].choose(random).unwrap();
    let size = Size { rows: side(), columns: side() };
    let density = 1.0 - random.random_range(5.0..12.0) / f64::from(size.rows * size.columns);
    let mut blocks: Cells = size.spots().filter(|_| random.random_bool(density)).map(cells::cell).sum();
    for line in size.lines() {
        if size.along(line).all(|at| cells::has(blocks, at)) {
            blocks ^= cells::cell(size.along(line).choose(random).unwrap());
        }
    }
    let red = cells::spots(blocks).choose(random);
    let board = size.text(|at| {
        if Some(at) == red {
            'r'
        } else if cells::has(blocks, at) {
            'b'
        } else {
            '.'
        }
    });
    let item = |(row, column): (u8, u8), random: &mut Random| json!({"item": (["x", "y"].choose(random)), "row": row, "col": column});
    let spots = size.spots().sample(random, 4);
    let items: Vec<Value> = spots.into_iter().map(|at| item(at, random)).collect();
    let worn = random.random_range(0..=1) * random.random_range(0..=8);
    let worn = cells::spots(blocks).sample(random, worn).into_iter();
    let hits: Vec<Value> = worn
        .map(|(row, column)| json!({"row": row, "col": column, "hits": random.random_range(1..=3)}))
        .collect();
    let loaded = *[0.0, 0.3].choose(random).unwrap();
    let piece = |random: &mut Random| {
        let shapes = [&CATALOG[..3], &CATALOG[..5], &CATALOG[..17], &["#/./#", "#.#", "#####"]];
        let shape = *shapes.choose(random).unwrap().choose(random).unwrap();
        let at = Piece::parse(shape).unwrap().spots().choose(random).filter(|_| random.random_bool(loaded));
        json!({"shape": shape, "items": at.map(|at| [item(at, random)])})
    };
    let catalog: Vec<Value> = (0..4).map(|_| piece(random)).collect();
    let batches: Vec<[Value; 3]> =
        (0..random.random_range(0..=1)).map(|_| [(); 3].map(|()| piece(random))).collect();
    json!({
        "board": board, "items": items, "hits": hits, "catalog": catalog, "batches": batches, "seed": random.random::<u32>(),
        "carry": ([0.0, 0.0, 0.6].choose(random)), "fair": random.random_bool(0.3), "objective": {"lines": 1000},
    })
}

/// The end of a short play that mostly clears a line where it can.
fn greedy_play(level: &Level, random: &mut Random) -> Board {
    let mut table = Table::new(level, 0);
    let mut plays = 1;
    while table.position.played < MOST_MOVES {
        let mut next: Vec<_> = table.successors().map(|(_, next)| next).collect();
        plays *= next.len();
        if plays == 0 || plays > MOST_PLAYS {
            break;
        }
        let most_lines = next.iter().map(|next| next.position.lines).max();
        if random.random_bool(0.8) {
            next.retain(|next| Some(next.position.lines) == most_lines);
        }
        table = next.choose(random).unwrap().clone();
    }
    table.position
}
