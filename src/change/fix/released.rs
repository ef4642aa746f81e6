//! Players may have won a released level as it is, so only an error changes one unasked.

use std::collections::{BTreeMap, BTreeSet};

use super::Request;
use crate::Severity;
use crate::audit::AuditedPack;
use crate::change::work::is_released;
use crate::finding::Code;

/// What is left undone in a released level.
#[derive(Default)]
pub struct Held {
    pub codes: BTreeSet<Code>,
    /// Whether that includes the difficulty that was asked for.
    pub difficulty: bool,
}

/// By the indexes of the pack and of the level.
pub type HeldBack = BTreeMap<(usize, usize), Held>;

/// Decides for one pack, and keeps the list.
pub struct Guard<'a> {
    pub request: &'a Request,
    pub pack: usize,
    pub held: &'a mut HeldBack,
}

impl Guard<'_> {
    pub fn allows(&mut self, pack: &AuditedPack, level: usize, code: Code, severity: Severity) -> bool {
        severity == Severity::Error || self.hold(pack, level).map(|held| held.codes.insert(code)).is_none()
    }

    pub fn allows_difficulty(&mut self, pack: &AuditedPack, level: usize) -> bool {
        self.hold(pack, level).map(|held| held.difficulty = true).is_none()
    }

    fn hold(&mut self, pack: &AuditedPack, index: usize) -> Option<&mut Held> {
        let level = &pack.levels[index];
        // Only `seal` writes a hash, so a level that has one and no lock has lost that.
        let has_lost_lock = pack.pack.sound_lock().is_none() && level.entry.stated_hash.is_some();
        let is_held = !self.request.changes_released && (is_released(pack, level) || has_lost_lock);
        is_held.then(|| self.held.entry((self.pack, index)).or_default())
    }
}
