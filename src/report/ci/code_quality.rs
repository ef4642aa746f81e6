//! `code-quality.json`, for GitLab's merge requests.

use serde_json::json;

use super::super::Folder;
use super::{Located, locate};
use crate::{Audit, Error, Severity};

pub fn write(audit: &Audit, folder: &Folder) -> Result<(), Error> {
    let issue = |located: Located| {
        let severity = match located.finding.severity() {
            Severity::Error => "critical",
            Severity::Warning => "minor",
            Severity::Note => "info",
        };
        json!({
            "description": located.message(), "check_name": located.finding.code(), "fingerprint": located.fingerprint,
            "severity": severity, "location": {"path": located.path(), "lines": {"begin": located.finding.line()}},
        })
    };
    folder.file("code-quality.json", |out| {
        serde_json::to_writer_pretty(&mut *out, &locate(audit).into_iter().map(issue).collect::<Vec<_>>())?;
        writeln!(out)
    })
}
