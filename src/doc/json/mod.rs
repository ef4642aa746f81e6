//! JSON, with comments and trailing commas, and with the references that .NET writes if the config says so.

mod parse;
pub mod write;

use super::edit::Plan;
use super::syntax::{Format, Setting};
use super::{Document, Kind, Node};
use crate::finding::Problem;

#[derive(Default)]
pub struct Json {
    /// Whether `$id`, `$ref` and `$values` mean what they do in .NET, rather than being plain keys.
    pub has_references: bool,
}

impl Format for Json {
    fn extensions(&self) -> &'static [&'static str] {
        &["json", "jsonc"]
    }

    fn recognizes(&self, text: &str) -> bool {
        parse::opens_as_json(text)
    }

    fn parse<'a>(&self, text: &'a str) -> Result<Document<'a>, Problem> {
        let document = parse::parse(text, self.has_references)?;
        Ok(Document { advice: Some(advice_on_references), ..document })
    }

    fn setting_for(&self, texts: &[&str]) -> Option<Setting> {
        let mut documents =
            texts.iter().filter(|text| text.contains("\"$id\"")).flat_map(|text| Document::parse(text));
        documents.any(|document| shows_references(document.root())).then(|| Setting {
            is_in_fields: false,
            key: "references",
            value: true.into(),
            comment: "$id, $ref and $values, as .NET writes them",
        })
    }

    fn write(&self, root: Node, plan: &Plan) -> String {
        write::write(root, plan)
    }
}

/// .NET counts its IDs, where a JSON Schema has an address under the same keys.
fn shows_references(root: Node) -> bool {
    let mut members = root.descendants().flat_map(Node::members);
    members
        .any(|(key, id)| ["$id", "$ref"].contains(&key) && id.kind() == Kind::Text && id.as_whole().is_some())
}

fn advice_on_references(level: Node) -> Option<String> {
    shows_references(level)
        .then(|| "If .NET wrote its $id and $ref, add references = true under [[pack]].".into())
}
