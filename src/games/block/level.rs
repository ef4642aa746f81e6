//! A block level whose layout has passed the checks.

use std::borrow::Cow;

use super::cells::{Cells, Size, Spot};
use super::draw;
use super::mechanics::{InUse, Mechanic, Terms, Ways};
use super::piece::{BATCH, Held, Piece};
use super::settings::Settings;
use crate::rules::Move;
use crate::sorting::Sorting;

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

impl Aim {
    /// Its key in an objective.
    pub fn key(self) -> &'static str {
        match self {
            Aim::Collect(_) => "collect",
            Aim::Clear(_) => "clear",
            Aim::Lines => "lines",
            Aim::Score => "score",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub aim: Aim,
    /// More than 0.
    pub wanted: u32,
}

#[derive(Clone, Debug)]
pub struct Level {
    pub settings: Settings,
    pub size: Size,
    /// Each color on the starting board, with its cells.
    pub colors: Vec<(String, Cells)>,
    /// Each item that the level or a piece has or the objective wants, with its cells on the starting board.
    pub items: Vec<(String, Cells)>,
    /// The blocks that take more than one hit.
    pub hits: Vec<(Spot, u8)>,
    /// A win meets them all.
    pub goals: Vec<Goal>,
    /// The last may be short if nothing is drawn after it.
    pub batches: Vec<Vec<Held>>,
    /// If the draw is random, that of the first deal.
    pub seed: u64,
    pub mechanics: Vec<InUse>,
}

impl Level {
    pub fn board(&self) -> Cells {
        self.colors.iter().fold(0, |board, (_, cells)| board | cells)
    }

    pub fn catalog(&self) -> &[Held] {
        self.settings.catalog()
    }

    pub fn each_mechanic(&self) -> impl Iterator<Item = &dyn Mechanic> {
        self.mechanics.iter().map(|mechanic| &*mechanic.rules)
    }

    /// `None` if they can't hold some mechanic.
    pub fn terms(&self) -> Option<Terms> {
        let mut terms = Terms::default();
        self.each_mechanic().all(|mechanic| mechanic.state(&mut terms)).then_some(terms)
    }

    pub fn ways(&self) -> Option<&'static Ways> {
        self.mechanics.iter().find_map(|mechanic| mechanic.kind.ways.as_ref())
    }

    pub fn number_of_ways(&self) -> u8 {
        self.ways().map_or(1, |ways| ways.count)
    }

    /// A piece as it lands when it is played in one of those.
    pub fn played_as<'h>(&self, held: &'h Held, way: u8) -> Cow<'h, Held> {
        match self.ways().filter(|_| way > 0) {
            Some(ways) => Cow::Owned((ways.apply)(held, way)),
            None => Cow::Borrowed(held),
        }
    }

    /// How many pieces the level has in all, if none are drawn.
    pub fn supply(&self) -> Option<u32> {
        self.catalog().is_empty().then(|| self.batches.iter().flatten().count() as u32)
    }

    /// By the move limit and by the supply.
    pub fn most_moves(&self) -> Option<u32> {
        self.settings.move_limit.into_iter().chain(self.supply()).min()
    }

    /// The catalog's pieces and the listed ones.
    pub fn pieces(&self) -> impl Iterator<Item = &Held> {
        self.catalog().iter().chain(self.batches.iter().flatten())
    }

    pub fn item_named(&self, name: &str) -> Option<usize> {
        self.items.iter().position(|(known, _)| known == name)
    }

    /// The level as one deal of a random draw has it.
    pub fn with_seed(&self, seed: u64) -> Level {
        let mut level = Level { seed, ..self.clone() };
        level.settings.is_random = false;
        level
    }

    /// The shapes of a batch, unless the draw is fair or there is none.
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
        kinds.order_by_key(|&item| &self.items[item].0);
        kinds
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub slot: u8,
    pub row: u8,
    pub column: u8,
    /// See [`Ways`].
    pub way: u8,
}

impl From<Placement> for Move {
    fn from(Placement { slot, row, column, way }: Placement) -> Move {
        Move(u32::from_le_bytes([column, row, slot, way]))
    }
}

impl From<Move> for Placement {
    fn from(step: Move) -> Placement {
        let [column, row, slot, way] = step.0.to_le_bytes();
        Placement { slot, row, column, way }
    }
}
