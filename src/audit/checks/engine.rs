//! What came of an engine of protocol 1, or of one that doesn't start.

use super::Inspection;

pub fn check(inspection: &mut Inspection) {
    for (index, level) in inspection.levels() {
        level.outcome.disagreement.iter().for_each(|problem| inspection.flag(index, problem.clone()));
    }
    inspection.pack.engine_failure.iter().for_each(|problem| inspection.raise_on_pack(problem.clone()));
}
