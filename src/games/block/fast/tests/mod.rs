//! The bounds, the exact searches and the beam, against exhaustive search on the plain rules.

mod eight;
mod general;
mod resumed;

use crate::games::block::level::Level;
use crate::games::block::testing::puzzle;
use crate::puzzle::{Puzzle, replay};
use crate::rules::{Move, Solve};

fn solve(level: &Level, max_nodes: u64) -> Solve {
    puzzle(level).solve(0, max_nodes).remove(0)
}

fn wins(level: &Level, moves: &[Move]) -> bool {
    replay::wins(&puzzle(level), 0, moves)
}
