//! Which legal placements along a solution lose the level.

use super::super::course::{Course, HORIZON, State};
use super::super::estimate::Estimator;
use super::super::level::{Level, Placement};
use super::super::rules::Table;
use super::{cover, prove};
use crate::game::pressure::{Choice, Pressure, Safety};
use crate::game::search::{Budget, OutOfNodes, bits};
use crate::game::{Move, Position};
use crate::words::clip;

/// Times the thoroughness. A step has about a hundred legal moves, so this covers the last few steps.
const NODES: u64 = 6_000;
/// One move may take one part in this many of the nodes.
const SHARE: u64 = 20;

pub fn along(level: &Level, solution: &[Move], thoroughness: u64) -> Pressure {
    let limit = level.settings.move_limit.unwrap_or(u32::MAX);
    let course = Course::of(level, limit.min(2 * HORIZON));
    let mut pressure = Pressure::default();
    let mut tables = vec![Table::new(level)];
    for (index, &step) in solution.iter().enumerate() {
        let mut table = tables[index];
        _ = table.play(step);
        let met = level.goals.iter().find(|(_, goal)| goal.missing(table.uncleared) == 0);
        if let Some((name, _)) = met.filter(|_| pressure.first_finish.is_none()) {
            pressure.first_finish = Some(index);
            pressure
                .remarks
                .extend((!table.is_won()).then(|| (index, format!("meets the first goal, {}", clip(name)))));
        }
        tables.push(table);
    }

    // The last steps are the cheapest to judge, so they come first.
    let mut budget = Budget::new(NODES * thoroughness);
    for (table, &chosen) in tables.iter().zip(solution).rev() {
        let mut choice = Choice::default();
        for (slot, piece) in (0..).zip(table.batch).filter_map(|(slot, piece)| Some((slot, piece?))) {
            for anchor in bits(piece.anchors(table.board)).map(|anchor| anchor as u8) {
                let (step, mut next) =
                    (Placement { slot, row: anchor / 8, column: anchor % 8 }.into(), *table);
                _ = next.play(step);
                let judge = |budget: &mut Budget| can_win(&course, course.state_of(&next), limit, budget);
                choice.add(
                    step,
                    match budget.share(NODES * thoroughness / SHARE, |budget| {
                        if step == chosen { Ok(true) } else { judge(budget) }
                    }) {
                        Ok(true) => Safety::Safe,
                        Ok(false) => Safety::Trap,
                        Err(OutOfNodes) => Safety::Unproven,
                    },
                );
            }
        }
        pressure.choices.push(choice);
    }
    pressure.choices.reverse();
    pressure
}

/// Greedy play finds most wins. Where it doesn't, the exact search has to decide.
fn can_win(course: &Course, start: State, limit: u32, budget: &mut Budget) -> Result<bool, OutOfNodes> {
    let moves_left = limit - u32::from(start.played);
    let mut state = Some(start);
    for _ in 0..moves_left.min(cover::MOST_MOVES) {
        let Some(now) = state.filter(|state| state.targets != 0) else { break };
        budget.spend()?;
        let estimator = Estimator::new(course, now.targets);
        state = course
            .successors(&now)
            .min_by_key(|next| if next.targets == 0 { 0 } else { estimator.cost(next) + 1 });
    }
    match moves_left {
        _ if state.is_some_and(|state| state.targets == 0) => Ok(true),
        _ if moves_left <= 1 || course.successors(&start).next().is_none() => Ok(false),
        _ if moves_left > cover::MOST_MOVES => Err(OutOfNodes),
        _ => Ok(prove::win_within(course, &start, moves_left, budget)?.is_some()),
    }
}
