use std::fmt;
use std::path::Path;

use crate::words::Shown;

/// Why an audit could not run. Faults in the levels are findings, never errors.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// What was asked can't be done as it was asked.
    Usage,
    /// The config is wrong, or there is none and no path either.
    Config,
    /// A file or a folder can't be read or written, or the system refused something else.
    Io,
    /// Git can't be run, or lacks a revision or something that the revision needs.
    Git,
    /// A lock, a save or an earlier audit is damaged.
    Damaged,
    /// A game breaks a promise of [`Rules`](crate::Rules).
    Game,
}

impl Error {
    /// What it is about. The text says the rest, and may be reworded.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Error { kind: ErrorKind::Usage, message: message.into() }
    }

    pub(crate) fn config(message: impl Into<String>) -> Self {
        Error { kind: ErrorKind::Config, message: message.into() }
    }

    pub(crate) fn io(message: impl Into<String>) -> Self {
        Error { kind: ErrorKind::Io, message: message.into() }
    }

    pub(crate) fn git(message: impl Into<String>) -> Self {
        Error { kind: ErrorKind::Git, message: message.into() }
    }

    pub(crate) fn damaged(message: impl Into<String>) -> Self {
        Error { kind: ErrorKind::Damaged, message: message.into() }
    }

    pub(crate) fn game(message: impl Into<String>) -> Self {
        Error { kind: ErrorKind::Game, message: message.into() }
    }

    /// For `map_err`: "can't {action} {path}: {cause}".
    pub(crate) fn cannot<E: fmt::Display>(action: &str, path: &Path) -> impl FnOnce(E) -> Self {
        move |cause| Error::io(format!("can't {action} {}: {cause}", path.shown()))
    }
}
