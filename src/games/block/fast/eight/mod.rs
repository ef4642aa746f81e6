//! The commonest kind of level, in the form that is fastest to search and has the strongest bound: an 8×8 board whose
//! targets are all there from the start. It is turned one canonical way, with its pieces drawn, and nothing cosmetic.

mod cover;
pub mod coverage;
mod estimate;
mod form;
mod order;
mod prices;
pub mod prove;
mod supply;
mod wall;

pub use form::fingerprint;

use super::packed::{Packed, Passage};
use crate::games::block::cells::{Cells, MOST_SIDE, Size};
use crate::games::block::grid::{self, Lines, SIDE, Symmetry};
use crate::games::block::level::{Level, Placement};
use crate::games::block::piece::{BATCH, Held, Piece};
use crate::games::block::rules::Board;
use crate::games::block::settings::Settings;
use crate::puzzle::Position;
use crate::rules::{Move, Table};
use crate::search::probe::Threshold;
use crate::search::{Budget, OutOfNodes, bits, mix};
use estimate::Estimator;
use form::{least_form, listed_in_play, turned};

/// Whether this form holds all that the level has. A new field doesn't compile until it is named here.
pub fn takes(level: &Level) -> bool {
    let Level { size, hits, goals, mechanics, settings, colors: _, items: _, batches: _, seed: _ } = level;
    // The score counts only toward a goal, and such a goal has no targets. The pieces come from `Level::shapes`.
    let Settings {
        is_fair,
        move_limit: _,
        cell_points: _,
        line_points: _,
        combo_moves: _,
        clear_points: _,
        table_combo: _,
        catalog: _,
        carry: _,
        is_random: _,
    } = settings;
    *size == Size { rows: SIDE, columns: SIDE }
        && hits.is_empty()
        && mechanics.is_empty()
        && !is_fair
        && goals.iter().all(|goal| level.targets(goal) != 0)
        && level.carried_kinds().is_empty()
}

pub fn narrow(cells: Cells) -> u64 {
    u64::from_le_bytes(std::array::from_fn(|row| (cells >> (row * usize::from(MOST_SIDE))) as u8))
}

/// Cells to clear: those of one item, or the blocks of one color.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Goal {
    pub cells: u64,
    /// How many of them may stay.
    pub spare: u32,
}

impl Goal {
    /// How many more must clear, given the cells that never have.
    #[inline]
    pub fn missing(&self, uncleared: u64) -> u32 {
        (self.cells & uncleared).count_ones().saturating_sub(self.spare)
    }
}

const ALL_SLOTS: u8 = (1 << BATCH) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub board: u64,
    /// The cells of unmet goals that have never cleared. None are left at a win.
    pub targets: u64,
    pub played: u16,
    /// A bit for each slot of the batch that has been played.
    pub used: u8,
}

pub struct Eight {
    pub start: State,
    pub goals: Vec<Goal>,
    /// Each in ascending order.
    pub batches: Vec<[Piece; BATCH]>,
    symmetry: Symmetry,
}

impl Eight {
    /// The slots left to play, with equal pieces counted once.
    #[inline]
    pub fn choices(&self, state: &State) -> impl Iterator<Item = (usize, Piece)> + use<> {
        let batch = self.batches[usize::from(state.played) / BATCH];
        let used = state.used;
        let is_left = move |slot: usize| used >> slot & 1 == 0;
        let is_repeat = move |slot: usize| slot > 0 && is_left(slot - 1) && batch[slot - 1] == batch[slot];
        (0..BATCH).filter(move |&slot| is_left(slot) && !is_repeat(slot)).map(move |slot| (slot, batch[slot]))
    }

    /// The state after a slot's piece covers some free cells, and the lines that this clears.
    #[inline]
    pub fn after(&self, state: &State, slot: usize, cells: u64) -> (State, Lines) {
        let with_slot = state.used | 1 << slot;
        let used = if with_slot == ALL_SLOTS { 0 } else { with_slot };
        let mut next = State { board: state.board | cells, played: state.played + 1, used, ..*state };
        let lines = grid::full_lines(next.board);
        if lines != 0 {
            next.board &= !grid::cells_of(lines);
            next.targets = self.unmet(next.targets & !grid::cells_of(lines));
        }
        (next, lines)
    }

    /// Drops the targets of goals that are met.
    #[inline]
    pub fn unmet(&self, targets: u64) -> u64 {
        let unmet = self.goals.iter().filter(|goal| goal.missing(targets) > 0);
        unmet.fold(0, |kept, goal| kept | goal.cells & targets)
    }
}

impl Packed for Eight {
    type State = State;
    /// The cells that it covers.
    type Step = u64;

    const PROVABLE_MOVES: Threshold = Threshold::new(8, &[0, 2, 8]);

    fn of(level: &Level, moves: u32) -> Eight {
        let (_, symmetry) = least_form(level, listed_in_play(level));
        let (goals, batches) = turned(level, symmetry, moves as usize / BATCH + 1);
        let targets = goals.iter().fold(0, |targets, goal| targets | goal.cells);
        Eight {
            start: State { board: symmetry.apply(narrow(level.board())), targets, played: 0, used: 0 },
            goals,
            batches,
            symmetry,
        }
    }

    fn start(&self) -> State {
        self.start
    }

    #[inline]
    fn is_won(state: &State) -> bool {
        state.targets == 0
    }

    #[inline]
    fn hash(state: &State) -> u64 {
        mix(state.board
            ^ state.targets.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(state.used.into())
            ^ u64::from(state.used) << 61)
    }

    fn starts_batch(state: &State) -> bool {
        state.used == 0
    }

    fn is_stuck(&self, state: &State) -> bool {
        self.choices(state).all(|(_, piece)| piece.anchors(state.board) == 0)
    }

    /// A move's code is its anchor and its slot.
    #[inline]
    fn each_child(&self, state: &State, mut visit: impl FnMut(u32, &State, u32)) {
        let estimator = Estimator::new(self, state.targets);
        for (slot, piece) in self.choices(state) {
            for anchor in bits(piece.anchors(state.board)) {
                let (next, _) = self.after(state, slot, piece.cells << anchor);
                visit(u32::from_le_bytes([anchor as u8, slot as u8, 0, 0]), &next, estimator.cost(&next));
            }
        }
    }

    fn follow(&self, level: &Level, _: &State, _: Move, board: &Board) -> State {
        let batch = self.batches[board.played / BATCH];
        let mut used = ALL_SLOTS;
        for Held { piece, .. } in board.batch.iter().flatten() {
            let (held, ..) = Piece::around(self.symmetry.apply(piece.cells));
            // Of equal pieces, the first are the ones played.
            if let Some(slot) = (0..BATCH).rfind(|&slot| used >> slot & 1 == 1 && batch[slot] == held) {
                used ^= 1 << slot;
            }
        }
        let uncleared = self.symmetry.apply(narrow(level.mask(board, |square| !square.has_cleared)));
        State {
            board: self.symmetry.apply(narrow(level.mask(board, |square| square.is_filled))),
            targets: self.unmet(self.start.targets & uncleared),
            played: board.played as u16,
            used,
        }
    }

    fn win_within(
        &self,
        state: &State,
        moves: u32,
        budget: &mut Budget,
    ) -> Result<Option<Vec<u64>>, OutOfNodes> {
        prove::win_within(self, state, moves, budget)
    }

    fn pass_wall(&self, state: &State, budget: &mut Budget) -> Result<Option<Passage<Eight>>, OutOfNodes> {
        wall::pass(self, state, budget)
    }

    fn steps(&self, from: &State, codes: &[u32]) -> Vec<u64> {
        let cells = |(turn, code): (usize, &u32)| {
            let [anchor, slot, ..] = code.to_le_bytes();
            self.batches[turn / BATCH][usize::from(slot)].cells << anchor
        };
        (usize::from(from.played)..).zip(codes).map(cells).collect()
    }

    /// They stop short where the plain engine can't follow, which the audit then reports.
    fn moves(&self, mut table: Table<Level>, covered: &[u64]) -> Vec<Move> {
        let play = |&cells: &u64| {
            let (piece, row, column) = Piece::around(self.symmetry.undo(cells));
            let slot = table
                .position
                .batch
                .iter()
                .position(|held| held.as_ref().is_some_and(|held| held.piece == piece))?
                as u8;
            let step = Placement { slot, row, column, way: 0 }.into();
            table.play(step).ok().map(|()| step)
        };
        covered.iter().map_while(play).collect()
    }
}
