//! Each space of the beam search, at the positions that play can reach.

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::super::balls::Balls;
use super::super::balls::housing::{self, Housing};
use super::super::beam_space::BeamSpace;
use super::super::dead_end::Digger;
use super::super::guide::Guide;
use super::super::sorted::SortSpace;
use super::super::traps::legal_steps;
use super::positions::{Spot, at_spots, plenty};
use crate::rules::{Move, NEVER, Random};
use crate::search::beam::{self, Width};
use crate::search::testing::{expecting, with_tiny_thresholds};

fn moves_to_try(spot: &Spot) -> u32 {
    if spot.truth() == NEVER { 40 } else { spot.truth() }
}

fn check_sweeps(spot: &Spot, space: &impl SortSpace, seeds: impl Iterator<Item = u64>) {
    let most_moves = moves_to_try(spot) + 2;
    for (width, seed) in [1, 3, 8].into_iter().zip(seeds) {
        let sweep = || beam::sweep(space, &space.start(), most_moves, Width::Best(width), &mut plenty());
        // A tiny limit on memory may end it.
        let Ok(sweep) = with_tiny_thresholds(seed, sweep) else { continue };
        assert!(sweep.lower_bound <= spot.truth(), "{spot}");
        assert!(spot.length_of(sweep.steps.map(|steps| space.pours(&steps))) >= spot.truth(), "{spot}");
    }
    // With no move to spare, a bound that is too high anywhere on the way loses the win.
    for most_moves in [most_moves, spot.truth().min(most_moves)] {
        let sweep = beam::sweep(space, &space.start(), most_moves, Width::All, &mut plenty()).unwrap();
        let length = spot.length_of(sweep.steps.map(|steps| space.pours(&steps)));
        assert_eq!((length, sweep.lower_bound), (spot.truth(), spot.truth().min(most_moves + 1)), "{spot}");
    }
}

fn shortest_win(spot: &Spot) -> Option<Vec<Move>> {
    let wide = BeamSpace::new(&spot.board);
    let sweep = beam::sweep(&wide, &wide.start(), moves_to_try(spot), Width::All, &mut plenty()).unwrap();
    Some(wide.pours(&sweep.steps?).into_iter().map(Move::from).collect())
}

/// These levels are dug out before the guide stops looking.
#[test]
fn the_guide_leads_on_from_no_dead_end_and_from_nearly_all_other_positions() {
    let (mut dead, mut live, mut led) = (0, 0, 0);
    at_spots(20, |spot| {
        let Some(win) = shortest_win(spot).filter(|_| !spot.board.fills.empties) else { return };
        let (guide, mut board) = (Guide::along(&spot.board, &win), spot.board.clone());
        for step in legal_steps(&spot.board) {
            let made = board.make(&step);
            let is_live = Digger::new(board.fills).can_dig_out(&board, &mut plenty()).unwrap();
            let leads_on = guide.leads_on(board.fills, board.ids());
            assert!(is_live || !leads_on, "{spot}");
            dead += usize::from(!is_live);
            live += usize::from(is_live);
            led += usize::from(leads_on);
            board.unmake(&made);
        }
    });
    assert!(dead > 100 && led * 10 > live * 9, "{dead} dead, and {led} of {live} led on");
}

#[test]
fn the_answers_that_a_guide_keeps_are_those_that_it_would_work_out() {
    let mut random = Random::seed_from_u64(29);
    let mut answers = [0; 2];
    at_spots(3, |spot| {
        let Some(win) = shortest_win(spot).filter(|_| !spot.board.fills.empties) else { return };
        let guide = Guide::along(&spot.board, &win);
        for _ in 0..20 {
            let mut board = spot.board.clone();
            for _ in 0..win.len() {
                let Some(&step) = legal_steps(&board).choose(&mut random) else { break };
                board.make(&step);
                let leads_on = guide.leads_on(board.fills, board.ids());
                assert_eq!(leads_on, guide.digs_go_well(board.fills, board.ids()), "{spot}");
                answers[usize::from(leads_on)] += 1;
            }
        }
    });
    assert!(answers.iter().all(|&count| count > 100), "{answers:?}");
}

#[test]
fn a_beam_of_pours_bounds_the_optimum_from_both_sides_and_a_full_sweep_meets_it() {
    expecting(&["a child dropped in a trim", "a sweep in lanes", "a sweep out of memory"], || {
        let mut seeds = 0..;
        at_spots(usize::MAX, |spot| {
            let mut wide = BeamSpace::new(&spot.board);
            check_sweeps(spot, &wide, &mut seeds);
            wide.follow(shortest_win(spot).as_deref());
            check_sweeps(spot, &wide, &mut seeds);
        });
    });
}

#[test]
fn so_does_a_beam_of_lifts() {
    let rules = [
        "a home before other places",
        "a run shared among places",
        "a run sent home",
        "a shorter way to a kept position",
        "a shorter win later in a sweep",
    ];
    expecting(&rules, || {
        let mut seeds = 0..;
        at_spots(25, |spot| {
            if let Some(balls) = Balls::new(&spot.board) {
                check_sweeps(spot, &balls, &mut seeds);
            }
        });
    });
}

#[test]
fn housing_takes_no_more_moves_than_the_real_game_and_often_more_than_the_usual_bound() {
    let mut gains = 0;
    at_spots(5, |spot| {
        let Some(balls) = Balls::new(&spot.board).filter(|_| spot.truth() != NEVER) else { return };
        let Some(housing) = Housing::new(&spot.board, &balls.bound) else { return };
        let sweep = beam::sweep(&housing, &housing::START, spot.truth(), Width::All, &mut plenty()).unwrap();
        assert!(sweep.steps.is_some(), "{spot}");
        gains += usize::from(sweep.lower_bound > spot.board.bound());
    });
    assert!(gains > 100, "{gains}");
}
