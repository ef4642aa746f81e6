//! Checks our rules against the pack's own engine, in whichever protocol that speaks.

mod legal_moves;
mod plays;
mod replaying;

use super::{AuditedPack, Level};
use crate::config::Policy;
use crate::finding::{Code, Problem};
use crate::pack::Entry;

/// Leaves no level to be checked.
pub fn dismiss<'e>(entries: impl Iterator<Item = &'e mut Entry>) {
    entries.for_each(|entry| entry.understudy = None);
}

pub fn is_wanted(policy: &Policy) -> bool {
    policy.severity(Code::EngineDisagrees).is_some()
}

/// For a level that has been examined. An engine of protocol 2 is asked at once, by whichever thread has the level.
pub fn check_level(level: &mut Level) {
    if let Some(problem) = legal_moves::disagreement(level) {
        level.outcome.withhold(Problem { line: level.entry.line, ..problem });
    }
}

/// An engine of protocol 1 is asked about one level after the other, once all are examined.
pub fn check_pack(pack: &mut AuditedPack) {
    let mut levels = pack
        .levels
        .iter_mut()
        .filter(|it| it.entry.understudy.is_some() && it.outcome.witness.is_some())
        .peekable();
    let Some(engine) = pack.pack.settings.engine.as_ref().filter(|_| levels.peek().is_some()) else { return };
    let checked = match engine.greeting() {
        Ok(greeting) if greeting.protocol == 1 => replaying::check(engine, levels),
        greeting => greeting.map(drop).map_err(|failure| format!("at the start: {failure}")),
    };
    // A failure goes on the pack, so that exempting one level can't hide that the rest went unchecked.
    pack.engine_failure = checked.err().map(|failure| {
        Problem::new(Code::EngineDisagrees, 1, format!("the engine failed {failure}."))
            .advise("Fix it: the levels from there on are unchecked.")
    });
}
