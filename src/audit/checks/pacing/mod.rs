//! The pacing findings: those that go by tags, and those that go by measured difficulty.

mod aims;
mod curve;
mod describe;
mod faults;
mod flat;
mod off_curve;
mod plateau;
mod swap;
mod tags;
mod wall;

pub use aims::{Aim, aims};
pub use curve::{Curve, Point, Seat};
pub use faults::Fault;
pub use tags::overloads;

use super::ranked::Ranked;
use super::{Inspection, Raised, Subject};
use crate::finding::{Code, Problem, Severity, Suggestion};
use crate::sorting::Sorting;
use crate::words::clip;
use swap::Swaps;

/// The codes that need the simulated players.
pub const MEASURED: [Code; 9] = [
    Code::Spike,
    Code::NoBreather,
    Code::WeakFinale,
    Code::TagMismatch,
    Code::Flat,
    Code::Surprise,
    Code::Wall,
    Code::Plateau,
    Code::OffCurve,
];

pub fn check(inspection: &mut Inspection) {
    tags::check(inspection);
    let mut curve = Curve::of(inspection.pack);
    let mut faults = curve.faults();
    // What the tags show has been reported already.
    faults.retain(|fault| !fault.is_by_tags);
    faults.order_by_key(|fault| fault.code);
    let mut swaps = Swaps::of(&curve);
    for same in faults.chunk_by(|a, b| a.code == b.code) {
        report_worst(inspection, &mut curve, &mut swaps, same);
    }
}

impl Curve<'_> {
    pub fn faults(&self) -> Vec<Fault> {
        let surprises = (0..self.points.len()).filter_map(|at| self.surprise(at));
        let mut faults =
            if self.settings.ordered { self.local_faults() } else { return surprises.collect() };
        faults.extend(plateau::plateau(self));
        faults.extend(surprises);
        faults
    }

    /// Those that come from the order of the levels nearby.
    pub fn local_faults(&self) -> Vec<Fault> {
        let mut faults: Vec<Fault> = (0..self.points.len()).flat_map(|at| self.faults_at(at)).collect();
        let off_curve = off_curve::stretches(self);
        off_curve::drop_covered(self, &mut faults, &off_curve);
        faults.extend(off_curve);
        faults.extend(flat::stretches(self));
        faults.extend(wall::walls(self));
        faults
    }
}

/// The faults are of one kind.
fn report_worst(inspection: &mut Inspection, curve: &mut Curve, swaps: &mut Swaps, faults: &[Fault]) {
    let pack = inspection.pack;
    let ranked = |fault: &Fault| {
        let [level, last] = [fault.at, fault.at + fault.length - 1].map(|at| curve.points[at].level);
        Ranked {
            level,
            problem: pack.levels[level].problem(fault.code, curve.describe(fault)),
            cost: pack.funnel.as_ref().map(|funnel| match fault.code {
                Code::Flat | Code::Plateau => funnel.cost_of_boredom(level..last + 1),
                _ => funnel.cost(level..last + 1),
            }),
            size: fault.excess,
            // These are about the campaign or the model.
            ranks_level: !matches!(fault.code, Code::Surprise | Code::Wall | Code::Plateau),
        }
    };
    let found = faults.iter().map(ranked).collect();
    let advise = |index: usize, problem| with_advice(problem, &faults[index], curve, swaps);
    for (index, is_unlisted) in inspection.raise_worst(found, advise) {
        if let Some(problem) = breather_before(inspection, curve, &faults[index]) {
            let subject = Subject::Level(curve.points[faults[index].at].level);
            inspection.raised.push(Raised { subject, problem, weight: None, cost: None, is_unlisted });
        }
    }
}

fn with_advice(problem: Problem, fault: &Fault, curve: &mut Curve, swaps: &mut Swaps) -> Problem {
    if let Some(other) = swaps.partner(curve, fault).map(|at| curve.level(at)) {
        let advice =
            format!("Swapping it with {} ({}) would mend that.", clip(other.id()), other.entry.place);
        return problem.advise(advice).suggest(Suggestion::Swap { with: other.id().into() });
    }
    match swaps.later_seat(curve, fault).map(|at| curve.level(at).entry.place) {
        Some(place) => problem.advise(format!("Ease it, or move it to {place} or later.")),
        None => problem.advise(curve.advice(fault)),
    }
}

/// Only for a spike that itself fails a strict audit, and where no other rule speaks of a breather.
fn breather_before(inspection: &Inspection, curve: &Curve, fault: &Fault) -> Option<Problem> {
    let applies = fault.code == Code::Spike
        && inspection.policy.severity(Code::Spike).is_some_and(|severity| severity != Severity::Note)
        && curve.faults_at(fault.at).all(|other| other.code != Code::NoBreather);
    if applies {
        tags::breather_before_spike(&inspection.pack.levels, curve.points[fault.at].level)
    } else {
        None
    }
}
