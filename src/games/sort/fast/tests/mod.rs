//! Every bound and every pruning rule, against exhaustive search on the plain rules.

mod digging;
mod positions;
mod shelter;
mod solves;
mod sweeps;

use super::super::SortPuzzle;
use super::super::level::Level;

fn puzzle(level: Level) -> SortPuzzle {
    SortPuzzle::new(level)
}
