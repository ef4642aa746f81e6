//! Levels of any size, with any goal, hits, items on pieces and draw.

use std::sync::LazyLock;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::super::*;
use super::{solve, wins};
use crate::games::block::level::{Aim, Placement};
use crate::games::block::testing::{
    fewest_moves, fewest_moves_from, level_with_more_rules, puzzle, varied_level,
};
use crate::puzzle::Puzzle;
use crate::rules::{Random, Rules, Table};
use crate::search::generic;
use crate::search::testing::{cases, expecting, with_tiny_thresholds};

struct Case {
    level: Level,
    limit: u32,
    /// The fewest moves that win within the limit.
    truth: u32,
}

/// The oracle costs far more than the solver, so the tests share its answers.
static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let case =
        |level: Level| Case { limit: level.settings.move_limit.unwrap(), truth: fewest_moves(&level), level };
    cases(1, 600, varied_level).chain(cases(2, 400, level_with_more_rules)).map(case).collect()
});

impl Case {
    fn check(&self, solve: &Solve) {
        assert!(solve.lower_bound <= self.truth.min(solve.best_length()), "{solve:?} {:?}", self.level);
        assert!(solve.best.as_ref().is_none_or(|moves| wins(&self.level, moves)), "{:?}", self.level);
    }
}

#[test]
fn the_random_levels_are_often_lost_and_often_long() {
    let percent =
        |is_of_kind: fn(&&Case) -> bool| 100 * CASES.iter().filter(is_of_kind).count() / CASES.len();
    let won = percent(|case| case.truth != NEVER);
    let long = percent(|case| (4..NEVER).contains(&case.truth));
    assert!((50..=90).contains(&won) && long >= 10, "{won}% can be won, {long}% in four moves or more");
}

#[test]
fn the_packed_state_plays_as_the_plain_rules_do() {
    let mut random = Random::seed_from_u64(2);
    for Case { level, .. } in CASES.iter() {
        assert_eq!(puzzle(level).breach(&[]), None, "{level:?}");
        let packed = General::of(level, 40);
        let (mut state, mut board) = (packed.start(), level.start());
        while board.played < 40 && !level.is_won(&board) {
            let legal = level.moves(&board);
            let (mut children, mut states) = (Vec::new(), Vec::new());
            packed.each_child(&state, |code, next, _| {
                states.push(*next);
                children.extend(packed.moves(Table::new(level, 0), &packed.steps(&packed.start(), &[code])))
            });
            // Equal pieces count once, and so do the turns that change nothing for any goal.
            let is_first_of_its_piece = |step: &&Move| {
                let slot = usize::from(Placement::from(**step).slot);
                !board.batch[..slot].contains(&board.batch[slot])
            };
            let is_a_child = |step: &Move| states.contains(&packed.follow(level, &state, *step, &board));
            assert!(children.iter().all(|step| legal.contains(step)), "{level:?}");
            assert!(legal.iter().filter(is_first_of_its_piece).all(is_a_child), "{level:?}");
            let Some(&step) = legal.choose(&mut random) else { break };
            level.play(&mut board, step);
            state = packed.follow(level, &state, step, &board);
            assert_eq!(General::is_won(&state), level.is_won(&board), "{level:?}");
        }
    }
}

#[test]
fn the_bound_and_the_exact_search_keep_every_win() {
    expecting(
        &["too few points", "too few lines", "too few items", "a position met before", "positions forgotten"],
        || {
            for (seed, Case { level, limit, truth }) in (0..).zip(CASES.iter()) {
                let packed = General::of(level, *limit);
                assert!(packed.least_moves(*limit) <= *truth, "{level:?}");
                for moves in 1..=*limit {
                    let search =
                        || packed.win_within(&packed.start(), moves, &mut Budget::new(u64::MAX)).unwrap();
                    let win = if seed % 4 == 0 { with_tiny_thresholds(seed, search) } else { search() };
                    assert_eq!(win.is_some(), *truth <= moves, "in {moves}: {level:?}");
                    assert!(
                        win.is_none_or(|steps| wins(level, &packed.moves(Table::new(level, 0), &steps))),
                        "{level:?}"
                    );
                }
            }
        },
    );
}

/// Long plays are where the count of cells to hit matters, and no oracle reaches there.
#[test]
fn the_bound_never_passes_a_long_win() {
    let mut won = 0;
    for Case { level, .. } in CASES.iter().step_by(3) {
        let mut level = level.clone();
        level.settings.move_limit = Some(40);
        level
            .goals
            .iter_mut()
            .filter(|goal| matches!(goal.aim, Aim::Lines | Aim::Score))
            .for_each(|goal| goal.wanted *= 6);
        if let Some(moves) = shortcut(&level).unwrap().any_win(DEFAULT_NODES / 4).unwrap().best {
            assert!(
                wins(&level, &moves) && General::of(&level, 40).least_moves(40) <= moves.len() as u32,
                "{level:?}"
            );
            won += usize::from(moves.len() > 8);
        }
    }
    assert!(won >= 20, "only {won} wins are long");
}

#[test]
fn the_default_budget_gives_the_answer_of_the_generic_search() {
    for case @ Case { level, limit, truth } in CASES.iter() {
        let solve = solve(level, 200_000);
        case.check(&solve);
        if *truth == NEVER {
            assert!(solve.lower_bound > *limit, "{level:?}");
        } else {
            let generic = generic::solve(level, &level.start(), Some(*limit), 2000);
            assert!((generic.lower_bound..=generic.best_length()).contains(truth));
            assert_eq!((solve.lower_bound, solve.best_length()), (*truth, *truth), "{level:?}");
        }
    }
}

#[test]
fn no_threshold_and_no_budget_gives_a_false_claim() {
    expecting(&["a wider sweep for a first win", "a win that the beam missed"], || {
        let mut random = Random::seed_from_u64(3);
        for case in CASES.iter() {
            let nodes = random.random_range(0..400);
            with_tiny_thresholds(random.random(), || case.check(&solve(&case.level, nodes)));
            with_tiny_thresholds(random.random(), || {
                case.check(&shortcut(&case.level).unwrap().any_win(nodes * 100).unwrap())
            });
        }
    });
}

#[test]
fn no_deal_is_won_sooner_than_the_bound_for_all() {
    let mut hopeless = 0;
    for Case { level, limit, .. } in CASES.iter() {
        let bound = shortcut(level).unwrap().bound_for_any_deal(20_000).unwrap().lower_bound;
        hopeless += usize::from(bound > *limit);
        for seed in 1..=6 {
            let packed = General::of(&level.with_seed(seed), *limit);
            let sooner =
                packed.win_within(&packed.start(), (bound - 1).clamp(1, *limit), &mut Budget::new(20_000));
            assert!(bound == 1 || !matches!(sooner, Ok(Some(_))), "deal {seed} of {level:?}");
        }
    }
    assert!(hopeless >= 20, "only {hopeless} are lost in every deal");
}

#[test]
fn the_traps_are_exactly_the_legal_placements_that_lose() {
    for Case { level, limit, .. } in CASES.iter().filter(|case| case.truth != NEVER).step_by(8) {
        let solution = solve(level, DEFAULT_NODES).best.unwrap();
        let mut table = Table::new(level, 0);
        for (played, (choice, &chosen)) in
            (1..).zip(puzzle(level).pressure(0, &solution, 1000).choices.iter().zip(&solution))
        {
            let losing = table
                .successors()
                .filter(|(_, next)| fewest_moves_from(level, &next.position, limit - played) == NEVER);
            assert_eq!(choice.traps, losing.map(|(step, _)| step).collect::<Vec<_>>(), "{level:?}");
            level.play(&mut table.position, chosen);
        }
    }
}
