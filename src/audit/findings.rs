//! Weighs the checks' problems by the config, and puts them in the order to fix them.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use super::checks::{Raised, Subject};
use super::{AuditedPack, Level};
use crate::config::Config;
use crate::finding::{Code, Mender, Problem, Severity, Suggestion};
use crate::pack::Source;
use crate::words::printable;

/// One thing that is wrong, where it is, and what to do.
#[derive(Clone, Debug)]
pub struct Finding {
    pub(crate) severity: Severity,
    pub(crate) code: Code,
    pub(crate) pack: String,
    pub(crate) id: Option<String>,
    /// The file of its level, and which of that file's levels it is.
    pub(crate) source: Arc<Source>,
    pub(crate) ordinal: Option<usize>,
    pub(crate) line: u32,
    message: String,
    facts: String,
    advice: String,
    suggestion: Option<Box<Suggestion>>,
    /// The key that nothing reads, for a finding that is about one.
    pub(crate) field: Option<Box<str>>,
    /// For a measured pacing fault, how bad it is.
    pub(crate) weight: Option<f64>,
}

impl Finding {
    /// How much it matters, after the config has had its say.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// Its code, such as `unsolvable`.
    pub fn code(&self) -> &'static str {
        self.code.name()
    }

    /// The name of the pack that it is about.
    pub fn pack(&self) -> Option<&str> {
        Some(self.pack.as_str()).filter(|pack| !pack.is_empty())
    }

    /// The ID of the level that it is about.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// The file, as reports give it.
    pub fn file(&self) -> &str {
        &self.source.shown
    }

    /// The line in that file, from 1.
    pub fn line(&self) -> u32 {
        self.line
    }

    /// What is wrong, and what to do.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What is wrong. The message starts with this.
    pub fn facts(&self) -> &str {
        &self.facts
    }

    /// What to do about it.
    pub fn advice(&self) -> &str {
        &self.advice
    }

    /// The advice as a change, where it comes down to one.
    pub fn suggestion(&self) -> Option<&Suggestion> {
        self.suggestion.as_deref()
    }

    /// The ID of its level, or else its file.
    pub(crate) fn subject(&self) -> &str {
        self.id().unwrap_or(self.file())
    }

    /// The same as [`Level::key`] of its level.
    pub(crate) fn level_key(&self) -> (&str, &str, Option<usize>) {
        (&self.pack, self.file(), self.ordinal)
    }

    pub(crate) fn error_on(level: &Level, problem: Problem) -> Self {
        let finding = Finding::new(Severity::Error, problem, level.entry.source.clone());
        Finding {
            pack: level.pack().into(),
            id: Some(level.id().into()),
            ordinal: Some(level.entry.ordinal),
            ..finding
        }
    }

    pub(crate) fn new(severity: Severity, problem: Problem, source: Arc<Source>) -> Self {
        let message = printable(&problem.message()).into_owned();
        let Problem { code, line, facts, advice, suggestion, field, .. } = problem;
        Finding {
            severity,
            code,
            pack: String::new(),
            id: None,
            source,
            ordinal: None,
            line,
            message,
            facts: printable(&facts).into_owned(),
            advice: printable(&advice).into_owned(),
            suggestion,
            field,
            weight: None,
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (file, severity) = (printable(self.file()), self.severity.name());
        let id = self.id().map(|id| format!("{}: ", printable(id))).unwrap_or_default();
        write!(formatter, "{file}:{}: {severity}[{}]: {id}{}", self.line, self.code(), self.message)
    }
}

pub struct Ledger<'a> {
    config: &'a Config,
    used_allows: HashSet<usize>,
    findings: Vec<Finding>,
}

impl<'a> Ledger<'a> {
    pub fn new(config: &'a Config) -> Self {
        Ledger { config, used_allows: HashSet::new(), findings: Vec::new() }
    }

    /// Also counts the errors and warnings of each of the pack's levels.
    pub fn enter(&mut self, raised: Vec<Raised>, pack: &mut AuditedPack) {
        for Raised { subject, problem, weight } in raised {
            let (source, id, level) = match subject {
                Subject::File(source, id) => (source, id, None),
                Subject::Level(index) => {
                    let entry = &pack.levels[index].entry;
                    (entry.source.clone(), Some(entry.id.clone()), Some(index))
                }
            };
            let allows = self.config.policy.allowing(problem.code, pack.name(), id.as_deref());
            let is_reported = allows.is_empty() && source.is_selected;
            self.used_allows.extend(allows);
            let severity = self.config.policy.severity_of(&problem);
            let Some(severity) = severity.filter(|_| is_reported) else {
                continue;
            };
            let severity = if problem.is_intended { Severity::Note } else { severity };
            // No edit to a level mends what its tags show.
            let is_by_tags = problem.code == Code::NoBreather && weight.is_none();
            let mender = if is_by_tags { Some(Mender::Reorder) } else { problem.code.mender() };
            let mender = mender.filter(|_| !problem.is_intended);
            let problem = problem.advise_further(mender.map_or("", Mender::advice));
            let ordinal = level.map(|index| {
                let level = &mut pack.levels[index];
                level.errors += usize::from(severity == Severity::Error);
                level.warnings += usize::from(severity == Severity::Warning);
                level.entry.ordinal
            });
            self.findings.push(Finding {
                pack: pack.name().into(),
                id,
                ordinal,
                weight,
                ..Finding::new(severity, problem, source)
            });
        }
    }

    /// A problem that is about none of the audited packs. `pack` may name another.
    pub fn enter_outside_packs(&mut self, source: Arc<Source>, pack: &str, problem: Problem) {
        let allows = self.config.policy.allowing(problem.code, pack, None);
        if let Some(severity) = self.config.policy.severity(problem.code).filter(|_| allows.is_empty()) {
            self.findings.push(Finding::new(severity, problem, source));
        }
        self.used_allows.extend(allows);
    }

    pub fn enter_on_config(&mut self, pack: &str, problem: Problem) {
        if let Some(source) = self.config_source() {
            self.enter_outside_packs(source, pack, problem);
        }
    }

    fn config_source(&self) -> Option<Arc<Source>> {
        let file = self.config.file.as_ref()?;
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Some(Arc::new(Source {
            path: file.clone(),
            shown: name.clone(),
            relative: name,
            is_selected: true,
            digest: None,
        }))
    }

    /// Only an audit of every pack in full can tell that an exemption is unused, and only for the checks that ran.
    pub fn close(mut self, is_complete: bool, unchecked: &[Code]) -> Vec<Finding> {
        let severity = self.config.policy.severity(Code::UnusedAllow).filter(|_| is_complete);
        if let Some((source, severity)) = self.config_source().zip(severity) {
            let unused = self
                .config
                .policy
                .unused(|index, code| !self.used_allows.contains(&index) && !unchecked.contains(&code));
            self.findings
                .extend(unused.into_iter().map(|problem| Finding::new(severity, problem, source.clone())));
        }
        self.findings.sort_by_key(|finding| (finding.severity, finding.code));
        self.findings
    }
}
