//! The bound, the exact search and the beam, against exhaustive search on the plain rules.

use super::super::course::fingerprint;
use super::super::grid::Symmetry;
use super::super::level::Placement;
use super::super::testing::{fewest_moves, fewest_moves_from, level, random_level, turn};
use super::*;
use crate::game::Position;
use crate::game::engine::Table;
use crate::game::replay::wins;
use crate::game::testing::cases;

#[test]
fn the_exact_search_wins_at_the_optimum_and_never_below() {
    for level in cases(1, 300, random_level) {
        let (truth, course) = (fewest_moves(&level), Course::of(&level, 6));
        for moves in 1..=level.settings.move_limit.unwrap() {
            let win = prove::win_within(&course, &course.start, moves, &mut Budget::new(u64::MAX)).unwrap();
            assert_eq!(win.is_some(), truth <= moves, "in {moves}: {level:?}");
            assert!(win.is_none_or(|covered| wins(&level, 0, &course.moves(&level, &covered))));
        }
    }
}

#[test]
fn no_budget_gives_a_false_claim_and_the_default_settles_it() {
    for (level, small) in cases(2, 150, random_level).zip((1..200).step_by(7).cycle()) {
        let (truth, limit) = (fewest_moves(&level), level.settings.move_limit.unwrap());
        for budget in [small, DEFAULT_NODES] {
            let solve = solve(&level, budget);
            assert!(solve.nodes <= budget && solve.lower_bound <= truth, "{level:?}");
            assert!(solve.best.as_ref().is_none_or(|moves| wins(&level, 0, moves)));
            assert!(budget == small || solve.lower_bound > limit || solve.best_length() == solve.lower_bound);
        }
    }
}

#[test]
fn turning_a_level_changes_neither_its_fingerprint_nor_its_nodes() {
    for level in cases(3, 20, random_level) {
        let original = solve(&level, DEFAULT_NODES);
        // Past the limit the search meets drawn pieces, which don't turn with the level.
        let is_won = original.best_length() <= level.settings.move_limit.unwrap();
        for turned in Symmetry::all().map(|symmetry| turn(&level, symmetry)) {
            assert_eq!(fingerprint(&turned), fingerprint(&level));
            assert!(!is_won || solve(&turned, DEFAULT_NODES).nodes == original.nodes);
        }
    }
}

#[test]
fn a_level_with_no_limit_is_unsolvable_once_no_piece_fits() {
    let board = ["r.r.r.r.", ".r.r.r.r"].repeat(4);
    let level = level(
        &serde_json::json!({"board": board, "objective": {"clear": "r"}, "batches": [["#", "##", "#"]]}),
    );
    assert_eq!(solve(&level, DEFAULT_NODES).lower_bound, NEVER);
}

#[test]
fn the_traps_are_exactly_the_legal_placements_that_lose() {
    for level in cases(4, 100, random_level) {
        let limit = level.settings.move_limit.unwrap();
        let Some(solution) = solve(&level, DEFAULT_NODES).best.filter(|moves| moves.len() as u32 <= limit)
        else {
            continue;
        };
        let mut table = Table::new(&level, 0);
        for (played, (choice, &step)) in
            (1..).zip(pressure(&level, &solution, 1000).choices.iter().zip(&solution))
        {
            let loses = |&step: &_| {
                let mut next = table.clone();
                next.play(step).is_ok() && !next.is_won() && fewest_moves_from(next, limit - played) == NEVER
            };
            let every = (0..192)
                .map(|code| Placement { slot: code / 64, row: code / 8 % 8, column: code % 8 }.into());
            assert_eq!(
                (&choice.traps, choice.unproven),
                (&every.filter(loses).collect::<Vec<_>>(), 0),
                "{level:?}"
            );
            table.play(step).unwrap();
        }
    }
}
