//! Puts a level that someone has built into its file, in the studio's own shape.

mod added;
mod carried;

pub use added::proposed_id;
pub use carried::{Carried, carried_by, is_native_label};

use serde_json::Value;

use super::revision::Revision;
use super::upkeep::{Upkeep, is_puzzle, is_witnessed, no_place_for};
use super::write::{self, Writing};
use crate::audit::{Outcome, WitnessState};
use crate::config::PackSettings;
use crate::lineage::Lineage;
use crate::pack::{Entry, Rewritten, Sketch};
use crate::{Error, words};

pub struct Handiwork<'a> {
    pub settings: &'a PackSettings,
    /// The level that it started as.
    pub sketch: &'a Sketch,
    pub native: &'a Value,
    /// Which entries of its lists were which in that.
    pub lineage: &'a Lineage,
    /// Its witness in the native notation, or `null`.
    pub steps: &'a Value,
    pub tag: Option<&'a str>,
    /// For a new level.
    pub carried: &'a Carried,
    /// What the native form and the steps read as, and what came of examining that.
    pub entry: &'a Entry,
    pub outcome: &'a Outcome,
}

/// A file that has the level, and has been read back.
pub struct Saving<'s> {
    pub revision: Revision<'s>,
    pub entry: Entry,
    pub sketch: Sketch,
    /// What changes beside the puzzle.
    pub changes: Vec<String>,
    /// What the user has to see to.
    pub cautions: Vec<String>,
}

/// The level in its own shape, with what it stores about its solution.
struct Shaped {
    level: Rewritten,
    changes: Vec<String>,
    has_new_witness: bool,
}

impl Saving<'_> {
    pub fn expect_writable(&self) -> Result<(), Error> {
        write::expect_writable([&*self.revision.source.path])
    }

    pub fn write(&self) -> Result<(), Error> {
        Writing::replace_all([&self.revision])
    }
}

impl Handiwork<'_> {
    /// In the place of `before`, which this file has.
    pub fn replace<'s>(&self, before: &Entry, mut revision: Revision<'s>) -> Result<Saving<'s>, Error> {
        let shaped = self.shaped(before, &Carried::default())?;
        revision.edit(&|file| shaped.level.edits(file.split.levels[before.ordinal]))?;
        self.read_back(revision, before.ordinal, shaped)
    }

    fn read_back<'s>(
        &self,
        revision: Revision<'s>,
        ordinal: usize,
        shaped: Shaped,
    ) -> Result<Saving<'s>, Error> {
        let read = revision.view(|file| Some((Sketch::of(file, ordinal)?, Entry::read(file, ordinal))))?;
        let is_right = |(_, entry): &(Sketch, Entry)| {
            is_puzzle(entry, self.entry.puzzle.as_deref()) && (!shaped.has_new_witness || is_witnessed(entry))
        };
        let (sketch, entry) = read.filter(is_right).ok_or_else(|| revision.misread())?;
        Ok(Saving { revision, entry, sketch, changes: shaped.changes, cautions: shaped.level.cautions })
    }

    /// With its tag, and with what it stores about its own solution put right where that can be done.
    fn shaped(&self, before: &Entry, carried: &Carried) -> Result<Shaped, Error> {
        let refuse =
            |field| Error::usage(format!("{} Undo that, or copy the level out.", no_place_for(field)));
        let mut level = self.sketch.rewritten(self.native, self.lineage, self.settings).map_err(refuse)?;
        if let Some(own) = level.own.as_object_mut().filter(|_| self.sketch.is_native) {
            match self.tag {
                tag if tag == before.tag.map(|tag| tag.name()) => {}
                Some(tag) => _ = own.insert("difficulty".into(), tag.into()),
                None => _ = own.shift_remove("difficulty"),
            }
        }

        let Some(puzzle) = self.entry.puzzle.as_deref() else {
            return Ok(Shaped { level, changes: Vec::new(), has_new_witness: false });
        };
        let mut upkeep =
            Upkeep { sketch: self.sketch, before, puzzle, outcome: self.outcome, level, changes: Vec::new() };
        let is_proven = self.outcome.solves.first().is_some_and(|solve| solve.is_settled());
        let claim = match before.claim {
            Some(_) if !is_proven => Err("the shortest win isn't proven.".into()),
            _ => upkeep.claim(),
        };
        // Those that it carries take the place of its model's.
        let stars = if carried.contains_key("stars") { Ok(()) } else { upkeep.stars(None) };
        let witness = self.keep_witness(&mut upkeep);
        let has_new_witness = witness == Ok(true);
        for (what, kept) in [("minimum", claim), ("stars", stars), ("solution", witness.map(drop))] {
            upkeep
                .level
                .cautions
                .extend(kept.err().map(|why| format!("Nothing is stored anew for its {what}: {why}")));
        }
        Ok(Shaped { level: upkeep.level, changes: upkeep.changes, has_new_witness })
    }

    /// The user's own win goes before the solver's. Returns whether one was written.
    fn keep_witness(&self, upkeep: &mut Upkeep) -> Result<bool, String> {
        let sound = self.outcome.witness.filter(|_| self.outcome.witness_problem.is_none());
        match sound {
            Some(WitnessState::Ok(_)) if *self.steps == self.sketch.steps => return Ok(false),
            Some(WitnessState::Ok(moves)) => {
                upkeep.store(self.steps.clone(), self.settings)?;
                upkeep.changes.push(format!("your win of {} is stored", words::count(moves, "move")));
            }
            _ if self.sketch.witness.is_some() => upkeep.witness(self.settings)?,
            _ if self.steps.is_null() => return Ok(false),
            _ => return Err("your win doesn't fit the level as it is now.".into()),
        }
        Ok(true)
    }
}
