//! The reports. Each format is a module with a `write` function and a line in [`FORMATS`].
//!
//! Nothing here may depend on the time, the machine, the working directory or the threads.

mod chapter;
mod chart;
mod columns;
mod csv;
pub mod json;
mod markdown;
mod pacing;
mod page;
pub mod palette;
pub mod summary;

use std::io::{self, Write};
use std::path::Path;

use crate::files::{self, Worth};
use crate::{Audit, Error};

type Format = fn(&Audit, &Folder) -> Result<(), Error>;

const FORMATS: &[Format] = &[csv::write, json::write, pacing::write, page::write];

impl Audit {
    /// Writes every report into a folder, which is made if need be. Each file is replaced atomically.
    pub fn write_reports(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        let folder = Folder(folder.as_ref());
        folder.prepare()?;
        FORMATS.iter().try_for_each(|write| write(self, &folder))
    }
}

pub struct Folder<'a>(pub &'a Path);

impl Folder<'_> {
    pub fn prepare(&self) -> Result<(), Error> {
        std::fs::create_dir_all(self.0).map_err(Error::cannot("write the reports to", self.0))
    }

    fn remove_where(&self, is_stale: impl Fn(&str) -> bool) -> Result<(), Error> {
        let mut entries = std::fs::read_dir(self.0).map_err(Error::cannot("read", self.0))?.flatten();
        entries.try_for_each(|entry| match entry.file_name().to_str() {
            Some(name) if is_stale(name) => {
                std::fs::remove_file(entry.path()).map_err(Error::cannot("remove", &entry.path()))
            }
            _ => Ok(()),
        })
    }

    fn file(&self, name: &str, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        let path = self.0.join(name);
        files::replace(&path, Worth::Derived, write).map_err(Error::cannot("write", &path))
    }
}
