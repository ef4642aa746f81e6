//! The audit in a few sentences, for every report that opens with them.

use std::collections::{BTreeMap, BTreeSet};

use crate::audit::Outcome;
use crate::words::{self, count};
use crate::{Audit, Level, Severity, Verdict};

pub fn headline(audit: &Audit) -> String {
    let (errors, warnings) = (audit.count(Severity::Error), audit.count(Severity::Warning));
    let verdict = match (audit.passed(), errors) {
        (true, _) => "Ready to release",
        (false, 0) => "Not ready under --strict",
        (false, _) => "Not ready to release",
    };
    format!("{verdict}: {}, {}.", count(errors, "error"), count(warnings, "warning"))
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
    let unproven = match levels
        .iter()
        .filter(|level| level.verdict() == Verdict::Solvable && !level.is_optimal())
        .count()
    {
        0 => String::new(),
        number => format!(" For {number}, the shortest win isn't proven."),
    };
    match levels.len() {
        0 => "no levels.".into(),
        total => format!("{}: {}.{unproven}", count(total, "level"), words::list(tally, "and")),
    }
}

pub fn solvers(audit: &Audit) -> BTreeSet<String> {
    let games: BTreeMap<usize, &Level> = audit.levels().map(|level| (level.entry.game, level)).collect();
    games.into_values().map(Level::solver).collect()
}

/// What helpers change for a level, if they were tried.
pub fn helper_effect(outcome: &Outcome) -> Option<String> {
    outcome.solves.get(1)?;
    let (helpers, moves) = outcome.easiest_win()?;
    if outcome.verdict == Verdict::NeedsHelpers {
        return Some(format!("needs {helpers}, then {}", count(moves.len(), "move")));
    }
    let saved = outcome.solution(0)?.len() - outcome.solution(1)?.len();
    Some(if saved == 0 { "not needed".into() } else { format!("saves {}", count(saved, "move")) })
}
