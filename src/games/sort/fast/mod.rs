//! The exact solver. This file takes a level to it and the solutions back, and `strategy.rs` runs the searches.

mod appeal;
mod balls;
mod beam_space;
mod board;
mod classes;
mod dead_end;
mod deepen;
mod effects;
mod fills;
mod flood;
mod guide;
mod memo;
mod moves;
mod needs;
mod numbering;
mod overflow;
mod relaxed;
mod scene;
mod sets;
mod sorted;
mod strategy;
mod sweeps;
mod tandem;
#[cfg(test)]
mod tests;
mod traps;

pub use needs::applies;
pub use scene::playouts;
pub use traps::choices;

use super::canonical::Canonical;
use super::level::{Level, Pour};
use crate::rules::{Move, NEVER, Solve};
use crate::search::probe::note_if;
use crate::search::{Budget, nodes_with_more_help};
use board::Board;
use fills::Fills;
use relaxed::Relaxed;
use strategy::Search;

pub const VERSION: u32 = 9;
pub const DEFAULT_NODES: u64 = 20_000_000;

/// The same as [`solve`] in the level's own bottles, unless its mechanics rule this solver out.
pub fn solves(level: &Level, canonical: &Canonical, helpers: usize, max_nodes: u64) -> Option<Vec<Solve>> {
    if !applies(level) {
        return None;
    }
    let mut solves = solve(level, canonical, helpers, max_nodes);
    solves.iter_mut().for_each(|solve| into_own_bottles(solve, canonical));
    Some(solves)
}

/// One solve, from where some legal moves lead.
pub fn solve_after(
    level: &Level,
    canonical: &Canonical,
    helpers: usize,
    played: &[Move],
    max_nodes: u64,
) -> Option<Solve> {
    if !applies(level) {
        return None;
    }
    let (fills, ids) = Fills::new(canonical, &level.settings);
    let mut board = Board::new(&fills, &ids[..canonical.bottles(helpers).len()]);
    for pour in played.iter().map(|&step| canonical.canonical(step.into())) {
        board.make(&board.step(pour.from.into(), pour.to.into())?);
    }
    let mut relaxed = Relaxed::new(&board, true);
    let mut budget = Budget::new(max_nodes);
    let bound = board.bound();
    let move_limit =
        level.settings.move_limit.map_or(NEVER - 1, |limit| limit.saturating_sub(played.len() as u32));
    let mut search =
        Search { board, bound, move_limit, solve: Solve { lower_bound: bound.max(1), ..Solve::default() } };
    search.run(&mut relaxed, &mut budget);
    into_own_bottles(&mut search.solve, canonical);
    Some(Solve { nodes: budget.spent(), ..search.solve })
}

fn into_own_bottles(solve: &mut Solve, canonical: &Canonical) {
    for step in solve.best.iter_mut().flatten() {
        *step = canonical.original(Pour::from(*step)).into();
    }
}

/// Solves with no helper and then with more. The moves are between the canonical bottles.
fn solve(level: &Level, canonical: &Canonical, most_helpers: usize, max_nodes: u64) -> Vec<Solve> {
    let settings = &level.settings;
    let (fills, ids) = Fills::new(canonical, settings);
    let board_with = |helpers| Board::new(&fills, &ids[..canonical.bottles(helpers).len()]);
    let terms = level.special_terms();
    let mut relaxed = Relaxed::new(&board_with(0), true);
    let move_limit = settings.move_limit.unwrap_or(NEVER - 1);
    let mut solves: Vec<Solve> = Vec::new();
    for helpers in 0..=most_helpers {
        let board = board_with(helpers);
        let mut budget = Budget::new(nodes_with_more_help(&solves, settings.move_limit, max_nodes));
        let bound = board.bound();
        let best = solves.last().and_then(|fewer| fewer.best.clone());
        let is_hopeless = terms.as_ref().is_some_and(|terms| terms.is_hopeless(level, helpers));
        note_if(is_hopeless, "a hopeless start");
        let lower_bound = if is_hopeless { NEVER } else { bound.max(1) };
        let mut search = Search { board, bound, move_limit, solve: Solve::new(best, lower_bound, 0) };
        search.run(&mut relaxed, &mut budget);
        solves.push(Solve { nodes: budget.spent(), ..search.solve });
    }
    for fewer in (0..most_helpers).rev() {
        let with_more = solves[fewer + 1].lower_bound;
        note_if(with_more > solves[fewer].lower_bound, "a bound from more helpers");
        solves[fewer].raise(with_more);
    }
    solves
}
