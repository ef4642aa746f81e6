//! Sort against what every game gets from its rules alone.

use std::sync::Arc;

use rand::SeedableRng;

use super::bottle::Bottle;
use super::fast::{DEFAULT_NODES, Fast};
use super::level::{Level, Pour};
use super::mechanics::{InUse, Mechanic, Note};
use super::testing::{
    Atlas, cramped_mixture, fewest_moves, puzzle, random_level, random_mixture, random_mixture_onto_any,
    random_with_bombs_or_uncover,
};
use crate::fields::{Field, Type};
use crate::puzzle::testing::random_play;
use crate::puzzle::{Playable, Position, Puzzle, replay};
use crate::rules::{NEVER, Random, Rules, Shortcut, Table};
use crate::search::generic;
use crate::search::testing::cases;

/// A mechanic that the fast solver has never heard of: pours go two bottles far at most.
#[derive(Debug)]
struct ShortReach;

impl Mechanic for ShortReach {
    fn forbids(&self, _: &Level, _: &[Bottle], _: u64, pour: Pour) -> Option<(u8, &'static str)> {
        (pour.from.abs_diff(pour.to) > 2).then_some((pour.to, "is out of reach"))
    }

    fn notes(&self, _: &Level) -> Vec<Note> {
        Vec::new()
    }
}

fn with_short_reach(mut level: Level) -> Playable<Level> {
    const REACH: Field = Field::new("reach", Type::Flag, "");
    level.mechanics.push(InUse {
        field: &REACH,
        stated: vec![(None, true.into())],
        rules: Arc::new(ShortReach),
    });
    level.bottles.memory.push(0);
    puzzle(level)
}

#[test]
fn the_pours_until_a_bottle_is_pure_are_counted_as_they_would_be_made() {
    for level in cases(9, 300, random_level) {
        let (pour, reveal) = (level.settings.pour, level.settings.reveal);
        for bottle in level.bottles.iter() {
            let made = bottle.pours_until(pour, reveal, |rest| rest.is_pure()).0;
            assert_eq!(bottle.pours_until_pure(pour, reveal), made, "{bottle:?}");
        }
    }
}

#[test]
fn the_rules_keep_their_promises() {
    let mixtures = cases(4, 100, random_mixture).chain(cases(5, 50, random_mixture_onto_any));
    for puzzle in cases(1, 100, random_level).chain(mixtures).map(puzzle) {
        assert_eq!(puzzle.breach(&[]), None, "{:?}", puzzle.game);
    }
}

#[test]
fn the_cells_that_are_painted_again_after_a_move_are_all_that_change() {
    let mut random = Random::seed_from_u64(1);
    for puzzle in cases(11, 200, random_level).chain(cases(12, 100, random_mixture)).map(puzzle) {
        let mut table = Table::new(&puzzle.game, 1);
        let mut cells = Vec::new();
        table.draw(&mut cells);
        for step in random_play(&puzzle, 1, 10, &mut random) {
            table.play(step).unwrap();
            table.redraw(step, &mut cells);
            assert_eq!(cells, table.picture(puzzle.stage(1)).cells, "{:?}", puzzle.game);
        }
    }
}

#[test]
fn mixtures_of_mechanics_get_the_answers_of_the_generic_search() {
    let levels = cases(6, 600, random_mixture).chain(cases(7, 100, random_mixture_onto_any));
    let mut won = 0;
    for puzzle in levels.map(puzzle) {
        let level = &puzzle.game;
        let truth = generic::solve(level, &level.start(), None, 1_000_000);
        let solve = puzzle.solve(0, DEFAULT_NODES).remove(0);
        assert_eq!(
            (solve.best_length(), solve.lower_bound),
            (truth.best_length(), truth.lower_bound),
            "{level:?}"
        );
        if let Some(moves) = solve.best {
            assert!(replay::wins(&puzzle, 0, &moves), "{level:?}");
            won += 1;
        }
    }
    assert!((250..600).contains(&won), "{won} are won");
}

#[test]
fn a_cramped_level_with_mechanics_gets_its_shortest_win() {
    for puzzle in cases(10, 500, cramped_mixture).map(puzzle) {
        let truth = fewest_moves(&Table::new(&puzzle.game, 0));
        let solve = puzzle.solve(0, DEFAULT_NODES).remove(0);
        assert_eq!((solve.best_length(), solve.lower_bound), (truth, truth), "{:?}", puzzle.game);
    }
}

#[test]
fn bombs_and_uncover_get_the_answers_of_exhaustive_search() {
    let mut harder = 0;
    for (index, puzzle) in cases(8, 1500, random_with_bombs_or_uncover).map(puzzle).enumerate() {
        let (level, helpers) = (&puzzle.game, usize::from(index % 4 == 0));
        let truth = fewest_moves(&Table::new(level, helpers));
        let solve = puzzle.solve(helpers, DEFAULT_NODES).remove(helpers);
        assert_eq!((solve.best_length(), solve.lower_bound), (truth, truth), "{level:?}");
        assert!(solve.best.is_none_or(|moves| replay::wins(&puzzle, helpers, &moves)), "{level:?}");
        harder += usize::from(
            Fast::of(level)
                .is_some_and(|easier| easier.solves(helpers, DEFAULT_NODES)[helpers].lower_bound < truth),
        );
    }
    assert!(harder > 100, "the rules mattered in only {harder} levels");
}

#[test]
fn a_new_mechanic_gets_true_answers_from_the_generic_search() {
    let mut changed = 0;
    for level in cases(2, 300, random_level) {
        let plain = fewest_moves(&Table::new(&level, 0));
        let puzzle = with_short_reach(level);
        let truth = fewest_moves(&Table::new(&puzzle.game, 0));
        let solve = puzzle.solve(0, 1_000_000).remove(0);
        assert_eq!((solve.best_length(), solve.lower_bound), (truth, truth), "{:?}", puzzle.game);
        assert!(truth == NEVER || replay::wins(&puzzle, 0, &solve.best.unwrap()));
        changed += usize::from(truth != plain);
    }
    assert!(changed > 20, "the mechanic mattered in only {changed} levels");
}

#[test]
fn the_generic_traps_are_the_moves_that_lose() {
    let mut traps = 0;
    for puzzle in cases(3, 150, random_level).map(with_short_reach) {
        let mut table = Table::new(&puzzle.game, 0);
        let Some(atlas) = Atlas::of(&table, 2000) else { continue };
        let Some(solution) = puzzle.solve(0, 1_000_000).remove(0).best else { continue };
        for (choice, &step) in puzzle.pressure(0, &solution, 10).choices.iter().zip(&solution) {
            let losing = table.successors().filter(|(_, next)| atlas.fewest_moves(next) == NEVER);
            assert_eq!(choice.traps, losing.map(|(step, _)| step).collect::<Vec<_>>(), "{:?}", puzzle.game);
            assert_eq!(
                (choice.legal() as usize, choice.unproven),
                (puzzle.game.moves(&table.position).len(), 0)
            );
            traps += choice.traps.len();
            table.play(step).unwrap();
        }
    }
    assert!(traps > 20, "only {traps} traps");
}

#[test]
fn a_solve_from_the_middle_of_a_play_is_exact() {
    let mut random = Random::seed_from_u64(1);
    let (mut won, mut lost) = (0, 0);
    for (index, level) in cases(21, 400, random_level).chain(cases(22, 600, random_mixture)).enumerate() {
        let helpers = usize::from(index % 4 == 0);
        let puzzle = puzzle(level);
        let played = random_play(&puzzle, helpers, 1 + index % 7, &mut random);
        let truth = fewest_moves(&Table::after(&puzzle.game, helpers, &played));
        let solve = puzzle.solve_after(helpers, &played, DEFAULT_NODES);
        assert_eq!((solve.best_length(), solve.lower_bound), (truth, truth), "{:?} {played:?}", puzzle.game);
        match solve.best {
            Some(rest) => won += usize::from(replay::wins(&puzzle, helpers, &[played, rest].concat())),
            None => lost += 1,
        }
        assert_eq!(won + lost, index + 1);
    }
    assert!(won > 100 && lost > 100);
}
