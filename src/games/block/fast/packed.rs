//! What the searches and the players need of a level, whichever form it is packed in.

use super::super::level::Level;
use super::super::rules::Board;
use crate::rules::{Move, Table};
use crate::search::probe::Threshold;
use crate::search::{Budget, OutOfNodes};

/// The most moves that an exact search looks ahead.
pub const MOST_PROVEN: u32 = 30;
/// The unit of a cost: one cell that still has to be filled. It divides evenly among 1 to 8 targets.
pub const CELL: u32 = 840;

/// How a level stands with some batches that are hard to place.
pub enum Passage<C: Packed> {
    /// Every play ends there or before, and none wins.
    Closed,
    /// A play that wins or gets past them, and where it leads.
    Open(Vec<C::Step>, C::State),
}

pub trait Packed: Sync + Sized {
    type State: Copy + Eq + Send + Sync;
    /// A move as the exact search gives it.
    type Step;

    /// Up to this many moves a proof is within reach.
    const PROVABLE_MOVES: Threshold;

    /// Ready for at least this many moves.
    fn of(level: &Level, moves: u32) -> Self;

    fn start(&self) -> Self::State;

    fn is_won(state: &Self::State) -> bool;

    fn hash(state: &Self::State) -> u64;

    /// Whether no piece of its batch has been played.
    fn starts_batch(state: &Self::State) -> bool;

    fn is_stuck(&self, state: &Self::State) -> bool;

    /// Visits each move's code, the state after it, and how far that looks from a win. The cost proves nothing, and
    /// doesn't depend on the pieces to come.
    fn each_child(&self, state: &Self::State, visit: impl FnMut(u32, &Self::State, u32));

    /// The state after one of the level's own moves, which leads to `board` in the plain engine.
    fn follow(&self, level: &Level, state: &Self::State, step: Move, board: &Board) -> Self::State;

    /// A lower bound from the start that needs no search, and is `most + 1` at most.
    fn least_moves(&self, _most: u32) -> u32 {
        1
    }

    /// A win, if there is one within so many moves.
    fn win_within(
        &self,
        state: &Self::State,
        moves: u32,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Self::Step>>, OutOfNodes>;

    /// `None` if no such batches are near.
    fn pass_wall(
        &self,
        _state: &Self::State,
        _budget: &mut Budget,
    ) -> Result<Option<Passage<Self>>, OutOfNodes> {
        Ok(None)
    }

    /// The steps of a play that has these codes.
    fn steps(&self, from: &Self::State, codes: &[u32]) -> Vec<Self::Step>;

    /// The level's own moves for a play.
    fn moves(&self, from: Table<Level>, steps: &[Self::Step]) -> Vec<Move>;
}
