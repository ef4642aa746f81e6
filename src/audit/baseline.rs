//! Tells the findings that a change caused from those that were there before it.

use std::collections::HashMap;

use super::{Audit, AuditedPack, Auditor, Finding, Level, engine, selected};
use crate::Error;
use crate::pack::Entry;
use crate::sorting::Sorting;

impl Auditor {
    /// Marks the findings that the packs had at a git revision too. Only the levels that have changed since are solved.
    pub(crate) fn mark_old_findings(&self, audit: &mut Audit, revision: &str) -> Result<(), Error> {
        let (config, mut scope, _copies) = self.select_at(revision)?;
        scope.selections.retain(|it| audit.packs.iter().any(|pack| pack.name() == it.settings.name));
        let today: HashMap<(&str, &str), &Level> =
            audit.levels().map(|level| ((level.pack(), level.id()), level)).collect();
        let judge = |packs: &mut [AuditedPack]| {
            let copy = |level: &mut Level| {
                let same = today
                    .get(&(level.pack(), level.id()))
                    .copied()
                    .filter(|it| plays_alike(&it.entry, &level.entry));
                same.map(|same| level.outcome = same.outcome.clone()).is_some()
            };
            let is_known: Vec<bool> = selected(packs).map(copy).collect();
            engine::dismiss(selected(packs).map(|level| &mut level.entry));
            self.examine_all(packs, &config.policy, &|place| !is_known[place], &());
            Ok(())
        };
        let earlier = Auditor { since: None, ..self.clone() }.run_by(
            &config,
            scope,
            Box::new(|_| Ok(())),
            Box::new(judge),
        )?;

        let identity = |it: &Finding| (it.code, it.pack.clone(), it.subject().to_owned());
        let mut unmatched: HashMap<_, usize> = HashMap::new();
        for finding in earlier.findings.iter().chain(earlier.packs.iter().flat_map(|pack| &pack.unlisted)) {
            *unmatched.entry(identity(finding)).or_default() += 1;
        }
        for finding in
            audit.findings.iter_mut().chain(audit.packs.iter_mut().flat_map(|pack| &mut pack.unlisted))
        {
            if let Some(left @ 1..) = unmatched.get_mut(&identity(finding)) {
                *left -= 1;
                finding.is_old = true;
            }
        }
        // A new one that is too mild for its pack's list takes the place of an old one.
        for new in audit.packs.iter_mut().flat_map(|pack| &mut pack.unlisted).filter(|it| !it.is_old) {
            let gives_way = |old: &&mut Finding| old.is_old && (old.code, &old.pack) == (new.code, &new.pack);
            if let Some(old) = audit.findings.iter_mut().rfind(gives_way) {
                std::mem::swap(old, new);
            }
        }
        audit.findings.order_by_key(|finding| (finding.severity, finding.is_old));
        Ok(())
    }
}

/// Whether to examine one gives what to examine the other would.
fn plays_alike(one: &Entry, other: &Entry) -> bool {
    let essence = |entry: &Entry| {
        let steps = entry
            .witness
            .as_ref()
            .map(|it| (it.deal, Vec::from_iter(it.steps.iter().map(|(_, step)| step.clone().ok()))));
        (
            entry.hash,
            entry.puzzle.as_ref().map(|puzzle| puzzle.export()),
            steps.filter(|_| !entry.game.is_engine),
        )
    };
    essence(one) == essence(other)
}
