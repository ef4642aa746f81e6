//! Audits the packs as they were at a git revision.

use std::path::{Component, Path, PathBuf};

use tempfile::TempDir;

use super::{Audit, Auditor, Progress, engine};
use crate::config::{Config, DEFAULT_FILE, Scope, Selection};
use crate::git::Revision;
use crate::pack::{self, lock};
use crate::{Error, files, journal};

impl Auditor {
    /// It takes the config of the time, or today's if there was none. No program that the revision names is
    /// run, since that may be a stranger's. A level that only an engine can play gets today's.
    pub(crate) fn run_at(&self, name: &str, progress: &dyn Progress) -> Result<Audit, Error> {
        let (config, scope, _copies) = self.select_at(name)?;
        self.run_on(&config, scope, progress, |packs| {
            engine::dismiss(packs.iter_mut().flat_map(|pack| &mut pack.entries));
            Ok(())
        })
    }

    /// The packs are copies, which last as long as the folder.
    pub(super) fn select_at(&self, name: &str) -> Result<(Config, Scope, TempDir), Error> {
        let file = self.config.as_deref().unwrap_or(Path::new(DEFAULT_FILE));
        let revision = Revision { name, config: Some(file) };
        revision.expect(file)?;
        let mut config = match revision.text(file)? {
            Some(text) => Config::parse(&text, file, &self.games)?,
            None => Config::find(Some(file), &self.games)?,
        };
        let scratch =
            tempfile::tempdir().map_err(Error::cannot("make a folder in", &std::env::temp_dir()))?;
        let copy_of = |path: &Path| -> PathBuf {
            let real = files::real_location(path);
            scratch
                .path()
                .join(real.components().filter(|it| matches!(it, Component::Normal(_))).collect::<PathBuf>())
        };

        let today = Config::find(Some(file), &self.games).map(Config::into_packs).unwrap_or_default();
        let todays_engine = |name: &str| today.iter().find(|pack| pack.name == name)?.engine.clone();
        let mut selections = Vec::new();
        for mut settings in config.take_packs() {
            if settings.reader.is_some() {
                return Err(Error::usage(format!(
                    "pack {} has a reader, which is never run for a revision. Audit a checkout of each side, and \
                     give diff the two folders of reports.",
                    crate::words::quote(&settings.name)
                )));
            }
            let copy = copy_of(&settings.path);
            let is_wanted = |path: &Path| {
                let relative = path.strip_prefix(&copy).unwrap_or(path);
                // A journal that was committed shows that the levels were, half changed.
                let is_ours = [lock::FILE_NAME, journal::FILE_NAME].iter().any(|name| path.ends_with(name));
                path == copy || is_ours || pack::reads_file(relative, &settings)
            };
            if !revision.export(&settings.path, &copy, &is_wanted)? {
                continue;
            }
            let mut locks = Vec::from_iter(settings.lock.clone());
            if copy.is_file() {
                locks.push(settings.path.with_file_name(lock::FILE_NAME));
                locks.push(settings.path.with_added_extension("lock"));
            }
            for lock in locks {
                revision.export(&lock, &copy_of(&lock), &|_| true)?;
            }
            settings.lock = settings.lock.as_deref().map(copy_of);
            settings.path = copy;
            settings.is_copy = true;
            settings.engine = todays_engine(&settings.name).filter(|_| settings.engine.is_some());
            if settings.games.are_opaque() && settings.engine.is_none() {
                return Err(Error::usage(format!(
                    "pack {} needs an engine, and today's config gives it none.",
                    crate::words::quote(&settings.name)
                )));
            }
            selections.push(Selection::whole(settings));
        }
        Ok((config, Scope { selections, is_complete: true, enclosing: Vec::new() }, scratch))
    }
}
