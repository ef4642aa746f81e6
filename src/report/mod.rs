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
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use crate::audit::with_threads;
use crate::files::{self, Worth};
use crate::words::list;
use crate::{Audit, Error};
pub use csv::Dialect;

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
        Folder::new(folder.as_ref(), Dialect::Plain).fill(self)
    }
}

pub struct Folder<'a>(&'a Path, Writing);

/// What the formats share while they fill a folder.
struct Writing {
    dialect: Dialect,
    /// The name of each report whose old file wouldn't give way, with the cause.
    stuck: Mutex<Vec<String>>,
}

impl<'a> Folder<'a> {
    pub fn new(path: &'a Path, dialect: Dialect) -> Self {
        Folder(path, Writing { dialect, stuck: Mutex::default() })
    }

    pub fn prepare(&self) -> Result<(), Error> {
        std::fs::create_dir_all(self.0).map_err(Error::cannot("write the reports to", self.0))
    }

    pub fn fill(self, audit: &Audit) -> Result<(), Error> {
        self.prepare()?;
        let results: Vec<_> =
            with_threads(audit.jobs, || FORMATS.par_iter().map(|write| write(audit, &self)).collect())?;
        results.into_iter().collect::<Result<(), Error>>()?;

        let mut stuck = self.1.stuck.into_inner().unwrap_or_else(PoisonError::into_inner);
        if stuck.is_empty() {
            return Ok(());
        }
        stuck.sort();
        Err(Error::io(format!(
            "can't replace {} in {}. If another program, such as Excel, has a report open, close it and run again. \
             The other reports are up to date.",
            list(stuck, "and"),
            self.0.display()
        )))
    }

    fn dialect(&self) -> Dialect {
        self.1.dialect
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

    /// Windows won't replace a file that is open in Excel. That says nothing of the next file, so it is kept for
    /// the end, while a failure to write at all stops the format.
    fn file(&self, name: &str, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        let path = self.0.join(name);
        let mut is_written = false;
        let replaced = files::replace(&path, Worth::Derived, |out| {
            write(out)?;
            out.flush()?;
            is_written = true;
            Ok(())
        });
        match replaced {
            Err(cause) if is_written => {
                self.1.stuck.lock().unwrap_or_else(PoisonError::into_inner).push(format!("{name} ({cause})"));
                Ok(())
            }
            _ => replaced.map_err(Error::cannot("write", &path)),
        }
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
