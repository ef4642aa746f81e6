//! The reports. Each format is a module with a `write` function, and a line in [`FORMATS`].
//!
//! Nothing here may depend on the time, the machine, the working directory or the threads.

mod campaign;
mod chapter;
pub mod chart;
pub mod ci;
mod columns;
mod csv;
pub mod diff;
mod folder;
pub mod json;
mod luck;
mod markdown;

mod overview;
mod pacing;
mod page;
pub mod palette;
mod people;
mod priorities;
pub mod remarks;
pub mod summary;
mod variants;
pub mod web;

use std::path::Path;

use crate::threads::{in_parallel, with_threads};
use crate::{Audit, Error};

pub use folder::{Dialect, Folder};

type Format = fn(&Audit, &Folder) -> Result<(), Error>;

const FORMATS: &[Format] = &[
    csv::write,
    json::write,
    pacing::write,
    page::write,
    ci::sarif::write,
    ci::junit::write,
    ci::code_quality::write,
];

impl Audit {
    /// Writes every report into a folder, which is made if need be. Each file is replaced atomically.
    /// One that can't be replaced is an error, after the others have been written.
    pub fn write_reports(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        write_all(self, Folder::new(folder.as_ref(), Dialect::Plain))
    }
}

/// A format that fails doesn't stop the others.
pub fn write_all(audit: &Audit, folder: Folder) -> Result<(), Error> {
    folder.prepare()?;
    let results = with_threads(audit.jobs, || in_parallel(FORMATS, |write| write(audit, &folder)))?;
    results.into_iter().collect::<Result<(), Error>>()?;
    folder.finish()
}
