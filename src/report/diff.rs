//! What changed between two audits, as Markdown that fits a pull request's comment.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::{self, Write};
use std::path::Path;

use serde::Deserialize;

use super::json::{FILE_NAME, FORMAT};
use super::markdown::{cell, escape, table};
use crate::words::{self, clip, count};
use crate::{Audit, Error};

/// A comment holds 65,536 characters, and there are nine tables.
const SECTION_BYTES: usize = 6000;
const MOST_ROWS: usize = 30;
/// In points of difficulty. A smaller shift is within the noise.
const NOTABLE_SHIFT: f64 = 3.0;

#[derive(Deserialize)]
pub struct Stored {
    levels: Vec<Level>,
    #[serde(default)]
    chapters: Vec<Chapter>,
    findings: Vec<Finding>,
}

#[derive(Deserialize)]
struct Level {
    pack: String,
    id: String,
    version: Option<u64>,
    chapter: u64,
    index: u64,
    game: String,
    hash: Option<String>,
    verdict: String,
    moves: Option<u64>,
    difficulty: Option<f64>,
    solver: Option<String>,
}

#[derive(Deserialize)]
struct Chapter {
    pack: String,
    chapter: u64,
    levels: u64,
    moves_mean: Option<f64>,
    difficulty_mean: Option<f64>,
    difficulty_max: Option<f64>,
}

#[derive(Deserialize)]
struct Finding {
    severity: String,
    code: String,
    pack: Option<String>,
    id: Option<String>,
    file: String,
    message: String,
}

impl Stored {
    /// Reads `audit.json`, given it or its folder.
    pub fn open(path: &Path) -> Result<Stored, Error> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        let file = if path.is_dir() { path.join(FILE_NAME) } else { path.into() };
        let bytes = std::fs::read(&file).map_err(Error::cannot("read", &file))?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        match serde_json::from_str(&text).map_err(Error::cannot("read an audit from", &file))? {
            Header { format: FORMAT } => {
                serde_json::from_str(&text).map_err(Error::cannot("read an audit from", &file))
            }
            Header { format } => Err(Error::damaged(format!(
                "{} has format {format}, which needs a newer levelaudit.",
                file.display()
            ))),
        }
    }

    pub fn of(audit: &Audit) -> Result<Stored, Error> {
        let mut bytes = Vec::new();
        let stored = super::json::print(audit, &mut bytes).and_then(|()| Ok(serde_json::from_slice(&bytes)?));
        stored.map_err(|cause| Error::damaged(format!("can't compare the audit: {cause}")))
    }

    fn packs(&self) -> BTreeSet<String> {
        self.levels.iter().map(|level| level.pack.clone()).collect()
    }

    /// Two copies of one pack may lie in folders of different names.
    fn adopt_name(&mut self, other: &Stored) {
        let (own, theirs) = (self.packs(), other.packs());
        if let Some(name) = theirs.first().filter(|_| own.len() == 1 && theirs.len() == 1) {
            let findings = self.findings.iter_mut().filter_map(|it| it.pack.as_mut());
            let rows = self
                .levels
                .iter_mut()
                .map(|it| &mut it.pack)
                .chain(self.chapters.iter_mut().map(|it| &mut it.pack));
            rows.chain(findings).for_each(|pack| pack.clone_from(name));
        }
    }
}

fn text(user_text: &str) -> String {
    escape(&clip(user_text))
}

fn change(before: String, after: String) -> String {
    let or_none = |it: String| if it.is_empty() { "none".into() } else { it };
    if before == after { after } else { format!("{} → {}", or_none(before), or_none(after)) }
}

fn figure(value: Option<f64>) -> String {
    cell(value.map(|value| format!("{value:.1}")))
}

const LEVEL_HEADINGS: [&str; 7] =
    ["Pack", "Level", "Chapter.index", "Version", "Verdict", "Moves", "Difficulty"];

fn level_row(old: &Level, new: &Level) -> Vec<String> {
    let cells = |it: &Level| {
        [
            format!("{}.{}", it.chapter, it.index),
            cell(it.version),
            text(&it.verdict),
            cell(it.moves),
            figure(it.difficulty),
        ]
    };
    [text(&new.pack), text(&new.id)]
        .into_iter()
        .chain(cells(old).into_iter().zip(cells(new)).map(|(old, new)| change(old, new)))
        .collect()
}

/// The findings of `these` that `those` lack. Lines and wording may shift, so they don't count.
fn finding_rows<'a>(these: &'a Stored, those: &'a Stored) -> Vec<Vec<String>> {
    fn key(it: &Finding) -> (&str, &str, &Option<String>, &str) {
        (
            &it.severity,
            &it.code,
            &it.pack,
            it.id.as_deref().unwrap_or(it.file.rsplit('/').next().unwrap_or_default()),
        )
    }
    let mut unmatched: HashMap<_, usize> = HashMap::new();
    those.findings.iter().for_each(|it| *unmatched.entry(key(it)).or_default() += 1);
    let is_new = |it: &&'a Finding| {
        unmatched.get_mut(&key(it)).filter(|left| **left > 0).map(|left| *left -= 1).is_none()
    };
    let row = |it: &Finding| {
        let message: String = it.message.chars().take(300).collect();
        vec![text(&it.severity), text(&it.code), text(it.id.as_deref().unwrap_or(&it.file)), escape(&message)]
    };
    these.findings.iter().filter(is_new).map(row).collect()
}

/// The chapters that changed come first, in case the table is cut.
fn chapter_rows(old: &Stored, new: &Stored) -> Vec<Vec<String>> {
    let mut chapters: BTreeMap<(&str, u64), [[String; 4]; 2]> = BTreeMap::new();
    for (side, stored) in [old, new].into_iter().enumerate() {
        for it in &stored.chapters {
            let cells = [
                it.levels.to_string(),
                figure(it.moves_mean),
                figure(it.difficulty_mean),
                figure(it.difficulty_max),
            ];
            chapters.entry((&it.pack, it.chapter)).or_default()[side] = cells;
        }
    }
    let mut chapters: Vec<_> = chapters.into_iter().collect();
    if chapters.len() > MOST_ROWS {
        chapters.sort_by_key(|(_, [old, new])| old == new);
    }
    let row = |((pack, number), [old, new]): ((&str, u64), [[String; 4]; 2])| {
        [text(pack), number.to_string()]
            .into_iter()
            .chain(old.into_iter().zip(new).map(|(old, new)| change(old, new)))
            .collect()
    };
    chapters.into_iter().map(row).collect()
}

fn section(out: &mut dyn Write, title: &str, headings: &[&str], rows: &[Vec<String>]) -> io::Result<()> {
    let sizes = rows.iter().take(MOST_ROWS).scan(0, |bytes, row| {
        *bytes += row.iter().map(|cell| cell.len() + 3).sum::<usize>();
        Some(*bytes)
    });
    let shown = sizes.take_while(|&bytes| bytes <= SECTION_BYTES).count();
    writeln!(out, "### {title} ({})\n", rows.len())?;
    table(out, headings, &rows[..shown])?;
    if shown < rows.len() { writeln!(out, "And {} more.\n", rows.len() - shown) } else { Ok(()) }
}

fn solver_notice(out: &mut dyn Write, old: &Stored, new: &Stored) -> io::Result<()> {
    let [before, after] = [old, new]
        .map(|it| it.levels.iter().map(|level| (&level.game, &level.solver)).collect::<BTreeMap<_, _>>());
    let name = |solver: &Option<String>| text(solver.as_deref().unwrap_or("unknown"));
    let differing = before.iter().filter_map(|(game, old)| {
        after.get(game).filter(|new| *new != old).map(|new| format!("{} → {}", name(old), name(new)))
    });
    match words::list(differing, "and") {
        none if none.is_empty() => Ok(()),
        versions => writeln!(
            out,
            "> These reports come from different solver versions ({versions}). Node counts and unproven figures don't compare.\n"
        ),
    }
}

pub fn write(mut old: Stored, new: &Stored, out: &mut dyn Write) -> io::Result<()> {
    old.adopt_name(new);
    let [before, after] = [&old, new].map(|it| {
        it.levels.iter().rev().map(|level| ((&level.pack, &level.id), level)).collect::<HashMap<_, _>>()
    });
    let only_in = |stored: &Stored, other: &HashMap<_, _>| -> Vec<Vec<String>> {
        let is_in_other = |level: &Level| other.contains_key(&(&level.pack, &level.id));
        stored
            .levels
            .iter()
            .filter(|level| !is_in_other(level))
            .map(|level| level_row(level, level))
            .collect()
    };
    let mut pairs: Vec<(&Level, &Level)> =
        new.levels.iter().filter_map(|new| Some((*before.get(&(&new.pack, &new.id))?, new))).collect();
    let rows = |pairs: &[(&Level, &Level)], differs: &dyn Fn(&Level, &Level) -> bool| -> Vec<Vec<String>> {
        pairs.iter().filter(|(old, new)| differs(old, new)).map(|(old, new)| level_row(old, new)).collect()
    };
    let shift = |old: &Level, new: &Level| {
        old.difficulty.zip(new.difficulty).map_or(0.0, |(old, new)| (new - old).abs())
    };
    let finding_headings = &["Severity", "Finding", "Level", "Message"][..];
    let mut sections = vec![
        ("New findings", finding_headings, finding_rows(new, &old)),
        ("Verdicts that changed", &LEVEL_HEADINGS, rows(&pairs, &|old, new| old.verdict != new.verdict)),
        ("Levels added", &LEVEL_HEADINGS, only_in(new, &before)),
        ("Levels removed", &LEVEL_HEADINGS, only_in(&old, &after)),
        (
            "Levels changed",
            &LEVEL_HEADINGS,
            rows(&pairs, &|old, new| (&old.hash, old.version) != (&new.hash, new.version)),
        ),
        (
            "Levels moved",
            &LEVEL_HEADINGS,
            rows(&pairs, &|old, new| (old.chapter, old.index) != (new.chapter, new.index)),
        ),
    ];
    pairs.sort_by(|a, b| shift(b.0, b.1).total_cmp(&shift(a.0, a.1)));
    sections.push((
        "Difficulty that shifted",
        &LEVEL_HEADINGS,
        rows(&pairs, &|old, new| shift(old, new) >= NOTABLE_SHIFT),
    ));
    sections.push(("Findings gone", finding_headings, finding_rows(&old, new)));
    sections.retain(|(.., rows)| !rows.is_empty());

    let errors = |stored: &Stored| stored.findings.iter().filter(|it| it.severity == "error").count();
    writeln!(out, "## Level changes\n")?;
    solver_notice(out, &old, new)?;
    if sections.is_empty() {
        return writeln!(out, "No changes in {}.", count(new.levels.len(), "level"));
    }
    let both = |figure: &dyn Fn(&Stored) -> usize| change(figure(&old).to_string(), figure(new).to_string());
    writeln!(out, "Levels: {}. Errors: {}.\n", both(&|it| it.levels.len()), both(&errors))?;
    sections.push((
        "Chapters",
        &["Pack", "Chapter:", "Levels", "Mean moves", "Mean difficulty", "Hardest"],
        chapter_rows(&old, new),
    ));
    sections.iter().try_for_each(|(title, headings, rows)| section(out, title, headings, rows))
}
