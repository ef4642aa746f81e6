//! What `fix`, `reorder`, `extend` and `tune` start from: an audit of whole packs, and which of their levels were asked for.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use rand::SeedableRng;

use super::revision::Revision;
use crate::audit::{AuditedPack, Progress, engine};
use crate::config::Policy;
use crate::finding::Code;
use crate::journal::Turn;
use crate::pack::{Entry, Sketch};
use crate::rules::Random;
use crate::search::mix;
use crate::sorting::grouped;
use crate::threads::share_out;
use crate::words::{composed, quote};
use crate::{Audit, Auditor, Error, Finding, Level, Severity};

pub const UNREADABLE: &str = "it can't be read well enough to change.";

pub struct Work {
    pub audit: Audit,
    pub policy: Policy,
    /// By pack.
    pub parts: Vec<Parts>,
    _turn: Turn,
}

/// The files, folders and levels of a pack that the command line names.
pub struct Parts {
    paths: Vec<PathBuf>,
    /// Empty for all.
    ids: Vec<String>,
}

impl Parts {
    pub fn has(&self, level: &Level) -> bool {
        self.paths.iter().any(|part| Path::new(&level.entry.source.relative).starts_with(part))
            && (self.ids.is_empty() || self.ids.contains(&level.entry.id))
    }
}

impl Work {
    /// Duplicates and pacing depend on the rest of a pack, so all of it is audited.
    pub fn open(auditor: &Auditor, will_write: bool, progress: &dyn Progress) -> Result<Work, Error> {
        let (config, mut scope, turn) = auditor.select_with_turn(will_write)?;
        let widen = |parts: &mut Vec<PathBuf>| Parts {
            paths: std::mem::replace(parts, vec![PathBuf::new()]),
            ids: Vec::new(),
        };
        let parts = scope.selections.iter_mut().map(|selection| widen(&mut selection.parts)).collect();
        let audit = auditor.run_on(&config, scope, progress, |packs| {
            // Its verdicts would be about the levels as they were.
            engine::dismiss(packs.iter_mut().flat_map(|pack| &mut pack.entries));
            Ok(())
        })?;
        expect_no_doubt(audit.findings())?;
        Ok(Work { audit, policy: config.policy, parts, _turn: turn })
    }

    /// Leaves out all levels but those with these IDs from the command line, if it has any.
    pub fn narrow_to(&mut self, ids: &[String]) -> Result<(), Error> {
        for id in ids.iter().map(|id| composed(id.trim())) {
            if self.audit.levels().all(|level| level.id() != id) {
                return Err(Error::usage(format!("no level has the ID {}.", quote(&id))));
            }
            self.parts.iter_mut().for_each(|parts| parts.ids.push(id.to_string()));
        }
        Ok(())
    }
}

/// A change to a level that is misread, or to a pack that is half read, would be a wrong one. Without its lock, there
/// is no telling which levels are released.
pub fn expect_no_doubt<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Result<(), Error> {
    const IN_DOUBT: &[Code] = &[
        Code::Unconfirmed,
        Code::EmptyPack,
        Code::Unreadable,
        Code::UnreadFile,
        Code::UnknownField,
        Code::UnmappedField,
        Code::UnmatchedPath,
        Code::EngineFailed,
        Code::EngineInconsistent,
        Code::BadTelemetry,
        Code::LockMissing,
    ];
    match findings.into_iter().find(|it| it.severity == Severity::Error && IN_DOUBT.contains(&it.code)) {
        Some(doubt) => Err(Error::usage(format!(
            "nothing was changed, because the pack may have been misread. Mend this first: {doubt}"
        ))),
        None => Ok(()),
    }
}

/// By index, for those of these levels that have one. Each file is read once.
pub fn sketches(pack: &AuditedPack, indexes: &[usize]) -> Result<HashMap<usize, Sketch>, Error> {
    let mut sketches = HashMap::new();
    each_sketch(pack, indexes, &mut |index, sketch| _ = sketches.insert(index, sketch))?;
    Ok(sketches)
}

/// The same, one at a time. A sketch is many times the size of its level.
pub fn each_sketch(
    pack: &AuditedPack,
    indexes: &[usize],
    take: &mut dyn FnMut(usize, Sketch),
) -> Result<(), Error> {
    let settings = &pack.pack.settings;
    let entry = |index: usize| &pack.levels[index].entry;
    let mut take_all = |indexes: &[usize], sketch_of: &dyn Fn(&Entry) -> Option<Sketch>| {
        for &index in indexes {
            if let Some(sketch) = sketch_of(entry(index)) {
                take(index, sketch);
            }
        }
    };
    if settings.reader.is_some() {
        take_all(indexes, &|entry| Sketch::unwritten(entry, settings));
        return Ok(());
    }
    by_file(pack, indexes.iter().copied()).iter().try_for_each(|indexes| {
        let revision = Revision::open(&entry(indexes[0]).source, settings)?;
        revision.view(|file| take_all(indexes, &|entry| Sketch::of(file, entry.ordinal)))
    })
}

pub fn by_file(pack: &AuditedPack, indexes: impl Iterator<Item = usize>) -> Vec<Vec<usize>> {
    grouped(indexes, |&index| &pack.levels[index].entry.source.path)
}

/// A mended or new level must have none of these, or it would be a duplicate.
pub fn fingerprints(pack: &AuditedPack) -> HashSet<blake3::Hash> {
    pack.levels.iter().filter_map(|level| Some(level.entry.puzzle.as_ref()?.fingerprint())).collect()
}

pub fn is_released(pack: &AuditedPack, level: &Level) -> bool {
    pack.pack.sound_lock().is_some_and(|lock| lock.levels.contains_key(level.id()))
}

/// What `make` makes of each item, in their order. The threads take them as in [`share_out`].
pub fn in_parallel<T: Sync, R: Send>(items: &[T], make: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let mut made: Vec<Option<R>> = items.iter().map(|_| None).collect();
    share_out(items.iter().zip(&mut made).collect(), |(item, made)| *made = Some(make(item)));
    made.into_iter().flatten().collect()
}

/// Each piece of work has its own numbers, so that threads change nothing.
pub fn random(seed: u64, piece: usize) -> Random {
    Random::seed_from_u64(mix(seed) ^ piece as u64)
}
