//! `extend`: more levels that continue a pack. Each is a variation of one of its last levels, in that level's shape.

mod deal;
mod plan;
mod record;

use std::collections::HashSet;

use super::series::Series;
use super::trial::{Bench, Trial};
use super::work::{self, Work};
use super::write::Writing;
use crate::Error;
use crate::audit::{AuditedPack, Progress, share_out, with_threads};
use crate::pack::Place;
use crate::words;

pub const MOST_LEVELS: u32 = 10_000;
/// A level that turns out like another is dealt again, so many times.
const MOST_DEALS: usize = 5;

pub struct Request {
    pub levels: usize,
    pub seed: u64,
    pub write: bool,
}

pub struct Extension<'a> {
    pub pack: &'a AuditedPack,
    pub levels: Vec<NewLevel>,
    /// The studio's fields that were taken from each level's model, and those that were counted on.
    pub copied: Vec<String>,
    pub counted: Vec<String>,
}

pub struct NewLevel {
    pub id: String,
    /// As reports give it.
    pub file: String,
    pub place: Place,
    /// The index of the level that it is a variation of.
    pub model: usize,
    pub aim: f64,
    pub trial: Trial,
}

impl Extension<'_> {
    /// What the next audit may have against it.
    pub fn cautions(&self) -> Vec<String> {
        let most_lost = self.pack.pack.settings.pacing.lost_deals;
        let unlucky = self.levels.iter().filter(|level| level.trial.lost_deals() > most_lost);
        let mut cautions: Vec<String> = unlucky
            .map(|it| format!("{} is luck-bound, as was every variation of its model.", it.id))
            .collect();
        let follows =
            |new: &NewLevel| self.pack.levels.iter().filter(|old| old.entry.place >= new.place).count();
        if let Some(after @ 1..) = self.levels.first().map(follows) {
            cautions.push(format!(
                "They go before {} of the pack. Check what that does to those levels' places and to your own numbers.",
                words::count(after, "level")
            ));
        }
        cautions
    }
}

pub fn extend<'a>(
    work: &'a Work,
    request: &Request,
    progress: &dyn Progress,
) -> Result<Extension<'a>, Error> {
    let [pack] = &work.audit.packs[..] else {
        let names = words::list(work.audit.packs.iter().map(AuditedPack::name), "and");
        return Err(Error::usage(format!(
            "extend takes one pack, and there are {names}. Give the path of one."
        )));
    };
    let series = Series::of(pack, pack.levels.iter().rposition(|level| work.parts[0].has(level)))?;
    let sketches = work::sketches(pack, series.levels.iter().copied())?;
    let slots = series.slots(request.levels, &sketches)?;

    let mut taken = work::fingerprints(pack);
    let deal = |index: usize, round: usize, taken: &HashSet<_>| {
        let slot = &slots[index];
        let bench = Bench {
            sketch: &sketches[&slot.model],
            settings: &pack.pack.settings,
            effort: work.audit.effort,
        };
        let random = work::random(request.seed, index * MOST_DEALS + round);
        deal::deal(bench, &pack.levels[slot.model], slot.aim, taken, random)
    };
    with_threads(work.audit.jobs, || {
        let mut dealt: Vec<Option<Trial>> = slots.iter().map(|_| None).collect();
        progress.start(slots.len());
        share_out(dealt.iter_mut().enumerate().collect(), |(index, trial)| {
            *trial = deal(index, 0, &taken);
            progress.advance();
        });
        let mut trials = Vec::new();
        for (index, first) in dealt.into_iter().enumerate() {
            let again = (1..MOST_DEALS).filter_map(|round| deal(index, round, &taken));
            let is_new = |trial: &Trial| !taken.contains(&trial.puzzle.fingerprint());
            let trial = first
                .into_iter()
                .chain(again)
                .find(is_new)
                .ok_or_else(|| no_variation(pack, slots[index].model))?;
            taken.insert(trial.puzzle.fingerprint());
            trials.push(trial);
        }

        let (extension, revisions) = record::revise(&series, &slots, trials, &sketches)?;
        if request.write {
            Writing::replace_all(&revisions)?;
        }
        Ok(extension)
    })?
}

fn no_variation(pack: &AuditedPack, model: usize) -> Error {
    Error::usage(format!(
        "found no new, winnable variation of {} that its file can hold, so nothing was written. Ask for fewer levels, or \
         add a larger one by hand first.",
        words::quote(pack.levels[model].id())
    ))
}
