//! Makes the commands that change one pack take turns, so that none writes over what another has just written.

use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::path::Path;

use crate::Error;
use crate::config::PackSettings;
use crate::files;

/// The system lets go of these when they are closed, or when the process is killed.
pub struct Turn {
    _locks: Vec<File>,
}

impl Turn {
    /// Every run takes its folders in the same order, so two never wait for each other.
    pub fn wait_for<'a>(packs: impl IntoIterator<Item = &'a PackSettings>) -> Result<Turn, Error> {
        let folder = |pack: &PackSettings| match &pack.path {
            path if path.is_dir() => files::real(path),
            path => files::real(files::folder_of(path)),
        };
        let mut locks = Vec::new();
        for folder in packs.into_iter().map(folder).collect::<BTreeSet<_>>() {
            let lock = lockable(&folder).map_err(Error::cannot("open", &folder))?;
            // Some network drives have no locks. There, the check before each write is the only guard.
            _ = lock.lock();
            locks.push(lock);
        }
        Ok(Turn { _locks: locks })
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
