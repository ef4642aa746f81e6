//! The few things to do first.

use std::collections::HashMap;

use super::summary;
use crate::finding::Code;
use crate::sorting::Sorting;
use crate::{Audit, Finding, Severity};

const MOST: usize = 5;

pub struct Priority<'a> {
    pub finding: &'a Finding,
    /// The findings of its kind that aren't among the priorities, if it is the last of its kind that is.
    pub others: usize,
}

/// What stops a release comes first, then what is known to cost players, then what they feel over many levels, then the
/// rest. `None` for a note that asks for nothing.
fn urgency(finding: &Finding) -> Option<u8> {
    match (finding.severity(), finding.code) {
        _ if summary::is_background(finding) => None,
        (Severity::Error, _) => Some(0),
        _ if finding.players() > 0.0 => Some(1),
        (_, Code::Wall | Code::Plateau | Code::OffCurve) => Some(2),
        (Severity::Warning, _) | (_, Code::Surprise | Code::VariantDiffers) => Some(3),
        _ => None,
    }
}

/// Each kind of finding gets a place before any gets a second, other than by the players that they cost. A level has one
/// place for its pacing, however many findings say that it is too hard.
pub fn of(audit: &Audit) -> Vec<Priority<'_>> {
    let mut numbers: HashMap<Code, usize> = HashMap::new();
    let mut candidates = Vec::new();
    for finding in audit.findings() {
        let Some(urgency) = urgency(finding) else { continue };
        let earlier = numbers.entry(finding.code).or_default();
        candidates.push((if finding.players() > 0.0 { 0 } else { *earlier }, urgency, finding));
        *earlier += 1;
    }
    candidates.order_by(|a, b| (a.0, a.1).cmp(&(b.0, b.1)).then(b.2.players().total_cmp(&a.2.players())));
    let mut chosen: Vec<(u8, &Finding)> = Vec::new();
    for (_, urgency, finding) in candidates {
        let repeats = |(_, other): &(u8, &Finding)| {
            other.cost.and(finding.cost).is_some() && other.level_key() == finding.level_key()
        };
        if chosen.len() < MOST && !chosen.iter().any(repeats) {
            chosen.push((urgency, finding));
        }
    }
    chosen.order_by_key(|&(urgency, finding)| {
        (urgency, finding.is_old, Some(finding.code).filter(|_| finding.players() == 0.0))
    });

    let mut priorities = Vec::new();
    for (place, &(_, finding)) in chosen.iter().enumerate() {
        let alike = |some: &[(u8, &Finding)]| some.iter().filter(|(_, it)| it.code == finding.code).count();
        let others =
            if alike(&chosen[place + 1..]) == 0 { numbers[&finding.code] - alike(&chosen) } else { 0 };
        priorities.push(Priority { finding, others });
    }
    priorities
}
