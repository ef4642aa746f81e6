//! Puts back what a change has replaced. This may be stopped anywhere too, and started again.

use std::fs;
use std::path::Path;

use super::reach::is_plainly_in;
use super::record::{Journal, Step};
use crate::files::{self, Worth};
use crate::sorting::sorted_set;
use crate::words::Shown;
use crate::{Error, words};

#[derive(Clone, Copy, PartialEq)]
enum State {
    Old,
    New,
    Missing,
    /// Someone has changed it since.
    Edited,
}

impl State {
    fn of(step: &Step) -> Result<State, Error> {
        if !step.path.is_file() {
            return Ok(match step.old {
                None => State::Old,
                Some(_) if step.path.symlink_metadata().is_ok() => State::Edited,
                Some(_) => State::Missing,
            });
        }
        let content = fs::read(&step.path).map_err(Error::cannot("read", &step.path))?;
        Ok(if step.old.as_ref() == Some(&content) {
            State::Old
        } else if blake3::hash(&content) == step.new {
            State::New
        } else {
            State::Edited
        })
    }
}

impl Journal {
    /// It touches nothing unless it can put everything back.
    pub fn undo(&self) -> Result<(), Error> {
        let taken = self.steps_taken()?;
        // A checkout can hold a link to anywhere, but it can't put a signpost there.
        let mut folders = self.standing_signposts();
        folders.push(&self.folder);
        let is_ours = |folder: &Path| folders.iter().any(|marked| is_plainly_in(folder, marked));
        if let Some(step) = taken.iter().find(|step| !is_ours(&files::real_folder(&step.path))) {
            return Err(Error::damaged(format!(
                "a change was cut short, and can't be undone because {} leads out of its pack. Restore the levels \
                 from version control, and then delete {}.",
                step.path.shown(),
                self.path().shown()
            )));
        }

        let staged_in = sorted_set(self.steps.iter().map(|it| files::real_folder(&it.path)));
        staged_in.iter().filter(|folder| is_ours(folder)).for_each(|folder| files::sweep_leftovers(folder));
        for step in taken.into_iter().rev() {
            let put_back = match &step.old {
                None => fs::remove_file(files::real(&step.path)),
                Some(old) => fs::create_dir_all(files::folder_of(&step.path))
                    .and_then(|()| files::replace(&step.path, Worth::Precious, |out| out.write_all(old))),
            };
            put_back.map_err(Error::cannot("put back", &step.path))?;
        }
        for folder in self.new_folders.iter().rev().filter(|folder| is_ours(&files::real(folder))) {
            // One that someone has put a file in stays.
            _ = fs::remove_dir(folder);
        }
        self.commit()
    }

    /// Steps are taken in order and undone in reverse. So the change got no further than the first old file after
    /// the last new one, and an edit beyond that is an edit of the old level, which may stay.
    fn steps_taken(&self) -> Result<Vec<&Step>, Error> {
        let mut states: Vec<State> = self.steps.iter().map(State::of).collect::<Result<_, _>>()?;
        // One file is whole, whatever it holds.
        if let [State::Edited | State::Missing] = states[..] {
            return Ok(Vec::new());
        }
        let surely = states.iter().rposition(|&state| state == State::New).map_or(0, |last| last + 1);
        let perhaps = states[surely..].iter().take_while(|&&state| state != State::Old).count();
        states.truncate(surely + perhaps);

        let steps = || self.steps.iter().zip(&states);
        let edited: Vec<_> = steps().filter(|(_, state)| **state == State::Edited).collect();
        if !edited.is_empty() {
            return Err(Error::damaged(format!(
                "a change to the levels was cut short, and undoing it would overwrite later edits to {}. Move what \
                 was edited out of the pack and run this again: the pack is then put back as it was before the \
                 change, and you can redo the edits. Or, if every level is right as it is, delete {}.",
                words::list(edited.iter().map(|(step, _)| step.path.shown()), "and"),
                self.path().shown()
            )));
        }
        Ok(steps().filter(|(_, state)| **state != State::Old).map(|(step, _)| step).collect())
    }
}
