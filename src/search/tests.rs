//! A budget bounds the work and the memory of every search on the plain rules, however large a position is.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::{generic, nodes_with_more_help};
use crate::players::{Sampling, by_rules};
use crate::rules::{Move, Rules, Solve};

/// A game that is never won, and in which every play reaches a position of its own.
struct Endless {
    moves: u32,
    bytes: usize,
    plays: AtomicUsize,
    /// Every position holds a clone, so that its count is theirs.
    alive: Arc<()>,
    most_alive: AtomicUsize,
}

impl Endless {
    fn new(moves: u32, bytes: usize) -> Self {
        Endless { moves, bytes, plays: 0.into(), alive: Arc::new(()), most_alive: 0.into() }
    }

    fn played_bytes(&self) -> usize {
        self.plays.load(Relaxed) * self.bytes
    }

    fn most_bytes(&self) -> usize {
        self.most_alive.load(Relaxed) * self.bytes
    }
}

impl Rules for Endless {
    /// The filling is shared, so that the test itself needs little memory.
    type Position = (u64, Arc<[u8]>, Arc<()>);

    fn start(&self) -> Self::Position {
        (0, vec![0; self.bytes].into(), self.alive.clone())
    }

    fn moves(&self, _: &Self::Position) -> Vec<Move> {
        (1..=self.moves).map(Move).collect()
    }

    fn play(&self, position: &mut Self::Position, step: Move) {
        position.0 = super::mix(position.0 ^ u64::from(step.0));
        self.plays.fetch_add(1, Relaxed);
        self.most_alive.fetch_max(Arc::strong_count(&self.alive), Relaxed);
    }

    fn is_won(&self, _: &Self::Position) -> bool {
        false
    }
}

#[test]
fn large_positions_with_many_moves_count_as_more_nodes() {
    let game = Endless::new(500, 2000);
    let solve = generic::solve(&game, &game.start(), None, 1000);
    assert_eq!((solve.nodes, solve.is_at_its_limit), (1000, false));
    assert!((20 << 20..=100 << 20).contains(&game.played_bytes()), "{}", game.played_bytes());
    assert!(game.most_bytes() < 1 << 20, "{}", game.most_bytes());
}

#[test]
fn no_budget_takes_a_search_past_its_memory() {
    let game = Endless::new(2, 1 << 20);
    let solve = generic::solve(&game, &game.start(), None, u64::MAX);
    assert!(solve.is_at_its_limit && !solve.is_settled());
    assert!(game.most_bytes() < 135 << 20, "{}", game.most_bytes());
}

#[test]
fn the_players_of_a_costly_level_are_fewer_and_keep_few_positions() {
    let game = Endless::new(100, 2000);
    let games = by_rules(&game, Sampling::default());
    assert!(games.players[1] < 10, "{:?}", games.players);
    assert!(game.plays.load(Relaxed) < 500_000, "{:?}", game.plays);
    assert!(game.most_bytes() < 10 << 20, "{}", game.most_bytes());
}

#[test]
fn helpers_get_nodes_by_the_cost_of_the_win_or_by_its_length() {
    let after = |moves, nodes, move_limit| {
        nodes_with_more_help(&[Solve::new(Some(vec![Move(0); moves]), 1, nodes)], move_limit, 20_000_000)
    };
    assert_eq!(after(25, 500, None), 200_000);
    assert_eq!(after(30, 300_000, None), 600_000);
    assert_eq!(after(100, 500, None), 2_400_000);
    assert_eq!(after(100, 9_000_000, None), 4_000_000);
    assert_eq!(after(30, 500, Some(29)), 20_000_000);
}

/// A row of counters that all have to be turned to 3. It gives no bound and no estimate.
struct Dials;

impl Rules for Dials {
    type Position = [u8; 12];

    fn start(&self) -> [u8; 12] {
        [0; 12]
    }

    fn moves(&self, _: &[u8; 12]) -> Vec<Move> {
        (0..12).map(Move).collect()
    }

    fn play(&self, dials: &mut [u8; 12], Move(dial): Move) {
        dials[dial as usize] = (dials[dial as usize] + 1) % 5;
    }

    fn is_won(&self, dials: &[u8; 12]) -> bool {
        *dials == [3; 12]
    }
}

#[test]
fn a_game_with_no_hints_is_won_among_millions_of_positions() {
    let solve = generic::solve(&Dials, &Dials.start(), None, 5000);
    assert_eq!((solve.best_length(), solve.is_settled(), solve.nodes), (36, false, 5000));
}
