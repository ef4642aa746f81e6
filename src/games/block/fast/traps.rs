//! Which legal placements along a solution lose the level.

use super::super::level::Level;
use super::eight::estimate::Estimator;
use super::eight::{Course, HORIZON, State};
use super::eight::{cover, prove};
use crate::game::engine::Table;
use crate::game::pressure::{Choice, Pressure, Safety};
use crate::game::search::probe::{note, note_if};
use crate::game::search::{Budget, OutOfNodes};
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
    let mut tables = vec![Table::new(level, 0)];
    for (index, &step) in solution.iter().enumerate() {
        let mut table = tables[index].clone();
        _ = table.play(step);
        let met = level.goals.iter().find(|(_, goal)| table.position.missing(goal) == 0);
        if let Some((name, _)) = met
            && pressure.first_finish.is_none()
        {
            pressure.first_finish = Some(index);
            if !table.is_won() {
                pressure.remarks.push((index, format!("meets the first goal, {}", clip(name))));
            }
        }
        tables.push(table);
    }

    // The last steps are the cheapest to judge, so they come first.
    let mut budget = Budget::new(NODES * thoroughness);
    for (table, &chosen) in tables.iter().zip(solution).rev() {
        let mut choice = Choice::default();
        for (step, next) in table.successors() {
            let judge =
                |budget: &mut Budget| can_win(&course, course.state_of(&next.position), limit, budget);
            let can_win =
                if step == chosen { Ok(true) } else { budget.share(NODES * thoroughness / SHARE, judge) };
            let safety = match can_win {
                Ok(true) => Safety::Safe,
                Ok(false) => Safety::Trap,
                Err(OutOfNodes) => Safety::Unproven,
            };
            choice.add(step, safety);
        }
        pressure.choices.push(choice);
    }
    pressure.choices.reverse();
    pressure
}

/// Greedy play finds most wins. Where it doesn't, the exact search has to decide.
fn can_win(course: &Course, start: State, limit: u32, budget: &mut Budget) -> Result<bool, OutOfNodes> {
    let moves_left = limit - u32::from(start.played);
    if wins_greedily(course, start, moves_left.min(cover::MOST_MOVES), budget)? {
        note("a move made safe by greedy play");
        return Ok(true);
    }
    // Greedy play never misses a win in one move.
    if moves_left <= 1 || course.successors(&start).next().is_none() {
        note_if(moves_left == 1, "a trap with one move left");
        note_if(moves_left > 1, "a trap where no piece fits");
        return Ok(false);
    }
    if moves_left > cover::MOST_MOVES {
        note("too many moves left for a proof");
        return Err(OutOfNodes);
    }
    let has_win = prove::win_within(course, &start, moves_left, budget)?.is_some();
    note(if has_win { "a move made safe by search" } else { "a trap by search" });
    Ok(has_win)
}

fn wins_greedily(
    course: &Course,
    mut state: State,
    moves: u32,
    budget: &mut Budget,
) -> Result<bool, OutOfNodes> {
    for _ in 0..moves {
        if state.targets == 0 {
            break;
        }
        budget.spend()?;
        let estimator = Estimator::new(course, state.targets);
        let rank = |next: &State| if next.targets == 0 { 0 } else { estimator.cost(next) + 1 };
        let Some(best) = course.successors(&state).min_by_key(rank) else { break };
        state = best;
    }
    Ok(state.targets == 0)
}
