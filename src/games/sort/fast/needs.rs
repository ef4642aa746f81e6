//! What each of the solver's shortcuts assumes about the rules.
//!
//! A mechanic that lacks a property may state itself in [`Terms`](super::super::terms::Terms) instead. Each shortcut
//! reads those, and says beside its argument how far it holds under them.

use super::super::level::Level;
use super::super::mechanics::Property::{self, *};
use super::super::terms::Terms;
use super::numbering;
use crate::rules::MOST_HELPERS;

const SHORTCUTS: &[(&str, &[Property])] = &[
    ("a bottle's content as one number, in fills.rs", &[Stacking, Inert, FreePours, Commuting]),
    ("the canonical order of bottles", &[Interchangeable]),
    ("the canonical names of colors", &[Stacking, Inert, FreePours, PlainGoal]),
    ("positions as sets of bottles, in memo.rs and sorted.rs", &[Interchangeable]),
    ("the win and the usual bound, in board.rs", &[Pouring, Stacking, Inert, PlainGoal]),
    ("the relaxed bound", &[Stacking, Inert, Commuting, PlainGoal]),
    (
        "forced pours, and the pours left out in moves.rs",
        &[Stacking, Inert, FreePours, Commuting, Interchangeable, PlainGoal],
    ),
    (
        "lifts and their bounds, in balls/",
        &[Stacking, Inert, FreePours, Commuting, Interchangeable, PlainGoal],
    ),
    ("pours that stay failed, in deepen.rs", &[Commuting]),
    (
        "dead ends, and wins from an order of digging",
        &[Stacking, Inert, FreePours, Commuting, Interchangeable, PlainGoal],
    ),
    ("a win with fewer helpers is one with more, in mod.rs", &[FreePours, Commuting, PlainGoal]),
    ("the legal pours, with equal ones judged once, in traps.rs", &[Stacking, FreePours, Interchangeable]),
];

/// Whether the solver knows all that the level's mechanics do. If not, the generic search runs.
pub fn applies(level: &Level) -> bool {
    let can_take = |terms: Terms| {
        !terms.mixes && numbering::can_number(&level.with_helpers(MOST_HELPERS), level.colors.len(), &terms)
    };
    SHORTCUTS.iter().all(|(_, needs)| level.keeps(needs)) || level.terms().is_some_and(can_take)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::super::super::mechanics::Mechanic;
    use super::super::super::testing::level;
    use super::*;
    use crate::rules::Rules;

    #[derive(Debug)]
    struct Keeping(&'static [Property]);

    impl Mechanic for Keeping {
        fn name(&self) -> &'static str {
            "keeping"
        }

        fn keeps(&self) -> &'static [Property] {
            self.0
        }
    }

    fn solves_fast(kept: Vec<Property>) -> bool {
        let mut level = level(r#"{"capacity": 2, "bottles": [[1, 2], [2, 1], []]}"#);
        level.mechanics.push(Arc::new(Keeping(kept.leak())));
        level.solve_fast(100).is_some()
    }

    #[test]
    fn a_mechanic_that_lacks_a_property_and_states_no_terms_rules_the_solver_out() {
        assert!(solves_fast(Property::ALL.to_vec()));
        for lacking in Property::ALL {
            let others = Property::ALL.iter().filter(|&kept| kept != lacking);
            assert!(!solves_fast(others.copied().collect()), "{lacking:?}");
        }
    }
}
