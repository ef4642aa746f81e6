//! Every bound and every pruning rule, against exhaustive search on the plain rules.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::super::SortPuzzle;
use super::super::level::Level;
use super::super::testing::{disguise, fewest_moves, level, random_level};
use super::*;
use crate::game::engine::Table;
use crate::game::replay::wins;
use crate::game::testing::cases;
use crate::game::{Position, Puzzle, Random};

fn puzzle(level: Level) -> SortPuzzle {
    SortPuzzle { canonical: Canonical::of(&level), level }
}

/// Runs a check on the packed start of each level, with the true number of moves.
fn on_boards(seed: u64, check: impl Fn(Board, u32, &Level)) {
    for level in cases(seed, 400, random_level) {
        let canonical = Canonical::of(&level);
        let (fills, ids) = Fills::new(canonical.bottles(MOST_HELPERS), canonical.colors, &level.settings);
        for helpers in 0..2 {
            let board = Board::new(&fills, &ids[..canonical.bottles(helpers).len()]);
            check(board, fewest_moves(&Table::new(&level, helpers)), &level);
        }
    }
}

fn plenty() -> Budget {
    Budget::new(u64::MAX)
}

#[test]
fn every_solve_matches_exhaustive_search() {
    for level in cases(1, 600, random_level) {
        let puzzle = puzzle(level);
        for (helpers, solve) in puzzle.solve(2, DEFAULT_NODES).iter().enumerate() {
            let truth = fewest_moves(&Table::new(&puzzle.level, helpers));
            assert_eq!(
                (solve.best_length(), solve.lower_bound),
                (truth, truth),
                "+{helpers} {:?}",
                puzzle.level
            );
            assert!(solve.best.as_ref().is_none_or(|moves| wins(&puzzle, helpers, moves)));
        }
    }
}

#[test]
fn a_small_budget_is_kept_and_claims_nothing_false() {
    for (level, budget) in cases(2, 400, random_level).zip((1..60).cycle()) {
        let puzzle = puzzle(level);
        for (helpers, solve) in puzzle.solve(1, budget).iter().enumerate() {
            assert!(solve.nodes <= budget);
            assert!(
                solve.lower_bound <= fewest_moves(&Table::new(&puzzle.level, helpers)),
                "{:?}",
                puzzle.level
            );
            assert!(solve.best.as_ref().is_none_or(|moves| wins(&puzzle, helpers, moves)));
        }
    }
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
fn waste_is_the_change_in_the_usual_bound() {
    on_boards(4, |mut board, truth, level| {
        assert!(board.bound() <= truth);
        for turn in 0..20 {
            let mut steps = Vec::new();
            board.each_step(&moves::Allowance::ANY, |step| steps.push(step));
            let Some(step) = steps.get(turn * 7 % steps.len().max(1)) else { return };
            let before = board.bound();
            board.make(step);
            assert_eq!(board.bound() + 1, before + u32::from(step.waste), "{level:?}");
        }
    });
}

#[test]
fn the_relaxed_bound_never_passes_the_optimum() {
    on_boards(5, |board, truth, level| {
        let debt = Relaxed::new(&board, true).debt(&board, 0..=99, &mut plenty()).unwrap().unwrap();
        assert!(board.bound() + debt.waste <= truth, "{level:?}");
    });
}

#[test]
fn forced_pours_and_dead_ends_keep_the_optimum_at_any_slack() {
    on_boards(6, |board, truth, level| {
        for is_relaxed in [false, true].into_iter().filter(|_| truth != NEVER) {
            let mut relaxed = Relaxed::new(&board, is_relaxed);
            let mut deepen = Deepen::new(board.clone(), &mut relaxed);
            deepen.digger = is_relaxed.then(|| Digger::new(board.fills));
            deepen.avoids_dead_ends = true;
            let win = deepen.win_with(truth - board.bound(), &mut plenty());
            assert_eq!(win.unwrap().map(|pours| pours.len() as u32), Some(truth), "{level:?}");
        }
    });
}

#[test]
fn a_dead_end_is_dead_and_an_exact_order_wins() {
    on_boards(7, |board, truth, level| {
        let mut digger = Digger::new(board.fills);
        let dug_out = digger.can_dig_out(&board, &mut plenty()).unwrap();
        assert!(dug_out || truth == NEVER, "{level:?}");
        if dug_out && dead_end::is_exact(board.fills) {
            assert!(dead_end::realize(board, &digger.order).is_some() && truth != NEVER, "{level:?}");
        }
    });
}

#[test]
fn the_flood_finds_a_win_exactly_where_there_is_one() {
    on_boards(8, |board, truth, level| {
        assert_eq!(flood::any_win(board, &mut plenty()).unwrap().is_some(), truth != NEVER, "{level:?}");
    });
}

#[test]
fn a_beam_bounds_the_optimum_from_both_sides_and_a_wide_one_meets_it() {
    on_boards(9, |board, truth, level| {
        let space = Wide { start: board, is_relaxed: true };
        for width in [1, 3, 1 << 16].into_iter().filter(|_| truth != NEVER) {
            let sweep =
                Beam::new(&space).sweep(&space.start_position(), truth + 2, width, &mut plenty()).unwrap();
            let length = sweep.steps.map_or(NEVER, |steps| space.pours(&steps).len() as u32);
            assert!(sweep.lower_bound <= truth && truth <= length, "{level:?}");
            assert!(width < 100 || sweep.lower_bound == length, "{level:?}");
        }
    });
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
fn the_traps_are_exactly_the_legal_pours_that_lose() {
    for (mut level, spare) in
        cases(11, 120, random_level).zip([None, Some(0), None, Some(2)].into_iter().cycle())
    {
        let Some(solution) = puzzle(level.clone()).solve(0, DEFAULT_NODES).remove(0).best else { continue };
        level.settings.move_limit = spare.map(|spare| solution.len() as u32 + spare);
        let puzzle = puzzle(level);
        let mut table = Table::new(&puzzle.level, 0);
        for (played, (choice, &step)) in
            (1..).zip(puzzle.pressure(0, &solution, 100).choices.iter().zip(&solution))
        {
            let (legal, left) =
                (table.successors().collect::<Vec<_>>(), puzzle.move_limit().unwrap_or(NEVER) - played);
            assert_eq!((choice.legal() as usize, choice.unproven), (legal.len(), 0));
            for (pour, next) in legal {
                assert_eq!(choice.traps.contains(&pour), fewest_moves(&next) > left, "{:?}", puzzle.level);
            }
            table.play(step).unwrap();
        }
    }
}

/// Each bottle gets some of the layers, so many starts have no empty bottle and few legal pours.
fn partly_filled(random: &mut Random) -> Level {
    let (colors, capacity) = (random.random_range(8..=12), random.random_range(3..=4));
    let bottles = colors + random.random_range(1..=3);
    let mut slots: Vec<usize> = (0..bottles).collect::<Vec<_>>().repeat(capacity);
    slots.shuffle(random);
    let mut layers: Vec<usize> = (0..colors).collect::<Vec<_>>().repeat(capacity);
    layers.shuffle(random);
    let mut contents = vec![Vec::new(); bottles];
    for (bottle, color) in slots.into_iter().zip(layers) {
        contents[bottle].push(color);
    }
    let pour = ["fit", "whole", "unit"].choose(random);
    level(&serde_json::json!({"capacity": capacity, "pour": pour, "bottles": contents}).to_string())
}

#[test]
fn partly_filled_starts_are_always_decided() {
    let (mut random, mut stuck) = (Random::seed_from_u64(12), 0);
    for _ in 0..400 {
        let puzzle = puzzle(partly_filled(&mut random));
        let solve = puzzle.solve(0, DEFAULT_NODES).remove(0);
        assert!(solve.best.is_some() || solve.lower_bound == NEVER, "{:?}", puzzle.level);
        stuck += usize::from(solve.best.is_none());
    }
    assert!(stuck > 100);
}
