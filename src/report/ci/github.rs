//! GitHub's annotations and step summary.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::Path;

use super::located::{Located, locate};
use crate::files::portable;
use crate::report::{overview, summary};
use crate::sorting::Sorting;
use crate::words::{count, inert, printable};
use crate::{Audit, Finding, Severity};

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

/// An old finding is only counted, unless it is an error.
pub fn annotate(audit: &Audit, out: &mut dyn Write) -> io::Result<()> {
    let mut wanted = locate(audit);
    wanted.retain(|it| !summary::is_background(it.finding));
    wanted.order_by_key(|it| it.finding.severity());
    for group in wanted.chunk_by(|a, b| a.finding.severity() == b.finding.severity()) {
        for located in group.iter().take(MOST_SHOWN) {
            annotation(located, out)?;
        }
        let severity = group[0].finding.severity();
        let is_alike = |it: &&Finding| it.severity() == severity && !summary::is_background(it);
        let left_out = audit.findings().iter().filter(is_alike).count().saturating_sub(MOST_SHOWN);
        if left_out > 0 {
            let more = count(left_out, &format!("more {}", severity.name()));
            writeln!(out, "{more} left out here; findings.csv has them all.")?;
        }
    }
    summary::background(audit).map_or(Ok(()), |sentence| writeln!(out, "{sentence}"))
}

fn annotation(located: &Located, out: &mut dyn Write) -> io::Result<()> {
    let finding = located.finding;
    let command = match finding.severity() {
        Severity::Note => "notice",
        other => other.name(),
    };
    let path = located.path.clone().unwrap_or_else(|| portable(&finding.source.path));
    let message: String = located.message().chars().take(LONGEST_MESSAGE).collect();
    writeln!(
        out,
        "::{command} file={},line={},title={}::{}",
        property(&printable(&path)),
        finding.line(),
        finding.code(),
        data(&inert(&message))
    )
}

/// Appends as many whole lines as fit beside what the file holds already.
pub fn append_summary(audit: &Audit, file: &Path) -> io::Result<()> {
    let mut file = OpenOptions::new().append(true).create(true).open(file)?;
    let mut text = Vec::new();
    overview::lead(audit, &mut text)?;
    overview::findings(audit, &mut text)?;
    text.truncate(LARGEST_SUMMARY.saturating_sub(file.metadata()?.len() as usize));
    match text.iter().rposition(|&byte| byte == b'\n') {
        Some(last_break) => file.write_all(&text[..=last_break]),
        None => Ok(()),
    }
}
