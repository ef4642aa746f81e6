//! What a search needs of a game, wherever its rules run.

use super::Budget;
use super::chart::Chart;
use super::parts::Parts;

/// Where the positions come from. It numbers them in the order that it meets them.
pub trait Space {
    /// How many positions it is worth expanding at once.
    fn batch(&self) -> usize {
        1
    }

    /// Pays for the positions, and tells the chart of their moves and of each new position that those lead to.
    fn expand(&mut self, numbers: &[u32], chart: &mut Chart, budget: &mut Budget) -> Result<(), Halt>;

    fn describe(&mut self, number: u32, parts: &mut Parts);

    /// What the budget has to keep for replaying a win.
    fn nodes_to_replay(&self, _moves: usize) -> u64 {
        0
    }

    /// If the player can't see all of a position: the estimate after each of its moves, as they would judge it.
    fn veiled_estimates(&mut self, _number: u32) -> Option<Vec<f32>> {
        None
    }
}

/// Why a position can't be expanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    OutOfNodes,
    /// More nodes wouldn't help.
    AtItsLimit,
}
