//! YAML, and the assets that Unity saves in it.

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
use super::syntax::{Format, Setting};
use super::{Document, Node};
use crate::finding::Problem;

/// How many are looked into for arrays in hex.
const MOST_ASSETS: usize = 500;

pub struct Yaml {
    /// The keys, at any depth, whose values are arrays in hex.
    pub packed: BTreeMap<String, Packing>,
}

impl Format for Yaml {
    fn extensions(&self) -> &'static [&'static str] {
        &["yaml", "yml", "asset"]
    }

    fn setting_for(&self, texts: &[&str]) -> Option<Setting> {
        let sample = texts.iter().step_by(texts.len().div_ceil(MOST_ASSETS).max(1));
        let assets: Vec<Document> = sample.filter_map(|text| self.parse(text).ok()).collect();
        let roots = assets.iter().map(Document::root).filter(|root| !root.bookkeeping_keys().is_empty());
        packed::setting_for(roots)
    }

    fn parse<'a>(&self, text: &'a str) -> Result<Document<'a>, Problem> {
        parse::parse(text, &self.packed)
    }

    fn write(&self, root: Node, plan: &Plan) -> String {
        write::write(root, &plan.narrowed(root), &self.packed)
    }
}
