//! The solver as a whole, from the start of a level.

use std::sync::LazyLock;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::super::DEFAULT_NODES;
use super::puzzle;
use crate::games::sort::bottle::PourRule;
use crate::games::sort::level::Level;
use crate::games::sort::testing::{
    cramped_mixture, disguise, fewest_moves, level, partly_filled, random_level, random_mixture,
    with_short_spares,
};
use crate::puzzle::Playable;
use crate::puzzle::Puzzle;
use crate::puzzle::replay::wins;
use crate::rules::{NEVER, Random, Solve, Table};
use crate::search::testing::{cases, expecting, with_tiny_thresholds};

struct Case {
    puzzle: Playable<Level>,
    /// The fewest moves that win, by number of helpers.
    truths: Vec<u32>,
}

/// The oracle costs far more than the solver, so the tests share its answers.
static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let case = |level: Level| {
        let truths = (0..=2).map(|helpers| fewest_moves(&Table::new(&level, helpers))).collect();
        Case { puzzle: puzzle(level), truths }
    };
    cases(1, 600, random_level)
        .chain(cases(8, 100, random_mixture))
        .chain(cases(9, 20, with_short_spares))
        .chain(cases(10, 20, cramped_mixture))
        .map(case)
        .collect()
});

impl Case {
    /// Checks every claim, and returns whether nothing is left to prove.
    fn is_settled_by(&self, nodes: u64) -> bool {
        let level = &self.puzzle.game;
        let solves = self.puzzle.solve(self.truths.len() - 1, nodes);
        assert_eq!(solves.len(), self.truths.len());
        for (helpers, (solve, &truth)) in solves.iter().zip(&self.truths).enumerate() {
            assert!((nodes.min(1)..=nodes).contains(&solve.nodes));
            assert!(
                solve.lower_bound <= truth && truth <= solve.best_length(),
                "+{helpers} {solve:?} {level:?}"
            );
            assert!(solve.best.as_ref().is_none_or(|moves| wins(&self.puzzle, helpers, moves)), "{level:?}");
        }
        solves.iter().all(Solve::is_settled)
    }
}

#[test]
fn every_solve_matches_exhaustive_search() {
    for case in CASES.iter() {
        assert!(case.is_settled_by(DEFAULT_NODES), "{:?}", case.puzzle.game);
    }
}

#[test]
fn a_small_budget_is_kept_and_claims_nothing_false() {
    for (case, nodes) in CASES.iter().zip((0..60).cycle()) {
        case.is_settled_by(nodes);
    }
}

#[test]
fn no_threshold_and_no_budget_gives_a_false_claim() {
    let stages = [
        "a search cut short",
        "any win sought after a stall",
        "a start that is a dead end",
        "a win from an order of digging",
        "the ceiling reached with no win",
        "a bound raised by the beam",
        "a child dropped as it is offered",
        "a child dropped in a merge",
        "a child dropped in a trim",
        "a sweep in lanes",
        "a stage too large to exhaust",
        "one sweep across a wide gap",
        "a second sweep across a wide gap",
        "one sweep for the last two lengths",
        "a gap too wide to go on",
        "digging started again",
        "deepening beside the beam",
        "deepening for the verdict",
        "a bound from more helpers",
        "a hopeless start",
        "too many endings",
        "a memo that forgets",
        "a memo that keeps its dearest",
        "a flood that gives up",
    ];
    expecting(&stages, || {
        let mut random = Random::seed_from_u64(2);
        let mut settled = 0;
        for case in CASES.iter() {
            for most_nodes in [30, 100, 300] {
                let nodes = random.random_range(0..most_nodes);
                with_tiny_thresholds(random.random(), || case.is_settled_by(nodes));
            }
            if with_tiny_thresholds(random.random(), || case.is_settled_by(3000)) {
                settled += 1;
            }
        }
        assert!(settled * 10 >= CASES.len() * 9, "only {settled} are settled");
    });
}

/// Full bottles, and few empty ones.
fn full_level(random: &mut Random) -> Level {
    let capacity = random.random_range(3..=5);
    let filled = 28 / capacity;
    let colors = if random.random_bool(0.25) { filled - 1 } else { filled };
    let mut layers: Vec<usize> = (0..filled * capacity).map(|layer| layer / capacity % colors).collect();
    layers.shuffle(random);
    let empties = vec![&[][..]; random.random_range(1..=2)];
    let bottles: Vec<&[usize]> = layers.chunks(capacity).chain(empties).collect();
    let pour = ["fit", "whole", "unit"].choose(random);
    level(&serde_json::json!({"capacity": capacity, "pour": pour, "bottles": bottles}).to_string())
}

/// Each mix of thresholds settles a level by other searches and other bounds, so they check each other.
#[test]
fn on_levels_too_large_for_the_oracle_all_thresholds_agree() {
    expecting(&["a bound raised by the beam", "a dead end avoided", "a memo that forgets"], || {
        let mut random = Random::seed_from_u64(4);
        for puzzle in cases(4, 400, full_level).map(puzzle) {
            let truths = puzzle.solve(1, DEFAULT_NODES).iter().map(Solve::best_length).collect();
            let case = Case { puzzle, truths };
            assert!(case.is_settled_by(DEFAULT_NODES));
            for _ in 0..3 {
                with_tiny_thresholds(random.random(), || case.is_settled_by(2000));
            }
        }
    });
}

#[test]
fn balls_with_a_move_limit_at_the_optimum_or_just_under_get_no_false_claim() {
    expecting(&["a bound raised by housing", "sweeps for the verdict"], || {
        let mut random = Random::seed_from_u64(5);
        for mut level in cases(5, 300, full_level) {
            level.settings.pour = PourRule::Unit;
            let truth = puzzle(level.clone()).solve(0, DEFAULT_NODES)[0].best_length();
            if truth == NEVER {
                continue;
            }
            level.settings.move_limit = Some(truth - random.random_range(0..=1));
            let case = Case { puzzle: puzzle(level), truths: vec![truth] };
            assert!(case.is_settled_by(DEFAULT_NODES));
            for nodes in [1000, 2000, 4000, 8000] {
                with_tiny_thresholds(random.random(), || case.is_settled_by(nodes));
            }
        }
    });
}

#[test]
fn node_counts_ignore_names_and_order() {
    let mut random = Random::seed_from_u64(3);
    let nodes =
        |level| puzzle(level).solve(2, DEFAULT_NODES).iter().map(|solve| solve.nodes).collect::<Vec<_>>();
    for level in cases(3, 300, random_level) {
        assert_eq!(nodes(disguise(&level, &mut random)), nodes(level));
    }
}

#[test]
fn a_level_at_the_limits_gets_a_solution_on_a_small_budget() {
    let mut layers: Vec<usize> = (0..30 * 16).map(|layer| layer % 30).collect();
    layers.shuffle(&mut Random::seed_from_u64(10));
    let bottles: Vec<&[usize]> = layers.chunks(16).chain([&[][..]; 30]).collect();
    let puzzle = puzzle(level(&serde_json::json!({"capacity": 16, "bottles": bottles}).to_string()));
    for (helpers, solve) in puzzle.solve(2, 20_000).iter().enumerate() {
        assert!(wins(&puzzle, helpers, solve.best.as_ref().unwrap()));
    }
}

#[test]
fn a_color_may_fill_several_of_the_tallest_bottles() {
    let under = |bottom: usize, top: usize| [vec![bottom; 15], vec![top]].concat();
    let bottles = [under(1, 1), under(1, 2), under(2, 1), Vec::new()];
    let level = level(&serde_json::json!({"capacity": 16, "pour": "unit", "bottles": bottles}).to_string());
    let truths = vec![fewest_moves(&Table::new(&level, 0))];
    assert!(Case { puzzle: puzzle(level), truths }.is_settled_by(DEFAULT_NODES));
}

#[test]
fn partly_filled_starts_are_always_decided() {
    let mut random = Random::seed_from_u64(12);
    let mut stuck = 0;
    for _ in 0..400 {
        let puzzle = puzzle(partly_filled(&mut random));
        let solve = puzzle.solve(0, DEFAULT_NODES).remove(0);
        assert!(solve.best.is_some() || solve.lower_bound == NEVER, "{:?}", puzzle.game);
        if solve.best.is_none() {
            stuck += 1;
        }
    }
    assert!(stuck > 100);
}
