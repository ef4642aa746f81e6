//! Where on a level's picture something is.

/// A place on a picture.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    /// The panel with this index.
    Panel(usize),
    /// Some cells.
    Area(Area),
    /// Every cell of this color.
    Color(Box<str>),
    /// Every cell with this item.
    Item(Box<str>),
}

/// Some cells of one panel, counted from its top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Area {
    pub(crate) panel: usize,
    pub(crate) top: usize,
    pub(crate) left: usize,
    pub(crate) rows: usize,
    pub(crate) columns: usize,
}

impl Area {
    /// One cell.
    pub fn cell(panel: usize, row: usize, column: usize) -> Area {
        Area { panel, top: row, left: column, rows: 1, columns: 1 }
    }

    pub(crate) fn holds(&self, panel: usize, row: usize, column: usize) -> bool {
        self.panel == panel
            && (self.top..self.top + self.rows).contains(&row)
            && (self.left..self.left + self.columns).contains(&column)
    }
}
