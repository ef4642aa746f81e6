//! GitHub's annotations and step summary.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::Path;

use super::super::pacing;
use super::{Located, locate};
use crate::files::portable;
use crate::words::{count, inert, printable};
use crate::{Audit, Severity};

/// A step shows this many annotations of each severity.
const MOST_SHOWN: usize = 10;
const LONGEST_MESSAGE: usize = 4096;
const LARGEST_SUMMARY: usize = 1 << 20;

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

pub fn annotate(audit: &Audit, out: &mut dyn Write) -> io::Result<()> {
    let located = locate(audit);
    for group in located.chunk_by(|a, b| a.finding.severity() == b.finding.severity()) {
        let severity = group[0].finding.severity();
        let command = if severity == Severity::Note { "notice" } else { severity.name() };
        for it @ Located { finding, path, .. } in group.iter().take(MOST_SHOWN) {
            let file = path.clone().unwrap_or_else(|| portable(&finding.source.path));
            let message: String = it.message().chars().take(LONGEST_MESSAGE).collect();
            let (file, message) = (property(&printable(&file)), data(&inert(&message)));
            writeln!(
                out,
                "::{command} file={file},line={},title={}::{message}",
                finding.line(),
                finding.code()
            )?;
        }
        if let left_out @ 1.. = audit.count(severity).saturating_sub(MOST_SHOWN) {
            writeln!(
                out,
                "{} left out here; findings.csv has them all.",
                count(left_out, &format!("more {}", severity.name()))
            )?;
        }
    }
    Ok(())
}

/// Appends as many whole lines as fit beside what the file holds already.
pub fn append_summary(audit: &Audit, file: &Path) -> io::Result<()> {
    let mut file = OpenOptions::new().append(true).create(true).open(file)?;
    let mut text = Vec::new();
    pacing::overview(audit, &mut text)?;
    let room = LARGEST_SUMMARY.saturating_sub(file.metadata()?.len() as usize).min(text.len());
    file.write_all(&text[..text[..room].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)])
}
