//! The git commands that read one repository. None of them changes it.

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use crate::Error;
use crate::files::{self, is_lfs_pointer, portable};
use crate::words::{Shown, quote};

pub struct Repository {
    pub top: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    Link,
    Submodule,
}

pub struct TreeEntry {
    pub kind: Kind,
    pub id: String,
    pub path: PathBuf,
}

pub struct Deletion {
    pub commit: String,
    /// Of what the file last held.
    pub id: String,
    pub path: PathBuf,
}

fn git(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new("git");
    // A hook sets these for the top of its own work tree, and they would mislead git anywhere else.
    command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
    command.arg("-C").arg(folder).args(arguments);
    command
}

fn cannot_run(cause: std::io::Error) -> Error {
    Error::git(format!("reading a revision needs git, which can't be run: {cause}"))
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim().into()
}

impl Repository {
    /// The innermost one around a path, which needn't exist.
    pub fn around(path: &Path) -> Result<Repository, Error> {
        let is_folder = |it: &&Path| it.symlink_metadata().is_ok_and(|metadata| metadata.is_dir());
        let folder = path.ancestors().find(is_folder).unwrap_or(path);
        let output = git(folder, &["rev-parse", "--show-toplevel"]).output().map_err(cannot_run)?;
        if !output.status.success() {
            let cause = text(&output.stderr);
            return Err(Error::git(format!("{} has to be in a git repository: {cause}", folder.shown())));
        }
        Ok(Repository { top: files::real(Path::new(&text(&output.stdout))) })
    }

    pub fn of_submodule(top: PathBuf, commit: &str) -> Result<Repository, Error> {
        let submodule = Repository { top };
        let advice = if !submodule.top.join(".git").exists() {
            "it isn't checked out. Run `git submodule update --init`"
        } else if !submodule.run(&["cat-file", "-e", commit])?.status.success() {
            "this clone of it lacks that. Run `git fetch origin` with that commit in it"
        } else {
            return Ok(submodule);
        };
        Err(Error::git(format!(
            "the submodule {} was at {commit} then, and {advice}.",
            submodule.top.shown()
        )))
    }

    pub fn superproject(&self) -> Result<Option<Repository>, Error> {
        let top = text(&self.ask(&["rev-parse", "--show-superproject-working-tree"])?);
        Ok((!top.is_empty()).then(|| Repository { top: files::real(Path::new(&top)) }))
    }

    fn run(&self, arguments: &[&str]) -> Result<Output, Error> {
        git(&self.top, arguments).output().map_err(cannot_run)
    }

    fn ask(&self, arguments: &[&str]) -> Result<Vec<u8>, Error> {
        let output = self.run(arguments)?;
        if output.status.success() {
            Ok(output.stdout)
        } else {
            Err(Error::git(format!("git failed in {}: {}", self.top.shown(), text(&output.stderr))))
        }
    }

    pub fn commit_of(&self, revision: &str) -> Result<String, Error> {
        let commit = format!("{revision}^{{commit}}");
        let found = self.run(&["rev-parse", "--verify", "--quiet", "--end-of-options", &commit])?;
        if found.status.success() {
            return Ok(text(&found.stdout));
        }
        let name = quote(revision);
        Err(Error::git(if text(&self.ask(&["rev-parse", "--is-shallow-repository"])?) == "true" {
            format!(
                "this shallow clone doesn't have revision {name}. Run `git fetch --unshallow --tags` (for another \
                 branch, `git fetch origin BRANCH:refs/remotes/origin/BRANCH`), or check out with fetch-depth: 0 \
                 on GitHub and GIT_DEPTH: 0 on GitLab."
            )
        } else {
            format!("git has no revision {name}. Check its spelling, or run `git fetch --tags`.")
        }))
    }

    pub fn entry(&self, tree: &str, name: &OsStr) -> Result<Option<TreeEntry>, Error> {
        Ok(self.list(&["--literal-pathspecs", "ls-tree", "-z", tree, "--", &name.to_string_lossy()])?.pop())
    }

    /// Everything below a folder but the folders themselves.
    pub fn entries_below(&self, tree: &str) -> Result<Vec<TreeEntry>, Error> {
        self.list(&["ls-tree", "-z", "-r", tree])
    }

    fn list(&self, arguments: &[&str]) -> Result<Vec<TreeEntry>, Error> {
        let entry = |line: &str| {
            let (facts, path) = line.split_once('\t')?;
            let kind = match facts.split(' ').next()? {
                "040000" => Kind::Folder,
                "120000" => Kind::Link,
                "160000" => Kind::Submodule,
                _ => Kind::File,
            };
            Some(TreeEntry { kind, id: facts.rsplit(' ').next()?.into(), path: path.into() })
        };
        Ok(String::from_utf8_lossy(&self.ask(arguments)?).split('\0').filter_map(entry).collect())
    }

    /// Each file that one of these commits or their ancestors deleted and that a pattern matches, newest first.
    pub fn deletions(&self, commits: &[String], patterns: &[String]) -> Result<Vec<Deletion>, Error> {
        // Plumbing, since the user's settings change what `git log` prints.
        let mut listing = git(&self.top, &["rev-list", "--full-history"]);
        listing.args(commits).arg("--").args(patterns).stdout(Stdio::piped());
        let mut listing = listing.spawn().map_err(cannot_run)?;
        let mut changes =
            git(&self.top, &["diff-tree", "--stdin", "-r", "-m", "-z", "--diff-filter=D", "--"]);
        changes.args(patterns).stdin(listing.stdout.take().map_or_else(Stdio::null, Stdio::from));
        let output = changes.output();
        drop(changes);
        let is_listed = listing.wait().map_err(cannot_run)?.success();
        let output = output.map_err(cannot_run)?;
        if !is_listed || !output.status.success() {
            let cause = text(&output.stderr);
            return Err(Error::git(format!("git can't read the history of {}. {cause}", self.top.shown())));
        }
        // A commit's ID comes before its files. Each of those is `:MODE MODE OLD_ID NEW_ID D`, and then its path.
        let printed = String::from_utf8_lossy(&output.stdout);
        let mut fields = printed.split('\0');
        let mut commit = "";
        let mut deletions = Vec::new();
        while let Some(field) = fields.next() {
            match field.split(' ').nth(2) {
                Some(id) => deletions.push(Deletion {
                    commit: commit.into(),
                    id: id.into(),
                    path: fields.next().unwrap_or_default().into(),
                }),
                None => commit = field,
            }
        }
        Ok(deletions)
    }

    /// Whether the clone has every ancestor of these commits.
    pub fn has_history_of(&self, commits: &[String]) -> Result<bool, Error> {
        let mut arguments = vec!["rev-list", "--max-parents=0"];
        arguments.extend(commits.iter().map(String::as_str));
        for oldest in text(&self.ask(&arguments)?).lines() {
            // A shallow clone hides the parents that it lacks, but the commit itself still names them.
            let commit = text(&self.ask(&["cat-file", "commit", oldest])?);
            if commit.lines().take_while(|line| !line.is_empty()).any(|line| line.starts_with("parent ")) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The bytes that git stores.
    pub fn blob(&self, id: &str) -> Result<Vec<u8>, Error> {
        self.ask(&["cat-file", "blob", id])
    }

    /// The same for many, from one process.
    pub fn blobs(&self, ids: &[&str]) -> Result<Vec<Vec<u8>>, Error> {
        let mut command = git(&self.top, &["cat-file", "--batch=%(objectsize)"]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().map_err(cannot_run)?;
        let input = child.stdin.take();
        let output = std::thread::scope(|scope| {
            scope.spawn(|| input.map(|mut input| input.write_all((ids.join("\n") + "\n").as_bytes())));
            child.wait_with_output().map_err(cannot_run)
        })?;
        // Each is its size on a line, its bytes, and a line break.
        let mut rest = &output.stdout[..];
        let mut next = || {
            let line = rest.split_off(..=rest.iter().position(|&byte| byte == b'\n')?)?;
            let size: usize = text(line).parse().ok()?;
            Some(rest.split_off(..=size)?[..size].to_vec())
        };
        let lacks = |id| Error::git(format!("git can't read object {id} in {}.", self.top.shown()));
        ids.iter().map(|id| next().ok_or_else(|| lacks(id))).collect()
    }

    /// The bytes that a checkout would write at a path.
    pub fn read(&self, id: &str, path: &Path) -> Result<Vec<u8>, Error> {
        let filtered = self.ask(&["cat-file", "--filters", &format!("--path={}", portable(path)), id]);
        let bytes = filtered.or_else(|_| self.blob(id))?;
        let Some(object) = lfs_object(&bytes) else { return Ok(bytes) };
        let store = self.top.join(text(&self.ask(&["rev-parse", "--git-common-dir"])?));
        std::fs::read(store.join(object)).map_err(|_| {
            Error::git(format!(
                "{} was kept in Git LFS then, and this clone lacks its content. Install git-lfs, and run \
                 `git lfs fetch origin` with that revision.",
                self.top.join(path).shown()
            ))
        })
    }
}

/// Git LFS keeps a short pointer in the repository. This is where in git's folder its content lies, once fetched.
fn lfs_object(bytes: &[u8]) -> Option<PathBuf> {
    let pointer = str::from_utf8(bytes).ok().filter(|_| is_lfs_pointer(bytes))?;
    let id = pointer.lines().find_map(|line| line.strip_prefix("oid sha256:"))?;
    let is_digest = id.len() == 64 && id.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_digest.then(|| ["lfs", "objects", &id[..2], &id[2..4], id].iter().collect())
}
