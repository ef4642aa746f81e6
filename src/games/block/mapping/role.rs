//! What a layer is for: the blocks, or a field of cells.

use crate::fields::Field;

/// Each path has a name of its own, so that one which never matches is reported though the others do.
pub struct Role {
    /// `None` for the blocks themselves.
    pub field: Option<Field>,
    pub key: String,
}

impl Role {
    /// Whether what it puts on a cell is a number.
    pub fn counts(&self) -> bool {
        self.field.is_some_and(|field| field.counts_on_cell())
    }
}
