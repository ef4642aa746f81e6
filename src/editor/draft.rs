//! The level that the page holds, and what it started from.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::library::{Library, expect_whole};
use super::workspace::State;
use super::{Workspace, numbers};
use crate::Error;
use crate::audit::{Effort, Outcome};
use crate::change::by_hand::{Carried, Handiwork, Saving};
use crate::change::revision::Revision;
use crate::change::work::is_released;
use crate::config::PackSettings;
use crate::finding::Problem;
use crate::lineage::Lineage;
use crate::pack::{Entry, LevelFile, Sketch, Source};
use crate::puzzle::Games;
use crate::words::{self, quote};

/// `Origin` in `api.js`. A file is only ever looked for among those that a pack was read from.
#[derive(Clone, Deserialize, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Origin {
    Stored { pack: String, file: String, id: String, repeat: usize },
    New { pack: Option<String>, game: String },
    Pasted { text: String, ordinal: usize },
}

pub enum Home {
    /// With the level's index.
    Stored(Arc<Library>, usize),
    /// At the end of this pack.
    New(Arc<Library>),
    Nowhere(Box<PackSettings>),
    Pasted(Box<Pasted>),
}

pub struct Pasted {
    settings: PackSettings,
    text: String,
    entry: Entry,
    /// Of the levels in the text.
    pub count: usize,
}

pub struct Base {
    pub home: Home,
    /// That of a new level is its model's, if it has one.
    pub sketch: Arc<Sketch>,
    pub state: State,
}

/// `Sent` in `api.js`.
#[derive(Deserialize)]
pub struct Sent {
    pub origin: Origin,
    pub native: serde_json::Map<String, Value>,
    /// As far as the page knows it.
    #[serde(default)]
    pub lineage: Lineage,
    #[serde(default)]
    pub steps: Value,
    pub tag: Option<String>,
    /// For a new level.
    #[serde(default)]
    pub id: String,
    /// For a new level too. It is JSON in a text, which a page can't round the numbers of.
    pub carried: Option<String>,
    /// The names that keep their paints, in order.
    #[serde(default)]
    pub colors: Vec<String>,
}

pub struct Draft {
    pub base: Base,
    pub native: Value,
    lineage: Lineage,
    pub steps: Value,
    pub tag: Option<String>,
    pub id: String,
    pub carried: Carried,
    pub colors: Vec<String>,
    pub entry: Entry,
    pub effort: Effort,
    /// Equal for drafts that have the same outcome.
    pub key: blake3::Hash,
}

const MOST_COLORS: usize = 126;

fn loose_settings(games: &Games) -> Result<PackSettings, Error> {
    PackSettings::plain(Path::new("pasted.json"), games)
}

fn fresh(settings: &PackSettings, game: &str) -> Result<Arc<Sketch>, Error> {
    let index = settings.games.find(game).map_err(|problem| Error::usage(problem.message()))?;
    Ok(Sketch::fresh(settings, index).into())
}

impl Base {
    pub fn of(origin: Origin, workspace: &Workspace) -> Result<Base, Error> {
        let state = workspace.state();
        let (sketch, home) = match origin {
            Origin::Stored { pack, file, id, repeat } => {
                let library = state.library(&pack)?;
                let is_it = |&(level, own): &(usize, usize)| {
                    let entry = library.entry(level);
                    entry.source.relative == file && entry.id == id && own == repeat
                };
                let missing =
                    || Error::usage(format!("the pack has no level {} in {}.", quote(&id), quote(&file)));
                let (level, _) = library.listed().find(is_it).ok_or_else(missing)?;
                (library.sketch(level)?, Home::Stored(library, level))
            }
            Origin::New { pack: Some(pack), game } => {
                let library = state.library(&pack)?;
                let model = library.last().filter(|&last| library.entry(last).game.name == game);
                let unfit =
                    |why| Error::usage(format!("a new level takes the shape of the pack's last. {why}"));
                let like = |last| library.sketch(last).map_err(unfit);
                let sketch = model.map_or_else(|| fresh(library.settings(), &game), like)?;
                (sketch, Home::New(library))
            }
            Origin::New { pack: None, game } => {
                let settings = loose_settings(workspace.games())?;
                (fresh(&settings, &game)?, Home::Nowhere(settings.into()))
            }
            Origin::Pasted { text, ordinal } => Pasted::read(text, ordinal, workspace.games())?,
        };
        Ok(Base { home, sketch, state })
    }

    pub fn settings(&self) -> &PackSettings {
        match &self.home {
            Home::Stored(library, _) | Home::New(library) => library.settings(),
            Home::Nowhere(settings) => settings,
            Home::Pasted(pasted) => &pasted.settings,
        }
    }

    /// The level as it is written, unless it is new.
    pub fn entry(&self) -> Option<&Entry> {
        match &self.home {
            Home::Stored(library, level) => Some(library.entry(*level)),
            Home::Pasted(pasted) => Some(&pasted.entry),
            Home::New(_) | Home::Nowhere(_) => None,
        }
    }

    /// Its pack, and its index there unless it is new.
    pub fn place(&self) -> Option<(&Library, Option<usize>)> {
        match &self.home {
            Home::Stored(library, level) => Some((library, Some(*level))),
            Home::New(library) => Some((library, None)),
            Home::Nowhere(_) | Home::Pasted(_) => None,
        }
    }

    pub fn is_released(&self) -> bool {
        let Home::Stored(library, level) = &self.home else { return false };
        is_released(&library.pack, &library.pack.levels[*level])
    }

    /// Changes whenever the level changes on disk.
    pub fn stamp(&self) -> String {
        blake3::hash(json!([self.sketch.own, self.sketch.native]).to_string().as_bytes()).to_string()
    }
}

impl Pasted {
    /// Few pasted levels name their game, so each is tried. The first one's complaint stands for all.
    fn read(text: String, ordinal: usize, games: &Games) -> Result<(Arc<Sketch>, Home), Error> {
        let mut settings = loose_settings(games)?;
        let text = text.trim_start_matches('\u{feff}').to_owned();
        let mut first_refusal = None;
        for game in 0..settings.games.games.len() {
            settings.games.default = game;
            match Pasted::read_as(&text, ordinal, &settings) {
                Ok((sketch, entry, count)) => {
                    return Ok((sketch.into(), Home::Pasted(Pasted { settings, text, entry, count }.into())));
                }
                Err(refusal) => _ = first_refusal.get_or_insert(refusal),
            }
        }
        Err(first_refusal.unwrap_or_else(|| Error::usage("no game is known.")))
    }

    fn read_as(text: &str, ordinal: usize, settings: &PackSettings) -> Result<(Sketch, Entry, usize), Error> {
        let source = Arc::new(Source::in_pack(settings, Path::new(""), true));
        let unreadable = |it: Problem| Error::usage(format!("line {}: {}", it.line, it.message()));
        let document = settings.formats.of(&source.path, text).parse(text).map_err(unreadable)?;
        let file = LevelFile::open(document.root(), &source, settings).map_err(unreadable)?;
        let count = file.split.levels.len();
        if ordinal >= count {
            return Err(Error::usage(format!("the text has {}.", words::count(count, "level"))));
        }
        let mut entry = Entry::read(&file, ordinal);
        entry.problems.extend(file.unread_fields());
        Ok((expect_whole(Sketch::of(&file, ordinal), &entry, settings)?, entry, count))
    }
}

impl Draft {
    pub fn of(sent: Sent, workspace: &Workspace) -> Result<Draft, Error> {
        let Sent { origin, native, lineage, steps, tag, id, carried, mut colors } = sent;
        let base = Base::of(origin, workspace)?;
        let mut native = Value::from(native);
        let as_sent = base.sketch.lineage(&native, &lineage);
        numbers::restore(&mut native, &base.sketch.native, &as_sent);
        // A new level takes its model's other fields by their places.
        let lineage = base.entry().map_or_else(Lineage::default, |_| base.sketch.lineage(&native, &lineage));
        let entry = base.sketch.entry(&native, &steps, base.settings());
        let rules = (base.state.config, &base.settings().name, entry.game, base.sketch.game.spelled_rules());
        // An engine's own files may have changed too.
        let stamp = base.place().filter(|_| entry.game.is_engine).map(|(library, _)| library.stamp);
        let key = blake3::hash(format!("{rules:?} {stamp:?} {native} {steps}").as_bytes());
        colors.truncate(MOST_COLORS);
        for &(tile, paint) in base.sketch.game.tiles {
            colors.iter_mut().filter(|name| name.chars().eq([tile])).for_each(|name| *name = paint.into());
        }
        let id = words::composed(id.trim()).into();
        let carried = carried.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default();
        let effort = workspace.effort();
        Ok(Draft { base, native, lineage, steps, tag, id, carried, colors, entry, effort, key })
    }

    /// Its file, or the text that it was pasted from, with it in there. `None` if it has neither.
    pub fn saving(&self, outcome: &Outcome) -> Option<Result<Saving<'_>, Error>> {
        let settings = self.base.settings();
        let work = Handiwork {
            settings,
            sketch: &self.base.sketch,
            native: &self.native,
            lineage: &self.lineage,
            steps: &self.steps,
            tag: self.tag.as_deref(),
            carried: &self.carried,
            entry: &self.entry,
            outcome,
        };
        Some(match &self.base.home {
            Home::Nowhere(_) => return None,
            _ if settings.reader.is_some() => Err(Error::usage(
                "its pack comes from a reader. Copy the level out to where the levels are kept.",
            )),
            Home::Stored(library, level) => Revision::open(&library.entry(*level).source, settings)
                .and_then(|file| work.replace(library.entry(*level), file)),
            Home::New(library) => work
                .add(&library.pack, library.last(), &self.id)
                .and_then(|saving| library.expect_inside(&saving.revision.source).map(|()| saving)),
            Home::Pasted(pasted) => work.replace(
                &pasted.entry,
                Revision::of_text(&pasted.entry.source, pasted.text.clone().into(), settings),
            ),
        })
    }
}
