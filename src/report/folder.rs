//! The folder that the reports go into.

use std::fs;
use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use crate::mutex::locked;
use crate::sorting::sorted;
use crate::threads::in_parallel;
use crate::words::{Shown, list};
use crate::{Error, output};

/// Who the CSV files are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Plain,
    /// Excel takes a file with no byte order mark for a legacy encoding, `001` for 1, and `1-2` for a date.
    Excel,
}

pub struct Folder<'a> {
    pub(super) path: &'a Path,
    pub(super) dialect: Dialect,
    /// The name of each report whose old file wouldn't give way, with the cause.
    stuck: Mutex<Vec<String>>,
    /// The same for those that aren't ours to replace.
    kept: Mutex<Vec<String>>,
}

impl<'a> Folder<'a> {
    pub fn new(path: &'a Path, dialect: Dialect) -> Self {
        Folder { path, dialect, stuck: Mutex::default(), kept: Mutex::default() }
    }

    pub fn prepare(&self) -> Result<(), Error> {
        fs::create_dir_all(self.path).map_err(Error::cannot("write the reports to", self.path))
    }

    /// Windows won't replace a file that is open in Excel. That says nothing of the next file, so it is kept for
    /// [`Folder::finish`], while a failure to write at all stops the format.
    pub(super) fn file(
        &self,
        name: &str,
        write: &dyn Fn(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        let path = self.path.join(name);
        if let Some(why) = output::obstacle(&path) {
            locked(&self.kept).push(format!("{name} ({why})"));
            return Ok(());
        }
        let mut is_written = false;
        let replaced = output::write(&path, |out| {
            write(out)?;
            out.flush()?;
            is_written = true;
            Ok(())
        });
        match replaced {
            Err(cause) if is_written => {
                locked(&self.stuck).push(format!("{name} ({cause})"));
                Ok(())
            }
            _ => replaced.map_err(Error::cannot("write", &path)),
        }
    }

    pub(super) fn remove_where(&self, is_stale: impl Fn(&str) -> bool) -> Result<(), Error> {
        for entry in fs::read_dir(self.path).map_err(Error::cannot("read", self.path))?.flatten() {
            if entry.file_name().to_str().is_some_and(&is_stale) && output::obstacle(&entry.path()).is_none()
            {
                fs::remove_file(entry.path()).map_err(Error::cannot("remove", &entry.path()))?;
            }
        }
        Ok(())
    }

    /// Fails if any file couldn't be replaced.
    pub(super) fn finish(self) -> Result<(), Error> {
        let troubles = [
            (self.kept, "won't replace", "Move that away, or give the reports another folder with --out."),
            (
                self.stuck,
                "can't replace",
                "If another program, such as Excel, has a report open, close it and run again.",
            ),
        ];
        let mut sentences = Vec::new();
        for (names, refusal, advice) in troubles {
            let names = sorted(names.into_inner().unwrap_or_else(PoisonError::into_inner));
            if !names.is_empty() {
                sentences.push(format!(
                    "{refusal} {} in {}. {advice}",
                    list(names, "and"),
                    self.path.shown()
                ));
            }
        }
        if sentences.is_empty() {
            return Ok(());
        }
        Err(Error::io(format!("{} The other reports are up to date.", sentences.join(" It "))))
    }
}

/// Writes the rows with these indexes.
type WriteSome<'a> = dyn Fn(&mut Vec<u8>, Range<usize>) -> io::Result<()> + Sync + 'a;

/// Writes so many rows in order. They are made in parallel.
pub fn write_rows(out: &mut dyn Write, count: usize, write: &WriteSome) -> io::Result<()> {
    // Little at a time, so that the same memory serves again.
    const TASK: usize = 32;
    let tasks_at_once = 2 * rayon::current_num_threads();
    let task = |&first: &usize| {
        let mut bytes = Vec::new();
        write(&mut bytes, first..count.min(first + TASK)).map(|()| bytes)
    };
    for firsts in Vec::from_iter((0..count).step_by(TASK)).chunks(tasks_at_once) {
        in_parallel(firsts, task).into_iter().try_for_each(|bytes| out.write_all(&bytes?))?;
    }
    Ok(())
}
