//! `reorder`: an order that follows the curve, and moves few levels.

mod arrange;
mod means;
mod mechanics;
mod record;
mod repair;
mod settle;

pub use record::Pending;

use std::collections::BTreeMap;

use super::work::{self, Work};
use crate::Error;
use crate::audit::AuditedPack;
use crate::audit::calibration::rank_correlation;
use crate::audit::pacing::Curve;
use crate::finding::Code;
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
        let mut cautions = if curve.settings.ordered {
            arrange::arrange(&mut curve, &groups, work::random(request.seed, 0))
        } else {
            vec!["The config says that its levels have no order, so none is moved.".into()]
        };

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
