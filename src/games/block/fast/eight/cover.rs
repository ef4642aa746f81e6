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

use super::supply::{Coming, MOST_PIECES, Supply, most_covered};
use crate::game::search::probe::{note, note_if};
use crate::game::search::{Budget, OutOfNodes, bits};
use crate::games::block::grid::{self, Lines};

const ROWS: Lines = 0xff;

#[derive(Clone, Copy)]
struct Candidate {
    credit: u64,
    /// Its cells outside the plan's lines.
    outside: u64,
    piece: u8,
}

#[derive(Default)]
pub struct Cover {
    /// A stack of lists, one for each depth of the search.
    candidates: Vec<Candidate>,
}

/// What else is asked of the pieces.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Extras {
    /// Cells that they must leave filled.
    pub filled: u64,
    /// Cells outside the plan's lines that they must stay out of.
    pub avoided: u64,
}

impl Cover {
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
        let missing = region & !board | extras.filled;
        let board = board | extras.avoided;
        let fixed = board & !region;
        self.candidates.clear();
        for (index, &Coming { piece, cells_before }) in (0..).zip(&supply.pieces) {
            // The lines that can have cleared before this piece is played.
            let early = bits(plan.into())
                .filter(|&line| u32::from(gaps[line]) <= cells_before)
                .fold(0, |set, line| set | 1 << line);
            note_if(early != plan, "a line that clears too late for a piece");
            let (rows, columns) = (grid::cells_of(early & ROWS), grid::cells_of(early & !ROWS));
            let least = u32::from(most_covered(piece, missing, fixed)).saturating_sub(surplus).max(1);
            for cells in piece
                .placements(board & !(rows | columns))
                .filter(|cells| (cells & missing).count_ones() >= least)
            {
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
                });
            }
        }
        self.complete(supply, 0, missing, supply.extra, budget)
    }

    /// Whether the candidates from `first` on can earn credit for all of `missing`.
    fn complete(
        &mut self,
        supply: &Supply,
        first: usize,
        missing: u64,
        extra: u32,
        budget: &mut Budget,
    ) -> Result<bool, OutOfNodes> {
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
            if self.complete(supply, end, missing & !chosen.credit, extra_left, budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
