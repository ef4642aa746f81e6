//! Which legal placements along a solution lose the level.

use super::super::level::Level;
use super::packed::{MOST_PROVEN, Packed};
use crate::puzzle::Position;
use crate::rules::pressure::{Choice, Safety};
use crate::rules::{Move, Table};
use crate::search::probe::{note, note_if};
use crate::search::{Budget, OutOfNodes};

/// Times the thoroughness. A step has about a hundred legal moves, so this covers the last few steps.
const NODES: u64 = 6_000;
/// One move may take one part in this many of the nodes.
const SHARE: u64 = 20;

pub fn along<C: Packed>(level: &Level, solution: &[Move], thoroughness: u64) -> Vec<Choice> {
    let limit = level.most_moves().unwrap_or(u32::MAX);
    let packed = C::of(level, limit.min(solution.len() as u32 + MOST_PROVEN));

    let mut tables = vec![(Table::new(level, 0), packed.start())];
    for (index, &step) in solution.iter().enumerate() {
        let (mut table, state) = tables[index].clone();
        _ = table.play(step);
        let state = packed.follow(level, &state, step, &table.position);
        tables.push((table, state));
    }

    // The last steps are the cheapest to judge, so they come first.
    let mut budget = Budget::new(NODES * thoroughness);
    let mut choices = Vec::new();
    for ((table, state), &chosen) in tables.iter().zip(solution).rev() {
        let mut choice = Choice::default();
        let moves_left = limit - table.position.played as u32 - 1;
        for (step, next) in table.successors() {
            let judge = |budget: &mut Budget| {
                can_win(&packed, packed.follow(level, state, step, &next.position), moves_left, budget)
            };
            let can_win =
                if step == chosen { Ok(true) } else { budget.share(NODES * thoroughness / SHARE, judge) };
            let safety = match can_win {
                Ok(true) => Safety::Safe,
                Ok(false) => Safety::Trap,
                Err(OutOfNodes) => Safety::Unproven,
            };
            choice.add(step, safety);
        }
        choices.push(choice);
    }
    choices.reverse();
    choices
}

/// Greedy play finds most wins. Where it doesn't, the exact search has to decide.
fn can_win<C: Packed>(
    packed: &C,
    start: C::State,
    moves_left: u32,
    budget: &mut Budget,
) -> Result<bool, OutOfNodes> {
    if wins_greedily(packed, start, moves_left.min(MOST_PROVEN), budget)? {
        note("a move made safe by greedy play");
        return Ok(true);
    }
    // Greedy play never misses a win in one move.
    if moves_left <= 1 || packed.is_stuck(&start) {
        note_if(moves_left == 1, "a trap with one move left");
        note_if(moves_left > 1, "a trap where no piece fits");
        return Ok(false);
    }
    if moves_left > MOST_PROVEN {
        note("too many moves left for a proof");
        return Err(OutOfNodes);
    }
    let has_win = packed.win_within(&start, moves_left, budget)?.is_some();
    note(if has_win { "a move made safe by search" } else { "a trap by search" });
    Ok(has_win)
}

fn wins_greedily<C: Packed>(
    packed: &C,
    mut state: C::State,
    moves: u32,
    budget: &mut Budget,
) -> Result<bool, OutOfNodes> {
    for _ in 0..moves {
        if C::is_won(&state) {
            break;
        }
        budget.spend()?;
        let mut best: Option<(u32, C::State)> = None;
        packed.each_child(&state, |_, next, cost| {
            let rank = if C::is_won(next) { 0 } else { cost + 1 };
            if best.as_ref().is_none_or(|&(least, _)| rank < least) {
                best = Some((rank, *next));
            }
        });
        let Some((_, next)) = best else { break };
        state = next;
    }
    Ok(C::is_won(&state))
}
