//! The exact solver. This file takes a level to it and the solutions back, and `strategy.rs` runs the searches.

mod allowance;
mod balls;
mod beam_space;
mod board;
mod classes;
mod dead_end;
mod deepen;
mod effects;
mod endings;
mod fills;
mod flood;
mod guide;
mod memo;
mod moves;
mod numbering;
mod order;
mod overflow;
mod relaxed;
mod sets;
mod sorted;
mod strategy;
mod sweeps;
mod tandem;
#[cfg(test)]
mod tests;
mod traps;
mod turns;

use super::canonical::Canonical;
use super::level::{Level, Pour, Settings};
use super::scene;
use super::terms::{Fit, Terms};
use crate::rules::pressure::Choice;
use crate::rules::{MOST_HELPERS, Move, NEVER, Playouts, Sampling, Shortcut, Solve};
use crate::search::probe::note_if;
use crate::search::{Budget, nodes_with_more_help};
use board::Board;
use fills::Fills;
use relaxed::{Played, Relaxed};
use turns::Search;

pub const VERSION: u32 = 16;
pub const DEFAULT_NODES: u64 = 20_000_000;

/// For the traps, times the thoroughness. Nearly every level needs a small part of it.
const TRAP_NODES: u64 = 100_000;

/// A level as its terms have it, which may be an easier one.
pub struct Fast<'a> {
    level: &'a Level,
    canonical: Canonical,
}

impl<'a> Fast<'a> {
    /// `None` if the level has anything that the solver doesn't know. A new field doesn't compile until it is named here.
    pub fn of(level: &'a Level) -> Option<Fast<'a>> {
        // Each mechanic speaks through the terms.
        let Level { settings, bottles: _, colors, positions: _, mechanics: _ } = level;
        let Settings { capacity: _, pour: _, reveal: _, helpers_allowed: _, move_limit: _ } = settings;
        if !level.is_plain() {
            let terms = level.terms()?;
            let Terms { fit, mixes, bottles: _, is_capped: _, empties: _ } = terms;
            if fit < Fit::Easier
                || mixes
                || !numbering::can_number(&level.with_helpers(MOST_HELPERS), colors.len(), &terms)
            {
                return None;
            }
        }
        Some(Fast { level, canonical: Canonical::of(level) })
    }

    /// Whether its answers are the level's own.
    pub fn is_exact(&self) -> bool {
        self.canonical.terms.fit == Fit::Exact
    }

    fn in_own_bottles(&self, solve: Solve) -> Solve {
        renamed(solve, |pour| self.canonical.original(pour))
    }
}

fn renamed(mut solve: Solve, rename: impl Fn(Pour) -> Pour) -> Solve {
    for step in solve.best.iter_mut().flatten() {
        *step = rename(Pour::from(*step)).into();
    }
    solve
}

impl Shortcut for Fast<'_> {
    fn solves(&self, most_helpers: usize, max_nodes: u64) -> Vec<Solve> {
        let Fast { level, canonical } = self;
        let settings = &level.settings;
        let (fills, ids) = Fills::new(canonical, settings);
        let board_with = |helpers| Board::new(&fills, &ids[..canonical.bottles(helpers).len()]);
        let terms = level.special_terms();
        let endings = &endings::of(&board_with(MOST_HELPERS));
        let mut relaxed = Relaxed::new(&board_with(0), Played::AtEachStep);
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
            let mut search =
                Search { board, endings, bound, move_limit, solve: Solve::new(best, lower_bound, 0) };
            search.run(&mut relaxed, &mut budget);
            solves.push(Solve { nodes: budget.spent(), ..search.solve });
        }
        for fewer in (0..most_helpers).rev() {
            let with_more = solves[fewer + 1].lower_bound;
            note_if(with_more > solves[fewer].lower_bound, "a bound from more helpers");
            solves[fewer].raise(with_more);
        }
        solves.into_iter().map(|solve| self.in_own_bottles(solve)).collect()
    }

    /// Only a plain level's fingerprint is that of the form which is searched.
    fn share(&self, solves: Vec<Solve>) -> Option<Vec<Solve>> {
        let shared = |solve| renamed(solve, |pour| self.canonical.canonical(pour));
        self.level.is_plain().then(|| solves.into_iter().map(shared).collect())
    }

    fn adopt(&self, shared: Vec<Solve>) -> Option<Vec<Solve>> {
        self.level.is_plain().then(|| shared.into_iter().map(|solve| self.in_own_bottles(solve)).collect())
    }

    fn solve_after(&self, helpers: usize, played: &[Move], max_nodes: u64) -> Option<Solve> {
        let Fast { level, canonical } = self;
        let (fills, ids) = Fills::new(canonical, &level.settings);
        let mut board = Board::new(&fills, &ids[..canonical.bottles(helpers).len()]);
        for pour in played.iter().map(|&step| canonical.canonical(step.into())) {
            board.make(&board.step(pour.from.into(), pour.to.into())?);
        }
        let endings = &endings::of(&board);
        let mut relaxed = Relaxed::new(&board, Played::AtEachStep);
        let mut budget = Budget::new(max_nodes);
        let bound = board.bound();
        let move_limit =
            level.settings.move_limit.map_or(NEVER - 1, |limit| limit.saturating_sub(played.len() as u32));
        let mut search =
            Search { board, endings, bound, move_limit, solve: Solve::new(None, bound.max(1), 0) };
        search.run(&mut relaxed, &mut budget);
        Some(self.in_own_bottles(Solve { nodes: budget.spent(), ..search.solve }))
    }

    fn playouts(&self, sampling: Sampling) -> Option<Playouts> {
        Some(scene::playouts(self.level, sampling))
    }

    fn choices(&self, helpers: usize, solution: &[Move], thoroughness: u64) -> Option<Vec<Choice>> {
        let pours: Vec<Pour> = solution.iter().map(|&step| step.into()).collect();
        Some(traps::choices(
            &self.canonical,
            &self.level.settings,
            helpers,
            &pours,
            TRAP_NODES * thoroughness,
        ))
    }
}
