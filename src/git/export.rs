//! Copies a file or a folder out of a revision.

use std::path::{Component, Path};

use super::repository::Kind;
use super::{Object, Revision};
use crate::Error;
use crate::files::{self, is_lfs_pointer};

/// Bounds the memory that the copies take.
const FILES_AT_ONCE: usize = 500;

impl Revision<'_> {
    /// Copies the files for whose new paths `is_wanted` holds. Returns whether the revision has the path at all.
    pub fn export(&self, path: &Path, to: &Path, is_wanted: &dyn Fn(&Path) -> bool) -> Result<bool, Error> {
        let Some(object) = self.find(&files::real_location(path), 0)? else { return Ok(false) };
        self.copy(&object, to, is_wanted, 0).map(|()| true)
    }

    fn copy(
        &self,
        object: &Object,
        to: &Path,
        is_wanted: &dyn Fn(&Path) -> bool,
        links: usize,
    ) -> Result<(), Error> {
        let repository = &object.repository;
        if !object.is_folder {
            return if is_wanted(to) {
                write(to, &repository.read(&object.id, &object.path)?)
            } else {
                Ok(())
            };
        }
        std::fs::create_dir_all(to).map_err(Error::cannot("make", to))?;
        let mut entries = repository.entries_below(&object.id)?;
        // Git itself refuses to check out a tree that names `..`.
        entries.retain(|entry| entry.path.components().all(|part| matches!(part, Component::Normal(_))));
        let mut plain_files = Vec::new();
        for entry in &entries {
            let inner = match entry.kind {
                Kind::Submodule => Some(object.submodule(&entry.path, entry.id.clone())?),
                Kind::Link => self.find(&object.link_target(&entry.id, &entry.path, links)?, links + 1)?,
                _ => {
                    plain_files.extend(is_wanted(&to.join(&entry.path)).then_some(entry));
                    None
                }
            };
            if let Some(inner) = inner {
                self.copy(&inner, &to.join(&entry.path), is_wanted, links + 1)?;
            }
        }
        for entries in plain_files.chunks(FILES_AT_ONCE) {
            let ids: Vec<&str> = entries.iter().map(|entry| entry.id.as_str()).collect();
            for (entry, mut bytes) in entries.iter().zip(repository.blobs(&ids)?) {
                if is_lfs_pointer(&bytes) {
                    bytes = repository.read(&entry.id, &object.path.join(&entry.path))?;
                }
                write(&to.join(&entry.path), &bytes)?;
            }
        }
        Ok(())
    }
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let written = std::fs::create_dir_all(files::folder_of(path)).and_then(|()| std::fs::write(path, bytes));
    written.map_err(Error::cannot("write", path))
}
