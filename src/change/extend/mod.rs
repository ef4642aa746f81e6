//! `extend`: more levels that continue a pack. Each is a variation of one of its last levels, in that level's shape.

mod introduce;
mod plan;
mod record;
mod variations;

use super::deal::{self, Wanted};
use super::series::Series;
use super::trial::{Tester, Trial};
use super::work::{self, Work};
use super::write::Writing;
use crate::audit::{AuditedPack, Progress};
use crate::pack::Place;
use crate::threads::with_threads;
use crate::{Error, words};
use plan::Slot;
use variations::Variations;

pub const MOST_LEVELS: u32 = 10_000;

pub struct Request {
    pub levels: usize,
    /// The field of a mechanic that they are to teach.
    pub introduce: Option<String>,
    pub seed: u64,
    pub write: bool,
}

pub struct Extension<'a> {
    pub pack: &'a AuditedPack,
    pub levels: Vec<NewLevel>,
    /// The studio's fields that were taken from each level's model, and those that were counted on.
    pub copied: Vec<String>,
    pub counted: Vec<String>,
    /// Those that hold a level's own GUID, and get a new one.
    pub guids: Vec<String>,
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
            .map(|it| format!("{} is too often impossible with random pieces. So was every variation of the level that it is based on.", it.id))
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
    let models =
        if request.introduce.is_some() { introduce::candidates(&series) } else { series.levels.clone() };
    let sketches = work::sketches(pack, &models)?;
    let mut slots = series.slots(request.levels, &sketches)?;
    if let Some(name) = &request.introduce {
        let search = (work.audit.effort, request.seed);
        with_threads(work.audit.jobs, || introduce::plan(&series, &mut slots, name, &sketches, search))??;
    }

    let wanted = |&Slot { model, aim, lesson, .. }: &Slot| Wanted {
        tester: Tester {
            sketch: &sketches[&model],
            settings: &pack.pack.settings,
            effort: work.audit.effort,
        },
        dealer: Variations::of(&pack.levels[model], lesson),
        kind: model,
        difficulty: aim,
        may_be_easier: false,
    };
    with_threads(work.audit.jobs, || {
        let trials = deal::all(
            &Vec::from_iter(slots.iter().map(wanted)),
            work::fingerprints(pack),
            request.seed,
            progress,
        )
        .map_err(|index| no_variation(pack, slots[index].model))?;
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
