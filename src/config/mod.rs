//! `config.toml`: the packs and their settings, and what each finding counts for.

mod curve;
mod discover;
mod fields;
mod pacing;
mod pack;
mod patterns;
mod policy;
mod rules;
mod schema;
mod select;
mod spaces;
mod telemetry;

pub use curve::StatedCurve;
pub use discover::is_ours;
pub use fields::{Fields, SharedFields};
pub use pacing::Pacing;
pub use pack::PackSettings;
pub use patterns::{NamedFile, is_hidden};
pub use policy::Policy;
pub use schema::config_schema;
pub use select::{Scope, Selection, distinct};
pub use spaces::with_plain_spaces;
pub use telemetry::{Ending, Form, Telemetry};

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::files::Text;
use crate::finding::Code;
use crate::puzzle::Games;
use crate::words::Shown;
use crate::{Error, words};
use pack::PackTable;

pub const DEFAULT_FILE: &str = "config.toml";

pub struct Config {
    pub file: Option<PathBuf>,
    packs: Vec<PackSettings>,
    pub policy: Policy,
    pub games: Games,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ConfigTable {
    #[serde(default)]
    #[schemars(with = "Vec<PackTable>")]
    pack: Vec<Spanned<PackTable>>,
    /// The severity of each finding.
    #[serde(default)]
    checks: BTreeMap<Code, policy::Setting>,
    /// Exemptions.
    #[serde(default)]
    #[schemars(with = "Vec<policy::Allow>")]
    allow: Vec<Spanned<policy::Allow>>,
}

/// What is wrong with a pack's table, and where in the config if that is known more closely.
pub struct Misplaced {
    offset: Option<usize>,
    message: String,
}

impl From<String> for Misplaced {
    fn from(message: String) -> Self {
        Misplaced { offset: None, message }
    }
}

impl Config {
    pub fn empty(games: &Games) -> Config {
        Config { file: None, packs: Vec::new(), policy: Policy::default(), games: games.clone() }
    }

    /// Reads the given file, or else the working directory's if it has one.
    pub fn find(file: Option<&Path>, games: &Games) -> Result<Config, Error> {
        let Some(file) = file.or(Some(Path::new(DEFAULT_FILE)).filter(|file| file.exists())) else {
            return Ok(Config::empty(games));
        };
        let text = Text::open(file)
            .map_err(|problem| Error::config(format!("{}: {}", file.shown(), problem.message())))?;
        Config::parse(&text.content, file, games)
    }

    pub fn parse(text: &str, file: &Path, games: &Games) -> Result<Config, Error> {
        let text = &*with_plain_spaces(text);
        let line_at = |offset: usize| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        let error_at = |offset, message: String| {
            Error::config(format!("{}:{}: {message}", file.shown(), line_at(offset)))
        };
        let table: ConfigTable = toml::from_str(text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let line = text.lines().nth(line_at(offset) - 1).unwrap_or_default();
            if line.split('#').next().is_some_and(|it| it.contains(['“', '”', '„', '‘', '’'])) {
                return error_at(
                    offset,
                    "this line has curly quotation marks. Type straight ones: \".".into(),
                );
            }
            error_at(offset, reword(error.message()))
        })?;

        let folder = file.parent().unwrap_or(Path::new(""));
        let mut packs: Vec<PackSettings> = Vec::new();
        for pack in table.pack {
            let start = pack.span().start;
            let settings = pack
                .into_inner()
                .settle(folder, games)
                .map_err(|it| error_at(it.offset.unwrap_or(start), it.message))?;
            if packs.iter().any(|other| other.name == settings.name) {
                let name = words::quote(&settings.name);
                return Err(error_at(start, format!("two packs are named {name}. Rename one.")));
            }
            packs.push(settings);
        }
        let allows =
            table.allow.into_iter().map(|allow| (line_at(allow.span().start) as u32, allow.into_inner()));
        Ok(Config {
            file: Some(file.into()),
            packs,
            policy: Policy::new(table.checks, allows),
            games: games.clone(),
        })
    }

    pub fn into_packs(self) -> Vec<PackSettings> {
        self.packs
    }

    pub fn take_packs(&mut self) -> Vec<PackSettings> {
        std::mem::take(&mut self.packs)
    }
}

/// Adds what to do to the TOML reader's message.
fn reword(message: &str) -> String {
    let names: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    match names.split_first() {
        Some((typed, known)) if message.starts_with("unknown field") => {
            format!("unknown key {}. {}", words::quote(typed), words::suggest(typed, known))
        }
        Some((typed, known)) if message.starts_with("unknown variant") => {
            format!("unknown value {}. {}", words::quote(typed), words::suggest(typed, known))
        }
        _ if message.contains("escape") || message.contains("unicode") => {
            format!("{message}. Write a path with / or put it in 'single quotes'.")
        }
        _ if message.starts_with("invalid type: map, expected a sequence") => {
            "this table needs double brackets: [[pack]] or [[allow]].".into()
        }
        _ => message.into(),
    }
}
