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

use super::{Inspection, Raised, Subject};
use crate::finding::{Code, Problem, Severity, Suggestion};
use crate::words::{clip, count};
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
    faults.sort_by(|a, b| a.code.cmp(&b.code).then(b.excess.total_cmp(&a.excess)));
    let mut swaps = Swaps::of(&curve);
    for same in faults.chunk_by(|a, b| a.code == b.code) {
        report_worst(inspection, &mut curve, &mut swaps, same);
    }
}

impl Curve<'_> {
    pub fn faults(&self) -> Vec<Fault> {
        let mut faults: Vec<Fault> = (0..self.points.len()).flat_map(|at| self.faults_at(at)).collect();
        let off_curve = off_curve::stretches(self);
        off_curve::drop_covered(self, &mut faults, &off_curve);
        faults.extend(off_curve);
        faults.extend(flat::stretches(self));
        faults.extend(wall::walls(self));
        faults.extend(plateau::plateau(self));
        faults.extend((0..self.points.len()).filter_map(|at| self.surprise(at)));
        faults
    }
}

/// Exempted faults are raised too, so that their exemptions count as used, but they take no place in the ranking.
fn report_worst(inspection: &mut Inspection, curve: &mut Curve, swaps: &mut Swaps, ranked: &[Fault]) {
    let (pack, policy) = (inspection.pack, inspection.policy);
    let is_allowed =
        |fault: &&Fault| policy.allows(fault.code, pack.name(), Some(curve.level(fault.at).id()));
    let (allowed, counted): (Vec<&Fault>, Vec<&Fault>) = ranked.iter().partition(is_allowed);
    for fault in allowed {
        inspection.report(curve.points[fault.at].level, fault.code, &curve.describe(fault), "");
    }
    let shown = counted.len().min(curve.settings.most_findings);
    for (rank, fault) in counted.iter().enumerate() {
        let (level, is_unlisted) = (curve.points[fault.at].level, rank >= shown);
        let mut problem = pack.levels[level].problem(fault.code, curve.describe(fault));
        if !is_unlisted {
            problem = with_advice(problem, fault, curve, swaps);
        }
        if rank + 1 == shown && shown < counted.len() {
            let milder = count(counted.len() - shown, "milder one");
            problem.others = Some(format!("The pack has {milder} like it.").into());
        }
        // The others are about the campaign or the model, and don't rank a level.
        let ranks_level = !matches!(fault.code, Code::Surprise | Code::Wall | Code::Plateau);
        let mut raised = vec![(problem, Some(fault.excess).filter(|_| ranks_level))];
        raised.extend(breather_before(inspection, curve, fault).map(|problem| (problem, None)));
        for (problem, weight) in raised {
            inspection.raised.push(Raised { subject: Subject::Level(level), problem, weight, is_unlisted });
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
