//! Whether released levels are still what they were.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::{Inspection, moved};
use crate::audit::{AuditedPack, Level, Verdict};
use crate::files;
use crate::finding::{Code, Problem, Suggestion};
use crate::git::Revision;
use crate::pack::lock::{self, Lock, Record};
use crate::words::clip;

pub fn check(inspection: &mut Inspection) {
    stated_hashes(inspection);
    match &inspection.pack.pack.lock {
        Err(problem) => inspection.raise_on_lock(None, problem.clone()),
        Ok(None) => inspection.raise_on_lock(None, no_lock(inspection.pack)),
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

fn no_lock(pack: &AuditedPack) -> Problem {
    let Some(sign) = sign_of_a_lock(pack) else {
        let facts = "the pack isn't sealed, so changes since release go unseen.";
        return Problem::new(Code::NoLock, 1, facts).advise("Run `levelaudit seal`.");
    };
    Problem::new(Code::LockMissing, 1, format!("the lock is missing, though {sign}."))
        .advise("Restore it from version control, or run `levelaudit seal` if nothing has been released.")
}

fn sign_of_a_lock(pack: &AuditedPack) -> Option<&'static str> {
    let settings = &pack.pack.settings;
    let was_sealed = |level: &Level| level.entry.stated_hash.is_some() && !level.entry.is_draft;
    if settings.lock.is_some() {
        Some("the config names it")
    } else if settings.is_configured && pack.levels.iter().any(was_sealed) {
        Some("the levels carry hashes")
    } else {
        is_committed(&pack.pack.lock_source.path).then_some("the last commit has it")
    }
}

/// A mapped pack's files show nothing of a seal. Outside a repository there is no telling.
fn is_committed(lock: &Path) -> bool {
    let is_in_repository = files::real(lock).ancestors().any(|folder| folder.join(".git").exists());
    is_in_repository && matches!(Revision { name: "HEAD", config: None }.text(lock), Ok(Some(_)))
}

fn stated_hashes(inspection: &mut Inspection) {
    for (index, level) in inspection.levels().filter(|(_, level)| !level.entry.is_draft) {
        if let (Some((line, stated)), Some(hash)) = (level.entry.stated_hash, level.entry.hash)
            && stated != Some(hash)
        {
            let advice = "Undo the edit, or release it with `levelaudit seal --bump`; in a new level, delete the \
                          hash.";
            let problem = Problem::new(Code::HashMismatch, line, "the content no longer matches its hash.")
                .advise(advice);
            inspection.flag(index, problem);
        }
    }
}

fn awaits_seal(inspection: &mut Inspection, index: usize, level: &Level, lock: &Lock) {
    let what = match lock.levels.get(level.id()) {
        None if !lock.retired.contains_key(level.id()) => Some("the level".into()),
        Some(record) if level.version > record.version => Some(format!("version {}", level.version)),
        _ => None,
    };
    let mut ask_for_seal = |code, facts: String, advice: &str| {
        inspection.flag(index, level.problem(code, facts).advise(advice).suggest(Suggestion::seal()))
    };
    if let Some(what) = what {
        ask_for_seal(Code::Unsealed, format!("{what} isn't in the lock."), "Run `levelaudit seal`.");
    }
    let could_have_one = matches!(level.verdict(), Verdict::Solvable | Verdict::Unknown);
    if level.entry.is_native && level.entry.witness.is_none() && could_have_one {
        let facts = "a sealed level has no recorded solution.".into();
        ask_for_seal(Code::WitnessMissing, facts, "Run `levelaudit seal` to add one.");
    }
}

/// Checks the levels against a lock. Returns the levels that are renumbered, with their released IDs.
pub fn compare<'a>(inspection: &mut Inspection, lock: &'a Lock) -> HashMap<usize, &'a str> {
    let by_id: HashMap<&str, &Level> = inspection.levels().map(|(_, level)| (level.id(), level)).collect();
    let is_in_place =
        |id: &str, record: &Record| by_id.get(id).is_some_and(|level| record.is_for(&level.entry));
    let displaced = lock::in_order(lock.levels.iter().filter(|(id, record)| !is_in_place(id, record)));
    let former_id: HashMap<_, &'a str> =
        displaced.iter().map(|(id, record)| (record.hash, id.as_str())).collect();

    let mut renumbered = HashMap::new();
    let mut kept = Vec::new();
    for (index, level) in inspection.levels() {
        let record = lock.levels.get(level.id());
        let is_intact = record.is_some_and(|record| record.is_for(&level.entry));
        if lock.retired.contains_key(level.id()) {
            let facts = "this ID was retired, and old saves still hold it.";
            inspection.report(index, Code::IdReused, facts, "Remove the level or give it a new ID.");
        } else if level.entry.is_draft {
            if record.is_some() {
                let facts = "this ID was released, so it can't be a draft.";
                inspection.report(index, Code::DraftReleased, facts, "Unmark it, or give it a new ID.");
            }
        } else if !is_intact && let Some(&id) = level.entry.hash.and_then(|hash| former_id.get(&hash)) {
            inspection.flag(index, released_as(level, id, by_id.contains_key(id)));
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
            inspection.raise_on_lock(Some(id), removed(id, record, lock.line_of(id)));
        }
    }
    renumbered
}

/// `is_taken` means that another level has the former ID now.
fn released_as(level: &Level, former_id: &str, is_taken: bool) -> Problem {
    let way = if is_taken { "--bump --renumber".into() } else { format!("--retire {}", clip(former_id)) };
    level
        .problem(Code::Renumbered, format!("it was released as {}, and saves go by ID.", clip(former_id)))
        .advise(format!("Give it that ID again or, if that is meant, run `levelaudit seal {way}`."))
        .suggest(Suggestion::Respell { from: level.id().into(), to: former_id.into() })
}

fn removed(id: &str, record: &Record, line: u32) -> Problem {
    Problem::new(Code::IdRemoved, line, format!("it was released at {} and is gone.", record.place()))
        .advise(format!("Restore it, or withdraw it with `levelaudit seal --retire {}`.", clip(id)))
}

fn against_record(inspection: &mut Inspection, index: usize, level: &Level, record: &Record) {
    let now = &level.entry.inherited;
    let is_edited = level.entry.hash.is_some() && !record.is_for(&level.entry);
    // An edit may give a level a rule of its own, and is reported as an edit.
    if let Some(then) = &record.rules
        && level.entry.hash.is_some()
        && then != now
        && (!is_edited || !then.has_same_mapping(now))
    {
        let facts =
            format!("its rules aren't those that it was released under: {}.", now.changes_since(then));
        let advice = "Restore them, or accept that with `levelaudit seal`.";
        inspection.report(index, Code::RulesChanged, &facts, advice);
    }
    if level.version < record.version {
        let facts = format!("version {} is below the released {}.", level.version, record.version);
        inspection.report(index, Code::VersionDecreased, &facts, "Restore the newer level.");
    } else if level.version == record.version && is_edited {
        let facts = format!("the content differs from released version {}.", record.version);
        let is_remapped = record.rules.as_ref().is_some_and(|then| !then.has_same_mapping(now));
        let cause = if is_remapped { "the edit to the level or to its mapping" } else { "the edit" };
        let advice = format!("Undo {cause}, or release it with `levelaudit seal --bump`.");
        inspection.report(index, Code::ChangedWithoutVersion, &facts, &advice);
    }
}
