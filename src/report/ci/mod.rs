//! The reports that CI systems read.

pub mod code_quality;
pub mod github;
pub mod junit;
mod repository;
pub mod sarif;

use std::collections::HashMap;

use crate::words::printable;
use crate::{Audit, Finding};

/// GitHub takes no more results than this in a SARIF run, and no page can show more.
const MOST_FINDINGS: usize = 25_000;

/// A finding as CI systems want it.
struct Located<'a> {
    finding: &'a Finding,
    /// From the top of the git repository, if it is in one.
    path: Option<String>,
    /// Unique, and the same after lines move or the wording changes.
    fingerprint: String,
}

impl Located<'_> {
    fn path(&self) -> &str {
        self.path.as_deref().unwrap_or(self.finding.file())
    }

    fn message(&self) -> String {
        let id = self.finding.id().map(|id| format!("{}: ", printable(id))).unwrap_or_default();
        format!("{id}{}", self.finding.message())
    }
}

fn locate<'a>(audit: &'a Audit) -> Vec<Located<'a>> {
    let mut paths = repository::Paths::default();
    let mut repeats = HashMap::new();
    let locate = |finding: &'a Finding| {
        let path = paths.of(&finding.source);
        let identity = (finding.code(), &finding.pack, finding.id().unwrap_or(finding.file()));
        let repeat = *repeats.entry(identity).and_modify(|count| *count += 1).or_insert(0);
        let digest = blake3::hash(serde_json::json!([identity, repeat]).to_string().as_bytes());
        Located { finding, path, fingerprint: digest.to_hex()[..32].into() }
    };
    audit.findings().iter().take(MOST_FINDINGS).map(locate).collect()
}
