//! The rules that a pack or a level sets.

use std::sync::{Arc, LazyLock};

use super::piece::{CATALOG, Held, Piece};

#[derive(Clone, Debug)]
pub struct Settings {
    pub move_limit: Option<u32>,
    pub cell_points: u32,
    pub line_points: u32,
    /// A combo ends after this many moves that clear nothing.
    pub combo_moves: u32,
    /// The points for 1, 2, 3... lines, in place of `line_points`. Never empty.
    pub clear_points: Option<Vec<u32>>,
    /// Whether the combo multiplies those too.
    pub table_combo: bool,
    /// `None` is the usual one. If it is empty, only the listed batches are dealt.
    pub catalog: Option<Arc<Vec<Held>>>,
    /// The chance that a drawn piece brings a wanted item.
    pub carry: f64,
    pub is_random: bool,
    pub is_fair: bool,
}

impl Settings {
    pub fn catalog(&self) -> &[Held] {
        static USUAL: LazyLock<Vec<Held>> =
            LazyLock::new(|| CATALOG.into_iter().filter_map(Piece::parse).map(Held::from).collect());
        self.catalog.as_deref().unwrap_or(&USUAL)
    }

    pub fn has_combos(&self) -> bool {
        self.clear_points.is_none() || self.table_combo
    }

    /// For a move that clears at least one line. The combo counts that move.
    #[inline]
    pub fn points(&self, lines: u32, combo: u64) -> u64 {
        let Some(table) = &self.clear_points else {
            let bonus = if lines == 1 { 1 } else { lines * (lines - 1) };
            return combo * u64::from(bonus) * u64::from(self.line_points);
        };
        let listed = u64::from(table[table.len().min(lines as usize) - 1]);
        if self.table_combo { combo * listed } else { listed }
    }
}
