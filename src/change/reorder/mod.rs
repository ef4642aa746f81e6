//! `reorder`: an order that follows the curve, and moves few levels.

mod arrange;
mod means;
mod mechanics;
mod record;
mod repair;

pub use record::Pending;

use std::collections::BTreeMap;

use super::work::{self, Work};
use crate::Error;
use crate::audit::AuditedPack;
use crate::audit::calibration::rank_correlation;
use crate::audit::pacing::Curve;
use crate::finding::Code;
use crate::pack::Tag;
use means::Means;

pub struct Request {
    pub moves_released: bool,
    pub seed: u64,
}

pub struct Reordering<'a> {
    pub pack: &'a AuditedPack,
    /// Indexes into the pack's levels: a level, and the one whose place it takes. They are in the new order.
    pub moves: Vec<(usize, usize)>,
    pub before: Summary,
    pub after: Summary,
    /// How many levels stay because they are released.
    pub held: usize,
    /// What the user should know before anything is written.
    pub cautions: Vec<String>,
    pub pending: Pending<'a>,
}

/// How an order is paced.
pub struct Summary {
    /// Of place and difficulty.
    pub rank_correlation: Option<f64>,
    pub faults: BTreeMap<Code, usize>,
}

impl Summary {
    fn of(curve: &Curve) -> Summary {
        let places: Vec<f64> = (0..curve.points.len()).map(|at| at as f64).collect();
        let difficulties: Vec<f64> = curve.points.iter().map(|point| point.difficulty).collect();
        let mut faults = BTreeMap::new();
        for fault in curve.faults().into_iter().filter(|fault| fault.code != Code::Surprise) {
            *faults.entry(fault.code).or_default() += 1;
        }
        Summary { rank_correlation: rank_correlation(&places, &difficulties), faults }
    }
}

/// Nothing is written yet.
pub fn reorder<'a>(work: &'a Work, request: &Request) -> Result<Vec<Reordering<'a>>, Error> {
    let plan = |(pack, parts): (&'a AuditedPack, &work::Parts)| {
        let mut curve = Curve::of(pack);
        let before = Summary::of(&curve);
        let means = Means::of(pack);
        let is_held = |at: &usize| !request.moves_released && work::is_released(pack, curve.level(*at));
        let held = (0..curve.points.len()).filter(is_held).count();
        let mut groups = means.groups(pack, curve.points.iter().map(|point| point.level));
        for (at, group) in groups.iter_mut().enumerate() {
            group.take_if(|_| is_held(&at) || !parts.has(curve.level(at)));
        }
        hold_lessons(&mut curve, &mut groups);
        let mut cautions = arrange::arrange(&mut curve, &mut groups, work::random(request.seed, 0));

        let seated = curve.points.iter().zip(&curve.seats).map(|(point, seat)| (point.level, seat.index));
        let moves: Vec<(usize, usize)> = seated.filter(|(level, seat)| level != seat).collect();
        let pending = record::prepare(pack, means, &moves)?;
        cautions.extend(record::cautions(pack, means, &moves, &pending));
        Ok(Reordering { pack, moves, before, after: Summary::of(&curve), held, cautions, pending })
    };
    work.audit.packs.iter().zip(&work.parts).map(plan).collect()
}

/// For each seat, the set of seats among which its level may move, or `None` if it stays.
type Groups = Vec<Option<usize>>;

/// Levels tagged `tutorial` come first. They stay there, as do the other first levels that teach or are easy enough
/// to be lessons.
fn hold_lessons(curve: &mut Curve, groups: &mut Groups) {
    let is_tutorial = |curve: &Curve, at: usize| curve.points[at].tag == Some(Tag::Tutorial);
    let lessons = curve.seats.iter().take_while(|seat| seat.is_lesson).count();
    let mut strays: Vec<usize> = (lessons..groups.len()).filter(|&at| is_tutorial(curve, at)).collect();
    strays.sort_by(|&a, &b| curve.points[b].difficulty.total_cmp(&curve.points[a].difficulty));
    for at in 0..lessons {
        if groups[at].is_some()
            && !is_tutorial(curve, at)
            && let Some(index) = strays.iter().rposition(|&stray| groups[stray] == groups[at])
        {
            curve.points.swap(at, strays.remove(index));
        }
    }

    let mut difficulties: Vec<f64> = curve.points.iter().map(|point| point.difficulty).collect();
    difficulties.sort_unstable_by(f64::total_cmp);
    for (at, group) in groups.iter_mut().enumerate().take(lessons) {
        let is_easy = curve.points[at].difficulty <= difficulties[difficulties.len() / 2];
        group.take_if(|_| is_easy || is_tutorial(curve, at) || !curve.level(at).entry.teaches.is_empty());
    }
}
