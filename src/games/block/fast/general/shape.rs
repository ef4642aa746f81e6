//! Boards and pieces as words, and counts along their lines.

use crate::games::block::cells::{self, Cells, Line, MOST_SIDE, Size};
use crate::games::block::level::{Level, MOST_CARRIED_KINDS};
use crate::games::block::piece::Held;

const SIDE: usize = MOST_SIDE as usize;

/// A number from 0 to 7 for each cell, as a set of cells for each binary digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Planes(pub [Cells; 3]);

impl Planes {
    /// The cell must hold 0.
    #[inline]
    pub fn put(&mut self, cell: u8, number: u8) {
        for (digit, plane) in self.0.iter_mut().enumerate() {
            *plane |= Cells::from(number >> digit & 1) << cell;
        }
    }

    #[inline]
    pub fn at(&self, cell: u8) -> u32 {
        self.0.iter().rev().fold(0, |number, plane| 2 * number + (plane >> cell & 1) as u32)
    }

    /// The cells that don't hold 0.
    #[inline]
    pub fn any(&self) -> Cells {
        self.0[0] | self.0[1] | self.0[2]
    }

    /// The number isn't 0.
    #[inline]
    pub fn holding(&self, number: u8) -> Cells {
        let digits = self.0.iter().enumerate();
        digits.fold(Cells::MAX, |cells, (digit, &plane)| {
            cells & if number >> digit & 1 == 1 { plane } else { !plane }
        })
    }

    /// None of the cells may hold 0.
    #[inline]
    pub fn count_down(&mut self, mut cells: Cells) {
        for plane in &mut self.0 {
            *plane ^= cells;
            cells &= *plane;
        }
    }

    pub fn sum(&self) -> u32 {
        self.0.iter().rev().fold(0, |sum, plane| 2 * sum + plane.count_ones())
    }
}

/// A byte for each row and for each column.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub rows: [u8; 16],
    pub columns: [u8; 16],
}

impl Counts {
    /// These gaps, less the cells of a piece.
    #[inline]
    pub fn filled_by(&self, shape: &Shape, anchor: u8) -> Counts {
        let (row, column) = cells::spot(anchor);
        let less = |gaps, own, first: u8| {
            (u128::from_le_bytes(gaps) - (u128::from_le_bytes(own) << (8 * first))).to_le_bytes()
        };
        Counts {
            rows: less(self.rows, shape.counts.rows, row),
            columns: less(self.columns, shape.counts.columns, column),
        }
    }
}

pub struct Geometry {
    pub all: Cells,
    /// Empty past the board's size.
    pub rows: [Cells; SIDE],
    pub columns: [Cells; SIDE],
    pub last_row: Cells,
    pub last_column: Cells,
}

impl Geometry {
    pub fn of(size: Size) -> Geometry {
        let line = |line: Line| size.along(line).map(cells::cell).sum();
        let rows: [Cells; SIDE] =
            std::array::from_fn(|at| if at < size.rows.into() { line(Line::Row(at as u8)) } else { 0 });
        let columns: [Cells; SIDE] =
            std::array::from_fn(|at| if at < size.columns.into() { line(Line::Column(at as u8)) } else { 0 });
        Geometry {
            all: rows.iter().sum(),
            last_row: rows[usize::from(size.rows) - 1],
            last_column: columns[usize::from(size.columns) - 1],
            rows,
            columns,
        }
    }

    #[inline]
    pub fn counts(&self, cells: Cells) -> Counts {
        let mut counts = Counts::default();
        for line in 0..SIDE {
            counts.rows[line] = (cells & self.rows[line]).count_ones() as u8;
            counts.columns[line] = (cells & self.columns[line]).count_ones() as u8;
        }
        counts
    }

    /// The empty cells of each line.
    #[inline]
    pub fn gaps(&self, board: Cells) -> Counts {
        self.counts(!board)
    }
}

pub struct Shape {
    /// With the top left of its bounding box on cell 0.
    pub cells: Cells,
    pub size: u8,
    pub rows: u8,
    pub columns: u8,
    counts: Counts,
    /// The anchors at which it lies on the board.
    on_board: Cells,
    /// The kind of wanted item on each cell, from 1.
    pub cargo: Planes,
    /// How many of each kind that is.
    pub brings: [u8; MOST_CARRIED_KINDS],
    /// Whether the draw may put an item on it.
    pub is_bare: bool,
    /// Where each cell of the piece as it was dealt lies in this shape, if the draw may put an item on one.
    pub places: Vec<u8>,
    /// A bit for each way of playing the piece that gives this shape.
    pub ways: u32,
    /// How many shapes the piece has. They stand together.
    pub siblings: u16,
    /// The most lines that any of them lies in.
    pub most_lines: u8,
}

impl Shape {
    /// A piece's different shapes. `kinds` are the level's items that pieces bring.
    pub fn all_of(level: &Level, held: &Held, kinds: &[usize]) -> Vec<Shape> {
        let mut shapes: Vec<Shape> = Vec::new();
        for way in 0..level.number_of_ways() {
            let mut shape = Shape { ways: 1 << way, ..Shape::of(level, &level.played_as(held, way), kinds) };
            if shape.is_bare && level.settings.carry > 0.0 {
                let place = |at| {
                    let marked = Held { piece: held.piece, cargo: vec![(at, "".into())] };
                    cells::index(level.played_as(&marked, way).cargo[0].0)
                };
                shape.places = held.piece.spots().map(place).collect();
            }
            let is_alike = |other: &&mut Shape| {
                (other.cells, other.cargo, &other.places) == (shape.cells, shape.cargo, &shape.places)
            };
            match shapes.iter_mut().find(is_alike) {
                Some(alike) => alike.ways |= shape.ways,
                None => shapes.push(shape),
            }
        }
        let (siblings, most_lines) =
            (shapes.len() as u16, shapes.iter().map(|it| it.most_lines).max().unwrap_or(0));
        shapes.into_iter().map(|shape| Shape { siblings, most_lines, ..shape }).collect()
    }

    fn of(level: &Level, Held { piece, cargo }: &Held, kinds: &[usize]) -> Shape {
        let starts = |side: u8, own: u8| (side + 1).saturating_sub(own);
        let in_a_row: Cells = (1 << starts(level.size.columns, piece.columns)) - 1;
        let mut shape = Shape {
            cells: piece.spots().map(cells::cell).sum(),
            size: piece.size() as u8,
            rows: piece.rows,
            columns: piece.columns,
            counts: Counts::default(),
            on_board: (0..starts(level.size.rows, piece.rows))
                .map(|row| in_a_row << cells::index((row, 0)))
                .sum(),
            cargo: Planes::default(),
            brings: [0; MOST_CARRIED_KINDS],
            is_bare: cargo.is_empty(),
            places: Vec::new(),
            ways: 1,
            siblings: 1,
            most_lines: piece.rows.min(level.size.rows) + piece.columns.min(level.size.columns),
        };
        for (row, column) in piece.spots() {
            shape.counts.rows[usize::from(row)] += 1;
            shape.counts.columns[usize::from(column)] += 1;
        }
        for (at, name) in cargo {
            if let Some(kind) = kinds.iter().position(|&item| level.items[item].0 == **name) {
                shape.cargo.put(cells::index(*at), kind as u8 + 1);
                shape.brings[kind] += 1;
            }
        }
        shape
    }

    /// The anchors at which it lies on the board and clear of `filled`.
    #[inline]
    pub fn anchors(&self, filled: Cells) -> Cells {
        cells::indexes(self.cells).fold(self.on_board, |anchors, offset| anchors & !filled >> offset)
    }
}
