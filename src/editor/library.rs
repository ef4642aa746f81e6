//! A pack as the editor last read it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use crate::audit::AuditedPack;
use crate::change::work::sketches;
use crate::config::{PackSettings, Policy, Selection};
use crate::mutex::locked;
use crate::pack::{self, Entry, InMemory, Pack, Sketch, Source};
use crate::{Error, Level, Verdict, files};

/// What a chapter's curve shows of a level.
#[derive(Clone, Copy)]
pub struct Rating {
    pub verdict: Verdict,
    pub difficulty: Option<f64>,
}

pub struct Library {
    /// Its levels aren't solved.
    pub pack: AuditedPack,
    pub stamp: blake3::Hash,
    /// By level.
    pub ratings: Vec<OnceLock<Rating>>,
    /// Why it may not be changed, if it may not.
    pub doubt: OnceLock<Option<String>>,
    fingerprints: OnceLock<Vec<Option<blake3::Hash>>>,
    sketches: Mutex<HashMap<usize, Arc<Sketch>>>,
}

impl Library {
    /// Changes with the config, and with any of the pack's files.
    pub fn stamp_of(selection: &Selection, config: Option<blake3::Hash>) -> blake3::Hash {
        let mut hasher = blake3::Hasher::new();
        hasher.update(format!("{config:?}").as_bytes());
        let levels = pack::walk(selection).into_iter().map(|(source, _)| source.path);
        let engine = selection.settings.engine.iter().flat_map(|engine| engine.program.files());
        for path in levels.chain(selection.settings.looked_up.iter().cloned()).chain(engine) {
            let state = path.metadata().ok().map(|it| (it.len(), it.modified().ok()));
            hasher.update(format!("{:?}", (path, state)).as_bytes());
        }
        hasher.finalize()
    }

    pub fn load(mut selection: Selection, stamp: blake3::Hash, policy: &Policy) -> Result<Library, Error> {
        selection.settings.telemetry = None;
        let pack = AuditedPack::new(Pack::load_all(vec![selection], &InMemory::default())?.remove(0), policy);
        let ratings = pack.levels.iter().map(|_| OnceLock::new()).collect();
        Ok(Library {
            pack,
            stamp,
            ratings,
            doubt: OnceLock::new(),
            fingerprints: OnceLock::new(),
            sketches: Mutex::default(),
        })
    }

    pub fn is_current(&self, stamp: blake3::Hash) -> bool {
        let lock = &self.pack.pack.lock_source;
        self.stamp == stamp && files::digest(&lock.path) == lock.digest
    }

    pub fn settings(&self) -> &PackSettings {
        &self.pack.pack.settings
    }

    pub fn entry(&self, level: usize) -> &Entry {
        &self.pack.levels[level].entry
    }

    /// The index of each level that the command line names, and how many before it in its file have its ID.
    pub fn listed(&self) -> impl Iterator<Item = (usize, usize)> {
        let mut seen: HashMap<(&str, &str), usize> = HashMap::new();
        let selected = (0..self.pack.levels.len()).filter(|&level| self.entry(level).source.is_selected);
        selected.map(move |level| {
            let entry = self.entry(level);
            let count = seen.entry((&entry.source.relative, &entry.id)).or_default();
            *count += 1;
            (level, *count - 1)
        })
    }

    /// The level that a new one follows.
    pub fn last(&self) -> Option<usize> {
        self.pack.levels.iter().rposition(|level| level.entry.source.is_selected)
    }

    pub fn sketch(&self, level: usize) -> Result<Arc<Sketch>, Error> {
        if let Some(sketch) = locked(&self.sketches).get(&level) {
            return Ok(sketch.clone());
        }
        self.expect_inside(&self.entry(level).source)?;
        let sketch = sketches(&self.pack, &[level])?.remove(&level);
        let sketch = Arc::new(expect_whole(sketch, self.entry(level), self.settings())?);
        locked(&self.sketches).insert(level, sketch.clone());
        Ok(sketch)
    }

    /// By level.
    pub fn fingerprints(&self) -> &[Option<blake3::Hash>] {
        let of = |level: &Level| level.entry.puzzle.as_ref().map(|puzzle| puzzle.fingerprint());
        self.fingerprints.get_or_init(|| self.pack.levels.iter().map(of).collect())
    }

    /// A link in a pack may lead anywhere.
    pub fn expect_inside(&self, source: &Source) -> Result<(), Error> {
        if self.settings().reader.is_some()
            || files::real(&source.path).starts_with(files::real(&self.settings().path))
        {
            return Ok(());
        }
        Err(Error::usage(format!("{} leads out of its pack, so the editor leaves it alone.", source.shown)))
    }
}

/// A level whose fault doesn't show in its native form would get a verdict that isn't its own.
pub fn expect_whole(sketch: Option<Sketch>, entry: &Entry, settings: &PackSettings) -> Result<Sketch, Error> {
    let is_whole = |sketch: &Sketch| {
        let has_layout = !sketch.native[sketch.game.layout()].is_null();
        entry.puzzle.is_some() || (has_layout && sketch.read(&sketch.native, settings).is_none())
    };
    sketch.filter(is_whole).ok_or_else(|| {
        let why = entry.problems.first().map(|problem| problem.message()).unwrap_or_default();
        Error::usage(format!("the level can't be read well enough to edit: {why}"))
    })
}
