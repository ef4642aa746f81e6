//! The file formats. Each is a module that implements [`Format`], and has its extensions in [`Name`].

use std::path::Path;

use schemars::JsonSchema;
use serde::Deserialize;

use super::edit::Plan;
use super::json::{Json, opens_as_json};
use super::script::{self, Script};
use super::text::Delimited;
use super::yaml::Yaml;
use super::{Document, Node};
use crate::finding::Problem;

pub trait Format: Sync {
    fn parse<'a>(&self, text: &'a str) -> Result<Document<'a>, Problem>;

    /// The text of `root`'s file with the planned changes, and every other byte as it was. It needn't check its
    /// work: the result is read back.
    fn write(&self, root: Node, plan: &Plan) -> String;
}

/// A format as the config names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "Format")]
pub enum Name {
    Json,
    Yaml,
    Text,
}

const JSON_EXTENSIONS: &[&str] = &["json", "jsonc"];

impl Name {
    /// The format that a file's extension stands for.
    pub fn of(path: &Path) -> Option<Name> {
        let claims = [
            (JSON_EXTENSIONS, Name::Json),
            (script::EXTENSIONS, Name::Json),
            (&["yaml", "yml", "asset"], Name::Yaml),
            (&["txt", "csv", "tsv"], Name::Text),
        ];
        claims.into_iter().find(|(extensions, _)| ends_in(path, extensions)).map(|(_, name)| name)
    }

    pub fn spelled(self) -> &'static str {
        match self {
            Name::Json => "json",
            Name::Yaml => "yaml",
            Name::Text => "text",
        }
    }
}

pub fn is_script(path: &Path) -> bool {
    ends_in(path, script::EXTENSIONS)
}

fn ends_in(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// The formats with one pack's settings.
pub struct Formats {
    pub stated: Option<Name>,
    /// Whether the config has `[pack.text]`.
    pub has_separators: bool,
    pub text: Delimited,
    /// The same, for the files that a spreadsheet saves.
    pub sheet: Delimited,
    pub yaml: Yaml,
}

impl Formats {
    /// Whether the pack reads a file in its folder that it doesn't `include`.
    pub fn claims(&self, path: &Path) -> bool {
        match self.stated {
            Some(name) => Name::of(path) == Some(name),
            None => ends_in(path, JSON_EXTENSIONS),
        }
    }

    /// Games keep JSON under any extension, so that is what a file is read as unless the config rules it out.
    pub fn of(&self, path: &Path, text: &str) -> &dyn Format {
        match self.stated {
            Some(name) => self.named(name, path, text),
            None => self.by_extension(path, text),
        }
    }

    /// The same, as if the config stated no format.
    pub fn by_extension(&self, path: &Path, text: &str) -> &dyn Format {
        let name = match Name::of(path) {
            Some(Name::Text) | None if self.has_separators => Name::Text,
            Some(Name::Text) if opens_as_json(text) => Name::Json,
            Some(Name::Yaml) if is_json(text) => Name::Json,
            name => name.unwrap_or(Name::Json),
        };
        self.named(name, path, text)
    }

    fn named(&self, name: Name, path: &Path, text: &str) -> &dyn Format {
        match name {
            Name::Json if is_script(path) && !is_json(text) => &Script,
            Name::Json => &Json,
            Name::Yaml => &self.yaml,
            Name::Text if ends_in(path, &["csv", "tsv"]) => &self.sheet,
            Name::Text => &self.text,
        }
    }
}

fn is_json(text: &str) -> bool {
    opens_as_json(text) && Document::parse(text).is_ok()
}
