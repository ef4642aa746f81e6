//! A level as the searches see it: turned to one canonical way, with its pieces drawn, and nothing cosmetic.

pub mod cover;
pub mod estimate;
pub mod prove;

use crate::game::engine::Table;
use crate::game::search::mix;
use crate::game::{Move, Position};
use crate::games::block::grid::{self, Lines, Symmetry};
use crate::games::block::level::{Goal, Level, Placement};
use crate::games::block::piece::{BATCH, Piece};
use crate::games::block::rules::Board;

/// No search goes deeper than this.
pub const HORIZON: u32 = 300;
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

impl State {
    #[inline]
    pub fn hash(&self) -> u64 {
        mix(self.board
            ^ self.targets.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(self.used.into())
            ^ u64::from(self.used) << 61)
    }
}

pub struct Course {
    pub start: State,
    pub goals: Vec<Goal>,
    /// Each in ascending order.
    pub batches: Vec<[Piece; BATCH]>,
    symmetry: Symmetry,
}

/// The goals and the first batches as they look after a turn.
fn turned(level: &Level, symmetry: Symmetry, batches: usize) -> (Vec<Goal>, Vec<[Piece; BATCH]>) {
    let mut goals: Vec<Goal> =
        level.goals.iter().map(|(_, goal)| Goal { cells: symmetry.apply(goal.cells), ..*goal }).collect();
    goals.sort_unstable();
    let batch = |index| {
        let mut pieces = level.batch(index).map(|piece| Piece::around(symmetry.apply(piece.cells)).0);
        pieces.sort_unstable();
        pieces
    };
    (goals, (0..batches).map(batch).collect())
}

fn batches_in_play(level: &Level) -> usize {
    level.settings.move_limit.map_or(usize::MAX, |limit| (limit as usize).div_ceil(BATCH))
}

/// The turn after which the level is written the least with this many of its batches, and that writing.
fn least_form(level: &Level, batches: usize) -> (Vec<u64>, Symmetry) {
    let form = |symmetry: Symmetry| {
        let (goals, pieces) = turned(level, symmetry, batches);
        let mut words = vec![symmetry.apply(level.board()), goals.len() as u64];
        words.extend(goals.iter().flat_map(|goal| [goal.cells, goal.spare.into()]));
        words.extend(pieces.iter().flatten().map(|piece| piece.cells));
        (words, symmetry)
    };
    Symmetry::all().map(form).min_by(|a, b| a.0.cmp(&b.0)).expect("there are eight symmetries")
}

fn listed_in_play(level: &Level) -> usize {
    level.batches.len().min(batches_in_play(level))
}

/// The seed stands for the batches after these.
fn digest(level: &Level, batches: usize) -> blake3::Hash {
    let (mut words, _) = least_form(level, batches);
    words.push(level.settings.move_limit.unwrap_or(0).into());
    if batches < batches_in_play(level) {
        words.push(level.seed);
    }
    blake3::hash(&words.into_iter().flat_map(u64::to_le_bytes).collect::<Vec<u8>>())
}

/// Drawn pieces don't turn with the board, so a mirrored board with the same seed is another puzzle. No catalog
/// with a lopsided piece draws this many batches that all look the same when turned.
pub fn fingerprint(level: &Level) -> blake3::Hash {
    const DRAWN_BATCHES: usize = 12;
    digest(level, (level.batches.len() + DRAWN_BATCHES).min(batches_in_play(level)))
}

pub fn players_seed(level: &Level) -> blake3::Hash {
    digest(level, listed_in_play(level))
}

impl Course {
    /// Draws the pieces for at least this many moves.
    pub fn of(level: &Level, moves: u32) -> Course {
        let (_, symmetry) = least_form(level, listed_in_play(level));
        let (goals, batches) = turned(level, symmetry, moves as usize / BATCH + 1);
        let targets = goals.iter().fold(0, |targets, goal| targets | goal.cells);
        Course {
            start: State { board: symmetry.apply(level.board()), targets, played: 0, used: 0 },
            goals,
            batches,
            symmetry,
        }
    }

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

    #[inline]
    pub fn successors(&self, state: &State) -> impl Iterator<Item = State> {
        self.choices(state).flat_map(move |(slot, piece)| {
            piece.placements(state.board).map(move |cells| self.after(state, slot, cells).0)
        })
    }

    pub fn state_of(&self, board: &Board) -> State {
        let batch = self.batches[board.played / BATCH];
        let mut used = ALL_SLOTS;
        for piece in board.batch.iter().flatten() {
            let (held, ..) = Piece::around(self.symmetry.apply(piece.cells));
            // Of equal pieces, the first are the ones played.
            if let Some(slot) = (0..BATCH).rfind(|&slot| used >> slot & 1 == 1 && batch[slot] == held) {
                used ^= 1 << slot;
            }
        }
        let uncleared = self.symmetry.apply(board.mask(|square| !square.has_cleared));
        State {
            board: self.symmetry.apply(board.mask(|square| square.is_filled)),
            targets: self.unmet(self.start.targets & uncleared),
            played: board.played as u16,
            used,
        }
    }

    /// Drops the targets of goals that are met.
    #[inline]
    pub fn unmet(&self, targets: u64) -> u64 {
        let unmet = self.goals.iter().filter(|goal| goal.missing(targets) > 0);
        unmet.fold(0, |kept, goal| kept | goal.cells & targets)
    }

    /// The level's own moves for pieces that cover these cells in turn. They stop short where the plain engine
    /// can't follow, which the audit then reports.
    pub fn moves(&self, level: &Level, covered: &[u64]) -> Vec<Move> {
        let mut table = Table::new(level, 0);
        let play = |&cells: &u64| {
            let (piece, row, column) = Piece::around(self.symmetry.undo(cells));
            let slot = table.position.batch.iter().position(|held| *held == Some(piece))? as u8;
            let step = Placement { slot, row, column }.into();
            table.play(step).ok().map(|()| step)
        };
        covered.iter().map_while(play).collect()
    }
}
