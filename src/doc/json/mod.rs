//! JSON, with comments and trailing commas.

mod parse;
pub mod write;

pub use parse::opens_as_json;

use super::edit::Plan;
use super::format::Format;
use super::{Document, Node};
use crate::finding::Problem;

pub struct Json;

impl Format for Json {
    fn parse<'a>(&self, text: &'a str) -> Result<Document<'a>, Problem> {
        Document::parse(text)
    }

    fn write(&self, root: Node, plan: &Plan) -> String {
        write::write(root, plan)
    }
}
