//! A block level whose layout has passed the checks.

use super::cells::{Cells, Size, Spot};
use super::piece::{BATCH, Held, Piece};
use super::{Block, draw};
use crate::rules::Move;

pub const MOST_HITS: u8 = 8;
/// Of those that the objective wants.
pub const MOST_CARRIED_KINDS: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// An index into the level's items.
    Collect(usize),
    /// An index into the level's colors: its blocks on the starting board.
    Clear(usize),
    Lines,
    Score,
}

#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub aim: Aim,
    /// More than 0.
    pub wanted: u32,
}

#[derive(Clone, Debug)]
pub struct Level {
    pub settings: Block,
    pub size: Size,
    /// Each color on the starting board, with its cells.
    pub colors: Vec<(String, Cells)>,
    /// Each item that the level or a piece has or the objective wants, with its cells on the starting board.
    pub items: Vec<(String, Cells)>,
    /// The blocks that take more than one hit.
    pub hits: Vec<(Spot, u8)>,
    /// A win meets them all.
    pub goals: Vec<Goal>,
    pub batches: Vec<[Held; BATCH]>,
    /// If the draw is random, that of the first deal.
    pub seed: u64,
}

impl Level {
    pub fn board(&self) -> Cells {
        self.colors.iter().fold(0, |board, (_, cells)| board | cells)
    }

    pub fn catalog(&self) -> &[Held] {
        self.settings.catalog()
    }

    /// The catalog's pieces and the listed ones.
    pub fn pieces(&self) -> impl Iterator<Item = &Held> {
        self.catalog().iter().chain(self.batches.iter().flatten())
    }

    pub fn item_named(&self, name: &str) -> Option<usize> {
        self.items.iter().position(|(known, _)| known == name)
    }

    /// The level as one deal of a random draw has it.
    pub fn dealt(&self, seed: u64) -> Level {
        let mut level = Level { seed, ..self.clone() };
        level.settings.is_random = false;
        level
    }

    /// The shapes of a batch, unless the draw is fair.
    pub fn shapes(&self, batch: usize) -> [Piece; BATCH] {
        let catalog = self.catalog();
        std::array::from_fn(|slot| match self.batches.get(batch) {
            Some(listed) => listed[slot].piece,
            None => {
                catalog[draw::pick(self.seed, (batch - self.batches.len()) * BATCH + slot, catalog.len())]
                    .piece
            }
        })
    }

    /// The cells of the starting board that count toward a goal when they clear.
    pub fn targets(&self, goal: &Goal) -> Cells {
        match goal.aim {
            Aim::Collect(item) => self.items[item].1,
            Aim::Clear(color) => self.colors[color].1,
            Aim::Lines | Aim::Score => 0,
        }
    }

    pub fn wanted(&self, aim: Aim) -> u32 {
        self.goals.iter().find(|goal| goal.aim == aim).map_or(0, |goal| goal.wanted)
    }

    /// What a goal counts.
    pub fn name_of(&self, goal: &Goal) -> String {
        match goal.aim {
            Aim::Collect(item) => self.items[item].0.clone(),
            Aim::Clear(color) => format!("{} blocks", self.colors[color].0),
            Aim::Lines => "lines".into(),
            Aim::Score => "score".into(),
        }
    }

    /// The items that the objective wants and a piece may bring, in the order of their names.
    pub fn carried_kinds(&self) -> Vec<usize> {
        let is_brought =
            |name: &str| self.pieces().flat_map(|held| &held.cargo).any(|(_, item)| **item == *name);
        let mut kinds: Vec<usize> = (0..self.items.len())
            .filter(|&item| self.wanted(Aim::Collect(item)) > 0)
            .filter(|&item| self.settings.carry > 0.0 || is_brought(&self.items[item].0))
            .collect();
        kinds.sort_by_key(|&item| &self.items[item].0);
        kinds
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

/// The one way that a move is written for people.
impl std::fmt::Display for Placement {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "slot {} at row {}, column {}", self.slot, self.row, self.column)
    }
}
