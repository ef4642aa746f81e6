//! `extend`: more levels that continue a pack. Each is a variation of one of its last levels, in that level's shape.

mod deal;
mod plan;
mod reach;
mod record;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::series::Series;
use super::trial::{Tester, Trial};
use super::work::{self, Work};
use super::write::Writing;
use crate::audit::{AuditedPack, Effort, Progress, share_out, with_threads};
use crate::pack::{Place, Sketch};
use crate::{Error, words};
use plan::Slot;
use reach::Reach;

pub const MOST_LEVELS: u32 = 10_000;
/// A level that turns out like another is dealt again, so many times.
const MOST_DEALS: usize = 5;
/// So many are dealt at once, and know nothing of each other. Those that come out alike grow with its square.
const WAVE: usize = 64;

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

    let mut dealer = Dealer {
        pack,
        effort: work.audit.effort,
        seed: request.seed,
        slots: &slots,
        sketches: &sketches,
        taken: work::fingerprints(pack),
        reaches: HashMap::new(),
    };
    with_threads(work.audit.jobs, || {
        progress.start(slots.len());
        let mut trials = Vec::new();
        for first in (0..slots.len()).step_by(WAVE) {
            trials.extend(dealer.wave(first..slots.len().min(first + WAVE), progress)?);
        }
        let (extension, revisions) = record::revise(&series, &slots, trials, &sketches)?;
        if request.write {
            Writing::replace_all(&revisions)?;
        }
        Ok(extension)
    })?
}

struct Dealer<'a> {
    pack: &'a AuditedPack,
    effort: Effort,
    seed: u64,
    slots: &'a [Slot],
    sketches: &'a HashMap<usize, Sketch>,
    /// The fingerprints of the pack's levels, and of the new ones so far.
    taken: HashSet<blake3::Hash>,
    /// By model.
    reaches: HashMap<usize, Reach>,
}

impl Dealer<'_> {
    /// A level for each of these slots.
    fn wave(&mut self, indexes: Range<usize>, progress: &dyn Progress) -> Result<Vec<Trial>, Error> {
        let mut dealt: Vec<(usize, Option<Trial>)> = indexes.map(|index| (index, None)).collect();
        share_out(dealt.iter_mut().collect(), |(index, trial)| {
            *trial = self.deal(*index, 0);
            progress.advance();
        });
        let mut trials = Vec::new();
        for (index, first) in dealt {
            let Slot { model, aim, .. } = self.slots[index];
            let again = (1..MOST_DEALS).filter_map(|round| self.deal(index, round));
            let is_new = |trial: &Trial| !self.taken.contains(&trial.puzzle.fingerprint());
            let trial = first.into_iter().chain(again).find(is_new);
            let trial = trial.ok_or_else(|| no_variation(self.pack, model))?;
            self.taken.insert(trial.puzzle.fingerprint());
            self.reaches.entry(model).or_default().learn(aim, trial.difficulty().unwrap_or(aim));
            trials.push(trial);
        }
        Ok(trials)
    }

    fn deal(&self, index: usize, round: usize) -> Option<Trial> {
        let Slot { model, aim, .. } = self.slots[index];
        let tester = Tester {
            sketch: &self.sketches[&model],
            settings: &self.pack.pack.settings,
            effort: self.effort,
        };
        let tolerance = self.reaches.get(&model).copied().unwrap_or_default().tolerance(aim);
        let random = work::random(self.seed, index * MOST_DEALS + round);
        deal::deal(tester, &self.pack.levels[model], aim, tolerance, &self.taken, random)
    }
}

fn no_variation(pack: &AuditedPack, model: usize) -> Error {
    Error::usage(format!(
        "found no new, winnable variation of {} that its file can hold, so nothing was written. Ask for fewer levels, or \
         add a larger one by hand first.",
        words::quote(pack.levels[model].id())
    ))
}
