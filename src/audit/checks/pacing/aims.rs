//! The difficulty that would mend each pacing fault, for those that a change to one level can.

use super::curve::Curve;
use super::faults::Fault;
use crate::audit::AuditedPack;
use crate::config::Policy;
use crate::finding::Code;

#[derive(Clone, Copy)]
pub struct Aim {
    /// An index into the pack's levels.
    pub level: usize,
    pub code: Code,
    /// Well inside what would raise the finding, in simulated difficulty.
    pub low: f64,
    pub high: f64,
}

/// Also of the faults past `most_findings`, but not of those that the config turns off or allows.
pub fn aims(pack: &AuditedPack, policy: &Policy) -> Vec<Aim> {
    let curve = Curve::of(pack);
    let counts = |fault: &&Fault| {
        let id = Some(curve.level(fault.at).id());
        !fault.is_by_tags
            && policy.severity(fault.code).is_some()
            && !policy.allows(fault.code, pack.name(), id)
    };
    let mut aims = Vec::new();
    for fault in curve.faults().iter().filter(counts) {
        for (at, low, high) in ranges(&curve, fault) {
            let point = curve.points[at];
            let by_people = curve.level(at).added_by_people();
            aims.push(Aim {
                level: point.level,
                code: fault.code,
                low: low - by_people,
                high: high - by_people,
            });
        }
    }
    aims
}

/// Each a point, and the least and the most that it should have.
fn ranges(curve: &Curve, fault: &Fault) -> Vec<(usize, f64, f64)> {
    const LEAST_WIDTH: f64 = 6.0;
    let settings = curve.settings;
    let below = |at: usize, high: f64, width: f64| vec![(at, high - width.max(LEAST_WIDTH), high)];
    match fault.code {
        Code::Spike => below(fault.at, fault.reference + settings.spike / 3.0, settings.spike),
        Code::NoBreather => {
            let easier = if curve.points[fault.at].low <= curve.points[fault.at - 1].low {
                fault.at
            } else {
                fault.at - 1
            };
            let usual = curve.points[easier].low - fault.excess - settings.breather;
            below(easier, usual + settings.breather / 3.0, settings.breather)
        }
        Code::OffCurve => {
            let reach = settings.off_curve.max(LEAST_WIDTH) / 2.0;
            let range = |at: usize| {
                let (stated, own) = (curve.stated(at)?, curve.points[at].difficulty);
                let is_off = own > stated + reach || (own < stated - reach && !curve.seats[at].is_lesson);
                is_off.then_some((at, stated - reach, stated + reach))
            };
            fault.points().filter_map(range).collect()
        }
        _ => Vec::new(),
    }
}
