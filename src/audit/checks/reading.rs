//! What went wrong while the files were read, layout included.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::{Inspection, Subject};
use crate::finding::{Code, Problem, Severity};
use crate::pack::Source;
use crate::words::count;

pub fn check(inspection: &mut Inspection) {
    let pack = &inspection.pack.pack;
    for (source, problem) in &pack.failures {
        inspection.raise(Subject::File(source.clone(), None), problem.clone());
    }
    for source in &pack.strangers {
        let facts = "this file has none of the fields that hold the pack's levels, so it wasn't audited.";
        let problem = Problem::new(Code::NotALevel, 1, facts).advise("If it is no level, add it to exclude.");
        inspection.raise(Subject::File(source.clone(), None), problem);
    }
    let has_level = inspection.levels().any(|(_, level)| level.entry.source.is_selected);
    let has_failure = pack.failures.iter().any(|(source, _)| source.is_selected);
    if !has_level && !has_failure {
        let kind = pack.settings.formats.stated.map_or(".json", |format| format.spelled());
        let folder = Arc::new(Source::in_pack(&pack.settings, Path::new(""), true));
        let problem = Problem::new(Code::EmptyPack, 1, format!("there are no {kind} files here to audit."))
            .advise("Check the path, and the pack's format, exclude and include.");
        inspection.raise(Subject::File(folder, None), problem);
    }
    for doubt in &pack.settings.unconfirmed {
        let folder = Arc::new(Source::in_pack(&pack.settings, Path::new(""), true));
        let problem =
            Problem::new(Code::Unconfirmed, 1, format!("the config may misread these levels: {doubt}."))
                .advise(
                    "Compare a level with your game, correct the config, and delete unconfirmed from it.",
                );
        inspection.raise(Subject::File(folder, None), problem);
    }
    level_problems(inspection);
}

/// An unread field is reported once, on the first level that has it, with how often it occurs.
fn level_problems(inspection: &mut Inspection) {
    let mut problems: Vec<(usize, &Problem)> = Vec::new();
    for (index, level) in inspection.levels().filter(|(_, level)| level.entry.source.is_selected) {
        problems.extend(level.entry.problems.iter().map(|problem| (index, problem)));
    }
    let mut unreported: HashMap<&str, usize> = HashMap::new();
    for field in problems.iter().filter_map(|(_, problem)| field_reported_once(inspection, problem)) {
        *unreported.entry(field).or_default() += 1;
    }
    for (index, problem) in problems {
        let mut others = None;
        if let Some(field) = field_reported_once(inspection, problem) {
            let Some(uses) = unreported.remove(field) else { continue };
            if uses > 1 {
                others = Some(format!("It occurs {} in the pack.", count(uses, "time")).into());
            }
        }
        inspection.flag(index, Problem { others, ..problem.clone() });
    }
}

/// An error goes on every level that has it, since it keeps each from being sealed.
fn field_reported_once<'p>(inspection: &Inspection, problem: &'p Problem) -> Option<&'p str> {
    let field = problem.field.as_deref()?;
    match inspection.policy.severity_in(&inspection.pack.pack.settings, problem) {
        Some(Severity::Error) => None,
        _ => Some(field),
    }
}

pub fn outside_packs() -> Problem {
    Problem::new(
        Code::OutsidePacks,
        1,
        "this file, and any other outside the config's packs, wasn't audited.",
    )
    .advise("If it holds levels, add a [[pack]] for it.")
}
