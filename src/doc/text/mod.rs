//! Delimited text, spreadsheet exports included: a list of levels, each a list of rows, each a list of cells.

mod advice;
mod parse;
mod scan;
mod separators;
mod write;

pub use separators::{Delimited, Separators, Tier};

use super::edit::Plan;
use super::syntax::Format;
use super::{Document, Node};
use crate::finding::Problem;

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
