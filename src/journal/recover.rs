//! What a command does about a journal before it reads a pack.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use super::reach::Reach;
use super::record::{DRAFT_NAME, FILE_NAME, Journal, Record};
use super::turn::Turn;
use crate::config::Selection;
use crate::words::Shown;
use crate::{Error, files, words};

/// How long to wait for a command that is replacing its files right now.
const PATIENCE: Duration = Duration::from_secs(5);
const PAUSE: Duration = Duration::from_millis(50);

/// Undoes each change to these packs that was cut short. `turn` is what the caller has already. Returns whether there
/// was a change, since it may have made or removed a lock, and locks decide what the packs are.
pub fn recover(selections: &[Selection], turn: &Turn) -> Result<bool, Error> {
    let reach = Reach::of(selections);
    let deadline = Instant::now() + PATIENCE;
    let mut was_changing = false;
    for folder in reach.marked_folders() {
        while let Some(journal) = unfinished(folder, &reach)? {
            was_changing = true;
            match turn.try_also(&journal.folder)? {
                // Its command may have finished since it was read.
                Some(_turn) => unfinished(folder, &reach)?
                    .filter(|again| again.folder == journal.folder)
                    .map_or(Ok(()), |journal| undo(&journal, &reach))?,
                None if Instant::now() < deadline => std::thread::sleep(PAUSE),
                None => {
                    return Err(Error::usage(format!(
                        "another levelaudit command is changing {}. Try again when it has finished.",
                        packs_of(&journal).join(" and ")
                    )));
                }
            }
        }
        tidy(folder, turn);
    }
    Ok(was_changing)
}

/// Reads the packs, unless a change to them is unfinished before or after that. It changes no file.
pub fn while_unchanged<T>(
    selections: Vec<Selection>,
    read: impl FnOnce(Vec<Selection>) -> Result<T, Error>,
) -> Result<T, Error> {
    let reach = Reach::of(&selections);
    expect_none(&reach)?;
    let packs = read(selections)?;
    expect_none(&reach).map(|()| packs)
}

fn expect_none(reach: &Reach) -> Result<(), Error> {
    for folder in reach.marked_folders() {
        if let Some(journal) = unfinished(folder, reach)? {
            return Err(half_changed(&journal));
        }
    }
    Ok(())
}

/// The journal that is in the folder, or that its signpost leads to.
fn journal_at(folder: &Path) -> Result<Option<Journal>, Error> {
    let target = match Record::read(folder)? {
        None => return Ok(None),
        Some(Record::Journal(journal)) => return Ok(Some(journal)),
        Some(Record::Signpost(target)) => target,
    };
    match Record::read(&target)? {
        Some(Record::Journal(journal)) if journal.signposts.iter().any(|it| it == folder) => {
            Ok(Some(journal))
        }
        _ if target.is_dir() => Ok(None),
        _ => Err(Error::damaged(format!(
            "a change to {} and {} was cut short, and can't be undone without the second. Put that folder back, or \
             restore the levels from version control and delete {}.",
            folder.shown(),
            target.shown(),
            folder.join(FILE_NAME).shown()
        ))),
    }
}

fn unfinished(folder: &Path, reach: &Reach) -> Result<Option<Journal>, Error> {
    Ok(journal_at(folder)?.filter(|journal| reach.is_touched_by(journal)))
}

fn undo(journal: &Journal, reach: &Reach) -> Result<(), Error> {
    let has_files = journal.steps.iter().all(|step| reach.has(&step.path));
    if !has_files
        || !journal.new_folders.iter().all(|folder| reach.has(folder) || reach.leads_through(folder))
    {
        return Err(half_changed(journal));
    }
    journal.undo()?;
    let packs = packs_of(journal).join(" and ");
    // There is nowhere to report a failure to write this.
    _ = writeln!(
        anstream::stderr(),
        "An earlier change to {} was cut short, and has been undone.",
        words::printable(&packs)
    );
    Ok(())
}

/// Removes what a command left before it had changed anything, or after it had changed everything. Neither harms.
fn tidy(folder: &Path, turn: &Turn) {
    let Ok(Some(_turn)) = turn.try_also(folder) else { return };
    let stale = [(DRAFT_NAME, true), (FILE_NAME, matches!(journal_at(folder), Ok(None)))];
    for (name, is_stale) in stale {
        if is_stale && folder.join(name).symlink_metadata().is_ok() {
            _ = fs::remove_file(folder.join(name));
        }
    }
}

fn half_changed(journal: &Journal) -> Error {
    let packs = packs_of(journal);
    Error::damaged(format!(
        "a change to {} isn't finished, so the levels may be half changed. If it was cut short, `levelaudit audit {}` \
         undoes it. If that doesn't help, restore the levels from version control and delete {}.",
        packs.join(" and "),
        packs.join(" "),
        journal.path().shown()
    ))
}

/// As they can be typed in the working directory.
fn packs_of(journal: &Journal) -> Vec<String> {
    let here = files::real(Path::new("."));
    let typed = |pack: &Path| match files::relative(pack, &here).shown() {
        path if path.is_empty() => ".".into(),
        path => words::argument(&path).into_owned(),
    };
    journal.packs.iter().map(|pack| typed(pack)).collect()
}
