//! A piece or an 8×8 board as a `u64`: bit `8 * row + column`, with row 0 at the top.

pub const SIDE: u8 = 8;
const TOP_ROW: u64 = 0xff;
const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;

/// A set of lines: rows in the low byte, columns in the high one.
pub type Lines = u16;

pub fn cell(row: u8, column: u8) -> u64 {
    1 << (row * SIDE + column)
}

/// Rows of text, with `sign` given each cell as a mask.
pub fn rows_of(rows: u8, columns: u8, sign: impl Fn(u64) -> char) -> Vec<String> {
    (0..rows).map(|row| (0..columns).map(|column| sign(cell(row, column))).collect()).collect()
}

pub fn sign(cells: u64) -> char {
    if cells == 0 { '.' } else { '#' }
}

#[inline]
pub fn line_cells(line: usize) -> u64 {
    if line < 8 { TOP_ROW << (8 * line) } else { LEFT_COLUMN << (line - 8) }
}

#[inline]
pub fn cells_of(lines: Lines) -> u64 {
    let [rows, columns] = lines.to_le_bytes();
    // Each row gets a copy of the byte and keeps its own bit, which the sum then carries to the row's last cell.
    let own_bits = (u64::from(rows) * LEFT_COLUMN) & 0x8040_2010_0804_0201;
    let first_cells = ((own_bits + 0x7f * LEFT_COLUMN) >> 7) & LEFT_COLUMN;
    (first_cells * TOP_ROW) | (u64::from(columns) * LEFT_COLUMN)
}

#[inline]
pub fn full_lines(board: u64) -> Lines {
    let fold =
        |cells: u64, steps: [u32; 3]| steps.into_iter().fold(cells, |cells, step| cells & cells >> step);
    // The product gathers the first bit of each row in the top byte.
    let rows = (fold(board, [4, 2, 1]) & LEFT_COLUMN).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    (rows | fold(board, [32, 16, 8]) << 8) as Lines
}

/// The pairs of neighboring cells of which just one is filled.
#[inline]
pub fn raggedness(board: u64) -> u32 {
    ((board ^ board >> 1) & !(LEFT_COLUMN << 7)).count_ones()
        + ((board ^ board >> 8) & u64::MAX >> 8).count_ones()
}

/// How many cells each line has in a mask, rows first.
#[inline]
pub fn line_counts(cells: u64) -> [u8; 16] {
    let per_row = |cells: u64| {
        let pairs = cells - (cells >> 1 & 0x5555_5555_5555_5555);
        let fours = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
        (fours + (fours >> 4)) & 0x0f0f_0f0f_0f0f_0f0f
    };
    (u128::from(per_row(cells)) | u128::from(per_row(transpose(cells))) << 64).to_le_bytes()
}

/// Swaps rows for columns, by exchanging the off-diagonal quarters of ever smaller squares.
#[inline]
fn transpose(cells: u64) -> u64 {
    let rounds = [(28, 0x0000_0000_f0f0_f0f0), (14, 0x0000_cccc_0000_cccc), (7, 0x00aa_00aa_00aa_00aa)];
    rounds.into_iter().fold(cells, |cells, (distance, upper_right): (u32, u64)| {
        let differing = (cells ^ cells >> distance) & upper_right;
        cells ^ differing ^ differing << distance
    })
}

/// One of the eight ways to mirror and turn the board.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry(u8);

impl Symmetry {
    pub fn all() -> impl Iterator<Item = Symmetry> {
        (0..8).map(Symmetry)
    }

    /// Each of these is its own inverse.
    fn flips(self) -> impl DoubleEndedIterator<Item = fn(u64) -> u64> {
        let flips: [fn(u64) -> u64; 3] = [u64::swap_bytes, u64::reverse_bits, transpose];
        flips.into_iter().enumerate().filter(move |(bit, _)| self.0 >> bit & 1 == 1).map(|(_, flip)| flip)
    }

    pub fn apply(self, cells: u64) -> u64 {
        self.flips().fold(cells, |cells, flip| flip(cells))
    }

    pub fn undo(self, cells: u64) -> u64 {
        self.flips().rev().fold(cells, |cells, flip| flip(cells))
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::rules::Random;
    use crate::search::bits;

    #[test]
    fn the_bit_tricks_agree_with_counting_cell_by_cell() {
        let mut random = Random::seed_from_u64(1);
        for _ in 0..2000 {
            let board = (0..3).fold(0, |board, _| board | random.random::<u64>());
            let count = |line: usize| {
                let at = |along| if line < 8 { cell(line as u8, along) } else { cell(along, line as u8 - 8) };
                (0..8).filter(|&along| board & at(along) != 0).count() as u8
            };
            assert_eq!(line_counts(board), std::array::from_fn(count));
            assert_eq!(
                full_lines(board),
                (0..16).filter(|&line| count(line) == 8).map(|line| 1 << line).sum::<Lines>()
            );
            let lines: Lines = random.random();
            assert_eq!(cells_of(lines), bits(lines.into()).map(line_cells).fold(0, |all, cells| all | cells));
            assert!(Symmetry::all().all(|symmetry| symmetry.undo(symmetry.apply(board)) == board));
        }
    }

    #[test]
    fn the_symmetries_are_all_different() {
        let images: std::collections::HashSet<u64> = Symmetry::all().map(|it| it.apply(cell(0, 1))).collect();
        assert_eq!(images.len(), 8);
    }
}
