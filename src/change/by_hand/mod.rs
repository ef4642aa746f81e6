//! Puts a level that someone has built into its file, in the studio's own shape.

mod added;

pub use added::proposed_id;

use serde_json::Value;

use super::revision::Revision;
use super::upkeep::{Upkeep, stale_counts, wins};
use super::write::{self, Writing};
use crate::audit::{Outcome, WitnessState};
use crate::config::PackSettings;
use crate::doc::Edit;
use crate::lineage::Lineage;
use crate::pack::{Entry, Sketch};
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

/// The level in its own shape.
struct Shaped {
    own: Value,
    changes: Vec<String>,
    cautions: Vec<String>,
    has_new_witness: bool,
}

impl Saving<'_> {
    pub fn expect_writable(&self) -> Result<(), Error> {
        write::expect_writable([&*self.revision.source.path])
    }

    pub fn write(&self) -> Result<(), Error> {
        Writing::replace_all(std::slice::from_ref(&self.revision))
    }
}

impl Handiwork<'_> {
    /// In the place of `before`, in the file that `open` gives.
    pub fn replace<'s>(
        &self,
        before: &Entry,
        open: impl Fn() -> Result<Revision<'s>, Error>,
    ) -> Result<Saving<'s>, Error> {
        self.first_that_reads_back(before, |own| {
            let mut revision = open()?;
            revision.edit(|file| {
                let old = file.split.levels[before.ordinal];
                let lists = self.sketch.own_lineage(&own, self.native, self.lineage).0.into_iter();
                let traces = lists
                    .filter_map(|(at, sources)| Some(Edit::Trace { list: old.at_pointer(&at)?, sources }));
                traces.chain([Edit::Reshape { old, new: own }]).collect()
            })?;
            Ok((revision, before.ordinal))
        })
    }

    /// `put` gets a way to write the level, and gives a file that has it at some ordinal.
    fn first_that_reads_back<'s>(
        &self,
        before: &Entry,
        put: impl Fn(Value) -> Result<(Revision<'s>, usize), Error>,
    ) -> Result<Saving<'s>, Error> {
        let mut first_refusal = None;
        for mut own in self.sketch.rewritings(self.native, self.lineage, self.settings) {
            let cautions = self.sketch.follow_layout(&mut own, self.native, self.lineage);
            let mut shaped = self.kept_true(own, before);
            shaped.cautions.extend(cautions);
            match put(shaped.own.clone())
                .and_then(|(revision, ordinal)| self.read_back(revision, ordinal, shaped))
            {
                Ok(saving) => return Ok(saving),
                Err(refusal) => _ = first_refusal.get_or_insert(refusal),
            }
        }
        Err(first_refusal.unwrap_or_else(|| no_place_for(self.sketch.game.layout())))
    }

    fn read_back<'s>(
        &self,
        revision: Revision<'s>,
        ordinal: usize,
        shaped: Shaped,
    ) -> Result<Saving<'s>, Error> {
        let read = revision.view(|file| Some((Sketch::of(file, ordinal)?, Entry::read(file, ordinal))))?;
        let (sketch, entry) = read.ok_or_else(|| no_place_for(self.sketch.game.layout()))?;
        if let Some(field) = self.sketch.lost_in(&sketch, self.native, self.settings) {
            return Err(no_place_for(field));
        }
        let is_won =
            entry.witness.as_ref().zip(entry.puzzle.as_deref()).is_some_and(|(it, puzzle)| wins(it, puzzle));
        if entry.puzzle.is_some() != self.entry.puzzle.is_some() || (shaped.has_new_witness && !is_won) {
            return Err(revision.misread());
        }
        Ok(Saving { revision, entry, sketch, changes: shaped.changes, cautions: shaped.cautions })
    }

    /// With its tag, and with what it stores about its own solution put right where that can be done.
    fn kept_true(&self, mut own: Value, before: &Entry) -> Shaped {
        if let Some(own) = own.as_object_mut().filter(|_| self.sketch.is_native) {
            match self.tag {
                tag if tag == before.tag.map(|tag| tag.name()) => {}
                Some(tag) => _ = own.insert("difficulty".into(), tag.into()),
                None => _ = own.shift_remove("difficulty"),
            }
        }
        let mut cautions = Vec::from_iter(stale_counts(self.sketch, self.native));
        let Some(puzzle) = self.entry.puzzle.as_deref() else {
            return Shaped { own, changes: Vec::new(), cautions, has_new_witness: false };
        };
        let mut upkeep =
            Upkeep { sketch: self.sketch, before, puzzle, outcome: self.outcome, own, changes: Vec::new() };
        let is_proven = self.outcome.solves.first().is_some_and(|solve| solve.is_settled());
        let claim = match before.claim {
            Some(_) if !is_proven => Err("the shortest win isn't proven.".into()),
            _ => upkeep.claim(),
        };
        let stars = upkeep.stars(None);
        let witness = self.keep_witness(&mut upkeep);
        let has_new_witness = witness == Ok(true);
        for (what, kept) in [("minimum", claim), ("stars", stars), ("solution", witness.map(drop))] {
            cautions.extend(kept.err().map(|why| format!("Nothing is stored anew for its {what}: {why}")));
        }
        Shaped { own: upkeep.own, changes: upkeep.changes, cautions, has_new_witness }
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

fn no_place_for(field: &str) -> Error {
    Error::usage(format!(
        "its file has no place for this change to `{field}`. Undo that, or copy the level out."
    ))
}
