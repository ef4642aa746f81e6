//! Files that the history once had, and that a commit deleted.

use std::path::{Path, PathBuf};

use super::Revision;
use super::repository::Repository;
use crate::Error;
use crate::files::{self, Text, portable};

/// The digits of a commit's ID that are shown to people.
const SHORT_ID: usize = 12;

pub struct DeletedFile {
    /// The commit that deleted it.
    pub commit: String,
    /// Absolute.
    pub path: PathBuf,
    /// Empty if it was no text.
    pub text: String,
}

pub struct Deleted {
    /// Newest first.
    pub files: Vec<DeletedFile>,
    /// A shallow clone may not reach back far enough to show them all.
    pub is_complete: bool,
}

impl Revision<'_> {
    /// The files that were at `path`, or had one of `names` anywhere in its repository, and were deleted on the way
    /// to this revision or to the checkout.
    pub fn deleted(&self, path: &Path, names: &[String]) -> Result<Deleted, Error> {
        let path = files::real_location(path);
        let repository = Repository::around(&path)?;
        let mut commits = Vec::from_iter(repository.commit_of("HEAD").ok());
        if self.meant_repository(&path)?.top == repository.top {
            commits.push(repository.commit_of(self.name)?);
        }
        if commits.is_empty() {
            return Ok(Deleted { files: Vec::new(), is_complete: true });
        }
        let relative = path.strip_prefix(&repository.top).map_err(Error::cannot("find in git", &path))?;
        let mut patterns = vec![format!(":(literal){}", portable(relative))];
        patterns.extend(names.iter().map(|name| format!(":(glob)**/{name}")));

        let mut files = Vec::new();
        for deletion in repository.deletions(&commits, &patterns)? {
            let bytes = repository.read(&deletion.id, &deletion.path)?;
            files.push(DeletedFile {
                commit: deletion.commit.chars().take(SHORT_ID).collect(),
                path: repository.top.join(deletion.path),
                text: Text::read(&bytes[..], bytes.len()).map(|text| text.content).unwrap_or_default(),
            });
        }
        Ok(Deleted { files, is_complete: repository.has_history_of(&commits)? })
    }
}
