//! The packs' locks as they were at a git revision.

use std::path::{Path, PathBuf};

use super::Pack;
use super::lock::{FILE_NAME, Lock};
use crate::Error;
use crate::config::{Config, PackSettings};
use crate::git::Revision;
use crate::puzzle::Games;
use crate::words::{Shown, quote};

/// An earlier lock, and the revision that it is from.
pub struct Release {
    pub revision: String,
    pub lock: Lock,
    /// Whether the revision is the commit that deleted the lock, and not one that has it.
    pub is_deletion: bool,
}

/// A pack that the config of the time had, and that was sealed.
struct FormerPack {
    name: String,
    lock: Lock,
}

/// Gives each pack that was sealed then its release. Returns the names of the sealed packs that none of them
/// continues, if `is_complete` says that these are all there are.
pub fn attach(
    packs: &mut [Pack],
    revision: &Revision,
    games: &Games,
    is_complete: bool,
) -> Result<Vec<String>, Error> {
    let release = |lock| Release { revision: revision.name.into(), lock, is_deletion: false };
    for pack in packs.iter_mut() {
        let is_own = |lock: &Lock| is_for(pack, lock);
        pack.release = lock_at(&pack.lock_source.path, revision)?.filter(is_own).map(release);
    }
    let mut removed = Vec::new();
    for former in former_packs(packs, revision, games, is_complete)? {
        let is_free = |pack: &Pack| pack.release.is_none() && pack.settings.is_configured;
        let by_name = packs.iter().position(|pack| is_free(pack) && pack.settings.name == former.name);
        let by_content = || packs.iter().position(|pack| is_free(pack) && shares_a_level(pack, &former.lock));
        match by_name.or_else(by_content) {
            Some(heir) => packs[heir].release = Some(release(former.lock)),
            None if is_complete => removed.push(former.name),
            None => {}
        }
    }
    for index in 0..packs.len() {
        if packs[index].release.is_none() && matches!(packs[index].lock, Ok(None)) {
            packs[index].release = lost_lock(&packs[index], packs, revision)?;
        }
    }
    Ok(removed)
}

/// The last lock of a pack that has none today and had none at the revision. Without this, a lost lock would fail only
/// the first audit after it.
fn lost_lock(pack: &Pack, packs: &[Pack], revision: &Revision) -> Result<Option<Release>, Error> {
    let place = crate::files::real_location(&pack.lock_source.path);
    // The pack may have moved since.
    let mut names = vec![FILE_NAME.to_owned()];
    names.extend(pack.only_file().map(|file| format!("{file}.lock")));
    let deleted = revision.deleted(&place, &names)?;
    for file in deleted.files {
        let is_in_place = file.path == place;
        let lock = match Lock::parse(&file.text) {
            Ok(lock) => lock,
            // A damaged lock still shows that the pack was sealed.
            Err(_) if is_in_place => Lock::default(),
            Err(_) => continue,
        };
        let has_heir =
            || packs.iter().any(|other| other.sound_lock().is_some() && shares_a_level(other, &lock));
        let is_own =
            if is_in_place { is_for(pack, &lock) } else { shares_a_level(pack, &lock) && !has_heir() };
        if is_own {
            return Ok(Some(Release { revision: file.commit, lock, is_deletion: true }));
        }
    }
    if deleted.is_complete {
        return Ok(None);
    }
    Err(Error::git(format!(
        "pack {} has no lock, and this shallow clone can't show whether it once had one. Seal the pack, run \
         `git fetch --unshallow`, or check out with fetch-depth: 0 on GitHub and GIT_DEPTH: 0 on GitLab.",
        quote(&pack.settings.name)
    )))
}

/// The lock of another file in the same folder says nothing about this one.
fn is_for(pack: &Pack, lock: &Lock) -> bool {
    lock.file.as_ref().is_none_or(|file| {
        lock.file == pack.only_file() || !pack.lock_source.path.with_file_name(file).exists()
    })
}

fn shares_a_level(pack: &Pack, lock: &Lock) -> bool {
    pack.entries.iter().any(|entry| lock.levels.get(&entry.id).is_some_and(|it| Some(it.hash) == entry.hash))
}

fn lock_at(path: &Path, revision: &Revision) -> Result<Option<Lock>, Error> {
    revision.text(path)?.map(|text| Lock::parse(&text)).transpose().map_err(|problem| {
        let (path, name) = (path.shown(), quote(revision.name));
        Error::damaged(format!("{path} at {name}, line {}: {}", problem.line, problem.message()))
    })
}

/// Those whose lock no pack has found in its own place, because they have moved or are gone.
fn former_packs(
    packs: &[Pack],
    revision: &Revision,
    games: &Games,
    is_complete: bool,
) -> Result<Vec<FormerPack>, Error> {
    // A config that was broken or outside git then mustn't stop the audit of today's.
    let config =
        revision.config.and_then(|file| Config::parse(&revision.text(file).ok()??, file, games).ok());
    let is_found = |path: &Path| {
        let is_at = |pack: &Pack| {
            crate::files::real_location(&pack.lock_source.path) == crate::files::real_location(path)
        };
        packs.iter().any(|pack| pack.release.is_some() && is_at(pack))
    };
    let mut former = Vec::new();
    for settings in config.map(Config::into_packs).unwrap_or_default() {
        if !is_complete && packs.iter().all(|pack| pack.settings.name != settings.name) {
            continue;
        }
        if let Some((path, lock)) = former_lock(&settings, revision)?
            && !is_found(&path)
        {
            former.push(FormerPack { name: settings.name, lock });
        }
    }
    Ok(former)
}

/// The pack may be gone, so this tries the places of a folder's lock and of a file's.
fn former_lock(settings: &PackSettings, revision: &Revision) -> Result<Option<(PathBuf, Lock)>, Error> {
    let name = settings.path.file_name().map(|name| name.to_string_lossy().into_owned());
    let places = match &settings.lock {
        Some(lock) => vec![(lock.clone(), None)],
        None if name.is_none() => vec![(settings.path.join(FILE_NAME), None)],
        None => vec![
            (settings.path.join(FILE_NAME), None),
            (settings.path.with_added_extension("lock"), name.clone()),
            (settings.path.with_file_name(FILE_NAME), name),
        ],
    };
    for (path, owner) in places {
        // The place beside a pack that is a whole repository lies outside git.
        if owner.is_some() && settings.path.is_dir() {
            break;
        }
        if let Some(lock) = lock_at(&path, revision)?.filter(|lock| owner.is_none() || lock.file == owner) {
            return Ok(Some((path, lock)));
        }
    }
    Ok(None)
}
