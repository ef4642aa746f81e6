//! `seal`: records hashes, witnesses and the lock.

mod decide;
mod prepare;
mod record;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::write::Writing;
use crate::audit::{AuditedPack, Progress};
use crate::finding::Code;
use crate::{Audit, Auditor, Error, Finding, Severity};
use decide::{Change, Decision};
use prepare::{merge_lock, retire};

#[derive(Default)]
pub struct Request {
    /// Raise the versions of changed levels, and replace witnesses that no longer win.
    pub bump: bool,
    /// Accept released content under another ID, if its own ID stays in the pack.
    pub renumber: bool,
    pub retire: Vec<String>,
}

/// What happened to one pack.
#[derive(Default)]
pub struct Sealing {
    pub pack: String,
    pub lock: PathBuf,
    pub added: usize,
    /// Each ID with its new version.
    pub raised: Vec<(String, u32)>,
    pub new_rules: usize,
    pub moved: usize,
    pub witnesses: usize,
    pub unchanged: usize,
    pub drafts: usize,
    /// New levels whose places depend on a file that can't be read.
    pub held_back: usize,
    pub retired: Vec<String>,
    /// Retired IDs whose levels are still in the pack.
    pub lingering: Vec<String>,
    /// The errors that kept levels out of the lock, and those that are about no level.
    pub refusals: Vec<Finding>,
}

pub fn seal(auditor: Auditor, request: &Request, progress: &dyn Progress) -> Result<Vec<Sealing>, Error> {
    let (config, scope, _turn) = auditor.select_with_turn(true)?;
    let audit = auditor.playouts(0).run_on(&config, scope, progress, |packs| {
        // What players did has no bearing on a release.
        packs.iter_mut().for_each(|pack| pack.settings.telemetry = None);
        packs.iter_mut().try_for_each(merge_lock)?;
        retire(packs, &request.retire)
    })?;
    let mut writing = Writing::default();
    let sealings = seal_audited(&audit, request, &mut writing)?;
    writing.finish().map(|()| sealings)
}

/// Nothing is written until the `writing` is finished.
pub fn seal_audited(audit: &Audit, request: &Request, writing: &mut Writing) -> Result<Vec<Sealing>, Error> {
    let errors_in = |pack: &AuditedPack| {
        let errors = audit.findings().iter().filter(|finding| finding.severity == Severity::Error);
        errors.filter(|finding| finding.pack == pack.name()).collect::<Vec<_>>()
    };
    audit.packs.iter().map(|pack| seal_pack(pack, &errors_in(pack), request, writing)).collect()
}

fn seal_pack(
    audited: &AuditedPack,
    errors: &[&Finding],
    request: &Request,
    writing: &mut Writing,
) -> Result<Sealing, Error> {
    let pack = &audited.pack;
    let mut sealing =
        Sealing { pack: audited.name().into(), lock: pack.lock_source.path.clone(), ..Sealing::default() };
    let released = pack.lock.clone().map_err(|problem| Error::damaged(problem.message()))?;
    let mut errors_of: HashMap<(&Path, usize), Vec<&Finding>> = HashMap::new();
    for &error in errors {
        match error.ordinal {
            Some(ordinal) => errors_of.entry((&error.source.path, ordinal)).or_default().push(error),
            None if matches!(error.code, Code::NoLock | Code::LockMissing) => {}
            None => sealing.refusals.push(error.clone()),
        }
    }

    // These are about every level of the pack or of a file, and nothing misread may count as released.
    const MISREAD: [Code; 4] =
        [Code::Unconfirmed, Code::UnmatchedPath, Code::UnknownField, Code::UnmappedField];
    if sealing.refusals.iter().any(|error| MISREAD.contains(&error.code)) {
        return Ok(sealing);
    }

    let was_sealed = released.is_some();
    let mut lock = released.unwrap_or_default();
    lock.file = pack.only_file();
    sealing.retired = request.retire.iter().filter(|&id| lock.retired.contains_key(id)).cloned().collect();
    let tradable = if request.renumber { decide::given_up_content(audited, &lock) } else { HashSet::new() };
    let mut changes: Vec<Change> = Vec::new();
    for (level, is_contested) in audited.levels.iter().zip(decide::contested(audited)) {
        let errors = errors_of.remove(&(&*level.entry.source.path, level.entry.ordinal)).unwrap_or_default();
        if sealing.retired.contains(&level.entry.id) {
            sealing.lingering.push(level.entry.id.clone());
            continue;
        }
        if level.entry.is_draft {
            // A draft may be as broken as it likes, but not take an ID that is another's.
            let is_about_id = |error: &&Finding| {
                matches!(error.code, Code::DraftReleased | Code::DuplicateId | Code::IdReused)
            };
            sealing.refusals.extend(errors.into_iter().filter(is_about_id).cloned());
            sealing.drafts += 1;
            continue;
        }
        let is_renumbered = tradable.contains(&level.entry.hash);
        match decide::decide(level, &lock, errors, request.bump, is_renumbered) {
            Decision::Refuse(errors) => sealing.refusals.extend(errors),
            Decision::Accept(_) if is_contested => {}
            Decision::Accept(mut change) if audited.has_unread_levels && level.entry.placing.is_guessed => {
                match lock.levels.get(level.id()) {
                    Some(released) => {
                        change.record.chapter = released.chapter;
                        change.record.index = released.index;
                        changes.push(change);
                    }
                    None => sealing.held_back += 1,
                }
            }
            Decision::Accept(change) => changes.push(change),
        }
    }

    for change in &changes {
        sealing.witnesses += usize::from(change.has_new_witness);
        match lock.levels.insert(change.entry.id.clone(), change.record.clone()) {
            None => sealing.added += 1,
            Some(old) if old.version != change.record.version => {
                sealing.raised.push((change.entry.id.clone(), change.record.version));
            }
            Some(old) if old.rules.is_some() && old.rules != change.record.rules => sealing.new_rules += 1,
            Some(old) if old.place() != change.record.place() => sealing.moved += 1,
            Some(_) => sealing.unchanged += 1,
        }
    }
    record::write(pack, &changes, (was_sealed || !lock.levels.is_empty()).then_some(&lock), writing)?;
    Ok(sealing)
}
