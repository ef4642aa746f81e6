//! Findings as CI systems want them.

use std::collections::HashMap;

use super::repository::Paths;
use crate::words::printable;
use crate::{Audit, Finding};

/// GitHub takes no more results than this in a SARIF run, and no page can show more.
const MOST_FINDINGS: usize = 25_000;

pub struct Located<'a> {
    pub finding: &'a Finding,
    /// From the top of the git repository, if it is in one.
    pub path: Option<String>,
    /// Unique, and the same after lines move or the wording changes.
    pub fingerprint: String,
}

impl Located<'_> {
    pub fn path(&self) -> &str {
        self.path.as_deref().unwrap_or(self.finding.file())
    }

    pub fn message(&self) -> String {
        let id = self.finding.id().map(|id| format!("{}: ", printable(id))).unwrap_or_default();
        format!("{id}{}", self.finding.message())
    }
}

pub fn locate(audit: &Audit) -> Vec<Located<'_>> {
    let mut paths = Paths::default();
    let mut seen: HashMap<_, usize> = HashMap::new();
    let mut located = Vec::new();
    for finding in audit.findings().iter().take(MOST_FINDINGS) {
        let identity = (finding.code(), &finding.pack, finding.subject());
        let earlier = seen.entry(identity).or_default();
        let digest = blake3::hash(serde_json::json!([identity, earlier]).to_string().as_bytes());
        *earlier += 1;
        let fingerprint = digest.to_hex()[..32].into();
        located.push(Located { finding, path: paths.of(&finding.source), fingerprint });
    }
    located
}
