//! How far a position looks from a win. It ranks positions, and proves nothing.

use super::super::packed::CELL;
use super::shape::Counts;
use super::{General, State};
use crate::games::block::cells::{self, Cells, MOST_SIDE};

// The weights are in cells. They were chosen on random levels of 20 to 40 moves, for wins found with few nodes.
/// What clearing a line costs beyond its missing cells.
const LINE: u32 = 2;
const EDGE: f32 = 0.3;
const LONE_GAP: f32 = 0.5;
const BLOCK: f32 = 0.35;
const SCATTER: f32 = 0.5;
/// The share of a combo that counts as lost just before it would lapse.
const LAPSING: f32 = 0.2;

/// Goals that need more clears than this all look alike, which keeps a cost within its type.
const MOST_CLEARS: f32 = 10_000.0;

/// The estimate for positions with one set of targets.
pub struct Estimator<'a> {
    packed: &'a General,
    /// For each row and column, the part of its cost that falls on each target in it.
    shares: [[u32; MOST_SIDE as usize]; 2],
    /// The cells that a line takes from nothing, with what clearing it costs beyond those.
    whole_line: f32,
}

impl<'a> Estimator<'a> {
    #[inline]
    pub fn new(packed: &'a General, state: &State) -> Self {
        const SHARES: [u32; 11] = [
            0,
            CELL,
            CELL / 2,
            CELL / 3,
            CELL / 4,
            CELL / 5,
            CELL / 6,
            CELL / 7,
            CELL / 8,
            CELL / 9,
            CELL / 10,
        ];
        let mut shares = [[0; MOST_SIDE as usize]; 2];
        if !state.has_all_items {
            let Counts { rows, columns } = packed.geometry.counts(state.targets | state.landed.any());
            shares =
                [rows, columns].map(|counts| std::array::from_fn(|line| SHARES[usize::from(counts[line])]));
        }
        Estimator {
            packed,
            shares,
            whole_line: f32::from(packed.size.rows.min(packed.size.columns)) + LINE as f32,
        }
    }

    /// Lower is better.
    #[inline]
    pub fn cost(&self, state: &State, gaps: &Counts) -> u32 {
        let mut cells = self.clutter(state.board);
        let clears = self.clears_for_score(state).max(state.lines_left as f32).min(MOST_CLEARS);
        if clears > 0.0 {
            cells += clears * self.whole_line + SCATTER * self.distance_to_lines(gaps);
        }
        let items = if state.has_all_items { 0 } else { self.items(state, gaps) };
        (cells * CELL as f32) as u32 + items
    }

    /// What makes pieces hard to place: ragged edges, lone gaps, and blocks as such.
    #[inline]
    fn clutter(&self, board: Cells) -> f32 {
        let geometry = &self.packed.geometry;
        let empty = geometry.all & !board;
        let to_the_right = empty & (empty >> 1) & !geometry.last_column;
        let below = empty & (empty >> MOST_SIDE) & !geometry.last_row;
        let gaps = empty.count_ones();
        let edges = 4 * gaps - 2 * (to_the_right.count_ones() + below.count_ones());
        let lone = empty & !(to_the_right | to_the_right << 1 | below | below << MOST_SIDE);
        EDGE * edges as f32 + LONE_GAP * lone.count_ones() as f32 + BLOCK * board.count_ones() as f32
    }

    /// Falls as the blocks gather in few lines.
    #[inline]
    fn distance_to_lines(&self, gaps: &Counts) -> f32 {
        let size = self.packed.size;
        let along = |gaps: &[u8; 16], lines: u8, length: u8| {
            let cubes: u32 = gaps[..lines.into()].iter().map(|&gap| u32::from(length - gap).pow(3)).sum();
            f32::from(lines * length) - cubes as f32 / f32::from(length * length)
        };
        along(&gaps.rows, size.rows, size.columns) + along(&gaps.columns, size.columns, size.rows)
    }

    /// How many single lines in an unbroken combo would reach the score.
    #[inline]
    fn clears_for_score(&self, state: &State) -> f32 {
        if state.score_left == 0 {
            return 0.0;
        }
        let settings = &self.packed.settings;
        let first = settings.points(1, 1) as f32;
        let rise = settings.points(1, 2) as f32 - first;
        let at_risk = LAPSING * f32::from(state.quiet_moves) / settings.combo_moves.max(1) as f32;
        let combo = f32::from(state.combo) * (1.0 - at_risk);
        let for_cells = (self.whole_line - LINE as f32) * settings.cell_points as f32;
        // The points of k clears are rise / 2 * k² + steady * k. This is the root in the form that allows no rise.
        let steady = (first + rise * (combo - 0.5) + for_cells).max(1.0);
        let left = state.score_left as f32;
        2.0 * left / (steady + (steady * steady + 2.0 * rise * left).sqrt())
    }

    /// Each target pays its share of the cheaper of its two lines, and each that has yet to land a whole line.
    #[inline]
    fn items(&self, state: &State, gaps: &Counts) -> u32 {
        let whole_line = self.whole_line as u32;
        let has_hits = state.spare_hits.any() != 0;
        let price = |cell: u8| {
            let (row, column) = cells::spot(cell);
            let beyond = LINE + if has_hits { state.spare_hits.at(cell) * whole_line } else { 0 };
            let by = |gaps: &[u8; 16], shares: &[u32], line: u8| {
                (u32::from(gaps[usize::from(line)]) + beyond) * shares[usize::from(line)]
            };
            by(&gaps.rows, &self.shares[0], row).min(by(&gaps.columns, &self.shares[1], column))
        };
        let mut cost = 0;
        for goal in &self.packed.goals {
            let missing = goal.missing(state).min(MOST_CLEARS as u32);
            if missing == 0 {
                continue;
            }
            let (mut all, mut dearest, mut count) = (0, 0, 0);
            for targets in goal.on_board(state) {
                for price in cells::indexes(targets).map(price) {
                    all += price;
                    dearest = dearest.max(price);
                    count += 1;
                }
            }
            // The targets that may stay are taken to be the dearest one and then average ones.
            cost += if count > missing {
                (all - dearest) / (count - 1) * missing
            } else {
                all + (missing - count) * whole_line * CELL
            };
        }
        cost
    }
}
