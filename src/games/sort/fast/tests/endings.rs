//! Levels with short spare bottles, which are searched one ending at a time.

use std::collections::HashSet;

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::super::allowance::{Allowance, Debt};
use super::super::board::Board;
use super::super::fills::Fills;
use super::super::sets::has;
use super::super::{DEFAULT_NODES, endings, traps};
use super::positions::can_be_homeless;
use super::puzzle;
use crate::games::sort::canonical::Canonical;
use crate::games::sort::testing::{Atlas, level, with_short_spares};
use crate::puzzle::Puzzle;
use crate::rules::{NEVER, Random, Table};
use crate::search::testing::{cases, expecting};

#[test]
fn a_color_may_end_in_short_bottles_that_add_up() {
    let spare = r#"{"layers": [], "capacity": 2}"#;
    let level =
        level(&format!(r#"{{"capacity": 4, "bottles": [[1, 1, 2, 2], [1, 1, 2, 2], {spare}, {spare}]}}"#));
    let (fills, ids) = Fills::new(&Canonical::of(&level), &level.settings);
    assert_eq!(endings::of(&Board::new(&fills, &ids[..4])).len(), 3);
    assert_eq!(puzzle(level).solve(0, DEFAULT_NODES)[0].best_length(), 3);
}

#[test]
fn the_search_by_endings_matches_exhaustive_search_from_anywhere() {
    let rules = [
        "an ending that takes longer",
        "a win with a later ending",
        "a home that short bottles are too dear for",
    ];
    expecting(&rules, || {
        for puzzle in cases(21, 150, with_short_spares).map(puzzle) {
            let Some(atlas) = Atlas::of(&Table::new(&puzzle.game, 0), 8000) else { continue };
            let mut ways = vec![Vec::new()];
            for (index, place) in atlas.places.iter().enumerate() {
                for &(step, next) in &place.moves {
                    if next == ways.len() {
                        ways.push([&ways[index][..], &[step]].concat());
                    }
                }
                if index % 23 == 0 && (1..NEVER).contains(&place.fewest_moves) {
                    let solve = puzzle.solve_after(0, &ways[index], DEFAULT_NODES);
                    let claims = [solve.lower_bound, solve.best_length()];
                    assert_eq!(claims, [place.fewest_moves; 2], "{:?} {:?}", ways[index], puzzle.game);
                }
            }
        }
    });
}

/// A shortest win seldom needs to give up a home, so the oracle alone would miss most faults in this premise.
#[test]
fn a_color_with_a_forced_pour_keeps_a_tall_bottle() {
    let mut random = Random::seed_from_u64(22);
    let mut forced = 0;
    for level in cases(22, 300, with_short_spares) {
        let canonical = Canonical::of(&level);
        let (fills, ids) = Fills::new(&canonical, &level.settings);
        let start = &ids[..canonical.bottles(0).len()];
        let Some(ending) = endings::of(&Board::new(&fills, start)).choose(&mut random).cloned() else {
            continue;
        };
        let mut board = Board::new(&ending, start);
        for slack in (0..4).cycle().take(24) {
            let step = board.forced(&Allowance { slack, debt: Debt::NONE });
            if let Some(step) = step.filter(|step| has(ending.tall, step.color.into())) {
                forced += 1;
                assert!(!can_be_homeless(&mut board, step.color, slack, &mut HashSet::new()), "{level:?}");
            }
            let Some(&step) = traps::legal_steps(&board).choose(&mut random) else { break };
            board.make(&step);
        }
    }
    assert!(forced > 200, "{forced}");
}
