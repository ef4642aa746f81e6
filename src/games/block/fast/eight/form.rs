//! One canonical way to turn an 8×8 level, and the fingerprint that follows from it.

use super::{Goal, narrow};
use crate::games::block::grid::Symmetry;
use crate::games::block::level::{self, Level};
use crate::games::block::piece::{BATCH, Piece};

/// The goals and the first batches as they look after a turn.
pub fn turned(level: &Level, symmetry: Symmetry, batches: usize) -> (Vec<Goal>, Vec<[Piece; BATCH]>) {
    let goal = |goal: &level::Goal| {
        let cells = symmetry.apply(narrow(level.targets(goal)));
        Goal { cells, spare: cells.count_ones() - goal.wanted }
    };
    let mut goals: Vec<Goal> = level.goals.iter().map(goal).collect();
    goals.sort_unstable();
    let batch = |index| {
        let mut pieces = level.shapes(index).map(|piece| Piece::around(symmetry.apply(piece.cells)).0);
        pieces.sort_unstable();
        pieces
    };
    (goals, (0..batches).map(batch).collect())
}

fn batches_in_play(level: &Level) -> usize {
    level.settings.move_limit.map_or(usize::MAX, |limit| (limit as usize).div_ceil(BATCH))
}

/// The turn after which the level is written the least with this many of its batches, and that writing.
pub fn least_form(level: &Level, batches: usize) -> (Vec<u64>, Symmetry) {
    let form = |symmetry: Symmetry| {
        let (goals, pieces) = turned(level, symmetry, batches);
        let mut words = vec![symmetry.apply(narrow(level.board())), goals.len() as u64];
        words.extend(goals.iter().flat_map(|goal| [goal.cells, goal.spare.into()]));
        words.extend(pieces.iter().flatten().map(|piece| piece.cells));
        (words, symmetry)
    };
    Symmetry::all().map(form).min_by(|a, b| a.0.cmp(&b.0)).expect("there are eight symmetries")
}

pub fn listed_in_play(level: &Level) -> usize {
    level.batches.len().min(batches_in_play(level))
}

/// Drawn pieces don't turn with the board, so a mirrored board with the same seed is another puzzle. No catalog
/// with a lopsided piece draws this many batches that all look the same when turned.
pub fn fingerprint(level: &Level) -> blake3::Hash {
    const DRAWN_BATCHES: usize = 12;
    let batches = (level.batches.len() + DRAWN_BATCHES).min(batches_in_play(level));
    let (mut words, _) = least_form(level, batches);
    words.push(level.settings.move_limit.unwrap_or(0).into());
    // The seed stands for the batches after these.
    if batches < batches_in_play(level) {
        words.push(level.seed);
    }
    blake3::hash(&words.into_iter().flat_map(u64::to_le_bytes).collect::<Vec<u8>>())
}
