//! The first array or object literal in JavaScript or TypeScript. Nothing is run, so what is computed is refused.

mod find;
mod lex;
mod parse;

pub use find::has_nested_list;

use super::edit::Plan;
use super::syntax::Format;
use super::{Document, Node, json};
use crate::finding::Problem;

pub struct Script;

impl Format for Script {
    fn extensions(&self) -> &'static [&'static str] {
        &["js", "mjs", "cjs", "ts", "mts", "cts"]
    }

    fn parse<'a>(&self, text: &'a str) -> Result<Document<'a>, Problem> {
        parse::parse(text)
    }

    /// What lies between the values is as in JSON with comments, and any JSON is a literal.
    fn write(&self, root: Node, plan: &Plan) -> String {
        json::write::write(root, plan)
    }
}
