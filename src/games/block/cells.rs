//! The cells of a board of any size, and sets of them.

pub const LEAST_SIDE: u8 = 4;
pub const MOST_SIDE: u8 = 10;

/// A row and a column, from the top left.
pub type Spot = (u8, u8);
/// Bit `MOST_SIDE * row + column` for each.
pub type Cells = u128;

#[inline]
pub fn index((row, column): Spot) -> u8 {
    row * MOST_SIDE + column
}

#[inline]
pub fn spot(index: u8) -> Spot {
    (index / MOST_SIDE, index % MOST_SIDE)
}

pub fn cell(at: Spot) -> Cells {
    1 << index(at)
}

pub fn has(set: Cells, at: Spot) -> bool {
    set & cell(at) != 0
}

/// In reading order.
#[inline]
pub fn indexes(mut set: Cells) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        first
    })
}

pub fn spots(set: Cells) -> impl Iterator<Item = Spot> {
    indexes(set).map(spot)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    pub rows: u8,
    pub columns: u8,
}

impl Size {
    /// In reading order.
    pub fn spots(self) -> impl Iterator<Item = Spot> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| (row, column)))
    }

    /// The rows, and then the columns.
    pub fn lines(self) -> impl Iterator<Item = Line> {
        (0..self.rows).map(Line::Row).chain((0..self.columns).map(Line::Column))
    }

    pub fn along(self, line: Line) -> impl Iterator<Item = Spot> + Clone {
        let length = if let Line::Row(_) = line { self.columns } else { self.rows };
        (0..length).map(move |along| match line {
            Line::Row(row) => (row, along),
            Line::Column(column) => (along, column),
        })
    }

    /// A string for each row.
    pub fn text(self, sign: impl Fn(Spot) -> char) -> Vec<String> {
        (0..self.rows).map(|row| self.along(Line::Row(row)).map(&sign).collect()).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Row(u8),
    Column(u8),
}

impl std::fmt::Display for Line {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Line::Row(row) => write!(formatter, "row {row}"),
            Line::Column(column) => write!(formatter, "column {column}"),
        }
    }
}
