//! The rules of one level. Everything else that a game gets is built on these.

use std::hash::Hash;

use super::{Move, Solve};

/// The rules of one level of a game for one player, with no chance in it.
///
/// Write them plainly: they judge every witness and every solution. They know nothing of the move limit, which
/// the audit applies. The first four methods are enough, and the rest make the search faster and the simulated
/// players more like people.
pub trait Rules: Send + Sync + 'static {
    /// All that can change during play. Equal positions must play alike.
    type Position: Clone + Eq + Hash;

    /// The position before the first move.
    fn start(&self) -> Self::Position;

    /// Every legal move, once each and always in the same order. Leave none out for being pointless.
    fn moves(&self, position: &Self::Position) -> Vec<Move>;

    /// Makes a move, which is one of [`Rules::moves`].
    fn play(&self, position: &mut Self::Position, step: Move);

    /// Whether the level is won.
    fn is_won(&self, position: &Self::Position) -> bool;

    /// A number of moves that no win from here is shorter than, or `None` if there is surely no win.
    ///
    /// **Proofs rest on this.** Too high a number makes "optimal" and "unsolvable" false.
    fn lower_bound(&self, _position: &Self::Position) -> Option<u32> {
        Some(0)
    }

    /// How far the position looks from a win, in about moves. It guides the search and the simulated players,
    /// and may be wrong.
    fn estimate(&self, position: &Self::Position) -> u32 {
        self.lower_bound(position).unwrap_or(u32::MAX)
    }

    /// The position as a player knows it, with whatever is hidden replaced by one fixed stand-in. It must have
    /// the same legal moves.
    fn seen(&self, position: &Self::Position) -> Self::Position {
        position.clone()
    }

    /// A solver of your own, which expands at most `max_nodes` positions. `None` leaves this level to the
    /// generic search. Its solution is replayed through these rules before it counts.
    fn solve_fast(&self, _max_nodes: u64) -> Option<Solve> {
        None
    }
}
