//! A pack's lock as it was at a git revision.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use super::Pack;
use super::lock::{FILE_NAME, Lock};
use crate::Error;
use crate::config::Config;
use crate::files::{Text, folder_of};
use crate::words::quote;

/// An earlier lock, and the revision that it is from.
pub struct Release {
    pub revision: String,
    pub lock: Lock,
}

fn git(folder: &Path, arguments: &[&str]) -> Result<Output, Error> {
    // A hook sets these for the top of the work tree, and they would mislead git in any other folder.
    let mut command = Command::new("git");
    command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").arg("-C").arg(folder).args(arguments);
    command.output().map_err(|cause| Error::new(format!("--since needs git, which can't be run: {cause}")))
}

fn commit_of(folder: &Path, revision: &str) -> Result<String, Error> {
    let found = git(
        folder,
        &["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{revision}^{{commit}}")],
    )?;
    if found.status.success() {
        return Ok(String::from_utf8_lossy(&found.stdout).trim().into());
    }
    let (shallow, name) = (git(folder, &["rev-parse", "--is-shallow-repository"])?, quote(revision));
    Err(Error::new(match shallow.stdout.trim_ascii() {
        b"true" => format!(
            "this shallow clone doesn't have revision {name}. Run `git fetch --unshallow --tags` (for another branch, \
             `git fetch origin BRANCH:refs/remotes/origin/BRANCH`), or check out with fetch-depth: 0 on GitHub and \
             GIT_DEPTH: 0 on GitLab."
        ),
        b"false" => format!("git has no revision {name}. Check its spelling, or run `git fetch --tags`."),
        _ => format!(
            "--since needs {} to be in a git repository: {}",
            folder.display(),
            String::from_utf8_lossy(&shallow.stderr).trim()
        ),
    }))
}

/// `None` if the revision doesn't have the file.
fn text_at(path: &Path, revision: &str) -> Result<Option<String>, Error> {
    let folder = path.ancestors().skip(1).find(|folder| folder.is_dir()).unwrap_or(Path::new(""));
    let relative = format!("./{}", crate::files::portable(path.strip_prefix(folder).unwrap_or(path)));
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let commit = commit_of(folder, revision)?;
    let fail = |why: &str| {
        Error::new(format!("can't read {} at {}: {}", path.display(), quote(revision), why.trim()))
    };
    let succeed = |output: Output| {
        if output.status.success() {
            Ok(output.stdout)
        } else {
            Err(fail(&String::from_utf8_lossy(&output.stderr)))
        }
    };
    if succeed(git(folder, &["--literal-pathspecs", "ls-tree", &commit, "--", &relative])?)?.is_empty() {
        return Ok(None);
    }
    let bytes = succeed(git(folder, &["cat-file", "blob", &format!("{commit}:{relative}")])?)?;
    Text::read(&bytes[..], bytes.len())
        .map(|text| Some(text.content))
        .map_err(|problem| fail(&problem.message))
}

/// Where the config of the time kept the lock of the pack with this name, so that moving a pack hides nothing.
fn former_path(pack: &Pack, config_file: &Path, revision: &str) -> Option<PathBuf> {
    let config = Config::parse(&text_at(config_file, revision).ok()??, config_file).ok()?;
    let settings = config.into_packs().into_iter().find(|settings| settings.name == pack.settings.name)?;
    let folder = if pack.settings.path.is_file() { folder_of(&settings.path) } else { &settings.path };
    Some(settings.lock.clone().unwrap_or_else(|| folder.join(FILE_NAME)))
}

/// `None` for a pack that wasn't sealed then.
pub fn release(pack: &Pack, config_file: Option<&Path>, revision: &str) -> Result<Option<Release>, Error> {
    let mut text = text_at(&pack.lock_source.path, revision)?;
    if let Some(path) = config_file
        .filter(|_| text.is_none() && pack.settings.is_configured)
        .and_then(|file| former_path(pack, file, revision))
    {
        text = text_at(&path, revision)?;
    }
    let lock = text.map(|text| Lock::parse(&text)).transpose().map_err(|problem| {
        Error::new(format!(
            "{} at {}, line {}: {}",
            pack.lock_source.shown,
            quote(revision),
            problem.line,
            problem.message
        ))
    })?;
    // The lock of another file in the same folder says nothing about this one.
    let is_own = |lock: &Lock| {
        lock.file.is_none()
            || lock.file == pack.only_file()
            || !pack.lock_source.path.with_file_name(lock.file.as_deref().unwrap_or_default()).exists()
    };
    Ok(lock.filter(is_own).map(|lock| Release { revision: revision.into(), lock }))
}
