//! Where on a level's picture something is.

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Panel(usize),
    Area(Area),
    /// Every cell of this color.
    Color(Box<str>),
    /// Every cell with this item.
    Item(Box<str>),
}

/// Some cells of one panel, counted from its top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Area {
    pub panel: usize,
    pub top: usize,
    pub left: usize,
    pub rows: usize,
    pub columns: usize,
}

impl Area {
    pub fn cell(panel: usize, row: usize, column: usize) -> Area {
        Area { panel, top: row, left: column, rows: 1, columns: 1 }
    }

    pub fn holds(&self, panel: usize, row: usize, column: usize) -> bool {
        self.panel == panel
            && (self.top..self.top + self.rows).contains(&row)
            && (self.left..self.left + self.columns).contains(&column)
    }
}
