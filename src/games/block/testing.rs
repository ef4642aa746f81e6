//! Random levels and an exhaustive search on the plain rules, to test the tuned code against.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use serde_json::{Value, json};

use super::grid::{self, Lines, SIDE, Symmetry};
use super::level::{Level, Placement};
use super::piece::{CATALOG, Piece};
use super::rules::Board;
use super::{Block, read};
use crate::doc::Document;
use crate::game::engine::Table;
use crate::game::search::bits;
use crate::game::testing::breadth_first;
use crate::game::{Move, Random, Rules};

/// They fit only where a line has cleared, and soon clear it again.
const LONG_BARS: [&str; 4] = ["########", "#/#/#/#/#/#/#/#", "######", "#/#/#/#/#/#/#"];
/// The legal moves at each step of a play may multiply to this. It keeps the oracle's work to about as much.
const MOST_PLAYS: usize = 6_000;
const MOST_MOVES: usize = 8;
const MOST_CRAMPED_POSITIONS: usize = 300;
/// The cells whose item is an `x`. On the others it is a `y`.
const X_CELLS: u64 = 0x55aa_55aa_55aa_55aa;

fn level_of(game: &Block, fields: &Value) -> Level {
    read::level(game, Document::parse(&fields.to_string()).unwrap().root(), &mut Default::default()).unwrap()
}

pub fn level(fields: &Value) -> Level {
    level_of(&Block::DEFAULT, fields)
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
    game: Block,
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
        let catalog = (0..8).map(|_| Piece::parse(shape()).unwrap()).collect();
        Scene {
            game: Block { catalog: Some(catalog), ..Block::DEFAULT },
            blocks,
            batches,
            seed: random.random(),
        }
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
        });
        level_of(&self.game, &fields)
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
        let filled = board.mask(|square| square.is_filled);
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

fn covered(board: &Board, step: Move) -> u64 {
    let at = Placement::from(step);
    board.fit(at).unwrap().cells << (at.row * SIDE + at.column)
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
        let filled = board.mask(|square| square.is_filled);
        let mut moves = self.0.moves(board);
        moves.retain(|&step| grid::full_lines(filled | covered(board, step)) & cleared == 0);
        moves
    }

    fn play(&self, (board, cleared): &mut Self::Position, step: Move) {
        *cleared |= grid::full_lines(board.mask(|square| square.is_filled) | covered(board, step));
        self.0.play(board, step);
    }

    fn is_won(&self, (board, _): &Self::Position) -> bool {
        self.0.is_won(board)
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

/// The fewest moves that win within the limit.
pub fn fewest_moves(level: &Level) -> u32 {
    fewest_moves_from(level, &level.start(), level.settings.move_limit.unwrap())
}

pub fn fewest_moves_from(level: &Level, start: &Board, most: u32) -> u32 {
    // The score decides no win, so positions that differ only in that count as one.
    breadth_first(level, start, most, |board| (board.squares, board.batch, board.played))
}
