use std::fmt;
use std::path::Path;

/// Why an audit could not run. Faults in the levels are findings, never errors.
#[derive(Debug)]
pub struct Error {
    message: String,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Error { message: message.into() }
    }

    /// For `map_err`: "can't {action} {path}: {cause}".
    pub(crate) fn cannot<E: fmt::Display>(action: &str, path: &Path) -> impl FnOnce(E) -> Self {
        move |cause| Error::new(format!("can't {action} {}: {cause}", path.display()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
