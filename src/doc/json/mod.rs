//! JSON, with comments and trailing commas.

pub mod edit;
mod parse;

use super::Document;
use super::format::Format;
use crate::finding::Problem;

pub struct Json;

impl Format for Json {
    fn extensions(&self) -> &'static [&'static str] {
        &["json", "jsonc"]
    }

    fn parse<'a>(&self, text: &'a str) -> Result<Document<'a>, Problem> {
        Document::parse(text)
    }
}
