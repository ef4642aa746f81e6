//! The audit in a few sentences, for every report that opens with them.

use std::collections::HashSet;

use crate::audit::{AuditedPack, Outcome};
use crate::finding::Code;
use crate::sorting::Sorting;
use crate::words::{self, count};
use crate::{Audit, Finding, Level, Severity, Verdict};

pub fn headline(audit: &Audit) -> String {
    let (errors, warnings) = (audit.count(Severity::Error), audit.count(Severity::Warning));
    let verdict = match (audit.passed(), errors) {
        (true, _) => "Ready to release",
        (false, 0) => "Not ready under --strict",
        (false, _) => "Not ready to release",
    };
    let unread: HashSet<&str> = audit.findings().iter().filter_map(|it| it.field.as_deref()).collect();
    let mut caveat = String::new();
    if !unread.is_empty() {
        caveat += &format!(" {} went unread, so the verdicts may be wrong.", count(unread.len(), "field"));
    } else if audit.findings().iter().any(|it| it.code == Code::Unconfirmed) {
        caveat += " A question about the levels is open, so the verdicts may be wrong.";
    }
    if let unverified @ 1.. = audit.findings().iter().filter(|it| it.code == Code::Unverified).count() {
        caveat += &format!(" The config lets {} ship unverified.", count(unverified, "level"));
    }
    format!("{verdict}: {}, {}.{caveat}", count(errors, "error"), count(warnings, "warning"))
}

/// Whether it was there before the change that is audited, and is no error.
pub fn is_background(finding: &Finding) -> bool {
    finding.is_old && finding.severity != Severity::Error
}

/// A sentence that counts such findings, if there are any.
pub fn background(audit: &Audit) -> Option<String> {
    let counted = |severity: Severity| {
        let number =
            audit.findings().iter().filter(|it| it.severity == severity && is_background(it)).count();
        (number > 0).then(|| count(number, severity.name()))
    };
    let kinds = words::list([Severity::Warning, Severity::Note].into_iter().filter_map(counted), "and");
    (!kinds.is_empty())
        .then(|| format!("Before this change there were already {kinds}, which findings.csv lists."))
}

/// "300 levels: 298 solvable and 2 unsolvable."
pub fn verdicts(levels: &[Level]) -> String {
    let tally = Verdict::ALL.into_iter().filter_map(|verdict| {
        let number = levels.iter().filter(|level| level.verdict() == verdict).count();
        let name = match verdict {
            Verdict::NeedsHelpers if number == 1 => "needs helpers",
            Verdict::NeedsHelpers => "need helpers",
            _ => verdict.name(),
        };
        (number > 0).then(|| format!("{number} {name}"))
    });
    let is_unproven = |level: &&Level| {
        level.verdict() == Verdict::Solvable && !level.is_optimal() && level.outcome.luck.is_none()
    };
    let unproven = match levels.iter().filter(is_unproven).count() {
        0 => String::new(),
        number => format!(" For {number}, the shortest win isn't proven."),
    };
    let drafts = match levels.iter().filter(|level| level.entry.is_draft).count() {
        0 => String::new(),
        number => format!(" ({})", count(number, "draft")),
    };
    match levels.len() {
        0 => "no levels.".into(),
        total => format!("{}{drafts}: {}.{unproven}", count(total, "level"), words::list(tally, "and")),
    }
}

/// What helpers change for a level, if they were tried.
pub fn helper_effect(outcome: &Outcome) -> Option<String> {
    let with_one = outcome.solves.get(1)?;
    let (helpers, moves) = outcome.easiest_win()?;
    if outcome.verdict == Verdict::NeedsHelpers {
        return Some(format!("needs {helpers}, then {}", count(moves.len(), "move")));
    }
    let saved = outcome.solution(0)?.len() - outcome.solution(1)?.len();
    let most = outcome.solution(0)?.len() - with_one.lower_bound as usize;
    Some(match saved {
        0 if most == 0 => "not needed".into(),
        0 => format!("not needed; saves at most {}", count(most, "move")),
        _ if saved == most => format!("saves {}", count(saved, "move")),
        _ => format!("saves {saved} to {most} moves"),
    })
}

/// The pack's worst-paced levels, worst first, each with its measured findings.
pub fn worst_paced<'a>(audit: &'a Audit, pack: &AuditedPack) -> Vec<Vec<&'a Finding>> {
    const MOST_RANKED: usize = 5;
    let mut measured: Vec<&Finding> = audit
        .findings()
        .iter()
        .filter(|it| (it.weight.is_some() || it.players() > 0.0) && it.pack == pack.name())
        .collect();
    // A wrong tag is the designer's to see; players feel only the rest.
    let felt = |finding: &Finding| {
        if finding.code == Code::TagMismatch { 0.0 } else { finding.weight.unwrap_or(0.0) }
    };
    measured.order_by(|a, b| b.players().total_cmp(&a.players()).then(felt(b).total_cmp(&felt(a))));
    let mut levels: Vec<Vec<&Finding>> = Vec::new();
    for finding in measured {
        match levels.iter().position(|findings| findings[0].level_key() == finding.level_key()) {
            Some(index) => levels[index].push(finding),
            None if levels.len() < MOST_RANKED => levels.push(vec![finding]),
            None => {}
        }
    }
    levels
}
