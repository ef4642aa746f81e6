//! A block level whose layout has passed the checks.

use super::Block;
use super::piece::{self, BATCH, Piece};
use crate::game::Move;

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

#[derive(Clone, Debug)]
pub struct Level {
    pub settings: Block,
    /// Each color on the starting board, and each item, with its cells.
    pub colors: Vec<(String, u64)>,
    pub items: Vec<(String, u64)>,
    /// Each with what it counts.
    pub goals: Vec<(String, Goal)>,
    /// `None` if the goals are items.
    pub color_to_clear: Option<String>,
    pub batches: Vec<[Piece; BATCH]>,
    pub seed: u64,
}

impl Level {
    pub fn board(&self) -> u64 {
        self.colors.iter().fold(0, |board, (_, cells)| board | cells)
    }

    pub fn catalog(&self) -> &[Piece] {
        self.settings.catalog()
    }

    pub fn batch(&self, index: usize) -> [Piece; BATCH] {
        let draw =
            |slot| piece::drawn(self.catalog(), self.seed, (index - self.batches.len()) * BATCH + slot);
        self.batches.get(index).copied().unwrap_or_else(|| std::array::from_fn(draw))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub slot: u8,
    pub row: u8,
    pub column: u8,
}

impl From<Placement> for Move {
    fn from(Placement { slot, row, column }: Placement) -> Move {
        Move(u32::from_le_bytes([column, row, slot, 0]))
    }
}

impl From<Move> for Placement {
    fn from(step: Move) -> Placement {
        let [column, row, slot, _] = step.0.to_le_bytes();
        Placement { slot, row, column }
    }
}

impl std::fmt::Display for Placement {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "slot {} at row {}, column {}", self.slot, self.row, self.column)
    }
}
