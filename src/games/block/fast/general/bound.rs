//! A lower bound on the moves that a win takes, from counting what the coming pieces could do at best.
//!
//! After each number of moves, at most some *supply* of cells has been placed: the largest pieces of each batch first.
//! The lines cleared by then are limited in three ways, each true of any play:
//!
//! - A placed cell helps one clear of its row. A row's first clear takes its gaps, and a later one all its cells but
//!   those with hits and the fixed ones. So the supply pays for so many rows, cheapest first, and likewise for so many columns.
//! - A piece clears only lines that it lies in.
//! - A line hits every cell along it, and only so many cells are there to hit. Where `r` rows and `c` columns clear at
//!   once they share `r × c` cells, which is at most `(r + c) / 4` for each of them.
//!
//! The score is at most that of the best way to spread those lines over the moves, with a combo that never breaks.
//! A target needs one of its two lines filled, and one move for each hit. The rows and columns that the supply pays
//! for hold no more targets than the fullest ones do. An item that is still to come is taken as collected.

use super::shape::{Counts, Shape};
use super::{General, Goal, Slot, State};
use crate::games::block::cells;
use crate::games::block::level::MOST_CARRIED_KINDS;
use crate::games::block::piece::BATCH;
use crate::search::probe::note;

/// The most that one piece can do.
#[derive(Clone, Copy, Default)]
struct Reach {
    cells: u32,
    lines: u32,
    items: [u8; MOST_CARRIED_KINDS],
}

/// The lines of one direction.
struct Direction {
    /// What the first clear of each takes, in ascending order.
    gaps: [u8; 16],
    count: usize,
    /// The least that a later one takes.
    again: u32,
}

impl Direction {
    fn new(mut gaps: [u8; 16], lasting: [u8; 16], count: u8, length: u8) -> Direction {
        let count = usize::from(count);
        gaps[..count].sort_unstable();
        let most_lasting = lasting.into_iter().max().unwrap_or(0);
        Direction { gaps, count, again: u32::from(length - most_lasting).max(1) }
    }

    /// The most clears that a supply pays for.
    fn clears(&self, mut supply: u32) -> u32 {
        let mut clears = 0;
        for gap in self.gaps[..self.count].iter().map(|&gap| u32::from(gap).max(1)) {
            if gap >= self.again || gap > supply {
                break;
            }
            supply -= gap;
            clears += 1;
        }
        clears + supply / self.again
    }
}

pub struct Bound<'a> {
    packed: &'a General,
    /// Of a drawn piece that isn't known yet.
    any: Reach,
    /// The fewest cells that a line hits.
    shortest_line: u32,
    /// For each number of lines, the most points that they can have given so far.
    points: Vec<Option<u64>>,
}

impl<'a> Bound<'a> {
    pub fn new(packed: &'a General) -> Self {
        let mut any = Reach::default();
        for shape in &packed.shapes[..packed.catalog_shapes.into()] {
            let own = Self::reach(packed, shape, true);
            any.cells = any.cells.max(own.cells);
            any.lines = any.lines.max(own.lines);
            any.items = std::array::from_fn(|kind| any.items[kind].max(own.items[kind]));
        }
        let General { geometry, fixed, .. } = packed;
        let lengths = geometry.rows.iter().chain(&geometry.columns).map(|line| (line & !fixed).count_ones());
        let shortest_line = lengths.filter(|&length| length > 0).min().unwrap_or(1);
        Bound { packed, any, shortest_line, points: Vec::new() }
    }

    fn reach(packed: &General, shape: &Shape, may_carry: bool) -> Reach {
        let carries = may_carry && shape.is_bare && packed.settings.carry > 0.0;
        Reach {
            cells: shape.size.into(),
            lines: shape.most_lines.into(),
            items: if carries { [1; MOST_CARRIED_KINDS] } else { shape.brings },
        }
    }

    fn held(&self, slot: Slot) -> Reach {
        if slot == Slot::PLAYED {
            return Reach::default();
        } else if slot == Slot::ANY {
            return self.any;
        }
        let mut reach = Self::reach(self.packed, &self.packed.shapes[usize::from(slot.shape)], false);
        if slot.carried != 0 {
            reach.items[usize::from(slot.carried) - 1] = 1;
        }
        reach
    }

    /// The pieces of the batch that comes so many after the one in hand.
    fn batch(&self, state: &State, ahead: usize) -> [Reach; BATCH] {
        let packed = self.packed;
        let index = usize::from(state.played) / BATCH + ahead;
        match (packed.listed.get(index), packed.seed) {
            _ if ahead == 0 => state.hand.map(|slot| self.held(slot)),
            (Some(listed), _) => listed.map(|slot| self.held(slot)),
            (None, Some(seed)) if !packed.settings.is_fair && !packed.catalog.is_empty() => {
                std::array::from_fn(|slot| {
                    let shape = packed.drawn(seed, (index - packed.listed.len()) * BATCH + slot);
                    Self::reach(packed, &packed.shapes[usize::from(shape)], true)
                })
            }
            _ => [self.any; BATCH],
        }
    }

    /// It is `most + 1` if no win is that short. The state isn't won.
    pub fn least_moves(&mut self, state: &State, most: u32) -> u32 {
        let General { geometry, size, settings, fixed, .. } = self.packed;
        let gaps = geometry.gaps(state.board);
        let lasting = geometry.counts(state.spare_hits.any() | fixed);
        let rows = Direction::new(gaps.rows, lasting.rows, size.rows, size.columns);
        let columns = Direction::new(gaps.columns, lasting.columns, size.columns, size.rows);
        let hittable = (state.board & !fixed).count_ones() + state.spare_hits.sum();
        self.points.clear();
        self.points.push(Some(0));

        let (mut moves, mut supply, mut spanned, mut widest) = (0, 0, 0, 0);
        let mut coming = [0_u32; MOST_CARRIED_KINDS];
        for ahead in 0.. {
            let mut batch = self.batch(state, ahead);
            batch.sort_unstable_by_key(|piece| std::cmp::Reverse(piece.cells));
            let at_once = batch.iter().map(|piece| piece.lines).max().unwrap_or(0);
            if at_once == 0 {
                note("too few pieces");
                break;
            }
            widest = widest.max(at_once);
            for piece in &batch {
                coming.iter_mut().zip(piece.items).for_each(|(sum, items)| *sum += u32::from(items));
            }
            for piece in batch.iter().filter(|piece| piece.cells > 0) {
                moves += 1;
                if moves > most {
                    return moves;
                }
                supply += piece.cells;
                spanned += at_once;
                let paid = [rows.clears(supply), columns.clears(supply)];
                let hit = (4 * (hittable + supply))
                    .checked_div((4 * self.shortest_line).saturating_sub(widest))
                    .unwrap_or(u32::MAX);
                let lines = (paid[0] + paid[1]).min(spanned).min(hit);
                let for_cells = u64::from(supply) * u64::from(settings.cell_points);
                let is_within_reach = |goal: &Goal| {
                    let on_its_way = goal.kind.map_or(0, |kind| coming[kind]);
                    goal.missing(state)
                        <= on_its_way + self.collectable(goal, state, &gaps, supply, moves.min(lines), paid)
                };
                let has_items = self.packed.goals.iter().all(is_within_reach);
                if state.score_left > 0
                    && for_cells + self.best_points(state, moves, lines, at_once) < state.score_left.into()
                {
                    note("too few points");
                } else if lines < state.lines_left {
                    note("too few lines");
                } else if !has_items {
                    note("too few items");
                } else {
                    return moves;
                }
            }
        }
        most + 1
    }

    /// Adds one more move, which clears `at_once` lines at most and makes them `lines` at most.
    fn best_points(&mut self, state: &State, moves: u32, lines: u32, at_once: u32) -> u64 {
        self.points.resize(self.points.len().max(lines as usize + 1), None);
        for total in (1..=lines).rev() {
            for cleared in 1..=at_once.min(total) {
                let earlier = total - cleared;
                let combo = u64::from(state.combo) + u64::from(moves.min(earlier + 1));
                let points = self.points[earlier as usize]
                    .map(|before| before + self.packed.settings.points(cleared, combo));
                self.points[total as usize] = self.points[total as usize].max(points);
            }
        }
        self.points.iter().flatten().copied().max().unwrap_or(0)
    }

    /// The most of a goal's targets on the board that can go. `paid` is how many rows and columns can clear.
    fn collectable(
        &self,
        goal: &Goal,
        state: &State,
        gaps: &Counts,
        supply: u32,
        clears: u32,
        paid: [u32; 2],
    ) -> u32 {
        let mut count = 0;
        let mut per_line = [[0_u8; 16]; 2];
        for cell in goal.on_board(state).into_iter().flat_map(cells::indexes) {
            let (row, column) = cells::spot(cell);
            let (row, column) = (usize::from(row), usize::from(column));
            if u32::from(gaps.rows[row].min(gaps.columns[column])) <= supply
                && state.spare_hits.at(cell) < clears
            {
                count += 1;
                per_line[0][row] += 1;
                per_line[1][column] += 1;
            }
        }
        let in_fullest = |(mut counts, lines): ([u8; 16], u32)| {
            counts.sort_unstable();
            counts.iter().rev().take(lines as usize).map(|&count| u32::from(count)).sum::<u32>()
        };
        per_line.into_iter().zip(paid).map(in_fullest).sum::<u32>().min(count)
    }
}
