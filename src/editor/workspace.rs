//! The packs that the editor was started on, kept up with the disk.

use crate::mutex::locked;
use crate::threads::with_threads;
use std::sync::{Arc, Mutex};

use super::library::Library;
use super::verdicts::Verdicts;
use crate::audit::Effort;
use crate::change::work;
use crate::config::Policy;
use crate::finding::Code;
use crate::puzzle::Games;
use crate::words::quote;
use crate::{Auditor, Error, Finding, files};

pub struct Workspace {
    auditor: Auditor,
    /// Without any, levels can still be pasted, built and copied out.
    has_packs: bool,
    state: Mutex<State>,
    pub(super) verdicts: Verdicts,
}

#[derive(Clone, Default)]
pub struct State {
    pub libraries: Vec<Arc<Library>>,
    pub policy: Arc<Policy>,
    /// The digest of the config.
    pub config: Option<blake3::Hash>,
}

/// When to read a pack again.
#[derive(Clone, Copy, PartialEq)]
enum Occasion<'a> {
    /// The only one on which a pack's reader is run.
    Start,
    Change,
    /// This pack is read even if no file's size or time has changed.
    Save(&'a str),
}

impl Workspace {
    pub fn open(auditor: Auditor, has_packs: bool) -> Result<Workspace, Error> {
        let workspace =
            Workspace { auditor, has_packs, state: Mutex::default(), verdicts: Verdicts::default() };
        with_threads(workspace.jobs(), || workspace.read(Occasion::Start))??;
        Ok(workspace)
    }

    pub(super) fn games(&self) -> &Games {
        &self.auditor.games
    }

    pub(super) fn jobs(&self) -> usize {
        self.auditor.jobs
    }

    pub(super) fn effort(&self) -> Effort {
        self.auditor.effort
    }

    pub(super) fn state(&self) -> State {
        locked(&self.state).clone()
    }

    pub(super) fn follow_disk(&self) -> Result<(), Error> {
        self.read(Occasion::Change)
    }

    pub(super) fn read_again(&self, pack: &str) -> Result<(), Error> {
        self.read(Occasion::Save(pack))
    }

    /// Refuses a pack that `fix` would refuse. An empty one may get its first level.
    pub(super) fn expect_no_doubt(&self, library: &Library) -> Result<(), Error> {
        if library.doubt.get().is_none() && library.settings().reader.is_none() {
            let findings = self.auditor.findings_on_reading(library.pack.name())?;
            let counts = |it: &&Finding| it.code != Code::EmptyPack || !library.pack.levels.is_empty();
            let doubt = work::expect_no_doubt(findings.iter().filter(counts)).err();
            _ = library.doubt.set(doubt.map(|doubt| doubt.to_string()));
        }
        library.doubt.get().and_then(Option::as_ref).map_or(Ok(()), |doubt| Err(Error::usage(doubt)))
    }

    fn read(&self, occasion: Occasion) -> Result<(), Error> {
        if !self.has_packs {
            return Ok(());
        }
        // It is held throughout, so that an older reading never replaces a newer one.
        let mut state = locked(&self.state);
        let (config, scope) = self.auditor.select()?;
        let digest = config.file.as_deref().and_then(files::digest);
        let mut libraries = Vec::new();
        for selection in scope.selections {
            let name = &selection.settings.name;
            let old = state.library(name).ok();
            if selection.settings.reader.is_some() && occasion != Occasion::Start {
                libraries.extend(old);
                continue;
            }
            let stamp = Library::stamp_of(&selection, digest);
            match old.filter(|old| old.is_current(stamp) && occasion != Occasion::Save(name)) {
                Some(old) => libraries.push(old),
                None => libraries.push(Arc::new(Library::load(selection, stamp, &config.policy)?)),
            }
        }
        *state = State { libraries, policy: Arc::new(config.policy), config: digest };
        Ok(())
    }
}

impl State {
    pub fn library(&self, name: &str) -> Result<Arc<Library>, Error> {
        let found = self.libraries.iter().find(|library| library.pack.name() == name);
        found.cloned().ok_or_else(|| Error::usage(format!("the editor has no pack {}.", quote(name))))
    }
}
