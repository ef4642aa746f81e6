//! Visits every position once, to find any win or prove that there is none. It serves the levels for which
//! an order of digging settles nothing: `whole` pours, bottles of several sizes, and most mechanics.

use super::super::level::Pour;
use super::allowance::Allowance;
use super::board::{Board, Made, Step};
use super::memo::Memo;
use crate::search::probe::note;
use crate::search::{Budget, OutOfNodes};

pub fn any_win(mut board: Board, budget: &mut Budget) -> Result<Option<Vec<Pour>>, OutOfNodes> {
    let mut seen = Memo::<bool>::new();
    let mut path: Vec<Made> = Vec::new();
    // Each untried step, with the length of the path that it follows.
    let mut pending: Vec<(usize, Step)> = Vec::new();
    while !board.is_won() {
        let was_seen = std::mem::replace(seen.entry(board.hash, board.ids()), true);
        if !was_seen {
            budget.spend()?;
            let first = pending.len();
            match board.forced(&Allowance::ANY) {
                Some(step) => pending.push((path.len(), step)),
                None => board.each_step(&Allowance::ANY, |step| pending.push((path.len(), step))),
            }
            pending[first..].sort_unstable_by_key(|(_, step)| std::cmp::Reverse(board.order(step)));
        }
        if seen.has_forgotten {
            note("a flood that gives up");
            return Err(OutOfNodes);
        }
        let Some((length, step)) = pending.pop() else { return Ok(None) };
        for made in path.drain(length..).rev() {
            board.unmake(&made);
        }
        path.push(board.make(&step));
    }
    Ok(Some(path.iter().map(|made| made.step.pour).collect()))
}
