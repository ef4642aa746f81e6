//! Levels on the 8×8 board whose targets are there from the start.

use std::sync::LazyLock;

use rand::{RngExt, SeedableRng};
use serde_json::json;

use super::super::eight::coverage::Coverage;
use super::super::eight::{fingerprint, prove};
use super::super::*;
use super::{solve, wins};
use crate::games::block::grid::Symmetry;
use crate::games::block::level::Placement;
use crate::games::block::piece::{BATCH, CATALOG, Piece};
use crate::games::block::testing::{
    ClearingOnce, cramped_level, fewest_moves, fewest_moves_from, level, puzzle, random_level, turn,
};
use crate::puzzle::Puzzle;
use crate::rules::{Move, Random, Rules, Table};
use crate::search::bits;
use crate::search::testing::{breadth_first, cases, expecting, with_tiny_thresholds};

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
    cases(1, 400, random_level).map(case).collect()
});

fn with_limit(level: &Level, move_limit: Option<u32>) -> Level {
    let mut changed = level.clone();
    changed.settings.move_limit = move_limit;
    changed
}

impl Case {
    fn needs_a_line_twice(&self) -> bool {
        let rules = ClearingOnce(self.level.clone());
        self.truth != NEVER && breadth_first(&rules, &rules.start(), self.truth, Clone::clone) == NEVER
    }

    /// Solves it with a limit of its own or less, and checks every claim.
    fn solve(&self, limit: u32, nodes: u64) -> Solve {
        let level = with_limit(&self.level, Some(limit));
        let solve = solve(&level, nodes);
        assert!(solve.nodes <= nodes);
        assert!(solve.lower_bound <= self.truth.min(solve.best_length()), "{solve:?} {level:?}");
        assert!(solve.best.as_ref().is_none_or(|moves| wins(&level, moves)), "{level:?}");
        solve
    }
}

#[test]
fn the_random_levels_have_every_kind_of_win_and_of_loss() {
    let percent = |is_of_kind: fn(&Case) -> bool| {
        100 * CASES.iter().filter(|case| is_of_kind(case)).count() / CASES.len()
    };
    let won = percent(|case| case.truth != NEVER);
    let long = percent(|case| (5..NEVER).contains(&case.truth));
    let drawn = percent(|case| case.truth != NEVER && case.truth as usize > BATCH * case.level.batches.len());
    let twice = percent(Case::needs_a_line_twice);
    assert!((65..=90).contains(&won), "{won}% can be won");
    assert!(long >= 15, "{long}% need five moves or more");
    assert!(drawn >= 30, "{drawn}% need a drawn piece");
    assert!(twice >= 15, "{twice}% clear a line twice in every shortest win");
}

/// Checks every answer, and returns whether the nodes were enough for all.
fn check_the_exact_search(Case { level, limit, truth }: &Case, nodes: u64) -> bool {
    let packed = Eight::of(level, *limit);
    for moves in 1..=*limit {
        let Ok(win) = prove::win_within(&packed, &packed.start, moves, &mut Budget::new(nodes)) else {
            return false;
        };
        assert_eq!(win.is_some(), *truth <= moves, "in {moves}: {level:?}");
        if let Some(covered) = win {
            assert!(covered.len() as u32 <= moves, "{level:?}");
            assert!(wins(level, &packed.moves(Table::new(level, 0), &covered)), "{level:?}");
        }
    }
    true
}

#[test]
fn the_exact_search_wins_at_the_optimum_and_never_below() {
    let rules = [
        "too few lines left for the objective",
        "a plan with too many empty cells",
        "a plan that the pieces fall short of",
        "a plan with no cover",
        "a state known to fail",
        "a move that fills too little",
        "a clear outside the plan",
        "two moves that swap",
        "a test cut short",
        "a win that clears a line again",
        "a line that clears too late for a piece",
        "no credit in a cleared line",
        "too little credit",
        "a candidate that gains too little",
        "candidates that overlap outside the plan",
        "a piece with no move left for it",
        "a candidate that has been tried with all the rest",
    ];
    expecting(&rules, || {
        let decided = CASES.iter().filter(|case| check_the_exact_search(case, 20_000)).count();
        assert!(decided * 100 >= CASES.len() * 90, "only {decided} are decided");
    });
}

/// The last cell of the top row is in the last column too, and the larger piece completes that column by itself.
#[test]
fn a_win_that_needs_the_smaller_piece_first_is_found() {
    let mut board = vec![".......r"; 8];
    (board[0], board[1]) = ("rrrrrr..", "........");
    let level = level(&json!({
        "board": board,
        "items": [{"item": "star", "row": 0, "col": 0}, {"item": "star", "row": 7, "col": 7}],
        "objective": {"collect": {"star": 2}},
        "batches": [["#", "#/#", "###/###/###"]],
        "move_limit": 2,
    }));
    assert_eq!(fewest_moves(&level), 2);
    let case = Case { level, limit: 2, truth: 2 };
    expecting(&["a move out of order"], || {
        for seed in 0..20 {
            assert!(with_tiny_thresholds(seed, || check_the_exact_search(&case, 20_000)));
        }
    });
}

#[test]
fn the_exact_search_holds_on_many_threads_and_with_little_memory() {
    expecting(
        &[
            "failures forgotten",
            "plans shared among threads",
            "too little credit at some prices",
            "two moves that swap",
            "a test cut short",
        ],
        || {
            for (seed, case) in (0..).zip(CASES.iter()) {
                with_tiny_thresholds(seed, || check_the_exact_search(case, 20 + seed % 400));
            }
        },
    );
}

#[test]
fn the_default_budget_settles_every_level() {
    for case in CASES.iter() {
        let solve = case.solve(case.limit, DEFAULT_NODES);
        assert!(solve.nodes > 0);
        if case.truth == NEVER {
            assert!(solve.lower_bound > case.limit, "{:?}", case.level);
        } else {
            assert_eq!(
                (solve.lower_bound, solve.best_length()),
                (case.truth, case.truth),
                "{:?}",
                case.level
            );
        }
    }
}

#[test]
fn no_threshold_and_no_budget_gives_a_false_claim() {
    let stages = [
        "a wider sweep for a first win",
        "a polishing sweep",
        "a win that the beam missed",
        "a sweep past the limit",
        "a win at a wall",
        "a win past a wall",
        "a child dropped as it is offered",
        "a child dropped in a merge",
        "a child dropped in a trim",
        "a sweep in lanes",
    ];
    expecting(&stages, || {
        let mut random = Random::seed_from_u64(2);
        for case in CASES.iter() {
            // Just short of the optimum, the oracle also judges what is claimed past the limit.
            let too_low = (case.truth - 1).clamp(1, case.limit);
            for (limit, most_nodes) in [(case.limit, 40), (case.limit, 2000), (too_low, 400)] {
                let nodes = random.random_range(0..most_nodes);
                with_tiny_thresholds(random.random(), || case.solve(limit, nodes));
            }
        }
    });
}

#[test]
fn the_exact_search_settles_what_a_narrow_beam_leaves_open() {
    expecting(&["a win that the beam missed"], || {
        let is_settled = |(seed, case): &(u64, &Case)| {
            let solve = with_tiny_thresholds(*seed, || case.solve(case.limit, 10_000));
            solve.is_settled() || solve.lower_bound > case.limit
        };
        let settled = (0..).zip(CASES.iter()).filter(is_settled).count();
        assert!(settled * 100 >= CASES.len() * 80, "only {settled} are settled");
    });
}

#[test]
fn with_no_limit_a_level_is_unsolvable_only_if_every_line_of_play_loses() {
    expecting(&["a sweep that ends every line of play", "a child dropped in a trim"], || {
        let mut won = 0;
        for (seed, level) in (0..).zip(cases(4, 200, cramped_level)) {
            let truth = fewest_moves_from(&level, &level.start(), NEVER);
            let settled = solve(&level, 10_000);
            assert_eq!((settled.lower_bound, settled.best_length()), (truth, truth), "{level:?}");
            let narrow = with_tiny_thresholds(seed, || solve(&level, 300));
            assert!(narrow.lower_bound <= truth, "{level:?}");
            if truth != NEVER {
                won += 1;
            }
        }
        assert!(won >= 10, "only {won} can be won");
    });
}

#[test]
fn turning_a_level_changes_neither_its_fingerprint_nor_its_nodes() {
    // Drawn pieces don't turn with the level, so the search must meet none.
    let is_listed =
        |case: &&Case| case.truth != NEVER && case.limit as usize <= BATCH * case.level.batches.len();
    for Case { level, .. } in CASES.iter().filter(is_listed).take(20) {
        let original = solve(level, DEFAULT_NODES);
        for turned in Symmetry::all().map(|symmetry| turn(level, symmetry)) {
            assert_eq!(fingerprint(&turned), fingerprint(level));
            assert_eq!(solve(&turned, DEFAULT_NODES).nodes, original.nodes);
        }
    }
}

#[test]
fn a_level_with_no_limit_is_unsolvable_once_no_piece_fits() {
    let board = ["r.r.r.r.", ".r.r.r.r"].repeat(4);
    let level = level(&json!({"board": board, "objective": {"clear": "r"}, "batches": [["#", "##", "#"]]}));
    assert_eq!(solve(&level, DEFAULT_NODES).lower_bound, NEVER);
}

#[test]
fn what_a_piece_covers_at_all_anchors_at_once_is_what_each_placement_does() {
    let mut random = Random::seed_from_u64(3);
    let large = ["#####/#####/#####", "####/####/####/####", "######/######/######"];
    for shape in CATALOG.into_iter().chain(large).cycle().take(2000) {
        let piece = Piece::parse(shape).unwrap();
        let wanted = random.random::<u64>() | random.random::<u64>() | random.random::<u64>();
        let fixed = !wanted & random.random::<u64>();
        let best = piece.placements(fixed).map(|cells| (cells & wanted).count_ones()).max().unwrap_or(0);
        let expected = if piece.size() < 16 { best } else { piece.size() };
        let coverage = Coverage::of(piece, wanted);
        assert_eq!(u32::from(coverage.most(fixed)), expected, "{shape}");

        let least = random.random_range(0..=piece.size());
        for anchor in bits(piece.anchors(0)) {
            let is_enough = (piece.cells << anchor & wanted).count_ones() >= least || piece.size() >= 16;
            assert_eq!(coverage.at_least(least) >> anchor & 1 == 1, is_enough, "{shape} {least}");
        }
    }
}

#[test]
fn the_traps_are_exactly_the_legal_placements_that_lose() {
    let proofs = [
        "a move made safe by greedy play",
        "a move made safe by search",
        "a trap with one move left",
        "a trap where no piece fits",
        "a trap by search",
    ];
    expecting(&proofs, || {
        for Case { level, limit, .. } in CASES.iter().filter(|case| case.truth != NEVER).step_by(4) {
            let solution = solve(level, DEFAULT_NODES).best.unwrap();
            let choices = puzzle(level).pressure(0, &solution, 1000).choices;
            assert_eq!(choices.len(), solution.len());
            let mut table = Table::new(level, 0);
            for (played, (choice, &chosen)) in (1..).zip(choices.iter().zip(&solution)) {
                let losing = table
                    .successors()
                    .filter(|(_, next)| fewest_moves_from(level, &next.position, limit - played) == NEVER);
                assert_eq!(choice.traps, losing.map(|(step, _)| step).collect::<Vec<_>>(), "{level:?}");
                assert_eq!(choice.unproven, 0);
                assert_eq!(choice.legal() as usize, level.moves(&table.position).len());
                level.play(&mut table.position, chosen);
            }
        }
    });
}

#[test]
fn with_no_limit_only_a_move_after_which_nothing_fits_is_a_trap() {
    expecting(&["too many moves left for a proof", "a trap where no piece fits"], || {
        for case in CASES.iter().filter(|case| case.truth != NEVER).step_by(10) {
            let solution = solve(&case.level, DEFAULT_NODES).best.unwrap();
            let level = with_limit(&case.level, None);
            let mut table = Table::new(&level, 0);
            for (choice, &chosen) in puzzle(&level).pressure(0, &solution, 1).choices.iter().zip(&solution) {
                for (_, next) in table.successors().filter(|(step, _)| choice.traps.contains(step)) {
                    assert!(
                        !level.is_won(&next.position) && level.moves(&next.position).is_empty(),
                        "{level:?}"
                    );
                }
                level.play(&mut table.position, chosen);
            }
        }
    });
}

#[test]
fn the_first_goal_met_is_remarked_on_unless_it_wins() {
    let mut board = ["........"; 8];
    board[0] = ".rrrrrrr";
    board[7] = "..rrrrrr";
    let items = json!([{"item": "x", "row": 0, "col": 7}, {"item": "y", "row": 7, "col": 7}]);
    let dots = [(0, 7, 0), (1, 0, 0), (2, 7, 1)]
        .map(|(slot, row, column)| Placement { slot, row, column, way: 0 }.into());
    let along = |collect: serde_json::Value, moves: &[Move]| {
        let fields = json!({
            "board": board, "items": items, "objective": {"collect": collect}, "batches": [["#", "#", "#"]],
        });
        let found = puzzle(&level(&fields)).pressure(0, moves, 1);
        (found.first_finish, found.remarks)
    };
    assert_eq!(along(json!({"x": 1, "y": 1}), &dots), (Some(1), vec![(1, "meets the first goal, x".into())]));
    assert_eq!(along(json!({"x": 1}), &dots[..2]), (Some(1), Vec::new()));
}

/// The search as it would be if the level's canonical form had come out another way round.
fn turned_course(level: &Level, moves: u32, symmetry: Symmetry) -> Eight {
    let mut packed = Eight::of(level, moves);
    packed.start.board = symmetry.apply(packed.start.board);
    packed.start.targets = symmetry.apply(packed.start.targets);
    packed.goals.iter_mut().for_each(|goal| goal.cells = symmetry.apply(goal.cells));
    for batch in &mut packed.batches {
        *batch = batch.map(|piece| Piece::around(symmetry.apply(piece.cells)).0);
        batch.sort_unstable();
    }
    packed
}

/// Two rows have a gap each. The dot clears either, and only then can the domino reach the other gap.
#[test]
fn a_piece_that_lies_across_a_cleared_line_has_credit_in_the_next() {
    let gaps = (0..8).flat_map(|upper| (0..8).map(move |lower| (upper, lower)));
    for (upper, lower) in gaps.filter(|(upper, lower)| upper != lower) {
        let line =
            |usual: &str, at: usize, odd: &str| [&usual.repeat(at), odd, &usual.repeat(7 - at)].concat();
        let middle =
            [line(".", upper, "b"), line("r", upper, "."), line("r", lower, "."), line(".", lower, "b")];
        for rows_above in 0..=4 {
            let mut board = vec![".".repeat(8); 8];
            board[rows_above..][..4].clone_from_slice(&middle);
            let batches = [["#", "#/#", "##/##"]];
            let level = level(&json!({"board": board, "objective": {"clear": "r"}, "batches": batches}));
            for symmetry in Symmetry::all() {
                let packed = turned_course(&level, 2, symmetry);
                let win = prove::win_within(&packed, &packed.start, 2, &mut Budget::new(DEFAULT_NODES));
                assert!(win.unwrap().is_some(), "{board:?}");
            }
        }
    }
}
