//! What went wrong while the files were read, layout included.

use std::collections::HashMap;

use super::{Inspection, Subject};
use crate::finding::{Code, Problem, Severity};
use crate::words::{self, Shown, count};

pub fn check(inspection: &mut Inspection) {
    let pack = &inspection.pack.pack;
    for (source, problem) in pack.failures.iter().chain(&pack.passed_over) {
        inspection.raise(Subject::File(source.clone(), None), problem.clone());
    }
    let has_level = inspection.levels().any(|(_, level)| level.entry.source.is_selected);
    let has_failure = pack.failures.iter().any(|(source, _)| source.is_selected);
    if !has_level && !has_failure {
        let kind = pack.settings.formats.stated.map_or(".json", |format| format.spelled());
        let problem = Problem::new(Code::EmptyPack, 1, format!("there are no {kind} files here to audit."))
            .advise("Check the path, and the pack's format, exclude and include.");
        inspection.raise_on_pack(problem);
    }
    for question in &pack.settings.unconfirmed {
        let facts = format!("a question about these levels is still open: {}", words::sentence(question));
        let advice = format!(
            "Run `levelaudit init {}` to answer it. Or correct the config yourself, and take the question out of \
             unconfirmed.",
            words::argument(&pack.settings.path.shown())
        );
        inspection.raise_on_pack(Problem::new(Code::Unconfirmed, 1, facts).advise(advice));
    }
    level_problems(inspection);
}

/// The first use of each unread field comes before all the others, since a terminal shows only the first findings.
/// Those others are reported only as errors, which keep each of their levels from being sealed.
fn level_problems(inspection: &mut Inspection) {
    let mut problems: Vec<(usize, &Problem)> = Vec::new();
    for (index, level) in inspection.levels().filter(|(_, level)| level.entry.source.is_selected) {
        problems.extend(level.entry.problems.iter().map(|problem| (index, problem)));
    }
    let mut unreported: HashMap<&str, usize> = HashMap::new();
    for field in problems.iter().filter_map(|(_, problem)| problem.field.as_deref()) {
        *unreported.entry(field).or_default() += 1;
    }
    let mut repeats = Vec::new();
    for (index, problem) in problems {
        match problem.field.as_deref().map(|field| unreported.remove(field)) {
            None | Some(Some(1)) => inspection.flag(index, problem.clone()),
            Some(Some(uses)) => {
                let others = Some(format!("It occurs {} in the pack.", count(uses, "time")).into());
                inspection.flag(index, Problem { others, ..problem.clone() });
            }
            Some(None) => repeats.push((index, problem)),
        }
    }
    for (index, problem) in repeats {
        if inspection.policy.severity(problem.code) == Some(Severity::Error) {
            inspection.flag(index, problem.clone());
        }
    }
}

pub fn outside_packs() -> Problem {
    let facts = "this file may hold levels, but it is in none of the config's packs and wasn't audited.";
    Problem::new(Code::OutsidePacks, 1, facts)
        .advise("Add a pack for it with `levelaudit init`, or run the audit with no path.")
}
