//! JSON, with comments and trailing commas.

mod parse;
pub mod write;

use super::edit::Plan;
use super::syntax::Format;
use super::{Document, Node};
use crate::finding::Problem;

pub struct Json;

impl Format for Json {
    fn extensions(&self) -> &'static [&'static str] {
        &["json", "jsonc"]
    }

    fn recognizes(&self, text: &str) -> bool {
        parse::opens_as_json(text)
    }

    fn parse<'a>(&self, text: &'a str) -> Result<Document<'a>, Problem> {
        Document::parse(text)
    }

    fn write(&self, root: Node, plan: &Plan) -> String {
        write::write(root, plan)
    }
}
