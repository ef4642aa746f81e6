//! Pieces, what they carry, and the catalog.

use std::sync::Arc;

use super::cells::Spot;
use super::grid::{self, SIDE, cell, line_cells};
use crate::search::bits;

pub const BATCH: usize = 3;

/// Studios reproduce the draw from this order, so it never changes.
#[rustfmt::skip]
pub const CATALOG: [&str; 41] = [
    "#",
    "##", "#/#", "###", "#/#/#", "####", "#/#/#/#", "#####", "#/#/#/#/#",
    "##/##", "###/###", "##/##/##", "###/###/###",
    "##/#.", "##/.#", ".#/##", "#./##",
    "###/#../#..", "###/..#/..#", "..#/..#/###", "#../#../###",
    "#./#./##", "###/#..", "##/.#/.#", "..#/###", ".#/.#/##", "#../###", "##/#./#.", "###/..#",
    "###/.#.", ".#/##/.#", ".#./###", "#./##/#.",
    ".##/##.", "#./##/.#", "##./.##", ".#/##/#.",
    "#./.#", ".#/#.", "#../.#./..#", "..#/.#./#..",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    /// With the top left of its bounding box on cell 0.
    pub cells: u64,
    pub rows: u8,
    pub columns: u8,
}

impl Piece {
    /// The shape of some cells, and the row and column of their bounding box. There must be at least one.
    pub fn around(cells: u64) -> (Piece, u8, u8) {
        let used =
            |first: usize| (0..SIDE).filter(move |&line| cells & line_cells(first + usize::from(line)) != 0);
        let span =
            |first| (used(first).next().unwrap_or(0), used(first).next_back().map_or(0, |last| last + 1));
        let ((top, bottom), (left, right)) = (span(0), span(8));
        (Piece { cells: cells >> (top * SIDE + left), rows: bottom - top, columns: right - left }, top, left)
    }

    /// Reads rows of `#` and `.` joined by `/`.
    pub fn parse(text: &str) -> Option<Piece> {
        Piece::parse_with_margin(text).map(|(piece, ..)| piece)
    }

    /// The same, with the empty rows above it and the empty columns to its left.
    pub fn parse_with_margin(text: &str) -> Option<(Piece, u8, u8)> {
        let width = text.split('/').next()?.trim().len();
        let mut cells = 0;
        for (row, line) in text.split('/').map(str::trim).enumerate() {
            if row >= SIDE.into() || line.len() != width || width > SIDE.into() {
                return None;
            }
            for (column, sign) in (0..).zip(line.bytes()) {
                cells |= match sign {
                    b'#' => cell(row as u8, column),
                    b'.' => 0,
                    _ => return None,
                };
            }
        }
        (cells != 0).then(|| Piece::around(cells))
    }

    pub fn text(self) -> String {
        grid::rows_of(self.rows, self.columns, |cell| grid::sign(self.cells & cell)).join("/")
    }

    pub fn size(self) -> u32 {
        self.cells.count_ones()
    }

    /// In reading order.
    pub fn spots(self) -> impl Iterator<Item = Spot> + Clone {
        bits(self.cells).map(|at| (at as u8 / SIDE, at as u8 % SIDE))
    }

    /// The anchors at which it lies on an 8×8 board and clear of `filled`.
    #[inline]
    pub fn anchors(self, filled: u64) -> u64 {
        let in_a_row = 0xff_u64 >> (self.columns - 1);
        let on_board = (in_a_row * line_cells(8)) >> (SIDE * (self.rows - 1));
        bits(self.cells).fold(on_board, |anchors, offset| anchors & !filled >> offset)
    }

    /// The cells that it covers at each of those anchors.
    #[inline]
    pub fn placements(self, filled: u64) -> impl Iterator<Item = u64> {
        bits(self.anchors(filled)).map(move |anchor| self.cells << anchor)
    }
}

/// A piece as it is dealt.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Held {
    pub piece: Piece,
    /// The items that land with it, each with its cell in the piece. In reading order.
    pub cargo: Vec<(Spot, Arc<str>)>,
}

impl From<Piece> for Held {
    fn from(piece: Piece) -> Held {
        Held { piece, cargo: Vec::new() }
    }
}

impl Held {
    /// As a level file has it.
    pub fn written(&self) -> serde_json::Value {
        let item = |((row, column), name): &(Spot, Arc<str>)| serde_json::json!({"item": &**name, "row": row, "col": column});
        if self.cargo.is_empty() {
            return self.piece.text().into();
        }
        serde_json::json!({"shape": self.piece.text(), "items": self.cargo.iter().map(item).collect::<Vec<_>>()})
    }
}

#[cfg(test)]
mod tests {
    use super::super::grid::Symmetry;
    use super::*;

    fn catalog() -> Vec<Piece> {
        CATALOG.iter().map(|text| Piece::parse(text).unwrap()).collect()
    }

    #[test]
    fn the_catalog_has_each_orientation_once() {
        let catalog = catalog();
        assert_eq!(catalog.iter().collect::<std::collections::BTreeSet<_>>().len(), 41);
        for piece in &catalog {
            assert!(Symmetry::all().all(|it| catalog.contains(&Piece::around(it.apply(piece.cells)).0)));
        }
    }

    #[test]
    fn the_manual_lists_the_catalog_in_order() {
        let manual = include_str!("../../../docs/block.md");
        let mut rest = manual.split_once("## The catalog").unwrap().1;
        for shape in CATALOG {
            rest = rest.split_once(&format!("`{shape}`")).expect("the manual lists the catalog in order").1;
        }
    }

    #[test]
    fn malformed_pieces_are_refused_and_margins_are_trimmed() {
        for text in ["", "..", "##/#", "#x", "#########", "#/#/#/#/#/#/#/#/#"] {
            assert_eq!(Piece::parse(text), None, "{text}");
        }
        assert_eq!(Piece::parse(".../.##"), Piece::parse("##"));
    }
}
