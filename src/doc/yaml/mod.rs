//! YAML, and the assets that Unity saves in it.

mod alias;
mod cursor;
mod dialect;
mod packed;
mod parse;
mod scalar;
mod spell;
mod unity;
mod write;

pub use packed::Packing;
pub use unity::Outline;

use std::collections::BTreeMap;

use super::edit::Plan;
use super::format::Format;
use super::{Document, Node};
use crate::finding::Problem;

#[derive(Clone, Default)]
pub struct Yaml {
    /// The keys, at any depth, whose values are arrays in hex.
    pub packed: BTreeMap<String, Packing>,
}

impl Format for Yaml {
    fn parse<'a>(&self, text: &'a str) -> Result<Document<'a>, Problem> {
        parse::parse(text, &self.packed)
    }

    fn write(&self, root: Node, plan: &Plan) -> String {
        write::write(root, &plan.narrowed(root), &self.packed)
    }
}
