//! Tells a designed level from other data that is valid by chance.
//!
//! With bottles of several sizes nearly anything is valid, even the letters of some words as layers. But a designer
//! gives each color the same number of layers, and mixes each bottle differently.

use std::collections::HashSet;

use crate::fields::inference::survey::tally;
use crate::picture::stage::{Cell, Stage};

/// Words have up to about this many letters, and so would account for that much more of a file.
const EQUAL_COLORS: usize = 8;
const SOME_COLORS_TWICE: usize = 4;
/// Two of each are easily had by chance.
const EQUAL_PAIRS: usize = 2;

pub fn of(stage: &Stage, cells: &[Cell]) -> usize {
    let mut cells = cells.iter();
    let layers = |slots| cells.by_ref().take(slots).filter_map(|cell| cell.color()).collect();
    let mut bottles: Vec<Vec<u8>> =
        stage.panels.iter().map(|panel| panel.rows * panel.columns).map(layers).collect();
    bottles.retain(|layers| !layers.is_empty());
    let totals = tally(bottles.concat());
    let least = totals.values().copied().min().unwrap_or(0);
    let is_repetitive = 2 * bottles.iter().collect::<HashSet<_>>().len() < bottles.len();
    if least < 2 || totals.len() < 2 || is_repetitive {
        1
    } else if totals.values().all(|&total| total == least) {
        if least > 2 { EQUAL_COLORS } else { EQUAL_PAIRS }
    } else if least > 2 && totals.values().all(|total| total.is_multiple_of(least)) {
        SOME_COLORS_TWICE
    } else {
        1
    }
}
