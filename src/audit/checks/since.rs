//! `--since`: the identity checks again, against the lock as it was at a git revision.

use std::collections::HashSet;

use super::{Inspection, Raised, Subject, identity};
use crate::finding::{Code, Problem};
use crate::pack::lock;
use crate::words::{clip, quote};

fn key(raised: &Raised) -> (Code, Option<usize>, Option<String>) {
    match &raised.subject {
        Subject::Level(index) => (raised.problem.code, Some(*index), None),
        Subject::File(_, id) => (raised.problem.code, None, id.clone()),
    }
}

pub fn check(inspection: &mut Inspection) {
    let pack = &inspection.pack.pack;
    let Some(release) = &pack.release else { return };
    let revision = clip(&release.revision);
    if release.is_deletion {
        return inspection.raise_on_lock(None, lock_deleted(&revision));
    }
    let current = pack.sound_lock();
    let is_retired = |id: &String| current.is_some_and(|lock| lock.retired.contains_key(id));
    let mut then = release.lock.clone();
    then.levels.retain(|id, _| !is_retired(id));
    for (id, record) in &mut then.levels {
        let Some(now) = current.and_then(|lock| lock.levels.get(id)) else { continue };
        // A new version has given its old content up, and another ID may have it.
        if now.version > record.version {
            record.version = now.version;
            record.hash = now.hash;
        }
        // A new mapping has given the same puzzle another hash.
        if record.puzzle.is_some() && now.puzzle == record.puzzle && now.rules != record.rules {
            record.hash = now.hash;
        }
        // Today's lock has the last word on rules, since `seal` accepts new ones under the same version.
        if now.rules.is_some() {
            record.rules = None;
        }
    }

    let known: HashSet<_> = inspection.raised.iter().map(key).collect();
    let first = inspection.raised.len();
    identity::compare(inspection, &then);
    for raised in inspection.raised.split_off(first) {
        if !known.contains(&key(&raised)) {
            inspection.raise(raised.subject, hidden_by_lock(&raised.problem, &revision));
        }
    }

    if matches!(pack.lock, Ok(None)) {
        let facts = format!("the pack was sealed at {revision}, and its lock is gone.");
        inspection.raise_on_lock(None, Problem::new(Code::Unsealed, 1, facts).advise("Restore it."));
    }
    let is_forgotten =
        |id: &String| current.is_some_and(|lock| !lock.levels.contains_key(id)) && !is_retired(id);
    for (id, _) in lock::in_order(release.lock.retired.iter().filter(|(id, _)| is_forgotten(id))) {
        let facts = format!("it was retired at {revision}, and the lock has lost that record.");
        inspection
            .raise_on_lock(Some(id), Problem::new(Code::IdRemoved, 1, facts).advise("Restore its line."));
    }
}

/// A problem that only the earlier lock shows. Today's already agrees with the levels, so `seal` is no remedy.
fn hidden_by_lock(problem: &Problem, revision: &str) -> Problem {
    let advice = match problem.code {
        Code::Moved => "Move it back unless that is meant.".into(),
        _ => format!("The lock was changed to match. Restore the lock from {revision}, then audit again."),
    };
    Problem::new(problem.code, problem.line, format!("since {revision}: {}", problem.facts)).advise(advice)
}

fn lock_deleted(commit: &str) -> Problem {
    Problem::new(Code::Unsealed, 1, format!("the pack was sealed until commit {commit} deleted its lock."))
        .advise(
            "Restore the lock from before that commit. To start afresh and forget what was released, run \
         `levelaudit seal`.",
        )
}

pub fn pack_removed(name: &str, revision: &str) -> Problem {
    let facts =
        format!("pack {} was sealed at {}, and the config no longer has it.", quote(name), clip(revision));
    Problem::new(Code::PackRemoved, 1, facts)
        .advise("Restore its [[pack]] or, if it is withdrawn on purpose, exempt it with [[allow]].")
}
