//! Solves a level of any game. This file is the strategy: which search runs when, and on how many nodes.

use super::Budget;
use super::best_first::{Order, search};
use crate::rules::{Rules, Solve};

/// Each search gets one part in so many of the nodes that are left. Small levels end with the first. The eager
/// ones find a win and then a better one, so that a level too large for the last still gets a verdict.
const STAGES: [(Order, u64); 4] =
    [(Order::Exact, 16), (Order::Eager(10), 4), (Order::Eager(2), 4), (Order::Exact, 1)];

pub fn solve<R: Rules>(rules: &R, start: &R::Position, move_limit: Option<u32>, max_nodes: u64) -> Solve {
    improve(rules, start, Solve::default(), move_limit, max_nodes)
}

/// Goes on from what another search has found.
pub fn improve<R: Rules>(
    rules: &R,
    start: &R::Position,
    mut solve: Solve,
    move_limit: Option<u32>,
    max_nodes: u64,
) -> Solve {
    let mut budget = Budget::new(max_nodes);
    let mut could_go_further = Vec::new();
    for (order, parts) in STAGES {
        // Once the limit is proven too low, any win will do to tell the designer what would be enough.
        let is_over_limit = move_limit.is_some_and(|limit| solve.lower_bound > limit);
        if solve.is_settled() || (is_over_limit && solve.best.is_some()) {
            break;
        }
        let shorter = solve.best_length() - 1;
        let found =
            budget.share(budget.left() / parts, |budget| search(rules, start, order, shorter, budget));
        could_go_further.push(found.is_out_of_nodes);
        solve.raise(found.lower_bound.min(solve.best_length()));
        if let Some(win) = found.win {
            solve.offer(win);
        }
    }
    // The last stage repeats the first with more nodes.
    let is_at_its_limit = could_go_further.iter().skip(1).all(|could| !could);
    Solve { nodes: solve.nodes + budget.spent(), is_at_its_limit, ..solve }
}
