//! A problem once it has its file and its severity.

use std::fmt;
use std::sync::Arc;

use super::live::Cost;
use crate::finding::{Code, Problem, Severity, Suggestion};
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
    pub(super) message: String,
    pub(super) facts: String,
    pub(super) advice: String,
    pub(super) suggestion: Option<Box<Suggestion>>,
    /// The key that nothing reads, for a finding that is about one.
    pub(crate) field: Option<Box<str>>,
    /// For a measured pacing fault, how bad it is.
    pub(crate) weight: Option<f64>,
    pub(crate) cost: Option<Cost>,
    /// Whether the audit was compared with an earlier revision, which had it too.
    pub(crate) is_old: bool,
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

    /// The players that it costs, for ranking.
    pub(crate) fn players(&self) -> f64 {
        self.cost.map_or(0.0, |cost| cost.players)
    }

    /// The same as [`Level::key`] of its level.
    pub(crate) fn level_key(&self) -> (&str, &str, Option<usize>) {
        (&self.pack, self.file(), self.ordinal)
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
            cost: None,
            is_old: false,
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
