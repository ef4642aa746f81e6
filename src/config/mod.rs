//! `config.toml`: the packs and their settings, and what each finding counts for.

mod fields;
mod pacing;
mod policy;
#[path = "../game/mapping/query.rs"]
mod query;
mod select;

pub use fields::{Fields, Order};
pub use pacing::Pacing;
pub use policy::Policy;
pub use query::{Query, Segment};
pub use select::{Scope, Selection, distinct};

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::time::Duration;

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use serde::Deserialize;
use toml::Spanned;

use crate::doc::Document;
use crate::files::{self, Text};
use crate::finding::Code;
use crate::game::{self, GAMES, Game, Remarks};
use crate::{Error, words};

pub const DEFAULT_FILE: &str = "config.toml";

#[derive(Default)]
pub struct Config {
    pub file: Option<PathBuf>,
    packs: Vec<PackSettings>,
    pub policy: Policy,
}

pub struct PackSettings {
    pub name: String,
    /// A folder or a file, as it can be opened from the working directory.
    pub path: PathBuf,
    /// The same, as reports give it.
    pub shown: String,
    pub exclude: GlobSet,
    /// Folders in it that are packs of their own.
    pub inner_packs: Vec<PathBuf>,
    /// Files to read besides those that end in `.json`.
    pub include: GlobSet,
    /// Files and folders whose levels are all drafts.
    pub drafts: GlobSet,
    /// An index into `games`.
    pub game: usize,
    /// Every game, with this pack's rules.
    pub games: Vec<Box<dyn Game>>,
    pub chapter_size: Option<u32>,
    pub lock: Option<PathBuf>,
    pub pacing: Pacing,
    /// `Some` makes it a mapped pack, whose files are never edited.
    pub fields: Option<Fields>,
    /// The keys that the user says don't affect the rules. With `Some`, any other that is unread is an error.
    pub ignore: Option<Vec<String>>,
    pub engine: Option<Engine>,
    /// Whether it comes from the config rather than from the command line.
    pub is_configured: bool,
}

/// The studio's own rules code.
pub struct Engine {
    pub command: Vec<String>,
    /// Where it runs.
    pub folder: PathBuf,
    /// For each answer.
    pub timeout: Duration,
}

const ENGINE_SECONDS: f64 = 10.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ConfigTable {
    #[serde(default)]
    pack: Vec<Spanned<PackTable>>,
    #[serde(default)]
    checks: BTreeMap<Code, policy::Setting>,
    #[serde(default)]
    allow: Vec<Spanned<policy::Allow>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct PackTable {
    name: Option<String>,
    path: String,
    #[serde(default)]
    exclude: Vec<String>,
    #[serde(default)]
    include: Vec<String>,
    #[serde(default)]
    drafts: Vec<String>,
    game: Option<String>,
    chapter_size: Option<NonZeroU32>,
    lock: Option<String>,
    #[serde(default)]
    rules: serde_json::Map<String, serde_json::Value>,
    #[serde(default)]
    pacing: Pacing,
    fields: Option<Fields>,
    engine: Option<Vec<String>>,
    engine_timeout: Option<f64>,
}

impl Config {
    /// Reads the given file, or else the working directory's if it has one.
    pub fn find(file: Option<&Path>) -> Result<Config, Error> {
        let Some(file) = file.or(Some(Path::new(DEFAULT_FILE)).filter(|file| file.exists())) else {
            return Ok(Config::default());
        };
        let text = Text::open(file)
            .map_err(|problem| Error::config(format!("{}: {}", file.display(), problem.message())))?;
        Config::parse(&text.content, file)
    }

    pub fn into_packs(self) -> Vec<PackSettings> {
        self.packs
    }

    pub fn take_packs(&mut self) -> Vec<PackSettings> {
        std::mem::take(&mut self.packs)
    }

    pub fn parse(text: &str, file: &Path) -> Result<Config, Error> {
        let line_at = |offset: usize| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        let error_at = |offset, message: String| {
            Error::config(format!("{}:{}: {message}", file.display(), line_at(offset)))
        };
        let table: ConfigTable = toml::from_str(text)
            .map_err(|error| error_at(error.span().map_or(0, |span| span.start), reword(error.message())))?;

        let mut packs: Vec<PackSettings> = Vec::new();
        for pack in table.pack {
            let start = pack.span().start;
            let pack = pack.into_inner().settle(file.parent().unwrap_or(Path::new("")));
            let pack = pack.map_err(|message| error_at(start, message))?;
            if packs.iter().any(|other| other.name == pack.name) {
                return Err(error_at(
                    start,
                    format!("two packs are named {}. Rename one.", words::quote(&pack.name)),
                ));
            }
            packs.push(pack);
        }
        let allows =
            table.allow.into_iter().map(|allow| (line_at(allow.span().start) as u32, allow.into_inner()));
        Ok(Config { file: Some(file.into()), packs, policy: Policy::new(table.checks, allows) })
    }
}

impl PackTable {
    fn settle(mut self, folder: &Path) -> Result<PackSettings, String> {
        // A config written on Windows works everywhere.
        let relative = |path: &str| PathBuf::from(path.replace('\\', "/"));
        let path = match folder.join(relative(&self.path)) {
            path if path.as_os_str().is_empty() => ".".into(),
            path => path,
        };
        let seconds = Some(self.engine_timeout.unwrap_or(ENGINE_SECONDS))
            .filter(|seconds| (0.001..=86_400.0).contains(seconds));
        let timeout =
            Duration::from_secs_f64(seconds.ok_or("engine_timeout is a number of seconds, up to a day.")?);
        if self.engine.as_ref().is_some_and(Vec::is_empty) {
            return Err("engine is a program and its arguments, such as [\"node\", \"engine.js\"].".into());
        }
        let ignore = self.fields.as_mut().and_then(|fields| fields.ignore.take());
        // A table that only ignores leaves native files native, with the hashes that they have.
        self.fields.take_if(|fields| ignore.is_some() && *fields == Fields::default());
        Ok(PackSettings {
            ignore,
            engine: self.engine.map(|command| Engine {
                command,
                folder: Path::new(".").join(folder),
                timeout,
            }),
            name: self.name.unwrap_or_else(|| default_name(&path)),
            shown: files::portable(&relative(&self.path)),
            path,
            exclude: globs(&self.exclude)?,
            inner_packs: Vec::new(),
            include: globs(&self.include)?,
            drafts: globs(&self.drafts)?,
            game: self.game.as_deref().map_or(Ok(0), game::find)?,
            games: games_with(self.rules)?,
            chapter_size: self.chapter_size.map(u32::from),
            lock: self.lock.map(|lock| folder.join(relative(&lock))),
            pacing: self.pacing,
            fields: self.fields,
            is_configured: true,
        })
    }
}

impl PackSettings {
    pub fn ignored(&self) -> &[String] {
        self.ignore.as_deref().unwrap_or_default()
    }

    pub fn remarks(&self) -> Remarks<'_> {
        Remarks::new(self.ignored(), self.fields.is_some() || self.ignore.is_some())
    }

    /// A pack with the defaults. Reports name its files from its own name down, so they read the same
    /// wherever it lies and wherever the audit runs.
    pub fn plain(path: &Path) -> Result<PackSettings, Error> {
        let settings = PackTable::default().settle(path).map_err(Error::config)?;
        let shown = real_name(path).to_string_lossy().into_owned();
        Ok(PackSettings {
            name: default_name(path),
            path: path.into(),
            shown,
            is_configured: false,
            ..settings
        })
    }
}

fn real_name(path: &Path) -> PathBuf {
    let canonical = || path.canonicalize().ok()?.file_name().map(PathBuf::from);
    path.file_name().map(PathBuf::from).or_else(canonical).unwrap_or_default()
}

fn default_name(path: &Path) -> String {
    let name = real_name(path);
    // A pack that has been deleted keeps its name, which `--since` goes by.
    let was_file = !path.exists() && name.extension().is_some();
    if path.is_file() || was_file { name.with_extension("") } else { name }.to_string_lossy().into_owned()
}

fn globs(patterns: &[String]) -> Result<GlobSet, String> {
    let mut set = GlobSetBuilder::new();
    for pattern in patterns {
        let pattern = pattern.replace('\\', "/");
        let glob = GlobBuilder::new(pattern.trim_start_matches("./").trim_end_matches('/')).build();
        set.add(glob.map_err(|error| error.to_string())?);
    }
    set.build().map_err(|error| error.to_string())
}

fn games_with(rules: serde_json::Map<String, serde_json::Value>) -> Result<Vec<Box<dyn Game>>, String> {
    let known: Vec<&str> = GAMES.iter().flat_map(|game| game.rule_names()).copied().collect();
    if let Some(key) = rules.keys().find(|key| !known.contains(&key.as_str())) {
        return Err(format!(
            "unknown key {} in [pack.rules]. {}",
            words::quote(key),
            words::suggest(key, &known)
        ));
    }
    let json = serde_json::Value::from(rules).to_string();
    let games = Document::parse(&json)
        .and_then(|rules| GAMES.iter().map(|game| game.with_rules(rules.root())).collect());
    games.map_err(|problem| format!("in [pack.rules], {}", problem.message()))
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
