//! Each part of the solver by itself, at the positions that play can reach.

use std::collections::HashSet;
use std::sync::LazyLock;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::super::board::{Board, Step};
use super::super::dead_end::{self, Digger};
use super::super::deepen::Deepen;
use super::super::fills::{Fills, Id};
use super::super::relaxed::{Played, Relaxed};
use super::super::{DEFAULT_NODES, flood, traps};
use super::puzzle;
use crate::games::sort::fast::Canonical;
use crate::games::sort::fast::allowance::{Allowance, Debt};
use crate::games::sort::level::{Level, Pour};
use crate::games::sort::testing::{
    Atlas, Place, cramped_mixture, larger_level, random_level, random_mixture,
};
use crate::puzzle::{Playable, Puzzle};
use crate::rules::pressure::Choice;
use crate::rules::{Move, NEVER, Random, Rules, Table};
use crate::search::testing::{cases, expecting, with_tiny_thresholds};
use crate::search::{Budget, bits};

pub const MOST_POSITIONS: usize = 2000;

struct Case {
    puzzle: Playable<Level>,
    canonical: Canonical,
    helpers: usize,
    atlas: Atlas,
}

/// The oracle costs far more than the solver, so the tests share its answers.
static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let case = |(level, helpers): (Level, usize)| {
        let atlas = Atlas::of(&Table::new(&level, helpers), MOST_POSITIONS)?;
        Some(Case { canonical: Canonical::of(&level), puzzle: puzzle(level), helpers, atlas })
    };
    let small = cases(5, 1500, random_level).zip([0, 0, 1].into_iter().cycle());
    let larger = cases(6, 900, larger_level).map(|level| (level, 0));
    let mixtures = cases(7, 1500, random_mixture).zip([0, 0, 0, 1].into_iter().cycle());
    let cramped = cases(8, 400, cramped_mixture).map(|level| (level, 0));
    small.chain(larger).chain(mixtures).chain(cramped).filter_map(case).collect()
});

/// One position, as the solver and as the oracle have it.
pub struct Spot<'a> {
    case: &'a Case,
    pub board: Board<'a>,
    place: &'a Place,
}

impl Case {
    /// One in so many of its positions that aren't won, starting with the start.
    fn with_spots(&self, one_in: usize, check: impl FnOnce(&[Spot])) {
        let (level, canonical) = (&self.puzzle.game, &self.canonical);
        let (fills, start) = Fills::new(canonical, &level.settings);
        let mut all_ids: Vec<Vec<Id>> = vec![start[..canonical.bottles(self.helpers).len()].to_vec()];
        let mut spots = Vec::new();
        for (index, place) in self.atlas.places.iter().enumerate() {
            let mut board = Board::new(&fills, &all_ids[index]);
            assert_eq!(board.is_won(), place.fewest_moves == 0, "{level:?}");
            for &(step, next) in &place.moves {
                if next == all_ids.len() {
                    let Pour { from, to } = canonical.canonical(step.into());
                    let packed = board.step(from.into(), to.into()).unwrap();
                    let made = board.make(&packed);
                    all_ids.push(board.ids().to_vec());
                    board.unmake(&made);
                }
            }
            if index % one_in == 0 && !board.is_won() {
                spots.push(Spot { case: self, board, place });
            }
        }
        check(&spots);
    }
}

impl Spot<'_> {
    pub fn truth(&self) -> u32 {
        self.place.fewest_moves
    }

    fn plain(&self, pour: Pour) -> Move {
        self.case.canonical.original(pour).into()
    }

    fn truth_after(&self, step: &Step) -> u32 {
        let (_, next) = self.place.moves.iter().find(|(legal, _)| *legal == self.plain(step.pour)).unwrap();
        self.case.atlas.places[*next].fewest_moves
    }

    /// The fewest pours that win after these.
    fn truth_beyond(&self, steps: impl IntoIterator<Item = Step>) -> u32 {
        let mut table = Table { rules: &self.case.puzzle.game, position: self.place.bottles.clone() };
        for step in steps {
            table.rules.play(&mut table.position, self.plain(step.pour));
        }
        self.case.atlas.fewest_moves(&table)
    }

    /// The number of pours, which must be legal and win. `NEVER` for none.
    pub fn length_of(&self, pours: Option<Vec<Pour>>) -> u32 {
        let Some(pours) = pours else { return NEVER };
        let level = &self.case.puzzle.game;
        let mut bottles = self.place.bottles.clone();
        for step in pours.iter().map(|&pour| self.plain(pour)) {
            assert!(level.flow(&bottles, step.into()).is_ok(), "{self}");
            level.play(&mut bottles, step);
        }
        assert!(level.is_won(&bottles), "{self}");
        pours.len() as u32
    }
}

impl std::fmt::Display for Spot<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "at {:?} of {:?}", self.place.bottles, self.case.puzzle.game)
    }
}

pub fn at_spots(one_in: usize, mut check: impl FnMut(&Spot)) {
    for case in CASES.iter() {
        case.with_spots(one_in, |spots| spots.iter().for_each(&mut check));
    }
}

pub fn plenty() -> Budget {
    Budget::new(u64::MAX)
}

/// All that the searches read of a board.
fn summary(board: &Board) -> impl PartialEq + std::fmt::Debug + use<> {
    let by_color: Vec<_> =
        (0..board.fills.colors as u8).map(|color| (board.tops(color), board.bottoms(color))).collect();
    (board.hash, board.pure, board.roomy, board.empties(), board.all_merge_targets(), by_color)
}

#[test]
fn a_packed_step_is_a_legal_pour_and_its_waste_is_the_change_in_the_bound() {
    at_spots(3, |spot| {
        let mut board = spot.board.clone();
        assert!(board.bound() <= spot.truth(), "{spot}");
        let steps = traps::legal_steps(&board);
        assert_eq!(steps.len(), spot.place.moves.len(), "{spot}");
        for step in &steps {
            let made = board.make(step);
            assert!(board.bound() <= spot.truth_after(step), "{spot}");
            assert_eq!(board.bound() + 1, spot.board.bound() + u32::from(step.waste), "{spot}");
            assert_eq!(summary(&board), summary(&Board::new(board.fills, board.ids())), "{spot}");
            board.unmake(&made);
        }
        assert_eq!(summary(&board), summary(&spot.board), "{spot}");
    });
}

/// Checks that the allowance admits a shortest win, and so does what is left of it after that win's first pour.
fn check_pours_tried(spot: &Spot, relaxed: &mut Relaxed, slack: u32) {
    let mut board = spot.board.clone();
    let allowance =
        relaxed.at_start(&board, slack, &mut plenty()).unwrap().unwrap_or_else(|| panic!("{spot}"));
    assert!(board.bound() + allowance.debt.waste <= spot.truth(), "{spot}");
    if let Some(step) = board.forced(&allowance) {
        assert_eq!((step.waste, spot.truth_after(&step)), (0, spot.truth() - 1), "{spot}");
    }
    let mut steps = Vec::new();
    board.each_step(&allowance, |step| steps.push(step));
    assert!(steps.iter().any(|step| spot.truth_after(step) < spot.truth()), "{spot}");
    for step in &steps {
        let made = board.make(step);
        match relaxed.after(&board, step, &allowance, &mut plenty()).unwrap() {
            Some(left) => assert!(board.bound() + left.debt.waste <= spot.truth_after(step), "{spot}"),
            None => assert!(spot.truth_after(step) >= spot.board.bound() + slack, "{spot}"),
        }
        board.unmake(&made);
    }
}

#[test]
fn the_relaxed_bound_and_the_pours_tried_keep_a_shortest_win() {
    let rules = [
        "a forced pour",
        "a home too dear to give up",
        "a home for want of shelter",
        "a home that only a split could leave",
        "a home that its color can't leave",
        "a home that takes no other color",
        "a color that may open a gate on its way home",
        "a bottle that opens",
        "a bottle that empties",
        "a count that goes down",
        "an empty bottle that would be waste",
        "a second bottle for balls",
        "a home for several sources",
        "equal bottles",
        "a finished bottle",
        "a pour that only swaps",
        "a split that can wait",
        "a pour that the debt forbids",
        "a debt carried over",
        "a debt past the allowance",
        "a remembered debt",
        "a color that failed to open earlier",
        "a merge that failed earlier",
        "a free merge",
    ];
    expecting(&rules, || {
        for case in CASES.iter() {
            case.with_spots(1, |spots| {
                let mut relaxed = Relaxed::new(&spots[0].board, Played::AtEachStep);
                for spot in spots.iter().filter(|spot| spot.truth() != NEVER) {
                    let least = spot.truth() - spot.board.bound();
                    check_pours_tried(spot, &mut relaxed, least);
                    check_pours_tried(spot, &mut relaxed, least + 2);
                }
            });
        }
    });
}

#[test]
fn a_debt_that_is_counted_down_is_still_owed_after_any_play() {
    let mut random = Random::seed_from_u64(8);
    expecting(&["a debt counted down"], || {
        at_spots(3, |spot| {
            let mut board = spot.board.clone();
            let mut relaxed = Relaxed::new(&board, Played::AtTheStart);
            let mut allowance = relaxed.at_start(&board, NEVER, &mut plenty()).unwrap().unwrap();
            let (mut played, mut truth) = (Vec::new(), spot.truth());
            // A win has to pay the debt, and most steps lead nearer to one, so this play ends.
            while allowance.debt.waste > 0 && truth != NEVER {
                assert!(board.bound() + allowance.debt.waste <= truth, "after {} pours {spot}", played.len());
                let may_stray = random.random_bool(0.2);
                let with_truth = |step| (step, spot.truth_beyond(played.iter().copied().chain([step])));
                let steps = traps::legal_steps(&board).into_iter().map(with_truth);
                let (step, truth_after) =
                    steps.filter(|&(_, after)| may_stray || after < truth).choose(&mut random).unwrap();
                board.make(&step);
                allowance = relaxed.after(&board, &step, &allowance, &mut plenty()).unwrap().unwrap();
                played.push(step);
                truth = truth_after;
            }
        });
    });
}

/// Whether some play that wastes at most `slack` leaves the color with no bottle of its own that it could end in.
pub fn can_be_homeless(board: &mut Board, color: u8, slack: u32, seen: &mut HashSet<u64>) -> bool {
    if bits(board.tops(color) & board.pure).all(|bottle| board.fill(bottle).weight == 0) {
        return true;
    }
    let is_new = seen.insert(board.hash.wrapping_add(slack.into()));
    is_new
        && traps::legal_steps(board).iter().any(|step| {
            let Some(slack_left) = slack.checked_sub(step.waste.into()) else { return false };
            let made = board.make(step);
            let can_be = can_be_homeless(board, color, slack_left, seen);
            board.unmake(&made);
            can_be
        })
}

/// A shortest win seldom needs to give up a home, so the oracle alone would miss most faults in this premise.
#[test]
fn a_color_with_a_forced_pour_keeps_a_bottle_of_its_own() {
    let mut slacks = (0..4).cycle();
    at_spots(29, |spot| {
        let slack = slacks.next().unwrap();
        let forced = spot.board.forced(&Allowance { slack, debt: Debt::NONE });
        if let Some(step) = forced.filter(|_| spot.case.puzzle.game.is_plain()) {
            let mut board = spot.board.clone();
            assert!(!can_be_homeless(&mut board, step.color, slack, &mut HashSet::new()), "{slack} {spot}");
        }
    });
}

#[test]
fn what_a_search_remembers_changes_no_debt_and_no_dead_end() {
    for case in CASES.iter() {
        case.with_spots(3, |spots| {
            let start = &spots[0].board;
            let debt = |relaxed: &mut Relaxed, board| {
                relaxed.at_start(board, NEVER, &mut plenty()).unwrap().unwrap().debt.waste
            };
            let fresh_relaxed = || Relaxed::new(start, Played::AtEachStep);
            let mut relaxed = fresh_relaxed();
            let mut digger = Digger::new(start.fills);
            for spot @ Spot { board, .. } in spots {
                assert_eq!(debt(&mut relaxed, board), debt(&mut fresh_relaxed(), board), "{spot}");
                let fresh = Digger::new(start.fills).can_dig_out(board, &mut plenty());
                assert_eq!(digger.can_dig_out(board, &mut plenty()), fresh, "{spot}");
            }
        });
    }
}

#[test]
fn a_dead_end_is_dead_and_an_exact_order_wins() {
    let rules =
        ["a harmless dig", "a dig with no bottle to spare", "a dig that still fails", "a remembered dig"];
    expecting(&rules, || {
        for case in CASES.iter() {
            case.with_spots(1, |spots| {
                let fills = spots[0].board.fills;
                let mut veteran = Digger::new(fills);
                // Backwards, so that it doesn't know every answer from the first search.
                for (spot, nodes) in spots.iter().rev().zip((0..4).cycle()) {
                    _ = veteran.can_dig_out(&spot.board, &mut Budget::new(nodes));
                    let can_dig_out = veteran.can_dig_out(&spot.board, &mut plenty()).unwrap();
                    assert!(can_dig_out || spot.truth() == NEVER, "{spot}");
                    assert!(!dead_end::is_exact(fills) || can_dig_out == (spot.truth() != NEVER), "{spot}");
                }
                let is_realizable = |spot: &&Spot| dead_end::is_exact(fills) && spot.truth() != NEVER;
                for spot in spots.iter().step_by(10).filter(is_realizable) {
                    let mut digger = Digger::new(fills);
                    assert_eq!(digger.can_dig_out(&spot.board, &mut plenty()), Ok(true), "{spot}");
                    let length = spot.length_of(dead_end::realize(spot.board.clone(), &digger.order));
                    assert_ne!(length, NEVER, "{spot}");
                }
            });
        }
    });
}

#[test]
fn depth_first_search_wins_with_just_enough_slack_or_with_more() {
    expecting(&["a position known to fail", "a pour that still fails", "a dead end avoided"], || {
        at_spots(40, |spot| {
            let Spot { board, .. } = spot;
            use Played::*;
            let searches = [
                (Nowhere, 0),
                (AtTheStart, 0),
                (AtEachStep, 0),
                (Nowhere, 1),
                (AtTheStart, 2),
                (AtEachStep, 6),
            ];
            for (played, spare) in searches {
                let slack = if spot.truth() == NEVER { 20 } else { spot.truth() - board.bound() } + spare;
                let mut relaxed = Relaxed::new(board, played);
                let mut deepen = Deepen::new(board.clone(), &mut relaxed);
                deepen.digger = (played != Nowhere).then(|| Digger::new(board.fills));
                deepen.avoids_dead_ends = true;
                let length = spot.length_of(deepen.win_with(slack, &mut plenty()).unwrap());
                assert!(length <= spot.truth().saturating_add(spare), "{spot}");
            }
        });
    });
}

#[test]
fn the_flood_finds_a_win_exactly_where_there_is_one() {
    at_spots(40, |spot| {
        let length = spot.length_of(flood::any_win(spot.board.clone(), &mut plenty()).unwrap());
        assert_eq!(length == NEVER, spot.truth() == NEVER, "{spot}");
    });
}

impl Case {
    /// Checks all that is claimed along the solution, and returns how many pours are left unproven.
    fn check_traps(&self, solution: &[Move], move_limit: Option<u32>, nodes: u64) -> u32 {
        let (level, canonical) = (&self.puzzle.game, &self.canonical);
        let settings = crate::games::sort::level::Settings { move_limit, ..level.settings };
        let pours: Vec<Pour> = solution.iter().map(|&step| step.into()).collect();
        let choices = traps::choices(canonical, &settings, self.helpers, &pours, nodes);
        assert_eq!(choices.len(), solution.len());
        let mut table = Table::new(level, self.helpers);
        for (played, (choice, &chosen)) in (1..).zip(choices.iter().zip(solution)) {
            let moves_left = move_limit.unwrap_or(NEVER) - played;
            let losing = table.successors().filter(|(_, next)| self.atlas.fewest_moves(next) > moves_left);
            let losing: Vec<Move> = losing.map(|(step, _)| step).collect();
            let Choice { traps, unproven, .. } = choice;
            assert_eq!(choice.legal() as usize, level.moves(&table.position).len());
            assert!(traps.iter().all(|trap| losing.contains(trap)), "{level:?}");
            assert!(losing.len() <= traps.len() + *unproven as usize, "{level:?}");
            level.play(&mut table.position, chosen);
        }
        choices.iter().map(|choice| choice.unproven).sum()
    }
}

#[test]
fn the_traps_are_exactly_the_legal_pours_that_lose() {
    let proofs = [
        "a trap that is a dead end",
        "a trap by the flood",
        "a trap by the bound",
        "a trap by search",
        "a trap like another",
        "more slack than a search may have",
    ];
    expecting(&proofs, || {
        for (seed, case) in (0..).zip(CASES.iter()) {
            let Some(solution) = case.puzzle.solve(case.helpers, DEFAULT_NODES).remove(case.helpers).best
            else {
                continue;
            };
            let shortest = solution.len() as u32;
            for limit in [None, Some(shortest), Some(shortest + 1 + seed as u32 % 3)] {
                assert_eq!(case.check_traps(&solution, limit, DEFAULT_NODES), 0);
                with_tiny_thresholds(seed, || case.check_traps(&solution, limit, 8 << (seed % 8)));
            }
        }
    });
}
