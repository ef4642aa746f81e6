//! The list of file formats, and which of them reads a file.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::Deserialize;

use super::Document;
use super::json::Json;
use super::script::Script;
pub use super::syntax::{Format, Setting};
use super::text::{Delimited, Separators};
use super::xml::Xml;
use super::yaml::{Packing, Yaml};

/// What a pack's config says about how its files are written.
#[derive(Default)]
pub struct Settings {
    pub text: Option<Separators>,
    /// Whether the config has paths into the files.
    pub is_mapped: bool,
    pub packed: BTreeMap<String, Packing>,
    pub xml: Xml,
    pub references: bool,
}

macro_rules! formats {
    ($($name:ident $spelled:literal => $make:expr,)*) => {
        /// A format as the config names it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
        #[schemars(rename = "Format")]
        pub enum Name {
            $(#[serde(rename = $spelled)] $name,)*
        }

        const FORMATS: &[(Name, &str, fn(&Settings) -> Box<dyn Format>)] = &[$((Name::$name, $spelled, $make),)*];
    };
}

formats! {
    Json "json" => |settings| Box::new(Json { has_references: settings.references }),
    Yaml "yaml" => |settings| Box::new(Yaml { packed: settings.packed.clone() }),
    Text "text" => |settings| Box::new(delimited(settings)),
    Xml "xml" => |settings| Box::new(settings.xml.clone()),
}

fn delimited(settings: &Settings) -> Delimited {
    let separators = settings.text.clone().unwrap_or_default();
    Delimited { separators, drops_padding: !settings.is_mapped, is_sheet: false }
}

impl Name {
    pub fn all() -> impl Iterator<Item = Name> {
        FORMATS.iter().map(|(name, ..)| *name)
    }

    /// The format that a file's extension stands for.
    pub fn of(path: &Path) -> Option<Name> {
        let owner = Name::all().find(|name| ends_in(path, name.plain().extensions()));
        owner.or(is_script(path).then_some(Name::Json))
    }

    pub fn spelled(self) -> &'static str {
        FORMATS[self as usize].1
    }

    /// The format with no settings.
    pub fn plain(self) -> &'static dyn Format {
        static PLAIN: LazyLock<Formats> = LazyLock::new(|| Formats::new(None, &Settings::default()));
        &*PLAIN.by_name[self as usize]
    }
}

pub fn is_script(path: &Path) -> bool {
    ends_in(path, Script.extensions())
}

fn ends_in(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// The formats with one pack's settings.
pub struct Formats {
    pub stated: Option<Name>,
    /// Whether the config has `[pack.text]`.
    has_separators: bool,
    by_name: Vec<Box<dyn Format>>,
    /// For the text that a spreadsheet saves.
    sheet: Delimited,
}

impl Formats {
    pub fn new(stated: Option<Name>, settings: &Settings) -> Formats {
        Formats {
            stated,
            has_separators: settings.text.is_some(),
            by_name: FORMATS.iter().map(|(_, _, make)| make(settings)).collect(),
            sheet: Delimited { is_sheet: true, ..delimited(settings) },
        }
    }

    /// Whether the pack reads a file in its folder that it doesn't `include`.
    pub fn claims(&self, path: &Path) -> bool {
        Name::of(path) == self.stated.or(Some(Name::Json)) && (self.stated.is_some() || !is_script(path))
    }

    pub fn of(&self, path: &Path, text: &str) -> &dyn Format {
        match self.stated {
            Some(name) => self.named(name, path, text),
            None => self.by_extension(path, text),
        }
    }

    /// The same, as if the config stated no format. Games keep JSON and delimited text under any extension, so an
    /// extension only counts if the file is neither. That way a new format takes no file from a released pack.
    pub fn by_extension(&self, path: &Path, text: &str) -> &dyn Format {
        let name = match Name::of(path) {
            Some(Name::Json) => Name::Json,
            name if self.has_separators && name != Some(Name::Yaml) => Name::Text,
            Some(Name::Text) if Name::Json.plain().recognizes(text) => Name::Json,
            Some(name) if !is_json(text) => name,
            _ => Name::Json,
        };
        self.named(name, path, text)
    }

    fn named(&self, name: Name, path: &Path, text: &str) -> &dyn Format {
        match name {
            Name::Json if is_script(path) && !is_json(text) => &Script,
            Name::Text if ends_in(path, &["csv", "tsv"]) => &self.sheet,
            _ => &*self.by_name[name as usize],
        }
    }
}

fn is_json(text: &str) -> bool {
    Name::Json.plain().recognizes(text) && Document::parse(text).is_ok()
}
