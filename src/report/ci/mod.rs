//! The reports that CI systems read.

pub mod code_quality;
pub mod github;
pub mod junit;
pub mod sarif;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::files::{folder_of, portable};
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

fn in_repository(folder: &Path) -> Option<PathBuf> {
    let folder = folder.canonicalize().ok()?;
    let top = folder.ancestors().find(|above| above.join(".git").exists())?;
    folder.strip_prefix(top).ok().map(PathBuf::from)
}

fn locate<'a>(audit: &'a Audit) -> Vec<Located<'a>> {
    let (mut folders, mut repeats) = (HashMap::new(), HashMap::new());
    let locate = |finding: &'a Finding| {
        let Finding { source, pack, .. } = finding;
        let folder =
            folders.entry(folder_of(&source.path)).or_insert_with_key(|folder| in_repository(folder));
        let path =
            folder.as_ref().zip(source.path.file_name()).map(|(folder, name)| portable(&folder.join(name)));
        let identity = (finding.code(), pack, finding.id().unwrap_or(finding.file()));
        let repeat = *repeats.entry(identity).and_modify(|count| *count += 1).or_insert(0);
        let digest = blake3::hash(serde_json::json!([identity, repeat]).to_string().as_bytes());
        Located { finding, path, fingerprint: digest.to_hex()[..32].into() }
    };
    audit.findings().iter().take(MOST_FINDINGS).map(locate).collect()
}
