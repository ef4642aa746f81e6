//! Which lock goes with which pack.

use std::path::{Path, PathBuf};

use super::lock::{FILE_NAME, Lock};
use crate::Error;
use crate::config::{PackSettings, Selection};
use crate::files::folder_of;

/// The name of a pack's one file, unless the pack is a folder or says where its lock is.
pub fn only_file(settings: &PackSettings) -> Option<String> {
    let name = settings.path.file_name().filter(|_| settings.lock.is_none() && settings.path.is_file());
    name.map(|name| name.to_string_lossy().into_owned())
}

/// The locks of the packs so far, since two packs that shared one would overwrite each other's records.
#[derive(Default)]
pub struct LockPaths(Vec<PathBuf>);

impl LockPaths {
    /// A pack of one file keeps its lock beside it, under a name of its own if the usual one is taken.
    pub fn claim(&mut self, settings: &PackSettings) -> Result<PathBuf, Error> {
        let real = |path: &Path| match folder_of(path).canonicalize() {
            Ok(folder) => folder.join(path.file_name().unwrap_or_default()),
            Err(_) => path.into(),
        };
        let path = match only_file(settings) {
            None => settings.lock.clone().unwrap_or_else(|| settings.path.join(FILE_NAME)),
            name => {
                let (usual, own) =
                    (settings.path.with_file_name(FILE_NAME), settings.path.with_added_extension("lock"));
                let is_taken =
                    self.0.contains(&real(&usual)) || Lock::owner(&usual).is_some_and(|owner| owner != name);
                if is_taken || own.exists() { own } else { usual }
            }
        };
        if self.0.contains(&real(&path)) {
            let message = format!(
                "two packs would share {}. Give pack \"{}\" a lock of its own with `lock`.",
                path.display(),
                settings.name
            );
            return Err(Error::new(message));
        }
        self.0.push(real(&path));
        Ok(path)
    }
}

/// Files named on their own, in a folder that is sealed, are audited as parts of that folder.
pub fn widen_to_locks(selections: Vec<Selection>) -> Result<Vec<Selection>, Error> {
    let mut widened: Vec<Selection> = Vec::new();
    for selection in selections {
        let folder = folder_of(&selection.settings.path);
        let is_in_sealed_folder = || Lock::owner(&folder.join(FILE_NAME)) == Some(None);
        match only_file(&selection.settings)
            .filter(|_| !selection.settings.is_configured && is_in_sealed_folder())
        {
            None => widened.push(selection),
            Some(name) => match widened.iter_mut().find(|other| other.settings.path == folder) {
                Some(other) => other.parts.push(name.into()),
                None => widened
                    .push(Selection { settings: PackSettings::plain(folder)?, parts: vec![name.into()] }),
            },
        }
    }
    Ok(widened)
}
