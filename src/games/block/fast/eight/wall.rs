//! Decides whether any play gets past a *wall*: batches so bulky that few boards can take them.
//!
//! The moves before a wall are too many to try, but they only help by the lines that they clear and by the cells that
//! they leave for the wall's own pieces to complete. So an easier game stands in for them:
//!
//! 1. Clear any set of lines that those pieces have the cells for.
//! 2. Keep the rest of their cells as *spares*, in places that are left open.
//! 3. Play the wall. A piece may clear any line that it touches, if spares fill the gaps. None can be in a cell that
//!    the wall has covered or cleared.
//! 4. The early pieces must be able to fill those lines and gaps and stay out of the wall's way, by the test in
//!    `cover.rs`.
//!
//! It can copy any real play, with the cells that the early pieces left as its spares. So a position from which it
//! neither wins nor gets past is lost. The real moves are searched with that as the bound.

use std::ops::Range;

use hashbrown::HashSet;

use super::cover::{Cover, Extras};
use super::supply::Supply;
use super::{Eight, State};
use crate::games::block::fast::packed::{Packed, Passage};
use crate::games::block::grid::{self, Lines};
use crate::games::block::piece::{BATCH, Piece};
use crate::search::probe::Threshold;
use crate::search::{Budget, OutOfNodes, bits};

/// The cells of a bulky batch. One from the catalog has about 12.
const BULKY: Threshold = Threshold::new(20, &[3, 7, 10]);
/// After more moves than this, the spares can do anything.
const MOST_MOVES_BEFORE: usize = 3 * BATCH;
const MOST_BATCHES: Threshold = Threshold::new(6, &[1, 2]);
const MOST_REMEMBERED: Threshold = Threshold::new(1 << 19, &[4, 100]);

/// `None` if no wall is near.
pub fn pass(
    packed: &Eight,
    start: &State,
    budget: &mut Budget,
) -> Result<Option<Passage<Eight>>, OutOfNodes> {
    let is_bulky =
        |batch: &[Piece; BATCH]| batch.iter().map(|piece| piece.size()).sum::<u32>() >= BULKY.get() as u32;
    let played = usize::from(start.played);
    let mut near =
        played.div_ceil(BATCH)..=((played + MOST_MOVES_BEFORE) / BATCH).min(packed.batches.len() - 1);
    let Some(first) = near.find(|&batch| is_bulky(&packed.batches[batch])) else { return Ok(None) };
    let batches = packed.batches[first..]
        .iter()
        .take(MOST_BATCHES.get() as usize)
        .take_while(|it| is_bulky(it))
        .count();
    let mut wall = Wall::new(packed, first..first + batches);
    Ok(Some(match wall.play_on(start, budget)? {
        Some(end) => Passage::Open(wall.path, end),
        None => Passage::Closed,
    }))
}

struct Wall<'a> {
    packed: &'a Eight,
    /// The moves played before its first piece, and after its last.
    begins: u16,
    ends: u16,
    cover: Cover,
    lost: HashSet<State>,
    /// The sketches met with the present plan.
    tried: HashSet<Sketch>,
    path: Vec<u64>,
}

/// The early pieces, and the lines that they clear.
struct Opening<'a> {
    supply: &'a Supply,
    board: u64,
    plan: Lines,
}

/// A position of the easier game.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Sketch {
    state: State,
    /// The cells where a spare may yet turn out to be.
    unseen: u64,
    extras: Extras,
}

impl<'a> Wall<'a> {
    fn new(packed: &'a Eight, batches: Range<usize>) -> Self {
        Wall {
            packed,
            begins: (batches.start * BATCH) as u16,
            ends: (batches.end * BATCH) as u16,
            // Most of its tests pass, and prices would only add work.
            cover: Cover::priced_after(u64::MAX),
            lost: HashSet::new(),
            tried: HashSet::new(),
            path: Vec::new(),
        }
    }

    fn is_through(&self, state: &State) -> bool {
        Eight::is_won(state) || state.played == self.ends
    }

    /// The real game. Returns where the path ends, if it wins or gets past.
    fn play_on(&mut self, state: &State, budget: &mut Budget) -> Result<Option<State>, OutOfNodes> {
        if self.is_through(state) {
            return Ok(Some(*state));
        }
        if self.lost.len() >= MOST_REMEMBERED.get() as usize {
            self.lost.clear();
        }
        budget.spend()?;
        if !self.lost.insert(*state) {
            return Ok(None);
        }
        if state.played < self.begins && !self.has_hope(state, budget)? {
            return Ok(None);
        }
        for (slot, piece) in self.packed.choices(state) {
            for cells in piece.placements(state.board) {
                self.path.push(cells);
                if let Some(end) = self.play_on(&self.packed.after(state, slot, cells).0, budget)? {
                    return Ok(Some(end));
                }
                self.path.pop();
            }
        }
        Ok(None)
    }

    fn has_hope(&mut self, state: &State, budget: &mut Budget) -> Result<bool, OutOfNodes> {
        let supply = Supply::new(self.packed, state, (self.begins - state.played).into());
        let cells = supply.cells();
        let gaps = grid::line_counts(!state.board);
        let within_reach = (0..Lines::BITS).filter(|&line| u32::from(gaps[line as usize]) <= cells);
        let within_reach = within_reach.fold(0, |lines, line| lines | 1 << line);
        any_lines(state.board, 0, within_reach, cells, &mut |plan, spares| {
            let opening = Opening { supply: &supply, board: state.board, plan };
            let state = State { played: self.begins, used: 0, ..self.cleared(state, grid::cells_of(plan)) };
            self.tried.clear();
            self.gets_through(
                &opening,
                Sketch { state, unseen: !state.board, extras: Extras::default() },
                spares,
                true,
                budget,
            )
        })
    }

    fn can_leave(
        &mut self,
        &Opening { supply, board, plan }: &Opening,
        extras: Extras,
        budget: &mut Budget,
    ) -> Result<bool, OutOfNodes> {
        let (wanted, fixed) = extras.demands(board, plan);
        match supply.surplus(wanted, fixed) {
            Some(surplus) if wanted != 0 => {
                self.cover.is_possible(supply, board, plan, extras, surplus, budget)
            }
            surplus => Ok(surplus.is_some()),
        }
    }

    fn cleared(&self, state: &State, region: u64) -> State {
        State { board: state.board & !region, targets: self.packed.unmet(state.targets & !region), ..*state }
    }

    /// The easier game. The early pieces are put to the test only where more is asked of them.
    fn gets_through(
        &mut self,
        opening: &Opening,
        sketch: Sketch,
        spares: u32,
        asks_more: bool,
        budget: &mut Budget,
    ) -> Result<bool, OutOfNodes> {
        budget.spend()?;
        let Sketch { state, unseen, extras } = sketch;
        if self.is_through(&state) {
            return self.can_leave(opening, extras, budget);
        }
        if self.tried.len() >= MOST_REMEMBERED.get() as usize {
            self.tried.clear();
        }
        if self.packed.is_stuck(&state)
            || !self.tried.insert(sketch)
            || (asks_more && !self.can_leave(opening, extras, budget)?)
        {
            return Ok(false);
        }
        for (slot, piece) in self.packed.choices(&state) {
            for cells in piece.placements(state.board) {
                let (next, full) = self.packed.after(&state, slot, cells);
                let avoided = extras.avoided | cells & unseen & !grid::cells_of(opening.plan);
                let (board, unseen) = (state.board | cells, unseen & !cells);
                let touched = (0..Lines::BITS as usize).filter(|&line| grid::line_cells(line) & cells != 0);
                let touched: Lines = touched.fold(0, |lines, line| lines | 1 << line);
                let fillable = touched & grid::full_lines(board | unseen) & !full;
                let goes_on = &mut |lines, spares| {
                    let region = grid::cells_of(lines);
                    let extras = Extras { filled: extras.filled | region & !board, avoided };
                    let sketch =
                        Sketch { state: self.cleared(&next, region), unseen: unseen & !region, extras };
                    self.gets_through(opening, sketch, spares, lines != 0, budget)
                };
                if any_lines(board, 0, fillable, spares, goes_on)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

/// Tries `chosen` with each set of the `others` whose gaps the spares can fill. `is_enough` gets the spares left.
fn any_lines(
    filled: u64,
    chosen: Lines,
    others: Lines,
    spares: u32,
    is_enough: &mut impl FnMut(Lines, u32) -> Result<bool, OutOfNodes>,
) -> Result<bool, OutOfNodes> {
    for line in bits(others.into()) {
        let cells = grid::line_cells(line);
        let Some(left) = spares.checked_sub((cells & !filled).count_ones()) else { continue };
        let later = others & (Lines::MAX << line << 1);
        if any_lines(filled | cells, chosen | 1 << line, later, left, is_enough)? {
            return Ok(true);
        }
    }
    is_enough(chosen, spares)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::block::testing::random_level;
    use crate::search::testing::cases;

    /// Every placement in turn. Returns a state at the wall's end or at a win, after the others on the way to it.
    fn plain_play(wall: &Wall, state: &State, budget: &mut Budget) -> Result<Option<Vec<State>>, OutOfNodes> {
        budget.spend()?;
        if wall.is_through(state) {
            return Ok(Some(vec![*state]));
        }
        for (slot, piece) in wall.packed.choices(state) {
            for cells in piece.placements(state.board) {
                if let Some(rest) = plain_play(wall, &wall.packed.after(state, slot, cells).0, budget)? {
                    return Ok(Some([vec![*state], rest].concat()));
                }
            }
        }
        Ok(None)
    }

    #[test]
    fn the_easier_game_gets_through_wherever_the_real_one_does_and_often_nowhere_else() {
        let bulky = ["###/###/###", "###/###", "#####", "#/#/#/#/#", "###/#../#.."]
            .map(|text| Piece::parse(text).unwrap());
        let (mut open, mut ruled_out) = (0, 0);
        for (number, level) in cases(9, 600, random_level).enumerate() {
            let mut packed = Eight::of(&level, 12);
            let first = 1 + number % 2;
            for (later, batch) in packed.batches[first..].iter_mut().enumerate() {
                *batch = std::array::from_fn(|slot| {
                    bulky[(number / 2 + later + slot * (number / 10)) % bulky.len()]
                });
                batch.sort_unstable();
            }
            // With a goal that is far off, it is the wall that decides.
            if number % 3 > 0 {
                packed.start.targets = packed.start.board;
                packed.goals = vec![super::super::Goal { cells: packed.start.board, spare: 0 }];
            }
            let mut wall = Wall::new(&packed, first..first + 2);
            let Ok(play) = plain_play(&wall, &packed.start, &mut Budget::new(100_000)) else { continue };
            if let Ok(end) = wall.play_on(&packed.start, &mut Budget::new(20_000)) {
                assert_eq!(end.is_some(), play.is_some(), "case {number}");
            }
            let mut has_hope = |state: &State| wall.has_hope(state, &mut Budget::new(100_000));
            let Some(play) = play else {
                ruled_out += usize::from(has_hope(&packed.start) == Ok(false));
                continue;
            };
            open += 1;
            for state in
                play.iter().filter(|state| usize::from(state.played) < first * BATCH && !Eight::is_won(state))
            {
                assert_ne!(has_hope(state), Ok(false), "{state:?} in case {number}");
            }
        }
        assert!(open >= 50 && ruled_out >= 50, "{open} are open and {ruled_out} ruled out");
    }
}
