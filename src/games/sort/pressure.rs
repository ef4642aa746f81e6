//! The pressure points of a sort solution.

use super::level::Pour;
use super::rules::Table;
use super::{SortPuzzle, fast};
use crate::game::pressure::Pressure;
use crate::game::{Move, Position};
use crate::words::{clip, count};

/// Times the thoroughness. Nearly every level needs a small part of it.
const NODES: u64 = 100_000;

pub fn along(puzzle: &SortPuzzle, helpers: usize, solution: &[Move], thoroughness: u64) -> Pressure {
    let pours: Vec<Pour> = solution.iter().map(|&step| step.into()).collect();
    let choices =
        fast::choices(&puzzle.canonical, &puzzle.level.settings, helpers, &pours, NODES * thoroughness);
    let mut pressure = Pressure { kept_free: Some(0), ..Pressure::default() };
    let mut table = Table::new(&puzzle.level, helpers);
    let (mut streak, mut longest) = (0, (0, 0));
    for (step, (choice, &pour)) in choices.iter().zip(&pours).enumerate() {
        // Moving a whole bottle of one color to an empty one leaves an empty one, so that doesn't count.
        let takes_empty = |pour: &Pour| {
            let (from, to) = (table.bottles[usize::from(pour.from)], table.bottles[usize::from(pour.to)]);
            to.height == 0 && from.run() < from.height && table.flow(*pour).is_ok()
        };
        let bottles = 0..table.bottles.len() as u8;
        let empties = bottles.clone().filter(|&at| table.bottles[usize::from(at)].height == 0);
        let mut takers = empties
            .flat_map(|to| bottles.clone().map(move |from| Pour { from, to }))
            .filter(takes_empty)
            .peekable();
        let must_stay_free =
            takers.peek().is_some() && takers.all(|pour| choice.traps.contains(&pour.into()));
        streak = if must_stay_free { streak + 1 } else { 0 };
        if streak > longest.1 {
            longest = (step + 1 - streak, streak);
        }

        _ = table.play(pour.into());
        let target = table.bottles[usize::from(pour.to)];
        if pressure.first_finish.is_none() && target.is_done() {
            pressure.first_finish = Some(step);
            let color = clip(&puzzle.level.colors[usize::from(target.slots[0])]);
            pressure.remarks.push((step, format!("finishes the first color, {color}")));
        }
    }
    if let (first, moves @ 1..) = longest {
        pressure.kept_free = Some(moves);
        pressure.remarks.push((
            first,
            format!("from here an empty bottle has to be kept free for {}", count(moves, "move")),
        ));
    }
    Pressure { choices, ..pressure }
}
