//! Levels that the config lets ship though no win is known. That takes a person's word, and is never silent.

use super::Inspection;
use crate::audit::{Level, Verdict};
use crate::finding::Code;

pub fn check(inspection: &mut Inspection) {
    for (index, level) in inspection.levels() {
        let reasons = reasons(level);
        let is_waived = |&code: &Code| inspection.policy.waives(code, level.pack(), Some(level.id()));
        if let Some(code) = reasons.first().filter(|_| reasons.iter().all(is_waived)) {
            let facts = format!(
                "it will ship although no way to win it as it stands is known, because the config allows its finding {}.",
                code.name()
            );
            inspection.report(index, Code::Unverified, &facts, "Play it through before each release.");
        }
    }
}

/// The findings that stand for its having no win.
fn reasons(level: &Level) -> Vec<Code> {
    if level.entry.puzzle.is_none() {
        return level.entry.problems.first().map(|problem| problem.code).into_iter().collect();
    }
    if level.verdict() == Verdict::Solvable {
        return Vec::new();
    }
    let complaints = level.outcome.complaints(&level.entry);
    complaints.iter().filter(|problem| !problem.is_intended).map(|problem| problem.code).collect()
}
