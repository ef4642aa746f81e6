//! Decides exactly whether there is a win within some number of moves.
//!
//! Every win has a *plan*: the set of lines that it clears. Few plans both meet the objective and can be
//! filled in time, and within one plan few moves are any use, so each gets a search of its own.
//!
//! No win is missed, because its own plan is listed and the search of that plan keeps its next move:
//!
//! - Its lines hold enough targets, and its pieces fill all their empty cells. More lines only add empty cells, so
//!   a plan that has too many is not extended.
//! - It clears no line outside the plan. After a move, its plan is the lines that are yet to clear and some of
//!   those that just did. Each such set is tried, except the empty one: only a clear can win.
//! - No piece covers more of the empty cells than it could at best, and together they cover all. So none falls
//!   short of its best by more than the surplus of all the bests.
//! - It passes the test in `cover.rs` at every position.
//! - It plays a batch's larger pieces first wherever the order makes no difference: see `order.rs`.
//!
//! A state counts the moves played. So it never follows itself, and always has the same moves left: one that was
//! met before with the same plan has failed. That holds only where every move was tried from it, so a state after a
//! move out of order isn't remembered.

use std::collections::HashSet;

use super::cover::{Cover, Extras};
use super::coverage::Coverage;
use super::order::OutOfOrder;
use super::supply::Supply;
use super::{Eight, State};
use crate::games::block::grid::{self, Lines};
use crate::search::probe::{Threshold, note, note_if};
use crate::search::{Budget, OutOfNodes};

/// Listing this many plans takes about as long as expanding a position.
const PLANS_TO_A_NODE: u32 = 32;
/// Going through its moves takes about as long as so many steps of a test.
const NODES_TO_AN_UNTESTED_STATE: u32 = 2;
const MOST_REMEMBERED: Threshold = Threshold::new(1 << 18, &[1, 8]);
/// Easy tests are quicker without prices.
const NODES_BEFORE_PRICES: Threshold = Threshold::new(300, &[0, 2]);
/// Once a search has cost this much, the plans that are left are priced from the start, and idle threads share them.
const HARD_NODES: Threshold = Threshold::new(2_000, &[0, 5]);
/// In a long search, a test that takes more than this saves less than it costs.
const NODES_TO_A_TEST: Threshold = Threshold::new(50, &[1, 5, 1000]);

/// The cells that each move of a win covers.
pub fn win_within(
    packed: &Eight,
    start: &State,
    moves: u32,
    budget: &mut Budget,
) -> Result<Option<Vec<u64>>, OutOfNodes> {
    budget.spend()?;
    let supply = Supply::new(packed, start, moves);
    let mut planner = Planner { packed, start, supply: supply.cells(), plans: Vec::new(), tried: 0 };
    planner.extend(0, 0, 0, budget)?;
    let mut plans = planner.plans;
    plans.sort_unstable_by_key(Plan::order);

    let mut prover = Prover::new(packed, Cover::priced_after(NODES_BEFORE_PRICES.get()));
    let (before, mut plans) = (budget.spent(), plans.iter());
    while budget.spent() - before < HARD_NODES.get() {
        let Some(plan) = plans.next() else { return Ok(None) };
        if prover.follow(start, plan.lines, moves, &supply, None, budget)? {
            return Ok(Some(prover.path));
        }
    }
    note("plans shared among threads");
    budget.find_in_order(plans.as_slice(), |plan, budget| {
        let mut prover = Prover::new(packed, Cover::priced_after(0));
        Ok(prover.follow(start, plan.lines, moves, &supply, None, budget)?.then_some(prover.path))
    })
}

struct Plan {
    lines: Lines,
    /// How many of their cells are empty.
    missing: u32,
}

impl Plan {
    /// The fewest missing cells come first. One number sorts faster than a pair.
    fn order(&self) -> u32 {
        self.missing << Lines::BITS | u32::from(self.lines)
    }
}

/// The cells of a line and of all the lines after it.
fn cells_from(line: usize) -> u64 {
    match line.checked_sub(8) {
        None => u64::MAX,
        Some(column) => grid::line_cells(8) * u64::from(u8::MAX << column),
    }
}

/// Lists the plans that meet the objective and miss no more cells than the pieces have.
struct Planner<'a> {
    packed: &'a Eight,
    start: &'a State,
    supply: u32,
    plans: Vec<Plan>,
    tried: u32,
}

impl Planner<'_> {
    fn meets_objective(&self, cleared: u64) -> bool {
        self.packed.unmet(self.start.targets & !cleared) == 0
    }

    /// Adds those that are this plan and some of the lines from `next` on.
    fn extend(
        &mut self,
        plan: Lines,
        region: u64,
        next: usize,
        budget: &mut Budget,
    ) -> Result<(), OutOfNodes> {
        let is_met = self.meets_objective(region);
        for line in next..Lines::BITS as usize {
            if !is_met && !self.meets_objective(region | cells_from(line)) {
                note("too few lines left for the objective");
                break;
            }
            self.tried += 1;
            if self.tried.is_multiple_of(PLANS_TO_A_NODE) {
                budget.spend()?;
            }
            let lines = plan | 1 << line;
            let wider = region | grid::line_cells(line);
            let missing = (wider & !self.start.board).count_ones();
            if missing > self.supply {
                note("a plan with too many empty cells");
                continue;
            }
            if is_met || self.meets_objective(wider) {
                self.plans.push(Plan { lines, missing });
            }
            self.extend(lines, wider, line + 1, budget)?;
        }
        Ok(())
    }
}

struct Prover<'a> {
    packed: &'a Eight,
    cover: Cover,
    failed: HashSet<(State, Lines)>,
    path: Vec<u64>,
}

impl<'a> Prover<'a> {
    fn new(packed: &'a Eight, cover: Cover) -> Self {
        Prover { packed, cover, failed: HashSet::new(), path: Vec::new() }
    }

    /// Finds a win if there is one that clears each of the plan's lines at least once more, and no other.
    fn follow(
        &mut self,
        state: &State,
        plan: Lines,
        moves: u32,
        supply: &Supply,
        out_of_order: Option<OutOfOrder>,
        budget: &mut Budget,
    ) -> Result<bool, OutOfNodes> {
        let (missing, fixed) = Extras::default().demands(state.board, plan);
        let Some(surplus) = supply.surplus(missing, fixed) else {
            note("a plan that the pieces fall short of");
            return Ok(false);
        };
        // Few moves may follow one that is out of order, so it is cheaper to test where those lead.
        if out_of_order.is_none() && self.is_ruled_out(state, plan, supply, surplus, budget) {
            return Ok(false);
        }
        budget.spend_many(if out_of_order.is_some() { NODES_TO_AN_UNTESTED_STATE } else { 1 })?;
        for (slot, piece) in self.packed.choices(state) {
            let least = u32::from(Coverage::of(piece, missing).most(fixed)).saturating_sub(surplus);
            // The same wherever the piece goes, and often not needed at all.
            let mut known_rest = None;
            for cells in piece.placements(state.board) {
                if (cells & missing).count_ones() < least {
                    note("a move that fills too little");
                    continue;
                }
                let (next, cleared) = self.packed.after(state, slot, cells);
                if out_of_order.is_some_and(|last| last.could_have_followed(state, piece, cells, cleared)) {
                    note("two moves that swap");
                    continue;
                }
                self.path.push(cells);
                if next.targets == 0 {
                    return Ok(true);
                }
                note_if(moves > 1 && cleared & !plan != 0, "a clear outside the plan");
                if moves > 1 && cleared & !plan == 0 {
                    let rest = known_rest.get_or_insert_with(|| Supply::new(self.packed, &next, moves - 1));
                    // In a short search a test costs less than the moves that would be tried in its place.
                    let last = OutOfOrder::of(self.packed, piece, cells, cleared, &next)
                        .filter(|_| self.cover.has_run_long());
                    note_if(last.is_some(), "a move out of order");
                    // Any of the lines just cleared may clear again later.
                    for again in subsets(cleared) {
                        let to_clear = plan & !cleared | again;
                        if to_clear != 0 && self.follow(&next, to_clear, moves - 1, rest, last, budget)? {
                            note_if(again != 0, "a win that clears a line again");
                            return Ok(true);
                        }
                    }
                }
                self.path.pop();
            }
        }
        Ok(false)
    }

    /// Marks the state as failed, since the search ends if it doesn't fail.
    fn is_ruled_out(
        &mut self,
        state: &State,
        plan: Lines,
        supply: &Supply,
        surplus: u32,
        budget: &mut Budget,
    ) -> bool {
        if self.failed.len() >= MOST_REMEMBERED.get() as usize {
            note("failures forgotten");
            self.failed.clear();
        }
        let is_new = self.failed.insert((*state, plan));
        if !is_new {
            note("a state known to fail");
            return true;
        }
        let nodes = if self.cover.has_run_long() { NODES_TO_A_TEST.get() } else { budget.left() };
        let has_cover = budget.share(nodes, |budget| {
            self.cover.is_possible(supply, state.board, plan, Extras::default(), surplus, budget)
        });
        note_if(has_cover == Ok(false), "a plan with no cover");
        note_if(has_cover.is_err(), "a test cut short");
        has_cover == Ok(false)
    }
}

fn subsets(set: Lines) -> impl Iterator<Item = Lines> {
    std::iter::successors(Some(0), move |&subset: &Lines| {
        (subset != set).then(|| subset.wrapping_sub(set) & set)
    })
}
