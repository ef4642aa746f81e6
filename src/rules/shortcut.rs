//! What a game may do faster than the searches that know only its rules.

use super::Move;
use super::pressure::Choice;
use super::solve::Solve;

/// A faster way to the answers for one level. Where a method gives `None`, the generic search runs. Every win is
/// replayed through the plain rules before it counts, and each search expands at most `max_nodes` positions.
pub trait Shortcut {
    /// With no helper, then with each count up to `helpers`.
    fn solves(&self, helpers: usize, max_nodes: u64) -> Vec<Solve>;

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

    /// How the simulated players fare. It mustn't depend on the move limit.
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
}

/// How the games went with no move limit.
#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize, serde::Serialize)]
pub struct Playouts {
    /// For each number of moves from 0, the share of all players who have won by then. The last is never 0.
    pub won_by: Vec<f64>,
    /// The most groups that were followed, or `None` if all were, which makes the shares exact.
    pub sample: Option<usize>,
    /// The moves on offer at the start.
    pub choices: usize,
    /// The move, from 1, at which the largest part of those still playing is lost, and that part.
    pub worst_move: Option<(u32, f64)>,
    /// How far the start looks from a win, in moves.
    pub apparent_moves: f64,
    /// Whether some losing moves can't be seen through.
    pub has_unseen_losses: bool,
    /// Where the level is dealt at random: the share of its deals that are proven lost.
    pub lost_share: Option<f64>,
}

impl Solver {
    /// The search that knows only the rules.
    pub const GENERIC: Solver = Solver { version: 3, default_nodes: 2_000_000 };
}
