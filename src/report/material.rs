//! What the reports are made from.

use std::sync::OnceLock;

use super::chart::Charts;
use super::ci::{self, Located};
use crate::Audit;
use crate::audit::AuditedPack;

/// An audit, and what several formats need from it. Whichever asks first works that out, while the others wait.
/// So none of that work may use rayon, whose idle thread could pick up a format that waits for it.
pub struct Material<'a> {
    pub audit: &'a Audit,
    located: OnceLock<Vec<Located<'a>>>,
    charts: OnceLock<Vec<Option<Charts<'a>>>>,
}

impl<'a> Material<'a> {
    pub fn of(audit: &'a Audit) -> Self {
        Material { audit, located: OnceLock::new(), charts: OnceLock::new() }
    }

    pub(super) fn located(&self) -> &[Located<'a>] {
        self.located.get_or_init(|| ci::locate(self.audit))
    }

    /// Each pack, with its charts if it has anything to plot.
    pub(super) fn charted_packs(&self) -> impl Iterator<Item = (&'a AuditedPack, Option<&Charts<'a>>)> {
        let packs = &self.audit.packs;
        let charts =
            self.charts.get_or_init(|| packs.iter().map(|pack| Charts::of(self.audit, pack)).collect());
        packs.iter().zip(charts.iter().map(Option::as_ref))
    }
}
