//! The solver. A beam search finds short wins, and an exact search raises the lower bound to meet them.

mod beam_space;
pub mod eight;
pub mod general;
pub mod packed;
mod scene;
#[cfg(test)]
mod tests;
mod traps;

use std::marker::PhantomData;

use super::level::Level;
use crate::fields::LONGEST_PLAY;
use crate::rules::pressure::Choice;
use crate::rules::{Move, NEVER, Playouts, Rules, Sampling, Shortcut, Solve, Table};
use crate::search::beam::{self, Sweep, Width};
use crate::search::probe::{Threshold, note, note_if};
use crate::search::{Budget, OutOfNodes};
use beam_space::BeamSpace;
use eight::Eight;
use general::General;
use packed::{MOST_PROVEN, Packed, Passage};

pub const VERSION: u32 = 7;
pub const DEFAULT_NODES: u64 = 4_000_000;

/// Where no proof is within reach more nodes gain little, so shortening a win gets one part in this many, and raising
/// the bound two.
const POLISHING_SHARE: Threshold = Threshold::new(200, &[2, 10, 100]);
const NARROWEST_BEAM: Threshold = Threshold::new(16, &[1, 2]);
const WIDEST_BEAM: Threshold = Threshold::new(1 << 16, &[1, 4, 64]);
/// A limit that is at most so many moves past the provable ones may still be proven too low, so a wall leaves it more nodes.
const NEARLY_PROVABLE: u32 = 4;
/// How far past the limit to look for a win, to tell the designer what limit would do.
const OVERTIME: u32 = 12;

/// One deal among many gets one part in this many of the nodes for a proof, and that part of those to find a win.
const DEAL_SHARE: u64 = 32;

/// The fastest form that knows all that the level has, if there is one.
pub fn shortcut(level: &Level) -> Option<Box<dyn Shortcut + '_>> {
    if eight::takes(level) {
        Some(Box::new(Fast::<Eight> { level, form: PhantomData }))
    } else if general::takes(level) {
        Some(Box::new(Fast::<General> { level, form: PhantomData }))
    } else {
        None
    }
}

struct Fast<'a, C> {
    level: &'a Level,
    form: PhantomData<C>,
}

impl<C: Packed> Shortcut for Fast<'_, C> {
    fn solves(&self, _helpers: usize, max_nodes: u64) -> Vec<Solve> {
        vec![search(self.level, &[], C::of, Search::run, max_nodes)]
    }

    fn solve_after(&self, _helpers: usize, played: &[Move], max_nodes: u64) -> Option<Solve> {
        Some(search(self.level, played, C::of, Search::run, max_nodes))
    }

    fn any_win(&self, max_nodes: u64) -> Option<Solve> {
        Some(search(self.level, &[], C::of, Search::settle, max_nodes / DEAL_SHARE))
    }

    fn bound_for_any_deal(&self, max_nodes: u64) -> Option<Solve> {
        Some(Solve { best: None, ..search(self.level, &[], General::of_any_deal, Search::settle, max_nodes) })
    }

    fn playouts(&self, sampling: Sampling) -> Option<Playouts> {
        Some(scene::playouts(self.level, sampling))
    }

    fn choices(&self, _helpers: usize, solution: &[Move], thoroughness: u64) -> Option<Vec<Choice>> {
        Some(traps::along::<C>(self.level, solution, thoroughness))
    }
}

fn search<'a, C: Packed>(
    level: &'a Level,
    played: &[Move],
    pack: fn(&Level, u32) -> C,
    strategy: fn(&mut Search<'a, C>, &mut Budget),
    max_nodes: u64,
) -> Solve {
    let left_of = |moves: u32| moves.saturating_sub(played.len() as u32);
    let limit = level.most_moves().map_or(LONGEST_PLAY, left_of);
    let packed = pack(level, played.len() as u32 + limit + OVERTIME);
    let mut table = Table::new(level, 0);
    let mut start = packed.start();
    for &step in played {
        level.play(&mut table.position, step);
        start = packed.follow(level, &start, step, &table.position);
    }
    let lower_bound = if played.is_empty() { packed.least_moves(limit + OVERTIME) } else { 1 };
    let solve = Solve { lower_bound, ..Solve::default() };
    let mut search = Search { table, packed, start, limit, solve, width: NARROWEST_BEAM.get() as usize };
    let mut budget = Budget::new(max_nodes);
    strategy(&mut search, &mut budget);
    if level.supply().is_some_and(|pieces| search.solve.lower_bound > left_of(pieces)) {
        search.solve.raise(NEVER);
    }
    Solve { nodes: budget.spent(), ..search.solve }
}

struct Search<'a, C: Packed> {
    /// Where it starts, for the plain engine.
    table: Table<'a, Level>,
    packed: C,
    start: C::State,
    limit: u32,
    solve: Solve,
    /// Of the next sweep.
    width: usize,
}

impl<C: Packed> Search<'_, C> {
    fn settle(&mut self, budget: &mut Budget) {
        self.width = 2;
        _ = budget.share(budget.left() / DEAL_SHARE, |budget| self.find_a_win(budget));
        if self.solve.best.is_none() && self.limit <= C::PROVABLE_MOVES.get() as u32 {
            _ = self.prove(self.limit, budget);
        }
    }

    fn find_a_win(&mut self, budget: &mut Budget) -> Result<(), OutOfNodes> {
        while self.solve.best.is_none() && self.is_open() && self.width <= WIDEST_BEAM.get() as usize {
            note("a wider sweep for a first win");
            self.widen(self.limit, 4, budget)?;
        }
        Ok(())
    }

    /// Running out of nodes in any stage leaves `solve` with whatever was established.
    fn run(&mut self, budget: &mut Budget) {
        let polish = budget.left() / POLISHING_SHARE.get();
        let provable = C::PROVABLE_MOVES.get() as u32;
        _ = self.widen(self.limit, 4, budget);
        _ = budget.share(polish / 4, |budget| self.prove(provable, budget));
        self.widen_within(polish, budget);
        _ = budget.share(budget.left() / 2, |budget| self.prove(provable, budget));
        // Without a win the verdict itself is open, which is worth the whole budget.
        _ = budget.share(budget.left() / 32, |budget| self.find_a_win(budget));
        let kept = budget.left() / if self.limit <= provable + NEARLY_PROVABLE { 2 } else { 8 };
        _ = budget.share(budget.left() - kept, |budget| self.pass_wall(budget));
        _ = budget.share(budget.left() / 4, |budget| self.find_a_win(budget));
        let nodes = if self.solve.best.is_some() { 2 * polish } else { budget.left().saturating_sub(polish) };
        _ = budget.share(nodes, |budget| self.prove(MOST_PROVEN, budget));
        self.solve.is_at_its_limit =
            self.width > WIDEST_BEAM.get() as usize && self.solve.lower_bound > MOST_PROVEN;
        if self.solve.best.is_none() && self.solve.lower_bound <= LONGEST_PLAY {
            note("a sweep past the limit");
            self.width = 4 * NARROWEST_BEAM.get() as usize;
            _ = self.widen(LONGEST_PLAY.min(self.limit + OVERTIME), 1, budget);
        }
    }

    /// A beam that doesn't look ahead dies at batches that only a rare board can take. So it starts after them.
    fn pass_wall(&mut self, budget: &mut Budget) -> Result<(), OutOfNodes> {
        if self.solve.best.is_some() || !self.is_open() {
            return Ok(());
        }
        match self.packed.pass_wall(&self.start, budget)? {
            None => {}
            Some(Passage::Closed) => self.solve.raise(NEVER),
            Some(Passage::Open(steps, end)) if C::is_won(&end) => {
                note("a win at a wall");
                self.offer(&steps);
            }
            Some(Passage::Open(mut steps, end)) => {
                let moves_left = self.limit.saturating_sub(steps.len() as u32);
                let sweep = self.sweep(end, moves_left, budget)?;
                if let Some(rest) = sweep.steps {
                    note("a win past a wall");
                    steps.extend(self.packed.steps(&end, &rest));
                    self.offer(&steps);
                }
            }
        }
        Ok(())
    }

    /// The longest win that would be news.
    fn most_moves(&self) -> u32 {
        self.limit.min(self.solve.best_length().saturating_sub(1))
    }

    fn is_open(&self) -> bool {
        self.solve.lower_bound <= self.most_moves()
    }

    fn offer(&mut self, steps: &[C::Step]) {
        self.solve.offer(self.packed.moves(self.table.clone(), steps));
    }

    fn sweep(&self, from: C::State, most_moves: u32, budget: &mut Budget) -> Result<Sweep, OutOfNodes> {
        beam::sweep(&BeamSpace(&self.packed), &[from], most_moves, Width::Best(self.width), budget)
    }

    /// Sweeps once, then multiplies the width.
    fn widen(&mut self, most_moves: u32, growth: usize, budget: &mut Budget) -> Result<(), OutOfNodes> {
        let sweep = self.sweep(self.start, most_moves, budget)?;
        note_if(sweep.is_exhausted, "a sweep that ends every line of play");
        self.solve.raise(if sweep.is_exhausted { NEVER } else { sweep.lower_bound });
        if let Some(steps) = sweep.steps {
            self.offer(&self.packed.steps(&self.start, &steps));
        }
        self.width *= growth;
        Ok(())
    }

    /// Two sweeps, the second as wide as the nodes allow.
    fn widen_within(&mut self, nodes: u64, budget: &mut Budget) {
        for share in [nodes / 8, nodes - nodes / 8] {
            let width = (share / u64::from(self.most_moves().max(1))).min(WIDEST_BEAM.get()) as usize;
            if self.is_open() && width > self.width {
                note("a polishing sweep");
                self.width = width;
                _ = self.widen(self.most_moves(), 2, budget);
            }
        }
    }

    /// Raises the lower bound a move at a time, until it passes `up_to` or a win meets it.
    fn prove(&mut self, up_to: u32, budget: &mut Budget) -> Result<(), OutOfNodes> {
        while self.is_open() && self.solve.lower_bound <= up_to {
            match self.packed.win_within(&self.start, self.solve.lower_bound, budget)? {
                Some(steps) => {
                    note("a win that the beam missed");
                    self.offer(&steps);
                    break;
                }
                None => self.solve.lower_bound += 1,
            }
        }
        Ok(())
    }
}
