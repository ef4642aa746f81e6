//! Tries the pieces of a batch in one order, the largest first, except where the order matters.
//!
//! Say a move clears nothing, and the next plays a larger piece of the same batch. Its cells were free before, so it
//! could have come first. If it would then have cleared nothing, or all the same lines, the two moves give the same
//! state and clear the same lines either way round. So any win can be sorted, a swap at a time, until it has no such pair.
//!
//! ```text
//!     r r r r r r a B     Here the order matters. After a, B clears the row and the column.
//!     . . . . . . . B     By itself it clears only the column, and takes a cell of the row
//!     . . . . . . . r     with it, so that a then completes nothing.
//! ```

use super::{Eight, State};
use crate::games::block::grid::{self, Lines};
use crate::games::block::piece::Piece;

/// A move that cleared nothing, while its batch had a larger piece left.
#[derive(Clone, Copy)]
pub struct OutOfOrder {
    piece: Piece,
    cells: u64,
}

impl OutOfOrder {
    #[inline]
    pub fn of(packed: &Eight, piece: Piece, cells: u64, cleared: Lines, next: &State) -> Option<Self> {
        let is_one =
            cleared == 0 && next.used != 0 && packed.choices(next).any(|(_, left)| is_larger(left, piece));
        is_one.then_some(OutOfOrder { piece, cells })
    }

    /// Whether it swaps with the next move, which is made in `state`.
    #[inline]
    pub fn could_have_followed(self, state: &State, piece: Piece, cells: u64, cleared: Lines) -> bool {
        is_larger(piece, self.piece)
            && [0, cleared].contains(&grid::full_lines(state.board & !self.cells | cells))
    }
}

/// Of two different pieces, one always is.
#[inline]
fn is_larger(piece: Piece, other: Piece) -> bool {
    (piece.size(), piece) > (other.size(), other)
}
