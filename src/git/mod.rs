//! Files as they were at a git revision, through submodules, symbolic links and LFS.

mod deleted;
mod export;

mod repository;

use std::path::{Path, PathBuf};

use crate::Error;
use crate::files::{self, Text};
use crate::words::{Shown, quote};
use repository::{Kind, Repository};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// A revision as the user typed it.
pub struct Revision<'a> {
    pub name: &'a str,
    /// The config in use. Its repository is the one meant, unless the working directory says otherwise.
    pub config: Option<&'a Path>,
}

/// A file or a folder in some commit.
struct Object {
    repository: Repository,
    /// From the top of that repository.
    path: PathBuf,
    id: String,
    is_folder: bool,
}

impl Revision<'_> {
    /// `None` if the revision doesn't have the file.
    pub fn text(&self, path: &Path) -> Result<Option<String>, Error> {
        let Some(object) = self.find(&files::real_location(path), 0)?.filter(|it| !it.is_folder) else {
            return Ok(None);
        };
        let bytes = object.repository.read(&object.id, &object.path)?;
        let text = Text::read(&bytes[..], bytes.len()).map_err(|problem| {
            Error::git(format!("can't read {} at {}: {}", path.shown(), quote(self.name), problem.message()))
        })?;
        Ok(Some(text.content))
    }

    /// Fails, with what to do, unless the repository of this path has the revision.
    pub fn expect(&self, path: &Path) -> Result<(), Error> {
        self.meant_repository(&files::real(path))?.commit_of(self.name).map(drop)
    }

    /// A submodule has branches and tags of the same names as the project around it, and the user means the
    /// project's: the innermost repository that holds the working directory, or else the config.
    fn meant_repository(&self, path: &Path) -> Result<Repository, Error> {
        let mut nested = vec![Repository::around(path)?];
        while let Some(outer) = nested[nested.len() - 1].superproject()? {
            nested.push(outer);
        }
        let holder = |place: &Path| nested.iter().position(|it| files::real(place).starts_with(&it.top));
        let meant = holder(Path::new(".")).or_else(|| holder(self.config?));
        Ok(nested.swap_remove(meant.unwrap_or(0)))
    }

    /// Follows an absolute path one name at a time, since any of them may be a submodule or a link.
    fn find(&self, path: &Path, links: usize) -> Result<Option<Object>, Error> {
        let repository = self.meant_repository(path)?;
        let id = repository.commit_of(self.name)?;
        let relative = path.strip_prefix(&repository.top).map_err(Error::cannot("find in git", path))?;
        let mut names = relative.iter();
        let mut at = Object { repository, path: PathBuf::new(), id, is_folder: true };
        while let Some(name) = names.next() {
            let found = if at.is_folder { at.repository.entry(&at.id, name)? } else { None };
            let Some(entry) = found else { return Ok(None) };
            at = match entry.kind {
                Kind::Link => {
                    let target = at.link_target(&entry.id, Path::new(name), links)?;
                    return self.find(&target.join(names.as_path()), links + 1);
                }
                Kind::Submodule => at.submodule(Path::new(name), entry.id)?,
                kind => {
                    Object { path: at.path.join(name), id: entry.id, is_folder: kind == Kind::Folder, ..at }
                }
            };
        }
        Ok(Some(at))
    }
}

impl Object {
    /// Where a link below this folder led, as an absolute path.
    fn link_target(&self, id: &str, relative: &Path, links: usize) -> Result<PathBuf, Error> {
        let link = self.repository.top.join(&self.path).join(relative);
        if links >= MOST_LINKS {
            return Err(Error::git(format!("{} is a link that leads in a circle.", link.shown())));
        }
        let target = String::from_utf8_lossy(&self.repository.blob(id)?).into_owned();
        Ok(files::resolved(Path::new(&target), files::folder_of(&link)))
    }

    /// The commit that a submodule below this folder was at.
    fn submodule(&self, relative: &Path, commit: String) -> Result<Object, Error> {
        let repository =
            Repository::of_submodule(self.repository.top.join(&self.path).join(relative), &commit)?;
        Ok(Object { repository, path: PathBuf::new(), id: commit, is_folder: true })
    }
}
