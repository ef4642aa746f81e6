//! Delimited text, spreadsheet exports included: a list of levels, each a list of rows, each a list of cells.

mod advice;
mod parse;
mod scan;
mod separators;
mod write;

pub use advice::cells_before_remarks;
pub use separators::{Separators, Tier};

use super::edit::Plan;
use super::syntax::Format;
use super::{Document, Node};
use crate::finding::Problem;

pub struct Delimited {
    pub separators: Separators,
    /// Whether the empty cells that end a row are left out. Only a mapping knows what to do with them.
    pub drops_padding: bool,
    /// A spreadsheet saves every row and column that was ever touched, so its empty ones prove nothing.
    pub is_sheet: bool,
}

impl Format for Delimited {
    fn extensions(&self) -> &'static [&'static str] {
        &["txt", "csv", "tsv"]
    }

    fn parse<'a>(&self, text: &'a str) -> Result<Document<'a>, Problem> {
        parse::parse(text, self)
    }

    fn write(&self, root: Node, plan: &Plan) -> String {
        write::write(root, &plan.narrowed(root), self)
    }
}
