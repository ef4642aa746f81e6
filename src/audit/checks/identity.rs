//! Whether released levels are still what they were.

use std::collections::{HashMap, HashSet};

use super::{Inspection, Subject, moved};
use crate::audit::{AuditedPack, Level, Verdict};
use crate::finding::{Code, Problem};
use crate::pack::Entry;
use crate::pack::lock::{self, Lock, Record};
use crate::words::clip;

/// A level's version. Where `seal` can't edit the file, the lock carries it on.
pub fn version(entry: &Entry, record: Option<&Record>) -> u32 {
    match (record.filter(|_| !entry.is_native), entry.stated_version) {
        (Some(record), None) => record.version,
        (Some(&Record { version, file_version: Some(then), .. }), Some(now)) if now >= then => {
            version.saturating_add(now - then)
        }
        (_, stated) => stated.unwrap_or(1),
    }
}

pub fn check(inspection: &mut Inspection) {
    stated_hashes(inspection);
    let pack = &inspection.pack.pack;
    let lock_file = || Subject::File(pack.lock_source.clone(), None);
    match &pack.lock {
        Err(problem) => _ = inspection.raise(lock_file(), problem.clone()),
        Ok(None) => {
            let message = "the pack isn't sealed, so changes since release go unseen. Run `levelaudit seal`.";
            inspection.raise(lock_file(), Problem::new(Code::NoLock, 1, message));
            if let Some(sign) = sign_of_a_lock(inspection.pack) {
                let message = format!(
                    "the lock is missing, though {sign}. Restore it from version control, or run `levelaudit seal` \
                     if nothing has been released."
                );
                inspection.raise(lock_file(), Problem::new(Code::LockMissing, 1, message));
            }
        }
        Ok(Some(lock)) => {
            let renumbered = compare(inspection, lock);
            for (index, level) in inspection.levels() {
                if !level.entry.is_draft && !renumbered.contains_key(&index) {
                    awaits_seal(inspection, index, level, lock);
                }
            }
        }
    }
}

fn sign_of_a_lock(pack: &AuditedPack) -> Option<&'static str> {
    let settings = &pack.pack.settings;
    let was_sealed = |level: &Level| level.entry.stated_hash.is_some() && !level.entry.is_draft;
    if settings.lock.is_some() {
        Some("the config names it")
    } else if settings.is_configured && pack.levels.iter().any(was_sealed) {
        Some("the levels carry hashes")
    } else {
        None
    }
}

fn stated_hashes(inspection: &mut Inspection) {
    for (index, level) in inspection.levels().filter(|(_, level)| !level.entry.is_draft) {
        if let (Some((line, stated)), Some(hash)) = (level.entry.stated_hash, level.entry.hash)
            && stated != Some(hash)
        {
            let message = "the content no longer matches its hash. Undo the edit, or release it with \
                           `levelaudit seal --bump`; in a new level, delete the hash.";
            inspection.raise(Subject::Level(index), Problem::new(Code::HashMismatch, line, message));
        }
    }
}

fn awaits_seal(inspection: &mut Inspection, index: usize, level: &Level, lock: &Lock) {
    let what = match lock.levels.get(level.id()) {
        None if !lock.retired.contains_key(level.id()) => Some("the level".into()),
        Some(record) if level.version > record.version => Some(format!("version {}", level.version)),
        _ => None,
    };
    if let Some(what) = what {
        inspection.flag(index, Code::Unsealed, format!("{what} isn't in the lock. Run `levelaudit seal`."));
    }
    let could_have_one = matches!(level.verdict(), Verdict::Solvable | Verdict::Unknown);
    if level.entry.is_native && level.entry.witness.is_none() && could_have_one {
        let message = "a sealed level has no recorded solution. Run `levelaudit seal` to add one.";
        inspection.flag(index, Code::WitnessMissing, message.into());
    }
}

/// Checks the levels against a lock. Returns the levels that are renumbered, with their released IDs.
pub fn compare<'a>(inspection: &mut Inspection, lock: &'a Lock) -> HashMap<usize, &'a str> {
    let by_id: HashMap<&str, &Level> = inspection.levels().map(|(_, level)| (level.id(), level)).collect();
    let is_in_place =
        |id: &str, record: &Record| by_id.get(id).is_some_and(|level| level.entry.hash == Some(record.hash));
    let displaced = lock::in_order(lock.levels.iter().filter(|(id, record)| !is_in_place(id, record)));
    let former_id: HashMap<_, &'a str> =
        displaced.iter().map(|(id, record)| (record.hash, id.as_str())).collect();

    let mut renumbered = HashMap::new();
    let mut kept = Vec::new();
    for (index, level) in inspection.levels() {
        let (record, hash) = (lock.levels.get(level.id()), level.entry.hash);
        let is_intact = record.is_some_and(|record| Some(record.hash) == hash);
        if lock.retired.contains_key(level.id()) {
            let message =
                "this ID was retired, and old saves still hold it. Remove the level or give it a new ID.";
            inspection.flag(index, Code::IdReused, message.into());
        } else if level.entry.is_draft {
            if record.is_some() {
                let message =
                    "this ID was released, so it can't be a draft. Unmark it, or give the draft a new ID.";
                inspection.flag(index, Code::DraftReleased, message.into());
            }
        } else if let Some(&id) = hash.filter(|_| !is_intact).and_then(|hash| former_id.get(&hash)) {
            let way = if by_id.contains_key(id) {
                "--bump --renumber".into()
            } else {
                format!("--retire {}", clip(id))
            };
            let message = format!(
                "it was released as {}, and saves go by ID. Give it that ID again or, if that is meant, run \
                 `levelaudit seal {way}`.",
                clip(id)
            );
            inspection.flag(index, Code::Renumbered, message);
            renumbered.insert(index, id);
        } else if let Some(record) = record {
            against_record(inspection, index, level, record);
            kept.push((index, record.place()));
        }
    }

    let accounted_for: HashSet<&str> = renumbered.values().copied().collect();
    let is_removed = |id: &str| !by_id.contains_key(id) && !accounted_for.contains(id);
    if !inspection.pack.has_unread_levels {
        moved::check(inspection, kept);
        for (id, record) in displaced.into_iter().filter(|(id, _)| is_removed(id)) {
            let message = format!(
                "it was released at {} and is gone. Restore it, or withdraw it with `levelaudit seal --retire {}`.",
                record.place(),
                clip(id)
            );
            let subject = Subject::File(inspection.pack.pack.lock_source.clone(), Some(id.clone()));
            inspection.raise(subject, Problem::new(Code::IdRemoved, lock.line_of(id), message));
        }
    }
    renumbered
}

fn against_record(inspection: &mut Inspection, index: usize, level: &Level, record: &Record) {
    let (entry, now) = (&level.entry, &level.entry.inherited);
    // An edit may give a level a rule of its own, and is reported as an edit.
    if let Some(then) = record.rules.as_ref().filter(|&then| entry.hash.is_some() && then != now)
        && (entry.hash == Some(record.hash) || !then.has_same_mapping(now))
    {
        let message = format!(
            "its rules aren't those that it was released under: {}. Restore them, or accept that with \
             `levelaudit seal`.",
            now.changes_since(then)
        );
        inspection.flag(index, Code::RulesChanged, message);
    }
    if level.version < record.version {
        let message = format!(
            "version {} is below the released {}. Restore the newer level.",
            level.version, record.version
        );
        inspection.flag(index, Code::VersionDecreased, message);
    } else if level.version == record.version && level.entry.hash.is_some_and(|hash| hash != record.hash) {
        let message = format!(
            "the content differs from released version {}. Undo the edit, or release it with `levelaudit seal --bump`.",
            record.version
        );
        inspection.flag(index, Code::ChangedWithoutVersion, message);
    }
}
