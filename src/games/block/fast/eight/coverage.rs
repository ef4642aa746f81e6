//! How many of some cells a piece covers, at all 64 anchors at once.

use crate::games::block::piece::Piece;
use crate::search::bits;

const DIGITS: usize = 4;

/// A word for each binary digit of the counts, the lowest first.
pub struct Coverage {
    piece: Piece,
    digits: [u64; DIGITS],
}

impl Coverage {
    #[inline(always)]
    pub fn of(piece: Piece, wanted: u64) -> Coverage {
        let mut digits = [0_u64; DIGITS];
        for offset in bits(piece.cells) {
            let mut carry = wanted >> offset;
            for digit in &mut digits {
                let overflow = *digit & carry;
                *digit ^= carry;
                carry = overflow;
            }
        }
        Coverage { piece, digits }
    }

    /// The counts of a larger piece might not fit. It gets answers that are too high, which is safe.
    #[inline(always)]
    fn is_exact(&self) -> bool {
        self.piece.size() < 1 << DIGITS
    }

    /// The most that it covers anywhere clear of `fixed`.
    #[inline(always)]
    pub fn most(&self, fixed: u64) -> u8 {
        if !self.is_exact() {
            return self.piece.size() as u8;
        }
        // From the highest digit down, keep the anchors that have it, if any do.
        let mut anchors = self.piece.anchors(fixed);
        let mut most = 0;
        for digit in self.digits.iter().rev() {
            most *= 2;
            if anchors & digit != 0 {
                anchors &= digit;
                most += 1;
            }
        }
        most
    }

    /// The anchors at which it covers at least so many, which are no more than its size.
    #[inline(always)]
    pub fn at_least(&self, count: u32) -> u64 {
        if !self.is_exact() {
            return u64::MAX;
        }
        // From the lowest digit up, keep the anchors whose digits so far make at least as much.
        let mut anchors = u64::MAX;
        for (place, digit) in self.digits.iter().enumerate() {
            anchors = if count >> place & 1 == 1 { anchors & digit } else { anchors | digit };
        }
        anchors
    }
}
