//! Writes what `seal` has decided: new fields into the level files, and then the lock.

use super::decide::Change;
use crate::change::revision;
use crate::change::write::Writing;
use crate::doc::Edit;
use crate::pack::lock::Lock;
use crate::pack::{Entry, LevelFile, Pack};
use crate::sorting::grouped;
use crate::{Error, files};

pub fn write(
    pack: &Pack,
    changes: &[Change],
    lock: Option<&Lock>,
    writing: &mut Writing,
) -> Result<(), Error> {
    let lock_file = &pack.lock_source;
    // The decisions rest on it, even where it stays as it is.
    if files::digest(&lock_file.path) != lock_file.digest {
        return Err(revision::changed(lock_file));
    }
    let to_write = changes.iter().filter(|change| !change.fields.is_empty());
    for changes in &grouped(to_write, |change| &change.entry.source.path) {
        let is_right = |levels: &[Entry]| changes.iter().all(|change| is_sealed(levels, change));
        writing.edit(&changes[0].entry.source, &pack.settings, &|file| edits(file, changes), is_right)?;
    }
    if let Some(lock) = lock {
        let mut bytes = Vec::new();
        lock.write(&mut bytes).map_err(Error::cannot("write", &lock_file.path))?;
        // A checkout on Windows may have given it other line ends, which is no reason to touch it.
        let old = std::fs::read_to_string(&lock_file.path);
        if !old.is_ok_and(|old| old.replace("\r\n", "\n").as_bytes() == bytes) {
            writing.put(lock_file, &pack.settings, bytes);
        }
    }
    Ok(())
}

fn edits<'a>(file: &LevelFile<'a, '_>, changes: &[&Change]) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    for change in changes {
        let level = file.split.levels[change.entry.ordinal];
        edits.extend(change.fields.iter().map(|(key, value)| Edit::put(level, key, value.clone())));
    }
    edits
}

/// Whether the level is the same puzzle as before, and now states its hash.
fn is_sealed(levels: &[Entry], change: &Change) -> bool {
    let hash = Some(change.record.hash);
    let level = levels.get(change.entry.ordinal);
    level.is_some_and(|level| {
        level.hash == hash && level.stated_hash.is_some_and(|(_, stated)| stated == hash)
    })
}
