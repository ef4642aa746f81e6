//! What a game may do faster than the searches that know only its rules.

use super::Move;
use super::pressure::Choice;
use super::solve::Solve;

/// A faster way to the answers for one level. Where a method gives `None`, the generic search runs. Every win is
/// replayed through the plain rules before it counts, and each search expands at most `max_nodes` positions.
pub trait Shortcut {
    /// With no helper, then with each count up to `helpers`.
    fn solves(&self, helpers: usize, max_nodes: u64) -> Vec<Solve>;

    /// For a search that gives the same answers, node for node, for all levels with one fingerprint: this level's solves
    /// with their moves named as all of those name them. An audit then solves only one of the levels.
    fn share(&self, _solves: Vec<Solve>) -> Option<Vec<Solve>> {
        None
    }

    /// The reverse.
    fn adopt(&self, _shared: Vec<Solve>) -> Option<Vec<Solve>> {
        None
    }

    /// From where some legal moves lead. Its win and its bound count from there.
    fn solve_after(&self, _helpers: usize, _played: &[Move], _max_nodes: u64) -> Option<Solve> {
        None
    }

    /// Any win, or a proof that there is none, on a small part of the nodes. It serves one deal among many.
    fn any_win(&self, _max_nodes: u64) -> Option<Solve> {
        None
    }

    /// A lower bound that holds for every possible deal.
    fn bound_for_any_deal(&self, _max_nodes: u64) -> Option<Solve> {
        None
    }

    /// How the simulated players fare, for the games that come with the tool.
    fn playouts(&self, _sampling: Sampling) -> Option<Playouts> {
        None
    }

    /// The legal moves before each move of a solution. A `thoroughness` of 1 is quick enough for a whole pack.
    fn choices(&self, _helpers: usize, _solution: &[Move], _thoroughness: u64) -> Option<Vec<Choice>> {
        None
    }
}

/// The search that a game's levels get.
#[derive(Clone, Copy)]
pub struct Solver {
    /// Rises whenever its node counts change.
    pub version: u32,
    /// The nodes that one solve may expand unless the user says otherwise.
    pub default_nodes: u64,
}

/// How many games the simulated players play.
#[derive(Clone, Copy, Debug)]
pub struct Sampling {
    /// At least 1.
    pub playouts: u32,
    /// An audit's is 0. Another gives fresh games.
    pub seed: u64,
    /// The level's. It only decides how many players are enough.
    pub(crate) move_limit: Option<u32>,
}

/// How the games went.
#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize, serde::Serialize)]
pub struct Playouts {
    /// For each move limit from 0, the share of players who win under it.
    pub(crate) won_by: Vec<f32>,
    /// The same, where a win after getting stuck once counts as a half, twice as a third, and so on.
    pub(crate) ease_by: Vec<f32>,
    /// The usual number, and all who played.
    pub(crate) players: [u32; 2],
    /// The moves on offer at the start.
    pub(crate) choices: usize,
    /// How far the start looks from a win, in moves, or 0.
    pub(crate) apparent_moves: f64,
    /// The share of players who get stuck at least once, with no move limit.
    pub(crate) stuck_share: f64,
    /// The moves after which they typically first do.
    pub(crate) stuck_after: Option<u32>,
}

impl Solver {
    /// The search that knows only the rules.
    pub const GENERIC: Solver = Solver { version: 3, default_nodes: 2_000_000 };
}
