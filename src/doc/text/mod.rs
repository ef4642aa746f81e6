//! Delimited text, spreadsheet exports included: a list of levels, each a list of rows, each a list of cells.

mod parse;
mod scan;
mod separators;
mod write;

pub use separators::{Separators, Tier};

use super::edit::Plan;
use super::format::Format;
use super::{Document, Node};
use crate::finding::Problem;

#[derive(Clone)]
pub struct Delimited {
    separators: Separators,
    /// Whether the empty cells that end a row are left out. Only a mapping knows what to do with them.
    pub drops_padding: bool,
}

impl Delimited {
    /// Fails for separators that can't be told apart.
    pub fn new(separators: Separators) -> Result<Self, String> {
        separators.check()?;
        Ok(Delimited { separators, drops_padding: false })
    }
}

impl Format for Delimited {
    fn parse<'a>(&self, text: &'a str) -> Result<Document<'a>, Problem> {
        parse::parse(text, self)
    }

    fn write(&self, root: Node, plan: &Plan) -> String {
        write::write(root, &plan.narrowed(root), self)
    }
}
