//! What a file format has to provide.

use serde_json::Value;

use super::edit::Plan;
use super::{Document, Node};
use crate::finding::Problem;

pub trait Format: Send + Sync {
    /// In lower case, without the dot.
    fn extensions(&self) -> &'static [&'static str];

    fn parse<'a>(&self, text: &'a str) -> Result<Document<'a>, Problem>;

    /// The text of `root`'s file with the planned changes, and every other byte as it was. It needn't check its
    /// work: the result is read back.
    fn write(&self, root: Node, plan: &Plan) -> String;

    /// Whether a text starts as this format does. `init` asks it of files whose extension says nothing.
    fn recognizes(&self, _text: &str) -> bool {
        false
    }

    /// What the config has to say before these files can be read. `init` writes it there.
    fn setting_for(&self, _texts: &[&str]) -> Option<Setting> {
        None
    }

    /// What a value reads back as, in a format that can't tell `3` from `"3"`.
    fn read_back(&self, value: Value) -> Value {
        value
    }
}

/// A line of a pack's config.
pub struct Setting {
    /// Whether it goes under `[pack.fields]` rather than `[[pack]]`.
    pub is_in_fields: bool,
    pub key: &'static str,
    pub value: toml::Value,
    pub comment: &'static str,
}
