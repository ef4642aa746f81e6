//! Weighs the checks' problems by the config, and puts them in the order to fix them.

use std::collections::HashSet;
use std::sync::Arc;

use super::AuditedPack;
use super::checks::{Raised, Subject};
use super::findings::Finding;
use crate::config::Config;
use crate::finding::{Code, Mender, Problem, Severity};
use crate::pack::Source;
use crate::sorting::Sorting;

pub struct Ledger<'a> {
    config: &'a Config,
    used_allows: HashSet<usize>,
    findings: Vec<Finding>,
}

impl<'a> Ledger<'a> {
    pub fn new(config: &'a Config) -> Self {
        Ledger { config, used_allows: HashSet::new(), findings: Vec::new() }
    }

    /// `None` if the config turns it off or exempts it.
    fn weigh(&mut self, problem: &Problem, pack: &str, id: Option<&str>) -> Option<Severity> {
        let allows = self.config.policy.allowing(problem.code, pack, id);
        self.used_allows.extend(&allows);
        let severity = self.config.policy.severity_of(problem).filter(|_| allows.is_empty())?;
        Some(if problem.is_intended { Severity::Note } else { severity })
    }

    /// Also counts the errors and warnings of each of the pack's levels.
    pub fn enter(&mut self, raised: Vec<Raised>, pack: &mut AuditedPack) {
        for Raised { subject, problem, weight, cost, is_unlisted } in raised {
            let (source, id, level) = match subject {
                Subject::File(source, id) => (source, id, None),
                Subject::Level(index) => {
                    let entry = &pack.levels[index].entry;
                    (entry.source.clone(), Some(entry.id.clone()), Some(index))
                }
            };
            let severity = self.weigh(&problem, pack.name(), id.as_deref());
            let Some(severity) = severity.filter(|_| source.is_selected) else { continue };
            // No edit to a level mends what its tags show.
            let is_by_tags = problem.code == Code::NoBreather && weight.is_none();
            let mender = if is_by_tags { Some(Mender::Reorder) } else { problem.code.mender() };
            let is_about_lock = level.is_some_and(|index| pack.levels[index].is_about_kept_win(problem.code));
            let advice = mender.filter(|_| !problem.is_intended && !is_about_lock).map_or("", Mender::advice);
            let finding = Finding::new(severity, problem.advise_further(advice), source);
            let ordinal = level.map(|index| pack.levels[index].entry.ordinal);
            let finding = Finding { pack: pack.name().into(), id, ordinal, weight, cost, ..finding };
            if is_unlisted {
                pack.unlisted.push(finding);
                continue;
            }
            if let Some(level) = level.map(|index| &mut pack.levels[index]) {
                level.errors += usize::from(severity == Severity::Error);
                level.warnings += usize::from(severity == Severity::Warning);
            }
            self.findings.push(finding);
        }
    }

    /// A problem that is about none of the audited packs. `pack` may name another.
    pub fn enter_outside_packs(&mut self, source: Arc<Source>, pack: &str, problem: Problem) {
        let severity = self.weigh(&problem, pack, None);
        self.findings.extend(severity.map(|severity| Finding::new(severity, problem, source)));
    }

    pub fn enter_on_config(&mut self, pack: &str, problem: Problem) {
        let Some(path) = self.config.file.clone() else { return };
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let source = Source { path, shown: name.clone(), relative: name, is_selected: true, digest: None };
        self.enter_outside_packs(Arc::new(source), pack, problem);
    }

    /// Only an audit of every pack in full can tell that an exemption is unused, and only for the checks that ran.
    pub fn close(mut self, is_complete: bool, unchecked: &[Code]) -> Vec<Finding> {
        let is_unused =
            |index, code| is_complete && !self.used_allows.contains(&index) && !unchecked.contains(&code);
        for problem in self.config.policy.unused(is_unused) {
            self.enter_on_config("", problem);
        }
        // What stops a release comes first. After that, a note that costs players comes before a warning that doesn't.
        let may_ship = |finding: &Finding| finding.severity != Severity::Error;
        self.findings.order_by(|a, b| {
            let by_cost = b.players().total_cmp(&a.players());
            may_ship(a).cmp(&may_ship(b)).then(by_cost).then((a.severity, a.code).cmp(&(b.severity, b.code)))
        });
        self.findings
    }
}
