//! The bound: could the coming pieces clear exactly the lines of a plan, if order hardly mattered?
//!
//! Every empty cell of those lines must be filled a first time, and the piece that does so gets *credit* for
//! it. The test looks for placements that between them have credit for all. It only asks for what any real
//! win with that plan has too, so a failure is a proof:
//!
//! - Outside the plan's lines nothing ever clears, so pieces there avoid the blocks and each other.
//! - A piece that lies on a block comes after a line through that block has cleared. Others have then filled
//!   that line, so they must be able to, and this piece gets no credit in it.
//!
//! ```text
//!     r r . r . r r r     A bar of three touches both gaps, but lies on the block between
//!         # # #           them. Unless that block's column is in the plan, it gets no credit.
//! ```
//!
//! So a real win gives a *cover*: for each of its pieces that is the first to fill some cell, the candidate with
//! its placement. A win in fewer moves has only some of the supply's pieces, which is no harder to allow for.
//! The search for a cover drops none that it needs:
//!
//! - The gains of a cover add up to at least the cells missing. So none of its candidates falls short of its
//!   piece's best by more than the surplus of all the bests, and one that gains nothing can be left out.
//! - Some candidate has credit for any given cell, so it is enough to branch on one cell, whichever that is.
//! - Of a cover's candidates for that cell one is listed first, so each branch can do without the earlier ones.

use super::coverage::Coverage;
use super::prices::{Candidate, Prices};
use super::supply::{Coming, MOST_PIECES, Supply};
use crate::games::block::grid::{self, Lines};
use crate::search::probe::{Threshold, note, note_if};
use crate::search::{Budget, OutOfNodes, bits, with_popcnt};

const ROWS: Lines = 0xff;
/// Fewer are searched sooner than they are priced.
const FEWEST_TO_PRICE: Threshold = Threshold::new(20, &[0, 3]);
/// How often the prices are adjusted at the start of a test, and at each later step, which inherits them.
const FIRST_ROUNDS: usize = 20;
const LATER_ROUNDS: usize = 4;

pub struct Cover {
    /// A stack of lists, one for each depth of the search.
    candidates: Vec<Candidate>,
    nodes_before_prices: u64,
}

/// What is left of a search for a cover.
#[derive(Clone, Copy)]
struct Task<'a> {
    supply: &'a Supply,
    /// Where its list of candidates starts.
    first: usize,
    missing: u64,
    /// How many more of the unsure pieces can be played.
    extra: u32,
    prices: Prices,
}

/// What else is asked of the pieces.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Extras {
    /// Cells that they must leave filled.
    pub filled: u64,
    /// Cells outside the plan's lines that they must stay out of.
    pub avoided: u64,
}

impl Extras {
    /// The cells that the pieces must fill, and those that they must stay out of.
    pub fn demands(self, board: u64, plan: Lines) -> (u64, u64) {
        let region = grid::cells_of(plan);
        (region & !board | self.filled, (board | self.avoided) & !region)
    }
}

impl Cover {
    /// It uses [`Prices`] once its tests have taken so many nodes.
    pub fn priced_after(nodes: u64) -> Self {
        Cover { candidates: Vec::new(), nodes_before_prices: nodes }
    }

    /// Whether its tests have taken that many, as only those of a long search do.
    pub fn has_run_long(&self) -> bool {
        self.nodes_before_prices == 0
    }

    /// `surplus` is what the quick form of the test gave.
    pub fn is_possible(
        &mut self,
        supply: &Supply,
        board: u64,
        plan: Lines,
        extras: Extras,
        surplus: u32,
        budget: &mut Budget,
    ) -> Result<bool, OutOfNodes> {
        let region = grid::cells_of(plan);
        let gaps = grid::line_counts(region & !board);
        let (missing, fixed) = extras.demands(board, plan);
        let board = board | extras.avoided;
        self.candidates.clear();
        for (index, &Coming { piece, cells_before }) in (0..).zip(&supply.pieces) {
            // The lines that can have cleared before this piece is played.
            let early = bits(plan.into())
                .filter(|&line| u32::from(gaps[line]) <= cells_before)
                .fold(0, |set, line| set | 1 << line);
            note_if(early != plan, "a line that clears too late for a piece");
            let (rows, columns) = (grid::cells_of(early & ROWS), grid::cells_of(early & !ROWS));
            let coverage = Coverage::of(piece, missing);
            let least = u32::from(coverage.most(fixed)).saturating_sub(surplus).max(1);
            let anchors = piece.anchors(board & !(rows | columns)) & coverage.at_least(least);
            for cells in bits(anchors).map(|anchor| piece.cells << anchor) {
                // Under a block with just one such line, that line has cleared. With two, either may not have.
                let mut gone = 0;
                for block in bits(cells & board & (rows ^ columns)) {
                    let (row, column) = (block / 8, 8 + block % 8);
                    gone |= grid::line_cells(if rows >> block & 1 == 1 { row } else { column });
                }
                note_if(cells & missing & gone != 0, "no credit in a cleared line");
                self.candidates.push(Candidate {
                    credit: cells & missing & (!gone | extras.filled),
                    outside: cells & !region,
                    piece: index,
                    earnings: 0,
                });
            }
        }
        self.complete(Task { supply, first: 0, missing, extra: supply.extra, prices: Prices::EQUAL }, budget)
    }

    /// Drops the candidates that earn too little. Returns the prices that it ends with, unless they rule out a cover.
    fn haggle(&mut self, task: Task, budget: &mut Budget) -> Result<Option<Prices>, OutOfNodes> {
        let mut prices = task.prices;
        for _ in 0..if task.first == 0 { FIRST_ROUNDS } else { LATER_ROUNDS } {
            budget.spend()?;
            let candidates = &mut self.candidates[task.first..];
            let Some(market) = prices.market(candidates, task.missing, task.supply, task.extra) else {
                note("too little credit at some prices");
                return Ok(None);
            };
            let mut end = task.first;
            for at in task.first..self.candidates.len() {
                let candidate = self.candidates[at];
                // Always written and only sometimes counted, since a branch here can't be predicted.
                self.candidates[end] = candidate;
                end += usize::from((candidate.credit & task.missing != 0) & market.has_room_for(&candidate));
            }
            self.candidates.truncate(end);
            if !prices.adjust(&market, task.missing) {
                break;
            }
        }
        Ok(Some(prices))
    }

    /// Whether the candidates can earn credit for all that is missing.
    fn complete(&mut self, task: Task, budget: &mut Budget) -> Result<bool, OutOfNodes> {
        with_popcnt(
            #[inline(always)]
            || self.branch(task, budget),
        )
    }

    #[inline(always)]
    fn branch(&mut self, task: Task, budget: &mut Budget) -> Result<bool, OutOfNodes> {
        let Task { supply, first, missing, extra, mut prices } = task;
        budget.spend()?;
        let gain = |candidate: &Candidate| (candidate.credit & missing).count_ones();
        let mut best = [0; MOST_PIECES];
        for candidate in &self.candidates[first..] {
            let of_piece = &mut best[usize::from(candidate.piece)];
            *of_piece = (gain(candidate) as u8).max(*of_piece);
        }
        let Some(surplus) = supply.total(&best, extra).checked_sub(missing.count_ones()) else {
            note("too little credit");
            return Ok(false);
        };

        self.nodes_before_prices = self.nodes_before_prices.saturating_sub(1);
        let is_large = (self.candidates.len() - first) as u64 >= FEWEST_TO_PRICE.get();
        if self.has_run_long() && is_large && surplus > 0 {
            let Some(haggled) = self.haggle(task, budget)? else { return Ok(false) };
            prices = haggled;
        }

        // `reached[n]` has the cells that more than `n` of the candidates worth keeping reach.
        let mut reached = [0_u64; 6];
        let mut end = first;
        for at in first..self.candidates.len() {
            let candidate = self.candidates[at];
            if gain(&candidate) > 0 && gain(&candidate) + surplus >= best[usize::from(candidate.piece)].into()
            {
                self.candidates[end] = candidate;
                end += 1;
                for times in (1..reached.len()).rev() {
                    reached[times] |= reached[times - 1] & candidate.credit;
                }
                reached[0] |= candidate.credit;
            } else {
                note_if(gain(&candidate) > 0, "a candidate that gains too little");
            }
        }
        let hardest =
            reached.iter().map(|often| missing & !often).find(|&cells| cells != 0).unwrap_or(missing);
        let cell = 1 << hardest.trailing_zeros();

        let is_sure = |candidate: Candidate| usize::from(candidate.piece) < supply.sure;
        for at in first..end {
            let chosen = self.candidates[at];
            if chosen.credit & cell == 0 {
                continue;
            }
            if missing & !chosen.credit == 0 {
                return Ok(true);
            }
            let extra_left = if is_sure(chosen) { extra } else { extra - 1 };
            self.candidates.truncate(end);
            for other in first..end {
                let candidate = self.candidates[other];
                if candidate.piece == chosen.piece {
                    continue;
                }
                if candidate.outside & chosen.outside != 0 {
                    note("candidates that overlap outside the plan");
                } else if extra_left == 0 && !is_sure(candidate) {
                    note("a piece with no move left for it");
                } else if other < at && candidate.credit & cell != 0 {
                    note("a candidate that has been tried with all the rest");
                } else {
                    self.candidates.push(candidate);
                }
            }
            let rest =
                Task { supply, first: end, missing: missing & !chosen.credit, extra: extra_left, prices };
            if self.complete(rest, budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::super::Eight;
    use super::*;
    use crate::games::block::fast::packed::Packed;
    use crate::games::block::testing::random_level;
    use crate::rules::Random;
    use crate::search::testing::cases;
    use crate::search::testing::expecting;

    #[test]
    fn prices_change_no_answer_and_save_nodes() {
        expecting(&["too little credit at some prices"], || {
            let mut random = Random::seed_from_u64(5);
            let (mut answers, mut nodes) = ([0; 2], [0; 2]);
            for level in cases(6, 1500, random_level) {
                let packed = Eight::of(&level, 12);
                let supply = Supply::new(&packed, &packed.start, random.random_range(4..=9));
                let board = random.random::<u64>() & (random.random::<u64>() | random.random::<u64>());
                let plan = random.random::<Lines>() & random.random::<Lines>();
                let (missing, fixed) = Extras::default().demands(board, plan);
                let Some(surplus) = supply.surplus(missing, fixed).filter(|_| missing != 0) else { continue };
                let [plain, priced] = [u64::MAX, 0].map(|nodes_before_prices| {
                    let (mut cover, mut budget) =
                        (Cover::priced_after(nodes_before_prices), Budget::new(20_000));
                    let answer =
                        cover.is_possible(&supply, board, plan, Extras::default(), surplus, &mut budget);
                    (answer, budget.spent())
                });
                let Ok(answer) = plain.0 else { continue };
                assert_eq!(priced.0, Ok(answer), "{board:x} {plan:x} {level:?}");
                answers[usize::from(answer)] += 1;
                nodes = [nodes[0] + plain.1, nodes[1] + priced.1];
            }
            assert!(answers.iter().all(|&count| count >= 100), "{answers:?}");
            assert!(3 * nodes[1] < 2 * nodes[0], "{nodes:?}");
        });
    }
}
