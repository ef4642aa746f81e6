//! The reports. Each format is a module with a `write` function and a line in [`FORMATS`].
//!
//! Nothing here may depend on the time, the machine, the working directory or the threads.

mod chapter;
mod chart;
pub mod ci;
mod columns;
mod csv;
pub mod diff;
pub mod json;
mod markdown;
mod pacing;
mod page;
pub mod palette;
pub mod summary;

use std::io::{self, Write};
use std::path::Path;

use rayon::prelude::*;

use crate::audit::with_threads;
use crate::files::{self, Worth};
use crate::{Audit, Error};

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
    pub fn write_reports(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        let folder = Folder(folder.as_ref());
        folder.prepare()?;
        let results: Vec<_> =
            with_threads(self.jobs, || FORMATS.par_iter().map(|write| write(self, &folder)).collect())?;
        results.into_iter().collect()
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

/// Writes items in order, in pieces that are made in parallel. `piece` gets some items and the index of the first.
fn write_each<T: Sync>(
    out: &mut dyn Write,
    items: &[T],
    piece: impl Fn(&mut Vec<u8>, &[T], usize) -> io::Result<()> + Sync,
) -> io::Result<()> {
    const TASK: usize = 250;
    const ROUND: usize = 16 * TASK;
    for (round, items) in items.chunks(ROUND).enumerate() {
        let task = |(task, items)| {
            let mut bytes = Vec::new();
            piece(&mut bytes, items, round * ROUND + task * TASK).map(|()| bytes)
        };
        let pieces: Vec<Vec<u8>> = items.par_chunks(TASK).enumerate().map(task).collect::<io::Result<_>>()?;
        pieces.iter().try_for_each(|bytes| out.write_all(bytes))?;
    }
    Ok(())
}
