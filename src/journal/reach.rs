//! The files of the packs that a command reads. A journal may have come with a checkout, so it is believed only
//! about these.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::record::{DRAFT_NAME, FILE_NAME, Journal};
use super::turn::{folder_of, place_of};
use crate::config::{PackSettings, Selection, is_hidden};
use crate::files;
use crate::pack::lock;

#[derive(Default)]
pub struct Reach {
    /// The packs, their locks, and what the command line names in them.
    roots: Vec<PathBuf>,
    /// All that are in and around those.
    folders: BTreeSet<PathBuf>,
}

impl Reach {
    pub fn of(selections: &[Selection]) -> Reach {
        let mut reach = Reach::default();
        for Selection { settings, parts } in selections {
            let place = place_of(settings);
            let mut roots = vec![files::real(&settings.path), place.clone()];
            roots.extend(settings.lock.as_deref().map(files::real_location));
            if settings.path.is_dir() {
                roots.extend(parts.iter().map(|part| place.join(part)));
                reach.folders.extend(folders_in(settings).map(|folder| files::real(&folder)));
            } else {
                roots.extend([folder_of(settings).join(lock::FILE_NAME), place.with_added_extension("lock")]);
            }
            reach.roots.append(&mut roots);
        }
        reach.folders.extend(reach.roots.iter().flat_map(|root| root.ancestors()).map(PathBuf::from));
        reach
    }

    /// Those that have a journal, a signpost or a draft of one.
    pub fn marked_folders(&self) -> impl Iterator<Item = &PathBuf> {
        let has = |folder: &Path, name| folder.join(name).symlink_metadata().is_ok();
        self.folders.iter().filter(move |folder| has(folder, FILE_NAME) || has(folder, DRAFT_NAME))
    }

    pub fn has(&self, path: &Path) -> bool {
        self.roots.iter().any(|root| is_plainly_in(path, root))
    }

    /// Whether the folder holds one of the packs or locks.
    pub fn leads_through(&self, folder: &Path) -> bool {
        self.roots.iter().any(|root| root.starts_with(folder))
    }

    /// Whether the change is to any of these packs.
    pub fn is_touched_by(&self, journal: &Journal) -> bool {
        let mut paths = journal.packs.iter().chain(journal.steps.iter().map(|step| &step.path));
        paths.any(|path| self.has(path) || self.has(&files::real(path)))
    }
}

/// What is hidden, such as `.git`, is no part of the folder that it is in.
pub fn is_plainly_in(path: &Path, folder: &Path) -> bool {
    path.strip_prefix(folder).is_ok_and(|rest| !rest.iter().any(is_hidden))
}

/// Any of them may have been changed as a pack of its own.
fn folders_in(pack: &PackSettings) -> impl Iterator<Item = PathBuf> {
    let is_read = |entry: &DirEntry| {
        entry.file_type().is_dir()
            && pack.reader.is_none()
            && !is_hidden(entry.file_name())
            && !entry.path().strip_prefix(&pack.path).is_ok_and(|relative| pack.exclude.is_match(relative))
    };
    let walk = WalkDir::new(&pack.path).min_depth(1).follow_links(true);
    walk.into_iter().filter_entry(is_read).flatten().map(DirEntry::into_path)
}
