//! What each of the solver's shortcuts assumes about the rules.

use super::super::level::Level;
use super::super::mechanics::Property::{self, Commuting, FreePours, Interchangeable, PlainGoal, Stacking};

const SHORTCUTS: &[(&str, &[Property])] = &[
    ("a bottle's content as one number, in fills.rs", &[Stacking, FreePours, Commuting]),
    ("the canonical form, and positions as sets of bottles in memo.rs", &[Interchangeable]),
    ("the win and the usual bound, in board.rs", &[Stacking, PlainGoal]),
    ("the relaxed bound", &[Stacking, PlainGoal]),
    ("forced pours, and the pours left out in moves.rs", &[FreePours, Interchangeable, PlainGoal]),
    ("pours that stay failed, in deepen.rs", &[Commuting]),
    ("dead ends", &[Stacking, FreePours, Interchangeable, PlainGoal]),
];

/// Whether the level's mechanics keep all that the solver relies on. If not, the generic search runs.
pub fn applies(level: &Level) -> bool {
    SHORTCUTS.iter().all(|(_, needs)| level.keeps(needs))
}
