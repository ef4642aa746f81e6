//! `tune`: move limits and stars for a target win rate.

mod plan;
mod record;

pub use plan::Plan;

use super::trial::Tester;
use super::work::{self, UNREADABLE, Work};
use super::write::Writing;
use crate::audit::{AuditedPack, Progress};
use crate::threads::with_threads;
use crate::{Error, Level};

/// The sketches of so many levels are in memory at once.
const WAVE: usize = 2000;

pub struct Request {
    /// `None` is each pack's `target_win_rate`.
    pub win_rate: Option<f64>,
    pub seed: u64,
    pub write: bool,
}

/// What becomes of one level.
pub struct Tuning<'a> {
    pub level: &'a Level,
    pub target: f64,
    /// The error is why there is none.
    pub plan: Result<Plan, String>,
    /// Why the plan can't be written into the level's file.
    pub failure: Option<String>,
    pub needs_bump: bool,
}

impl Tuning<'_> {
    pub fn changes_level(&self) -> bool {
        self.failure.is_none() && self.plan.as_ref().is_ok_and(|plan| plan.differs_from(self.level))
    }
}

pub fn tune<'a>(
    work: &'a Work,
    request: &Request,
    progress: &dyn Progress,
) -> Result<Vec<Tuning<'a>>, Error> {
    with_threads(work.audit.jobs, || {
        let mut writing = Writing::default();
        let mut all = Vec::new();
        for (pack, parts) in work.audit.packs.iter().zip(&work.parts) {
            let is_asked = |&index: &usize| parts.has(&pack.levels[index]);
            let indexes: Vec<usize> = (0..pack.levels.len()).filter(is_asked).collect();
            progress.start(indexes.len());
            let mut planned = Vec::new();
            for wave in indexes.chunks(WAVE) {
                planned.extend(plan_wave(work, pack, wave, request, progress)?);
            }
            let (tunings, revisions) = record::revise(pack, planned)?;
            if request.write {
                revisions.iter().try_for_each(|revision| writing.add(revision))?;
            }
            all.extend(tunings);
        }
        writing.finish().map(|()| all)
    })?
}

fn plan_wave<'a>(
    work: &Work,
    pack: &'a AuditedPack,
    indexes: &[usize],
    request: &Request,
    progress: &dyn Progress,
) -> Result<Vec<record::Planned<'a>>, Error> {
    let settings = &pack.pack.settings;
    let target = request.win_rate.unwrap_or(settings.pacing.target_win_rate);
    let sketches = work::sketches(pack, indexes)?;
    Ok(work::in_parallel(indexes, |&index| {
        let (level, sketch) = (&pack.levels[index], sketches.get(&index));
        let plan = sketch.map_or(Err(UNREADABLE.into()), |it| Plan::of(level, it, target, request.seed));
        let mut tuning = Tuning { level, target, plan, failure: None, needs_bump: false };
        let tester = sketch.map(|sketch| Tester { sketch, settings, effort: work.audit.effort });
        let change = tester.and_then(|tester| record::shape(&mut tuning, tester));
        progress.advance();
        record::Planned { index, tuning, change }
    }))
}
