//! Whether one level may be released, and what has to be written for it.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use crate::audit::{AuditedPack, WitnessState};
use crate::finding::Code;
use crate::pack::lock::{Lock, Record};
use crate::pack::{Entry, Hash, Witness};
use crate::{Finding, Level};

pub struct Change<'a> {
    pub entry: &'a Entry,
    pub record: Record,
    /// What to set in the level's file.
    pub fields: Vec<(&'static str, Value)>,
    /// In those fields, or in the record.
    pub has_new_witness: bool,
}

pub enum Decision<'a> {
    Accept(Change<'a>),
    Refuse(Vec<Finding>),
}

/// For each level, whether another has its ID. Only the later one has the finding, but neither can be recorded.
pub fn contested(pack: &AuditedPack) -> Vec<bool> {
    let mut uses: HashMap<&str, usize> = HashMap::new();
    pack.levels.iter().for_each(|level| *uses.entry(level.id()).or_default() += 1);
    pack.levels.iter().map(|level| uses[level.id()] > 1).collect()
}

/// The released content of the IDs that are still in the pack, but with other content.
pub fn given_up_content(pack: &AuditedPack, lock: &Lock) -> HashSet<Option<Hash>> {
    let former = |level: &Level| {
        lock.levels.get(level.id()).filter(|record| !record.is_for(&level.entry)).map(|record| record.hash)
    };
    pack.levels.iter().filter_map(former).map(Some).collect()
}

/// `is_renumbered` means that the level has another ID's released content, and that the user accepts that.
pub fn decide<'a>(
    level: &'a Level,
    lock: &Lock,
    errors: Vec<&Finding>,
    bump: bool,
    is_renumbered: bool,
) -> Decision<'a> {
    let entry = &level.entry;
    let record = lock.levels.get(level.id());
    let is_stale = entry.stated_hash.is_some_and(|(_, stated)| stated != entry.hash);
    let needs_version = match record {
        // Content that came from another ID may have brought a lower version along.
        Some(record) if is_renumbered && level.version < record.version => true,
        Some(record) => !record.is_for(entry) && level.version == record.version,
        None => is_stale && entry.is_native,
    };
    let is_in_file = entry.witness.as_ref().is_some_and(|witness| !witness.is_in_lock);
    let new_witness = level.outcome.solution(0).filter(|_| match level.outcome.witness {
        Some(WitnessState::None) => true,
        Some(WitnessState::Failed) => bump && (entry.is_native || !is_in_file),
        _ => false,
    });
    let is_mended = |code| match code {
        Code::Unsealed | Code::Moved | Code::RulesChanged => true,
        Code::ChangedWithoutVersion => bump,
        Code::Renumbered => is_renumbered,
        Code::HashMismatch => entry.is_native && (bump || !needs_version),
        Code::WitnessMissing
        | Code::WitnessIllegal
        | Code::WitnessIncomplete
        | Code::WitnessOverLimit
        | Code::WitnessUsesHelp => new_witness.is_some(),
        _ => false,
    };
    let errors: Vec<Finding> = errors.into_iter().filter(|error| !is_mended(error.code)).cloned().collect();
    if !errors.is_empty() {
        return Decision::Refuse(errors);
    }

    // The config can quiet a finding, but it can't let the lock record something untrue.
    let refuse = |code, facts: &str, advice: &str| {
        Decision::Refuse(vec![Finding::error_on(level, level.problem(code, facts).advise(advice))])
    };
    let Some(hash) = entry.hash.filter(|_| entry.puzzle.is_some() || entry.is_unsupported()) else {
        return refuse(Code::BadField, "an invalid level can't be sealed.", "Fix it or exclude it.");
    };
    if lock.retired.contains_key(level.id()) {
        return refuse(Code::IdReused, "a retired ID can't be sealed again.", "Give the level a new one.");
    } else if record.is_some_and(|record| level.version < record.version) && !is_renumbered {
        return refuse(
            Code::VersionDecreased,
            "an older version can't be sealed.",
            "Restore the newer level.",
        );
    } else if needs_version && !bump {
        return refuse(Code::ChangedWithoutVersion, "changed content needs a new version.", "Use --bump.");
    }

    let latest = record.map_or(level.version, |record| record.version.max(level.version));
    let version = if needs_version { latest + 1 } else { latest };
    let new_witness = new_witness
        .zip(entry.puzzle.as_deref())
        .map(|(moves, puzzle)| Witness::written(puzzle, level.outcome.deal(), moves));
    let has_new_witness = new_witness.is_some();
    let mut kept_witness =
        record.filter(|_| entry.witness.is_some() && !is_in_file).and_then(|it| it.witness.clone());
    let mut fields = Vec::new();
    if entry.is_native {
        fields.extend(needs_version.then(|| ("version", version.into())));
        fields.extend(new_witness.map(|steps| ("witness", steps)));
        fields.extend((is_stale || entry.stated_hash.is_none()).then(|| ("hash", hash.to_string().into())));
    } else {
        kept_witness = new_witness.or(kept_witness);
    }
    let file_version = entry.stated_version.filter(|&stated| !entry.is_native && stated != version);
    let record = Record {
        version,
        file_version,
        chapter: entry.released_place.chapter,
        index: entry.released_place.index,
        hash,
        puzzle: entry.puzzle_digest(),
        rules: Some(entry.inherited.clone()),
        witness: kept_witness,
    };
    Decision::Accept(Change { entry, record, fields, has_new_witness })
}
