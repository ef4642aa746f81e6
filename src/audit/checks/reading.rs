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
    let mut sources =
        inspection.levels().map(|(_, level)| &level.entry.source).chain(pack.failures.iter().map(|it| &it.0));
    if !sources.any(|source| source.is_selected) {
        let folder = Arc::new(Source::in_pack(&pack.settings, Path::new(""), true));
        let message =
            "there are no .json files here to audit. Check the path, and the pack's exclude and include.";
        inspection.raise(Subject::File(folder, None), Problem::new(Code::EmptyPack, 1, message));
    }

    // For each unread field: where its one finding is, and how often the field recurs.
    let mut unknown: HashMap<&str, (usize, usize)> = HashMap::new();
    for (index, level) in inspection.levels().filter(|(_, level)| level.entry.source.is_selected) {
        for problem in &level.entry.problems {
            // An error goes on every level that has it, since it keeps each from being sealed.
            let is_error = inspection.policy.severity_in(&pack.settings, problem) == Some(Severity::Error);
            if let Some(field) = problem.field.as_deref().filter(|_| !is_error) {
                let (_, uses) = unknown.entry(field).or_insert((inspection.raised.len(), 0));
                *uses += 1;
                if *uses > 1 {
                    continue;
                }
            }
            inspection.raise(Subject::Level(index), problem.clone());
        }
    }
    for (finding, uses) in unknown.into_values().filter(|&(_, uses)| uses > 1) {
        inspection.raised[finding].problem.advice +=
            &format!(" It occurs {} in the pack.", count(uses, "time"));
    }
}

pub fn outside_packs() -> Problem {
    let message = "this file, and any other outside the config's packs, wasn't audited. If it holds levels, \
                   add a [[pack]] for it.";
    Problem::new(Code::OutsidePacks, 1, message)
}
