//! Decides exactly whether there is a win within some number of moves.
//!
//! Every win has a *plan*: the set of lines that it clears. Few plans both meet the objective and can be
//! filled in time, and within one plan few moves are any use, so each gets a search of its own.

use std::collections::HashSet;

use super::super::course::{Course, State};
use super::super::grid::{self, Lines};
use super::cover::{Cover, Supply, most_covered};
use crate::game::search::{Budget, OutOfNodes};

const MOST_REMEMBERED: usize = 1 << 20;

/// The cells that each move of a win covers.
pub fn win_within(
    course: &Course,
    start: &State,
    moves: u32,
    budget: &mut Budget,
) -> Result<Option<Vec<u64>>, OutOfNodes> {
    budget.spend()?;
    let supply = Supply::new(course, start, moves);
    let mut plans = Vec::new();
    add_plans(course, start, supply.cells(), (0, 0), 0, &mut plans);
    plans.sort_unstable();
    let mut prover = Prover { course, cover: Cover::default(), failed: HashSet::new(), path: Vec::new() };
    for (_, plan) in plans {
        if prover.follow(start, plan, moves, &supply, budget)? {
            return Ok(Some(prover.path));
        }
    }
    Ok(None)
}

/// Adds each plan that extends this one by lines from `next` on, with the cells that it is missing.
fn add_plans(
    course: &Course,
    state: &State,
    supply: u32,
    (plan, region): (Lines, u64),
    next: usize,
    plans: &mut Vec<(u32, Lines)>,
) {
    for line in next..Lines::BITS as usize {
        let (plan, region) = (plan | 1 << line, region | grid::line_cells(line));
        let missing = (region & !state.board).count_ones();
        if missing <= supply {
            plans.extend((course.unmet(state.targets & !region) == 0).then_some((missing, plan)));
            add_plans(course, state, supply, (plan, region), line + 1, plans);
        }
    }
}

struct Prover<'a> {
    course: &'a Course,
    cover: Cover,
    failed: HashSet<(State, Lines)>,
    path: Vec<u64>,
}

impl Prover<'_> {
    /// Finds a win if there is one that clears each of the plan's lines at least once more, and no other.
    fn follow(
        &mut self,
        state: &State,
        plan: Lines,
        moves: u32,
        supply: &Supply,
        budget: &mut Budget,
    ) -> Result<bool, OutOfNodes> {
        let region = grid::cells_of(plan);
        let (missing, fixed) = (region & !state.board, state.board & !region);
        let Some(surplus) = supply.surplus(missing, fixed) else { return Ok(false) };
        if self.failed.len() >= MOST_REMEMBERED {
            self.failed.clear();
        }
        if !self.failed.insert((*state, plan))
            || !self.cover.is_possible(supply, state.board, plan, surplus, budget)?
        {
            return Ok(false);
        }
        budget.spend()?;
        for (slot, piece) in self.course.choices(state) {
            let least = u32::from(most_covered(piece, missing, fixed)).saturating_sub(surplus);
            let mut rest = None;
            for cells in piece.placements(state.board).filter(|cells| (cells & missing).count_ones() >= least)
            {
                let (next, cleared) = self.course.after(state, slot, cells);
                self.path.push(cells);
                if next.targets == 0 {
                    return Ok(true);
                }
                if moves > 1 && cleared & !plan == 0 {
                    let rest = rest.get_or_insert_with(|| Supply::new(self.course, &next, moves - 1));
                    // Any of the lines just cleared may clear again later.
                    for again in subsets(cleared) {
                        let plan = plan & !cleared | again;
                        if plan != 0 && self.follow(&next, plan, moves - 1, rest, budget)? {
                            return Ok(true);
                        }
                    }
                }
                self.path.pop();
            }
        }
        Ok(false)
    }
}

fn subsets(set: Lines) -> impl Iterator<Item = Lines> {
    std::iter::successors(Some(0), move |&subset: &Lines| {
        (subset != set).then(|| subset.wrapping_sub(set) & set)
    })
}
