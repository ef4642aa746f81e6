//! Puts changed levels back where they are in their files, in memory, and reads them back.

use std::collections::HashMap;

use super::revision::Revision;
use super::work::{by_file, is_released};
use crate::audit::AuditedPack;
use crate::pack::{Entry, Rewritten};
use crate::{Error, Level};

pub const MISWRITTEN: &str = "the change can't be written correctly in its file's format. Make it by hand.";

/// `planned` is by the index of the level. `is_right` gets that index and what was read back, and may get them again.
/// A level that it refuses stays as it was, and the others go ahead.
pub fn revise<'p>(
    pack: &'p AuditedPack,
    planned: &HashMap<usize, Rewritten>,
    is_right: &mut dyn FnMut(usize, Option<&Entry>) -> bool,
) -> Result<Vec<Revision<'p>>, Error> {
    let entry = |level: usize| &pack.levels[level].entry;
    let mut revisions = Vec::new();
    for mut levels in by_file(pack, planned.keys().copied()) {
        while let Some(&first) = levels.first() {
            let mut revision = Revision::open(&entry(first).source, &pack.pack.settings)?;
            let edited = revision.edit(&|file| {
                let edits = |&level: &usize| planned[&level].edits(file.split.levels[entry(level).ordinal]);
                levels.iter().flat_map(edits).collect()
            });
            let read = edited.and_then(|()| revision.levels()).unwrap_or_default();
            let count = levels.len();
            levels.retain(|&level| {
                is_right(level, read.get(entry(level).ordinal).filter(|after| after.id == entry(level).id))
            });
            if levels.len() == count {
                revisions.push(revision);
                break;
            }
        }
    }
    Ok(revisions)
}

/// Whether a sealed level has become another version of itself.
pub fn needs_bump(pack: &AuditedPack, before: &Level, after: &Entry) -> bool {
    let is_sealed = is_released(pack, before) || after.stated_hash.is_some();
    is_sealed && !after.is_draft && after.hash != before.entry.hash
}
