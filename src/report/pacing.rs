//! `pacing.md`: the release verdict, what to fix first, then each chapter.

use std::io::{self, Write};

use super::chapter::Chapter;
use super::markdown::{cell, escape, table};
use super::{Folder, summary};
use crate::audit::AuditedPack;
use crate::words::{self, count};
use crate::{Audit, Error, Finding, Level, Severity, Verdict};

/// Past these, the page summarizes and leaves the rest to the CSV files.
const MOST_LEVELS: usize = 2000;
const MOST_CHAPTERS: usize = 200;
const MOST_OF_A_CODE: usize = 10;

pub fn write(audit: &Audit, folder: &Folder) -> Result<(), Error> {
    folder.file("pacing.md", |out| {
        writeln!(out, "# Level audit\n\n**{}**\n", summary::headline(audit))?;
        for pack in &audit.packs {
            writeln!(out, "- Pack **{}** has {}", escape(pack.name()), summary::verdicts(&pack.levels))?;
        }
        writeln!(out)?;
        findings(out, audit.findings())?;
        let lists_levels = audit.levels().count() <= MOST_LEVELS;
        audit
            .packs
            .iter()
            .filter(|pack| !pack.levels.is_empty())
            .try_for_each(|it| pack(out, it, lists_levels))?;
        legend(out, audit)
    })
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
        table(out, &["Level", "Finding", "What is wrong, and what to do", "Where"], &rows)?;
    }
    Ok(())
}

fn pack(out: &mut dyn Write, pack: &AuditedPack, lists_levels: bool) -> io::Result<()> {
    writeln!(out, "## Pack {}\n", escape(pack.name()))?;
    let rows: Vec<Vec<String>> =
        pack.chapters().take(MOST_CHAPTERS).map(Chapter::of).map(chapter_row).collect();
    let headings = [
        "Chapter:",
        "Levels:",
        "Solvable:",
        "Need helpers:",
        "Moves:",
        "Mean moves:",
        "Errors:",
        "Warnings:",
    ];
    table(out, &headings, &rows)?;
    if !lists_levels || pack.chapters().nth(MOST_CHAPTERS).is_some() {
        return writeln!(
            out,
            "There is too much to list here: levels.csv and chapters.csv have every row.\n"
        );
    }
    for levels in pack.chapters() {
        writeln!(out, "### Chapter {}\n", levels[0].entry.place.chapter)?;
        let headings =
            ["#:", "Level", "Tag", "Teaches", "Moves:", "Limit:", "Slack:", "Nodes:", "Helper", "Findings"];
        table(out, &headings, &levels.iter().map(level_row).collect::<Vec<_>>())?;
    }
    Ok(())
}

fn chapter_row(chapter: Chapter) -> Vec<String> {
    let unless_zero = |number: usize| cell(Some(number).filter(|&number| number > 0));
    vec![
        chapter.number.to_string(),
        chapter.levels.to_string(),
        chapter.count(Verdict::Solvable).to_string(),
        unless_zero(chapter.count(Verdict::NeedsHelpers)),
        cell(chapter.moves.map(|moves| format!("{} to {}", moves.min, moves.max))),
        cell(chapter.moves.map(|moves| format!("{:.1}", moves.mean))),
        unless_zero(chapter.errors),
        unless_zero(chapter.warnings),
    ]
}

fn level_row(level: &Level) -> Vec<String> {
    let (entry, outcome) = (&level.entry, &level.outcome);
    let moves = match (level.moves(), level.verdict()) {
        (Some(moves), _) if level.is_optimal() => moves.to_string(),
        (Some(moves), _) => format!("{} to {moves}", outcome.solves[0].lower_bound),
        (None, Verdict::Solvable) => "by witness".into(),
        (None, verdict) => format!("**{}**", verdict.name()),
    };
    let findings =
        [(level.errors, "error"), (level.warnings, "warning")].into_iter().filter(|&(number, _)| number > 0);
    vec![
        entry.place.index.to_string(),
        escape(level.id()),
        cell(entry.tag.map(|tag| tag.name())),
        escape(&entry.teaches.join(", ")),
        moves,
        cell(outcome.move_limit),
        cell(outcome.slack()),
        cell(outcome.solves.first().map(|solve| solve.nodes)),
        cell(summary::helper_effect(outcome)),
        findings.map(|(number, noun)| count(number, noun)).collect::<Vec<_>>().join(", "),
    ]
}

fn legend(out: &mut dyn Write, audit: &Audit) -> io::Result<()> {
    writeln!(
        out,
        "## How to read this\n\n\
         - **Moves** is the shortest win with no help. One number is proven; a range runs from a proven lower \
         bound to the best win found.\n\
         - **Slack** is the move limit less that best win.\n\
         - **Nodes** counts the positions that the solver expanded. Counts compare only within one solver \
         version: {}.\n\
         - **Helper** says what a helper bottle changes. Up to {} tried.\n\n\
         `levelaudit explain CODE` says more about a finding.",
        words::list(summary::solvers(audit), "and"),
        ["0 were", "1 was", "2 were"][audit.effort.helpers]
    )
}
