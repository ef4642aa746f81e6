//! Which legal moves along a solution lose the level, in any game.

use super::Budget;
use super::best_first::{Order, search};
use crate::rules::pressure::{Choice, Safety};
use crate::rules::{Game, Move, NEVER, Rules, Table};

/// Times the thoroughness.
const NODES: u64 = 30_000;
/// One move may take one part in this many of the nodes.
const SHARE: u64 = 10;

/// The choice before each move of a solution that is within the limit. `searched` plays as the table's rules do, and
/// judges where each move leads.
pub fn along<R: Game>(
    mut table: Table<R>,
    searched: &impl Rules<Position = R::Position>,
    move_limit: Option<u32>,
    solution: &[Move],
    thoroughness: u64,
) -> Vec<Choice> {
    let mut tables = Vec::new();
    for &step in solution {
        tables.push(table.clone());
        table.rules.play(&mut table.position, step);
    }
    // The last steps are the cheapest to judge, so they come first.
    let mut budget = Budget::new(NODES * thoroughness);
    let mut choices = vec![Choice::default(); solution.len()];
    for (played, table) in tables.iter().enumerate().rev() {
        let moves_left = move_limit.map_or(NEVER - 1, |limit| limit - played as u32 - 1);
        for (step, next) in table.successors() {
            let safety = if step == solution[played] {
                Safety::Safe
            } else {
                budget.share(NODES * thoroughness / SHARE, |budget| {
                    judge(searched, &next.position, moves_left, budget)
                })
            };
            choices[played].add(step, safety);
        }
    }
    choices
}

fn judge<R: Rules>(rules: &R, position: &R::Position, moves_left: u32, budget: &mut Budget) -> Safety {
    let found = search(rules, position, Order::Eager(10), moves_left, budget);
    if found.win.is_some() {
        Safety::Safe
    } else if found.lower_bound > moves_left {
        Safety::Trap
    } else {
        Safety::Unproven
    }
}
