//! The pressure points of a sort solution.

use super::level::{Bottles, Level, Pour};
use crate::rules::pressure::{Choice, Pressure};
use crate::rules::{Move, Rules};
use crate::words::{clip, count};

pub fn remark(level: &Level, helpers: usize, solution: &[Move], pressure: &mut Pressure) {
    let mut bottles = level.with_helpers(helpers);
    let mut streak = 0;
    let mut longest = 0..0;
    for (index, (choice, &step)) in pressure.choices.iter().zip(solution).enumerate() {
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
    pressure.kept_free = Some(longest.len());
}

/// Whether an empty bottle could be used, and every use of it loses.
fn must_keep_a_bottle_free(level: &Level, bottles: &Bottles, choice: &Choice) -> bool {
    // Moving a whole bottle of one color to an empty one leaves an empty one, so that doesn't count.
    let takes_empty = |&step: &Move| {
        let pour = Pour::from(step);
        let (from, to) = (bottles[usize::from(pour.from)], bottles[usize::from(pour.to)]);
        to.height == 0 && from.run() < from.height
    };
    choice.traps.iter().any(takes_empty)
        && level.moves(bottles).into_iter().filter(takes_empty).all(|step| choice.traps.contains(&step))
}
