//! Keeps unsaved work on disk, by the folder of its pack.
//!
//! It isn't in that folder itself, from where it could end up in a game's build or in version control. A draft's file never
//! changes: each change is a new one that replaces its forerunner. So two tabs that go on from one draft leave two.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde_json::Value;

use crate::Error;
use crate::files::{self, Worth};
use crate::sorting::Sorting;

const LONGEST_NAME: usize = 64;

/// What tells a folder from any other on this computer.
pub fn home_of(folder: &Path) -> String {
    blake3::hash(files::real(folder).as_os_str().as_encoded_bytes()).to_string()[..16].into()
}

pub struct Unsaved {
    folder: PathBuf,
}

impl Unsaved {
    pub fn of(home: &str) -> Result<Unsaved, Error> {
        let user = std::env::home_dir().ok_or_else(|| Error::io("you have no home folder to keep it in."))?;
        Ok(Unsaved { folder: user.join(".levelaudit").join("unsaved").join(home) })
    }

    fn path(&self, name: &str) -> Result<PathBuf, Error> {
        let is_plain = (1..=LONGEST_NAME).contains(&name.len())
            && name.bytes().all(|it| it.is_ascii_hexdigit() || it == b'-');
        is_plain
            .then(|| self.folder.join(format!("{name}.json")))
            .ok_or_else(|| Error::usage("that is no name of a draft."))
    }

    /// The oldest first, since names start with the time.
    pub fn all(&self) -> Vec<Value> {
        let mut paths: Vec<PathBuf> =
            fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|it| it.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|it| it == "json"));
        paths.order_by(Ord::cmp);
        paths.iter().filter_map(|path| serde_json::from_slice(&fs::read(path).ok()?).ok()).collect()
    }

    pub fn put(&self, name: &str, draft: &Value) -> Result<(), Error> {
        let path = self.path(name)?;
        fs::create_dir_all(&self.folder)
            .and_then(|()| files::replace(&path, Worth::Precious, |out| write!(out, "{draft}")))
            .map_err(Error::cannot("write", &path))
    }

    pub fn remove(&self, name: &str) -> Result<(), Error> {
        let path = self.path(name)?;
        match fs::remove_file(&path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(Error::cannot("remove", &path)(error))
            }
            _ => Ok(()),
        }
    }
}
