//! The parts of `pacing.md` that are also a CI job's summary.

use std::io::{self, Write};

use super::markdown::{cell, escape, table};
use super::priorities::{self, Priority};
use super::summary;
use crate::sorting::{Sorting, grouped};
use crate::words::{self, clip, clip_at, count};
use crate::{Audit, Finding, Severity};

pub const MOST_PACKS: usize = 6;
const MOST_ERRORS: usize = 8;
const MOST_KINDS: usize = 12;
const MOST_NAMED: usize = 5;
/// In characters.
const LONGEST_MESSAGE: usize = 400;

/// Whether it ships, and what to do first.
pub fn lead(audit: &Audit, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "# Level audit\n\n**{}**\n", summary::headline(audit))?;
    for pack in audit.packs.iter().take(MOST_PACKS) {
        writeln!(
            out,
            "- Pack **{}** has {}",
            escape(&clip(pack.name())),
            escape(&summary::verdicts(&pack.levels))
        )?;
    }
    if let more @ 1.. = audit.packs.len().saturating_sub(MOST_PACKS) {
        writeln!(out, "- report.html has {}.", count(more, "more pack"))?;
    }
    writeln!(out)?;
    first_things(out, &priorities::of(audit))
}

fn first_things(out: &mut dyn Write, priorities: &[Priority]) -> io::Result<()> {
    if priorities.is_empty() {
        return Ok(());
    }
    writeln!(out, "## What to do first\n")?;
    for (&Priority { finding, others }, number) in priorities.iter().zip(1..) {
        let subject = escape(&clip(finding.subject()));
        let others = if others > 0 { format!(" (and {others} more)") } else { String::new() };
        let [facts, advice] =
            [finding.facts(), finding.advice()].map(|text| escape(&clip_at(text, LONGEST_MESSAGE)));
        writeln!(out, "{number}. **{subject}**, `{}`{others}: {facts} {advice}", finding.code())?;
    }
    writeln!(out)
}

/// The first errors in full, and all the findings by kind.
pub fn findings(audit: &Audit, out: &mut dyn Write) -> io::Result<()> {
    let listed = audit.findings().iter().filter(|it| !summary::is_background(it));
    let kinds = grouped(listed, |finding| (finding.severity, finding.code));
    let errors: Vec<&Vec<&Finding>> =
        kinds.iter().filter(|kind| kind[0].severity == Severity::Error).collect();
    if !errors.is_empty() {
        let in_turns =
            (0..MOST_ERRORS).flat_map(|turn| errors.iter().filter_map(move |kind| kind.get(turn).copied()));
        let mut shown: Vec<&Finding> = in_turns.take(MOST_ERRORS).collect();
        shown.order_by_key(|finding| (finding.is_old, finding.code));
        writeln!(out, "## Fix first\n")?;
        let headings = ["Level", "Finding", "What is wrong, and what to do", "Where"];
        table(out, &headings, &Vec::from_iter(shown.into_iter().map(error_row)))?;
    }
    if !kinds.is_empty() {
        writeln!(out, "## All findings\n")?;
        let rows: Vec<Vec<String>> = kinds.iter().take(MOST_KINDS).map(|kind| kind_row(kind)).collect();
        table(out, &["Finding", "How many:", "At", "Meaning"], &rows)?;
        let more = kinds.len().saturating_sub(MOST_KINDS);
        let more =
            if more > 0 { format!(", and {} of finding", count(more, "more kind")) } else { String::new() };
        writeln!(out, "findings.csv has each of these with its advice{more}.\n")?;
    }
    summary::background(audit).map_or(Ok(()), |sentence| writeln!(out, "{sentence}\n"))
}

fn error_row(finding: &Finding) -> Vec<String> {
    vec![
        cell(finding.id().map(|id| escape(&clip(id)))),
        format!("`{}`", finding.code()),
        escape(&clip_at(finding.message(), LONGEST_MESSAGE)),
        format!("{}:{}", escape(finding.file()), finding.line()),
    ]
}

fn kind_row(kind: &[&Finding]) -> Vec<String> {
    let mut subjects: Vec<String> = kind.iter().map(|it| escape(&clip(it.subject()))).collect();
    subjects.dedup();
    if subjects.len() > MOST_NAMED {
        subjects.splice(MOST_NAMED.., ["others".into()]);
    }
    let (code, severity) = (kind[0].code, kind[0].severity.name());
    vec![
        format!("`{}`", code.name()),
        count(kind.len(), severity),
        words::list(subjects, "and"),
        code.summary(),
    ]
}
