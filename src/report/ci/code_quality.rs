//! `code-quality.json`, for GitLab's merge requests.

use serde_json::{Value, json};

use super::located::{Located, locate};
use crate::report::folder::Folder;
use crate::{Audit, Error, Severity};

pub fn write(audit: &Audit, folder: &Folder) -> Result<(), Error> {
    let issues: Value = locate(audit).iter().map(issue).collect();
    folder.file("code-quality.json", &|out| writeln!(out, "{issues:#}"))
}

fn issue(located: &Located) -> Value {
    let severity = match located.finding.severity() {
        Severity::Error => "critical",
        Severity::Warning => "minor",
        Severity::Note => "info",
    };
    json!({
        "description": located.message(),
        "check_name": located.finding.code(),
        "fingerprint": located.fingerprint,
        "severity": severity,
        "location": {"path": located.path(), "lines": {"begin": located.finding.line()}},
    })
}
