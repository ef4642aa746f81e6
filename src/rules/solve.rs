//! What a search found out about a level.

use super::Move;

/// The lower bound of a level that no number of moves wins.
pub const NEVER: u32 = u32::MAX;

/// What one search established.
#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize, serde::Serialize)]
#[non_exhaustive]
pub struct Solve {
    /// The shortest win found, which may be past the move limit.
    pub best: Option<Vec<Move>>,
    /// Proven: no win is shorter.
    pub lower_bound: u32,
    /// What it spent of its budget.
    pub nodes: u64,
    /// It stopped at a limit of memory or of depth, so more nodes would find no win that it missed.
    pub(crate) is_at_its_limit: bool,
}

impl Solve {
    /// A search that found `best`, if anything, and proved that no win is shorter than `lower_bound`.
    pub fn new(best: Option<Vec<Move>>, lower_bound: u32, nodes: u64) -> Self {
        Solve { best, lower_bound, nodes, is_at_its_limit: false }
    }

    /// A search that proved that there is no win.
    pub fn unsolvable(nodes: u64) -> Self {
        Solve::new(None, NEVER, nodes)
    }

    pub(crate) fn best_length(&self) -> u32 {
        self.best.as_ref().map_or(NEVER, |moves| moves.len() as u32)
    }

    /// Nothing is left to prove: the best win is optimal, or there is none.
    pub(crate) fn is_settled(&self) -> bool {
        self.lower_bound >= self.best_length()
    }

    /// Whether it is still unknown if there is a win within so many moves.
    pub(crate) fn leaves_open(&self, moves: u32) -> bool {
        (self.lower_bound..self.best_length()).contains(&moves)
    }

    pub(crate) fn offer(&mut self, moves: Vec<Move>) {
        if (moves.len() as u32) < self.best_length() {
            self.best = Some(moves);
        }
    }

    pub(crate) fn raise(&mut self, lower_bound: u32) {
        self.lower_bound = self.lower_bound.max(lower_bound);
    }
}
