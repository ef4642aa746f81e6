//! `[[pack]]`: one pack's settings.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use schemars::JsonSchema;
use serde::Deserialize;

use super::fields::{self, Fields, FieldsTable};
use super::rules::{PackGames, RulesTable};
use super::telemetry::{Telemetry, TelemetryTable};
use super::{Misplaced, Pacing};
use crate::Error;
use crate::doc::format::{self, Formats};
use crate::doc::text::Separators;
use crate::doc::xml::Xml;
use crate::fields::Remarks;
use crate::fields::mapping::lookup::Lookup;
use crate::files::{self, Text};
use crate::program::{Engine, Program};
use crate::puzzle::{AnyGame, Games};

pub struct PackSettings {
    pub name: String,
    /// A folder or a file, as it can be opened from the working directory.
    pub path: PathBuf,
    /// The same, as reports give it.
    pub shown: String,
    pub exclude: GlobSet,
    /// Folders in it that are packs of their own.
    pub inner_packs: Vec<PathBuf>,
    /// Files to read besides those that a format claims.
    pub include: GlobSet,
    pub formats: Formats,
    /// Files and folders whose levels are all drafts.
    pub drafts: GlobSet,
    pub games: PackGames,
    /// What those came from, for a pack that is found beside this one.
    pub registry: Games,
    /// The questions of `init` that are still open.
    pub unconfirmed: Vec<String>,
    pub chapter_size: Option<u32>,
    pub lock: Option<PathBuf>,
    pub pacing: Pacing,
    pub telemetry: Option<Telemetry>,
    /// `Some` makes it a mapped pack, whose files `seal` never edits.
    pub fields: Option<Fields>,
    /// The keys that the user says don't affect the rules.
    pub ignore: Option<Vec<String>>,
    /// The files that its levels take fields from.
    pub looked_up: Vec<PathBuf>,
    /// The studio's own rules code.
    pub engine: Option<Arc<Engine>>,
    /// Whether its files are a copy of a git revision's, and not where the engine would look for them.
    pub is_copy: bool,
    /// What prints the levels, which then aren't read from `path`.
    pub reader: Option<Program>,
    /// Whether it comes from the config rather than from the command line.
    pub is_configured: bool,
}

const ENGINE_SECONDS: f64 = 10.0;
const READER_SECONDS: f64 = 60.0;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Pack")]
pub struct PackTable {
    /// The name in reports.
    name: Option<String>,
    /// The folder or the file of its levels, named from this config's folder.
    path: String,
    /// The format of its files. By default each file's extension says, and only JSON is looked for.
    format: Option<format::Name>,
    /// How a text file is divided.
    text: Option<Separators>,
    /// Which elements of an XML file are lists.
    #[serde(default)]
    xml: Xml,
    /// Whether its JSON has `$id`, `$ref` and `$values` as .NET writes them.
    #[serde(default)]
    references: bool,
    /// Files and folders to skip, where `*` stands for any name. `file.js#NAME` skips one list in a script.
    #[serde(default)]
    exclude: Vec<String>,
    /// More files to read, such as `*.lvl`, whose names don't end as their format's usually do.
    #[serde(default)]
    include: Vec<String>,
    /// Files and folders whose levels are drafts, where `*` stands for any name.
    #[serde(default)]
    drafts: Vec<String>,
    /// The game of levels that name none. With `engine`, your own code plays them all.
    game: Option<String>,
    /// The questions of `init` that are still open. The audit fails while there is one.
    #[serde(default)]
    unconfirmed: Vec<String>,
    /// How many levels a chapter has.
    chapter_size: Option<NonZeroU32>,
    /// Where the lock is.
    lock: Option<String>,
    /// Defaults for the pack's levels.
    #[serde(default)]
    rules: RulesTable,
    /// When a level counts as too hard or too easy for its place.
    #[serde(default)]
    pacing: Pacing,
    /// A record of real plays.
    telemetry: Option<TelemetryTable>,
    /// Where your own files keep each part of a level.
    #[schemars(with = "Option<RulesTable>")]
    fields: Option<FieldsTable>,
    /// A program that plays levels by your game's own rules, and its arguments.
    #[schemars(length(min = 1))]
    engine: Option<Vec<String>>,
    /// How many seconds to wait for each answer of the engine.
    #[schemars(range(min = 0.001, max = 86_400))]
    engine_timeout: Option<f64>,
    /// A program that prints the levels as JSON, and its arguments.
    #[schemars(length(min = 1))]
    reader: Option<Vec<String>>,
    /// How many seconds to wait for the reader.
    #[schemars(range(min = 0.001, max = 86_400))]
    reader_timeout: Option<f64>,
}

impl PackTable {
    pub fn settle(self, folder: &Path, registry: &Games) -> Result<PackSettings, Misplaced> {
        let mut path = folder.join(files::from_config(&self.path));
        if path.as_os_str().is_empty() {
            path = ".".into();
        }
        let engine = program("engine", &self.engine, self.engine_timeout.unwrap_or(ENGINE_SECONDS), folder)?;
        let reader = program("reader", &self.reader, self.reader_timeout.unwrap_or(READER_SECONDS), folder)?;
        let mut games = PackGames::new(self.games(registry)?, self.game.as_deref(), &self.rules)?;
        let mut fields =
            self.fields.as_ref().map(|table| Fields::read(table, &mut games.games)).transpose()?;
        let formats = self.formats(fields.as_ref())?;
        let lookups = fields.iter_mut().flat_map(|fields| fields.shared.lookup.values_mut());
        let looked_up = lookups.map(|lookup| load(lookup, folder, &formats)).collect::<Result<_, _>>()?;
        Ok(PackSettings {
            name: self.name.unwrap_or_else(|| default_name(&path)),
            shown: files::portable(&files::from_config(&self.path)),
            path,
            exclude: globs(&self.exclude)?,
            inner_packs: Vec::new(),
            include: globs(&self.include)?,
            formats,
            drafts: globs(&self.drafts)?,
            games,
            registry: registry.clone(),
            unconfirmed: self.unconfirmed,
            chapter_size: self.chapter_size.map(u32::from),
            lock: self.lock.map(|lock| folder.join(files::from_config(&lock))),
            pacing: self.pacing,
            telemetry: self.telemetry.map(|table| table.settle(folder)).transpose()?,
            ignore: fields.as_ref().and_then(|fields| fields.shared.ignore.clone()),
            fields: fields.filter(|_| self.fields.as_ref().is_some_and(fields::is_mapping)),
            looked_up,
            engine: engine.map(|program| Engine::new(program).into()),
            is_copy: false,
            reader,
            is_configured: true,
        })
    }

    /// Only a pack with an engine has the game that an engine plays.
    fn games(&self, registry: &Games) -> Result<Vec<AnyGame>, String> {
        let (mut games, of_engine) = (registry.all(), registry.engine_game());
        if self.engine.is_some() {
            games.push(of_engine);
        } else if self.game.as_ref().is_some_and(|name| name.trim().eq_ignore_ascii_case(of_engine.name())) {
            return Err(
                "game = \"engine\" needs the program too, such as engine = [\"node\", \"rules.js\"].".into(),
            );
        }
        Ok(games)
    }

    fn formats(&self, fields: Option<&Fields>) -> Result<Formats, String> {
        let is_other_than = |name| self.format.is_some_and(|stated| stated != name);
        if self.text.is_some() && is_other_than(format::Name::Text) {
            return Err("[pack.text] is for format = \"text\". Remove one of them.".into());
        }
        if self.reader.is_some() && (self.text.is_some() || is_other_than(format::Name::Json)) {
            return Err("a reader prints JSON, so its pack has no other format.".into());
        }
        if self.references && (self.reader.is_some() || is_other_than(format::Name::Json)) {
            return Err("references = true is only for JSON files. Remove it.".into());
        }
        self.text.iter().try_for_each(Separators::check)?;
        let settings = format::Settings {
            text: self.text.clone(),
            xml: self.xml.clone(),
            references: self.references,
            is_mapped: self.fields.as_ref().is_some_and(fields::is_mapping),
            packed: fields.map(|fields| fields.shared.packed.clone()).unwrap_or_default(),
        };
        Ok(Formats::new(self.format, &settings))
    }
}

/// Returns the path of its file.
fn load(lookup: &mut Lookup, folder: &Path, formats: &Formats) -> Result<PathBuf, String> {
    let path = folder.join(files::from_config(&lookup.file));
    let loaded = Text::open(&path).and_then(|text| {
        lookup.load(formats.by_extension(&path, &text.content).parse(&text.content)?.root())
    });
    loaded.map_err(|problem| {
        format!("the lookup in {}:{} fails: {}", lookup.file, problem.line, problem.message())
    })?;
    Ok(path)
}

fn program(
    key: &str,
    command: &Option<Vec<String>>,
    seconds: f64,
    folder: &Path,
) -> Result<Option<Program>, String> {
    if !(0.001..=86_400.0).contains(&seconds) {
        return Err(format!("{key}_timeout is a number of seconds, up to a day."));
    }
    let Some(command) = command.clone() else { return Ok(None) };
    if command.is_empty() {
        return Err(format!("{key} is a program and its arguments, such as [\"node\", \"{key}.js\"]."));
    }
    Ok(Some(Program {
        command,
        folder: Path::new(".").join(folder),
        timeout: Duration::from_secs_f64(seconds),
    }))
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
    pub fn plain(path: &Path, registry: &Games) -> Result<PackSettings, Error> {
        let settings = PackTable::default().settle(path, registry).map_err(|it| Error::config(it.message))?;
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
    let canonical = || dunce::canonicalize(path).ok()?.file_name().map(PathBuf::from);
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
