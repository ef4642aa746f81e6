//! The pressure points of a sort solution.

use super::level::{Bottle, Level, Pour};
use super::{SortPuzzle, fast};
use crate::puzzle::engine::{Engine, Shown};
use crate::puzzle::pressure::{Choice, Pressure};
use crate::rules::{Move, Rules};
use crate::words::{clip, count};

/// Times the thoroughness. Nearly every level needs a small part of it.
const NODES: u64 = 100_000;

pub fn along(puzzle: &SortPuzzle, helpers: usize, solution: &[Move], thoroughness: u64) -> Pressure {
    let level = &puzzle.level;
    let choices = if fast::applies(level) {
        let pours: Vec<Pour> = solution.iter().map(|&step| step.into()).collect();
        fast::choices(&puzzle.canonical, &level.settings, helpers, &pours, NODES * thoroughness)
    } else {
        level.choices(helpers, level.settings.move_limit, solution, thoroughness)
    };

    let mut pressure = Pressure::default();
    let mut bottles = level.start_with(helpers);
    let mut streak = 0;
    let mut longest = 0..0;
    for (index, (choice, &step)) in choices.iter().zip(solution).enumerate() {
        streak = if must_keep_a_bottle_free(level, &bottles, choice) { streak + 1 } else { 0 };
        if streak > longest.len() {
            longest = index + 1 - streak..index + 1;
        }

        let Pour { from, to } = step.into();
        let poured = bottles[usize::from(from)].top().unwrap_or_default();
        let emptied = bottles[usize::from(to)].emptied;
        level.play(&mut bottles, step);
        let target = bottles[usize::from(to)];
        if pressure.first_finish.is_none()
            && (target.emptied > emptied || level.is_finished(&bottles, to.into()))
        {
            pressure.first_finish = Some(index);
            let color = clip(&level.colors[usize::from(poured)]);
            pressure.remarks.push((index, format!("finishes the first color, {color}")));
        }
    }
    if !longest.is_empty() {
        let remark =
            format!("from here an empty bottle has to be kept free for {}", count(longest.len(), "move"));
        pressure.remarks.push((longest.start, remark));
    }
    Pressure { choices, kept_free: Some(longest.len()), ..pressure }
}

/// Whether an empty bottle could be used, and every use of it loses.
fn must_keep_a_bottle_free(level: &Level, bottles: &Vec<Bottle>, choice: &Choice) -> bool {
    // Moving a whole bottle of one color to an empty one leaves an empty one, so that doesn't count.
    let takes_empty = |&step: &Move| {
        let pour = Pour::from(step);
        let (from, to) = (bottles[usize::from(pour.from)], bottles[usize::from(pour.to)]);
        to.height == 0 && from.run() < from.height
    };
    choice.traps.iter().any(takes_empty)
        && level.moves(bottles).into_iter().filter(takes_empty).all(|step| choice.traps.contains(&step))
}
