//! What is wrong with the record of real plays.

use std::sync::Arc;

use super::{Inspection, Subject};
use crate::finding::Code;
use crate::pack::Source;

pub fn check(inspection: &mut Inspection) {
    let pack = inspection.pack;
    let Some(settings) = &pack.pack.settings.telemetry else { return };
    // An audit of part of a pack hears only that the whole file is of no use.
    let is_useless = pack.telemetry_problems.iter().any(|(_, problem)| problem.code == Code::BadTelemetry);
    let source = Arc::new(Source {
        path: settings.path.clone(),
        shown: settings.shown.clone(),
        relative: settings.shown.clone(),
        is_selected: pack.is_whole() || is_useless,
        digest: None,
    });
    for (id, problem) in &pack.telemetry_problems {
        inspection.raise(Subject::File(source.clone(), id.clone()), problem.clone());
    }
}
