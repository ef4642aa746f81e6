//! What is wrong with the record of real plays.

use std::sync::Arc;

use super::{Inspection, Subject};
use crate::finding::Code;
use crate::pack::Source;
use crate::telemetry::Complaint;

pub fn check(inspection: &mut Inspection) {
    let pack = inspection.pack;
    // An audit of part of a pack hears only that the whole export is of no use.
    let is_useless = pack.telemetry_complaints.iter().any(|it| it.problem.code == Code::BadTelemetry);
    for Complaint { file, id, problem } in &pack.telemetry_complaints {
        let source = Source {
            path: file.path.clone(),
            shown: file.shown.clone(),
            relative: file.shown.clone(),
            is_selected: pack.is_whole() || is_useless,
            digest: None,
        };
        inspection.raise(Subject::File(Arc::new(source), id.clone()), problem.clone());
    }
}
