//! What changed between two audits, as Markdown that fits a pull request's comment.

mod stored;

pub use stored::Stored;

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};

use super::markdown::{cell, escape, table};
use crate::sorting::Sorting;
use crate::words::{self, clip, count};
use stored::{Chapter, Finding, Level};

/// In points of difficulty. A smaller shift is within the noise.
const NOTABLE_SHIFT: f64 = 3.0;
/// A comment holds 65,536 characters, and there are nine tables.
const SECTION_BYTES: usize = 6000;
const MOST_ROWS: usize = 30;
const LONGEST_MESSAGE: usize = 300;

/// A level as it was, and as it is.
type Pair<'a> = (&'a Level, &'a Level);

struct Section {
    title: &'static str,
    headings: &'static [&'static str],
    rows: Vec<Vec<String>>,
}

pub fn write(mut old: Stored, new: &Stored, out: &mut dyn Write) -> io::Result<()> {
    old.adopt_name(new);
    writeln!(out, "## Level changes\n")?;
    notices(&old, new, out)?;
    let mut sections = sections(&old, new);
    sections.retain(|section| !section.rows.is_empty());
    if sections.is_empty() {
        return writeln!(out, "No changes in {}.", count(new.levels.len(), "level"));
    }
    sections.push(chapters(&old, new));
    let level_count = change(&old.levels.len().to_string(), &new.levels.len().to_string());
    let error_count = change(&old.errors().to_string(), &new.errors().to_string());
    writeln!(out, "Levels: {level_count}. Errors: {error_count}.\n")?;
    sections.iter().try_for_each(|section| section.write(out))
}

/// Says which figures can't be compared, because the tool changed between the two audits.
fn notices(old: &Stored, new: &Stored, out: &mut dyn Write) -> io::Result<()> {
    let now = new.solvers();
    let solvers = old.solvers().into_iter().filter_map(|(game, before)| Some((before, *now.get(game)?)));
    let models = Vec::from_iter(old.model().zip(new.model()));
    for (versions, what, figures) in [
        (solvers.collect(), "solver versions", "Node counts and unproven figures"),
        (models, "player models", "Difficulties"),
    ] {
        let changes =
            versions.iter().filter(|(old, new)| old != new).map(|(old, new)| change(&text(old), &text(new)));
        let changes = words::list(changes, "and");
        if !changes.is_empty() {
            writeln!(
                out,
                "> These reports come from different {what} ({changes}). {figures} don't compare.\n"
            )?;
        }
    }
    Ok(())
}

fn sections(old: &Stored, new: &Stored) -> Vec<Section> {
    let (before, after) = (old.by_id(), new.by_id());
    let kept_where = |differ: fn(&Level, &Level) -> bool| -> Vec<Pair> {
        let kept = new.levels.iter().filter_map(|level| Some((*before.get(&level.key())?, level)));
        kept.filter(|(old, new)| differ(old, new)).collect()
    };
    let added = new.levels.iter().filter(|level| !before.contains_key(&level.key()));
    let removed = old.levels.iter().filter(|level| !after.contains_key(&level.key()));
    let mut shifted = kept_where(|a, b| a.model == b.model && shift(a, b) >= NOTABLE_SHIFT);
    shifted.order_by(|a, b| shift(b.0, b.1).total_cmp(&shift(a.0, a.1)));
    vec![
        findings_only_in("New findings", new, old),
        levels("Verdicts that changed", kept_where(|a, b| a.verdict != b.verdict)),
        levels("Levels added", added.map(|level| (level, level)).collect()),
        levels("Levels removed", removed.map(|level| (level, level)).collect()),
        levels("Levels changed", kept_where(|a, b| a.hash != b.hash || a.version != b.version)),
        levels("Levels moved", kept_where(|a, b| a.chapter != b.chapter || a.index != b.index)),
        levels("Difficulty that shifted", shifted),
        findings_only_in("Findings gone", old, new),
    ]
}

fn shift(old: &Level, new: &Level) -> f64 {
    old.difficulty.zip(new.difficulty).map_or(0.0, |(before, after)| (after - before).abs())
}

/// Each finding of `other`, listed or not, answers for one of `audit`.
fn findings_only_in(title: &'static str, audit: &Stored, other: &Stored) -> Section {
    let mut unmatched: HashMap<_, usize> = HashMap::new();
    for finding in other.findings.iter().chain(&other.unlisted_findings) {
        *unmatched.entry(finding.identity()).or_default() += 1;
    }
    let mut rows = Vec::new();
    for finding in &audit.findings {
        match unmatched.get_mut(&finding.identity()) {
            Some(left) if *left > 0 => *left -= 1,
            _ => rows.push(finding_row(finding)),
        }
    }
    Section { title, headings: &["Severity", "Finding", "Level", "Message"], rows }
}

fn finding_row(finding: &Finding) -> Vec<String> {
    let subject = finding.id.as_deref().unwrap_or(&finding.file);
    let message: String = finding.message.chars().take(LONGEST_MESSAGE).collect();
    vec![text(&finding.severity), text(&finding.code), text(subject), escape(&message)]
}

fn levels(title: &'static str, pairs: Vec<Pair>) -> Section {
    let cells = |level: &Level| {
        [
            format!("{}.{}", level.chapter, level.index),
            cell(level.version),
            text(&level.verdict),
            cell(level.moves),
            figure(level.difficulty),
        ]
    };
    let row = |(old, new): &Pair| row_of_changes([text(&new.pack), text(&new.id)], &cells(old), &cells(new));
    let headings = &["Pack", "Level", "Chapter.index", "Version", "Verdict", "Moves", "Difficulty"];
    Section { title, headings, rows: pairs.iter().map(row).collect() }
}

fn chapters(old: &Stored, new: &Stored) -> Section {
    let cells = |side: Option<&Chapter>| match side {
        Some(chapter) => [
            chapter.levels.to_string(),
            figure(chapter.moves_mean),
            figure(chapter.difficulty_mean),
            figure(chapter.difficulty_max),
        ],
        None => Default::default(),
    };
    let mut sides: BTreeMap<(&str, u64), [Option<&Chapter>; 2]> = BTreeMap::new();
    for (side, audit) in [old, new].into_iter().enumerate() {
        for chapter in &audit.chapters {
            sides.entry((&chapter.pack, chapter.chapter)).or_default()[side] = Some(chapter);
        }
    }
    let mut listed: Vec<_> = sides.into_iter().map(|(key, sides)| (key, sides.map(cells))).collect();
    if listed.len() > MOST_ROWS {
        // The table will be cut, so the chapters that changed come first.
        listed.order_by_key(|(_, [old, new])| old == new);
    }
    let row = |((pack, number), [old, new]): &((&str, u64), [[String; 4]; 2])| {
        row_of_changes([text(pack), number.to_string()], old, new)
    };
    let headings = &["Pack", "Chapter:", "Levels", "Mean moves", "Mean difficulty", "Hardest"];
    Section { title: "Chapters", headings, rows: listed.iter().map(row).collect() }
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
