//! The vocabulary of what can be wrong: codes, severities and problems.

mod code;
mod mark;
mod mender;
mod suggestion;

pub use code::Code;
pub use mark::{Area, Mark};
pub use mender::Mender;
pub use suggestion::Suggestion;

use serde::{Deserialize, Serialize};

/// How much a finding matters. The worst sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// Fails the audit.
    Error,
    /// Fails a strict audit.
    Warning,
    /// Never fails an audit.
    Note,
}

impl Severity {
    /// The name used in reports.
    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        }
    }
}

/// Something wrong, before the audit gives it a file and the config gives it a severity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub(crate) code: Code,
    pub(crate) line: u32,
    /// What is wrong, in whole sentences.
    pub(crate) facts: String,
    /// What to do about it, in whole sentences.
    pub(crate) advice: String,
    /// A share of an audit stores only problems that have none, and no marks.
    #[serde(skip)]
    pub(crate) suggestion: Option<Box<Suggestion>>,
    /// A sentence on the others like it, for a problem that is reported in their place.
    pub(crate) others: Option<Box<str>>,
    /// The designer means it, so it is only a note.
    pub(crate) is_intended: bool,
    /// It is so bad that it is an error, though its code is otherwise a warning.
    pub(crate) is_grave: bool,
    /// The key that nothing reads, for a problem that is about one.
    pub(crate) field: Option<Box<str>>,
    /// Whether it is about the level's whole file.
    pub(crate) is_beside_levels: bool,
    #[serde(skip)]
    pub(crate) marks: Box<[Mark]>,
}

impl Problem {
    pub(crate) fn new(code: Code, line: u32, facts: impl Into<String>) -> Self {
        Problem {
            code,
            line,
            facts: facts.into(),
            advice: String::new(),
            suggestion: None,
            others: None,
            is_intended: false,
            is_grave: false,
            field: None,
            is_beside_levels: false,
            marks: Box::default(),
        }
    }

    /// Says what to do about it.
    pub fn advise(self, advice: impl Into<String>) -> Self {
        Problem { advice: advice.into(), ..self }
    }

    pub(crate) fn suggest(self, suggestion: Suggestion) -> Self {
        Problem { suggestion: Some(suggestion.into()), ..self }
    }

    /// Points at parts of the level's picture.
    pub fn marking(self, marks: impl IntoIterator<Item = Mark>) -> Self {
        Problem { marks: marks.into_iter().collect(), ..self }
    }

    /// Adds a sentence to the advice that it has.
    pub fn advise_further(self, advice: &str) -> Self {
        Problem { advice: sentences(&[&self.advice, advice]), ..self }
    }

    /// Says which part of the level it is about.
    pub fn within(self, part: &str) -> Self {
        Problem { facts: format!("{part}: {}", self.facts), ..self }
    }

    /// The facts, the advice, and then any word on the others like it.
    pub fn message(&self) -> String {
        sentences(&[&self.facts, &self.advice, self.others.as_deref().unwrap_or_default()])
    }
}

/// Joins the parts that aren't empty.
fn sentences(parts: &[&str]) -> String {
    let given: Vec<&str> = parts.iter().copied().filter(|part| !part.is_empty()).collect();
    given.join(" ")
}
