//! Which lock goes with which pack.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::lock::{FILE_NAME, Lock};
use super::walk::walk;
use super::{Pack, Source, unread};
use crate::Error;
use crate::config::{PackSettings, Selection, distinct, is_hidden};
use crate::files::{self, folder_of};
use crate::puzzle::Games;
use crate::words::Shown;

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
        let real = files::real_location;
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
                path.shown(),
                settings.name
            );
            return Err(Error::config(message));
        }
        self.0.push(real(&path));
        Ok(path)
    }
}

/// Fits the packs that no config describes to the locks that are there, so that no path goes around a lock.
pub fn fit_to_locks(selections: Vec<Selection>) -> Result<Vec<Selection>, Error> {
    let mut fitted = Vec::new();
    for selection in widen_to_locks(selections)? {
        split_at_locks(selection, &mut fitted)?;
    }
    Ok(fitted)
}

fn is_sealed(folder: &Path) -> bool {
    Lock::owner(&folder.join(FILE_NAME)) == Some(None)
}

/// In a folder that isn't sealed, each sealed one is a pack of its own.
fn split_at_locks(mut outer: Selection, fitted: &mut Vec<Selection>) -> Result<(), Error> {
    let root = outer.settings.path.clone();
    if outer.settings.is_configured || !root.is_dir() || is_sealed(&root) {
        fitted.push(outer);
        return Ok(());
    }
    let is_visible_folder =
        |entry: &walkdir::DirEntry| entry.file_type().is_dir() && !is_hidden(entry.file_name());
    let walk_below = WalkDir::new(&root).min_depth(1).follow_links(true).sort_by_file_name();
    let mut folders = walk_below.into_iter().filter_entry(is_visible_folder);
    while let Some(found) = folders.next() {
        let Some(folder) = found.ok().filter(|folder| is_sealed(folder.path())) else { continue };
        folders.skip_current_dir();
        let settings = distinct(
            PackSettings::plain(folder.path(), &outer.settings.registry)?,
            &files::real(folder.path()),
            fitted,
        );
        fitted.push(Selection::whole(settings));
        outer.settings.inner_packs.push(folder.into_path());
    }
    if outer.settings.inner_packs.is_empty() || !walk(&outer).is_empty() {
        outer.settings = distinct(outer.settings, &files::real(&root), fitted);
        fitted.push(outer);
    }
    Ok(())
}

/// A file below `folder` that could hold levels and is in none of the packs.
pub fn stray_file(folder: &Path, packs: &[Pack], games: &Games) -> Result<Option<Source>, Error> {
    let mut settings = PackSettings::plain(folder, games)?;
    let real = files::real(folder);
    let within =
        |pack: &Pack| Some(folder.join(files::real_location(&pack.settings.path).strip_prefix(&real).ok()?));
    settings.inner_packs = packs.iter().filter_map(within).collect();
    let selection = Selection::whole(settings);
    let mut sources = walk(&selection).into_iter().map(|(source, _)| source);
    Ok(sources.find(|source| unread::may_hold_levels(source, &selection.settings, false)))
}

/// Files named on their own, in a folder that is sealed, are audited as parts of that folder.
fn widen_to_locks(selections: Vec<Selection>) -> Result<Vec<Selection>, Error> {
    let mut widened: Vec<Selection> = Vec::new();
    for selection in selections {
        let folder = folder_of(&selection.settings.path);
        match only_file(&selection.settings)
            .filter(|_| !selection.settings.is_configured && is_sealed(folder))
        {
            None => widened.push(selection),
            Some(name) => match widened.iter_mut().find(|other| other.settings.path == folder) {
                Some(other) => other.parts.push(name.into()),
                None => widened.push(Selection {
                    settings: PackSettings::plain(folder, &selection.settings.registry)?,
                    parts: vec![name.into()],
                }),
            },
        }
    }
    Ok(widened)
}
