//! The start of `pacing.md`, which is also a CI job's summary.

use std::io::{self, Write};

use super::markdown::{cell, escape, folded_table};
use super::priorities::{self, Priority};
use super::{campaign, summary};
use crate::words::{clip, count};
use crate::{Audit, Finding, Severity};

const MOST_OF_A_CODE: usize = 10;

/// The release verdict, each pack's shape, and what to fix.
pub fn overview(audit: &Audit, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "# Level audit\n\n**{}**\n", summary::headline(audit))?;
    for pack in &audit.packs {
        writeln!(out, "- Pack **{}** has {}", escape(pack.name()), escape(&campaign::summary(audit, pack)))?;
    }
    writeln!(out)?;
    first_things(out, &priorities::of(audit))?;
    findings(out, audit.findings())
}

fn first_things(out: &mut dyn Write, priorities: &[Priority]) -> io::Result<()> {
    if priorities.is_empty() {
        return Ok(());
    }
    writeln!(out, "## What to do first\n")?;
    for (&Priority { finding, others }, number) in priorities.iter().zip(1..) {
        let subject = escape(&clip(finding.subject()));
        let others = if others > 0 { format!(" (and {others} more)") } else { String::new() };
        let (facts, advice) = (escape(finding.facts()), escape(finding.advice()));
        writeln!(out, "{number}. **{subject}**, `{}`{others}: {facts} {advice}", finding.code())?;
    }
    writeln!(out)
}

fn findings(out: &mut dyn Write, findings: &[Finding]) -> io::Result<()> {
    for group in findings.chunk_by(|a, b| a.severity() == b.severity()) {
        let heading = match group[0].severity() {
            Severity::Error => "Fix first",
            Severity::Warning => "Worth a look",
            Severity::Note => "Notes",
        };
        writeln!(out, "## {heading}\n")?;
        let mut rows = Vec::new();
        for same in group.chunk_by(|a, b| a.code() == b.code()) {
            let code = format!("`{}`", same[0].code());
            rows.extend(same.iter().take(MOST_OF_A_CODE).map(|finding| {
                let place = format!("{}:{}", escape(finding.file()), finding.line());
                vec![cell(finding.id().map(escape)), code.clone(), escape(finding.message()), place]
            }));
            if same.len() > MOST_OF_A_CODE {
                let rest = format!("{} more like these.", same.len() - MOST_OF_A_CODE);
                rows.push(vec![String::new(), code, rest, "findings.csv".into()]);
            }
        }
        folded_table(
            out,
            &count(group.len(), group[0].severity().name()),
            &["Level", "Finding", "What is wrong, and what to do", "Where"],
            &rows,
        )?;
    }
    Ok(())
}
