//! A comparison as Markdown, cut to fit a pull request's comment.

use std::io::{self, Write};

use super::compare::{Comparison, Pair};
use super::stored::{Chapter, Finding, Level};
use crate::report::markdown::{cell, escape, table};
use crate::words::{self, clip, count};

/// A comment holds 65,536 characters, and there are ten tables.
const SECTION_BYTES: usize = 6000;
const MOST_ROWS: usize = 30;
const LONGEST_MESSAGE: usize = 300;

struct Section {
    title: &'static str,
    headings: &'static [&'static str],
    rows: Vec<Vec<String>>,
}

pub fn write(comparison: &Comparison, out: &mut dyn Write) -> io::Result<()> {
    let Pair { old, new } = comparison.audits;
    writeln!(out, "## Level changes\n")?;
    solver_notice(out, &comparison.solvers)?;
    if let Some((old, new)) = old.model().zip(new.model()).filter(|(old, new)| old != new) {
        let versions = change(&text(old), &text(new));
        writeln!(
            out,
            "> These reports come from different player models ({versions}). Difficulties don't compare.\n"
        )?;
    }

    let mut sections = vec![
        findings("New findings", &comparison.new_findings),
        level_pairs("Verdicts that changed", &comparison.other_verdict),
        levels("Levels added", &comparison.added),
        levels("Levels removed", &comparison.removed),
        level_pairs("Levels changed", &comparison.changed),
        level_pairs("Levels moved", &comparison.moved),
        level_pairs("Difficulty that shifted", &comparison.shifted),
        findings("Findings gone", &comparison.gone_findings),
        findings("Findings that the other report may have left out", &comparison.unsure_findings),
    ];
    sections.retain(|section| !section.rows.is_empty());
    if sections.is_empty() {
        return writeln!(out, "No changes in {}.", count(new.levels.len(), "level"));
    }
    sections.push(chapters(comparison));

    let level_count = change(&old.levels.len().to_string(), &new.levels.len().to_string());
    let error_count = change(&old.errors().to_string(), &new.errors().to_string());
    writeln!(out, "Levels: {level_count}. Errors: {error_count}.\n")?;
    sections.iter().try_for_each(|section| section.write(out))
}

impl Section {
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let shown = self.rows_that_fit();
        writeln!(out, "### {} ({})\n", self.title, self.rows.len())?;
        table(out, self.headings, &self.rows[..shown])?;
        if shown < self.rows.len() {
            writeln!(out, "And {} more.\n", self.rows.len() - shown)?;
        }
        Ok(())
    }

    fn rows_that_fit(&self) -> usize {
        let mut bytes = 0;
        for (index, row) in self.rows.iter().enumerate() {
            bytes += row.iter().map(|text| text.len() + " | ".len()).sum::<usize>();
            if index == MOST_ROWS || bytes > SECTION_BYTES {
                return index;
            }
        }
        self.rows.len()
    }
}

fn solver_notice(out: &mut dyn Write, solvers: &[Pair<Option<&str>>]) -> io::Result<()> {
    if solvers.is_empty() {
        return Ok(());
    }
    let name = |solver: Option<&str>| text(solver.unwrap_or("unknown"));
    let versions =
        words::list(solvers.iter().map(|it| format!("{} → {}", name(it.old), name(it.new))), "and");
    writeln!(
        out,
        "> These reports come from different solver versions ({versions}). Node counts and unproven figures don't compare.\n"
    )
}

fn findings(title: &'static str, findings: &[&Finding]) -> Section {
    let row = |finding: &Finding| {
        let subject = finding.id.as_deref().unwrap_or(&finding.file);
        let message: String = finding.message.chars().take(LONGEST_MESSAGE).collect();
        vec![text(&finding.severity), text(&finding.code), text(subject), escape(&message)]
    };
    let headings = &["Severity", "Finding", "Level", "Message"];
    Section { title, headings, rows: findings.iter().copied().map(row).collect() }
}

/// Levels that only one audit has.
fn levels(title: &'static str, levels: &[&Level]) -> Section {
    let unchanged: Vec<_> = levels.iter().map(|&level| Pair { old: level, new: level }).collect();
    level_pairs(title, &unchanged)
}

fn level_pairs(title: &'static str, pairs: &[Pair<&Level>]) -> Section {
    let cells = |level: &Level| {
        [
            format!("{}.{}", level.chapter, level.index),
            cell(level.version),
            text(&level.verdict),
            cell(level.moves),
            figure(level.difficulty),
        ]
    };
    let row = |pair: &Pair<&Level>| {
        row_of_changes([text(&pair.new.pack), text(&pair.new.id)], &cells(pair.old), &cells(pair.new))
    };
    let headings = &["Pack", "Level", "Chapter.index", "Version", "Verdict", "Moves", "Difficulty"];
    Section { title, headings, rows: pairs.iter().map(row).collect() }
}

fn chapters(comparison: &Comparison) -> Section {
    let cells = |side: Option<&Chapter>| match side {
        Some(chapter) => [
            chapter.levels.to_string(),
            figure(chapter.moves_mean),
            figure(chapter.difficulty_mean),
            figure(chapter.difficulty_max),
        ],
        None => Default::default(),
    };
    let mut listed: Vec<_> = comparison.chapters.iter().collect();
    if listed.len() > MOST_ROWS {
        // The table will be cut, so the chapters that changed come first.
        listed.sort_by_cached_key(|(_, pair)| cells(pair.old) == cells(pair.new));
    }
    let rows = listed.into_iter().map(|((pack, number), pair)| {
        row_of_changes([text(pack), number.to_string()], &cells(pair.old), &cells(pair.new))
    });
    let headings = &["Pack", "Chapter:", "Levels", "Mean moves", "Mean difficulty", "Hardest"];
    Section { title: "Chapters", headings, rows: rows.collect() }
}

fn row_of_changes(names: [String; 2], old: &[String], new: &[String]) -> Vec<String> {
    let changes = old.iter().zip(new).map(|(before, after)| change(before, after));
    names.into_iter().chain(changes).collect()
}

fn change(before: &str, after: &str) -> String {
    match (before, after) {
        _ if before == after => after.into(),
        ("", _) => format!("none → {after}"),
        (_, "") => format!("{before} → none"),
        _ => format!("{before} → {after}"),
    }
}

fn text(user_text: &str) -> String {
    escape(&clip(user_text))
}

fn figure(value: Option<f64>) -> String {
    cell(value.map(|number| format!("{number:.1}")))
}
