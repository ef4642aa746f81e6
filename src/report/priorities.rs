//! The few things to do first.

use crate::finding::Code;
use crate::{Audit, Finding, Severity};

const MOST: usize = 5;

pub struct Priority<'a> {
    pub finding: &'a Finding,
    /// The findings of its kind that aren't among the priorities, if it is the last of its kind that is.
    pub others: usize,
}

/// What stops a release comes first, then what players feel over many levels, then the rest. `None` for a note that
/// asks for nothing.
fn urgency(finding: &Finding) -> Option<u8> {
    match (finding.severity(), finding.code) {
        (Severity::Error, _) => Some(0),
        (_, Code::Wall | Code::Plateau | Code::OffCurve) => Some(1),
        (Severity::Warning, _) | (_, Code::Surprise) => Some(2),
        _ => None,
    }
}

/// Every kind of finding gets a place before any gets a second.
pub fn of(audit: &Audit) -> Vec<Priority<'_>> {
    let kinds = audit.findings().chunk_by(|a, b| (a.severity(), a.code) == (b.severity(), b.code));
    let mut kinds: Vec<&[Finding]> = kinds.filter(|kind| urgency(&kind[0]).is_some()).collect();
    kinds.sort_by_key(|kind| urgency(&kind[0]));
    let mut shown = vec![0; kinds.len()];
    let turns = (0..MOST).flat_map(|round| (0..kinds.len()).map(move |kind| (round, kind)));
    for (_, kind) in turns.filter(|&(round, kind)| round < kinds[kind].len()).take(MOST) {
        shown[kind] += 1;
    }
    let mut priorities = Vec::new();
    for (kind, shown) in kinds.into_iter().zip(shown) {
        for (finding, number) in kind[..shown].iter().zip(1..) {
            priorities
                .push(Priority { finding, others: if number == shown { kind.len() - shown } else { 0 } });
        }
    }
    priorities
}
