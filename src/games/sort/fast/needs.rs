//! What each of the solver's shortcuts assumes about the rules.

use super::super::level::Level;
use super::super::mechanics::Property::{self, Commuting, FreePours, Interchangeable, PlainGoal, Stacking};

const SHORTCUTS: &[(&str, &[Property])] = &[
    ("a bottle's content as one number, in fills.rs", &[Stacking, FreePours, Commuting]),
    ("the canonical order of bottles", &[Interchangeable]),
    ("the canonical names of colors", &[Stacking, FreePours, PlainGoal]),
    ("positions as sets of bottles, in memo.rs and wide.rs", &[Interchangeable]),
    ("the win and the usual bound, in board.rs", &[Stacking, PlainGoal]),
    ("the relaxed bound", &[Stacking, Commuting, PlainGoal]),
    (
        "forced pours, and the pours left out in moves.rs",
        &[Stacking, FreePours, Commuting, Interchangeable, PlainGoal],
    ),
    ("pours that stay failed, in deepen.rs", &[Commuting]),
    (
        "dead ends, and wins from an order of digging",
        &[Stacking, FreePours, Commuting, Interchangeable, PlainGoal],
    ),
    ("a win with fewer helpers is one with more, in mod.rs", &[FreePours, Commuting, PlainGoal]),
    ("the legal pours, with equal ones judged once, in traps.rs", &[Stacking, FreePours, Interchangeable]),
];

/// Whether the level's mechanics keep all that the solver relies on. If not, the generic search runs.
pub fn applies(level: &Level) -> bool {
    SHORTCUTS.iter().all(|(_, needs)| level.keeps(needs))
}
