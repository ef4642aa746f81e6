//! Makes the commands that change one pack take turns, so that none writes over what another has just written.

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use crate::config::PackSettings;
use crate::sorting::sorted_set;
use crate::{Error, files};

/// The system lets go of its locks when they are closed, or when the process is killed.
#[derive(Default)]
pub struct Turn {
    /// By folder.
    locks: HashMap<PathBuf, File>,
}

/// The absolute path of a pack. One that is a link to a file stays where the link is, as its lock does.
pub fn place_of(pack: &PackSettings) -> PathBuf {
    if pack.path.is_dir() { files::real(&pack.path) } else { files::real_location(&pack.path) }
}

/// The folder that is locked for a pack's turn, and that holds its journal.
pub fn folder_of(pack: &PackSettings) -> PathBuf {
    files::real(if pack.path.is_dir() { &pack.path } else { files::folder_of(&pack.path) })
}

impl Turn {
    /// Every run takes its folders in the same order, so two never wait for each other.
    pub fn wait_for<'a>(packs: impl IntoIterator<Item = &'a PackSettings>) -> Result<Turn, Error> {
        let mut turn = Turn::default();
        for folder in sorted_set(packs.into_iter().map(folder_of)) {
            let lock = lockable(&folder).map_err(Error::cannot("open", &folder))?;
            // Some network drives have no locks. There, the check before each write is the only guard.
            _ = lock.lock();
            turn.locks.insert(folder, lock);
        }
        Ok(turn)
    }

    /// What this turn lacks to cover the folder too. `None` if it is another command's turn there.
    pub(super) fn try_also(&self, folder: &Path) -> Result<Option<Turn>, Error> {
        if self.locks.contains_key(folder) {
            return Ok(Some(Turn::default()));
        }
        let lock = lockable(folder).map_err(Error::cannot("open", folder))?;
        let is_taken = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        Ok((!is_taken).then(|| Turn { locks: [(folder.into(), lock)].into() }))
    }
}

#[cfg(unix)]
fn lockable(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

/// Windows locks only files, and one in the pack would get committed.
#[cfg(not(unix))]
fn lockable(folder: &Path) -> io::Result<File> {
    let name = format!("levelaudit-{}", blake3::hash(folder.as_os_str().as_encoded_bytes()));
    File::options().create(true).write(true).truncate(false).open(std::env::temp_dir().join(name))
}
