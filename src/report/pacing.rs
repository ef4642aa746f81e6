//! `pacing.md`: whether it ships, what to do first and the curve, and then a little on each pack.
//!
//! It stays short enough to be read. The CSV files and the page have every level.

use std::io::{self, Write};

use super::chapter::Chapter;
use super::chart::{Charts, WIDE, funnel, sections};
use super::markdown::{Column, cell, escape, table_of};
use super::overview::{self, MOST_PACKS};
use super::{Folder, campaign, luck};
use crate::audit::AuditedPack;
use crate::players::MODEL;
use crate::words::{chance, clip, count};
use crate::{Audit, Error, Verdict};

/// The chapters of a pack are left out if they would take the page past this.
const MOST_WORDS: usize = 2200;

/// Every chart's file name starts with this, so that those of chapters that are gone can be removed.
const CHART_PREFIX: &str = "pacing-";

pub fn write(audit: &Audit, folder: &Folder) -> Result<(), Error> {
    let mut page = Page { audit, text: Vec::new(), charts: Vec::new() };
    page.compose().map_err(Error::cannot("write", folder.path))?;
    for (name, svg) in &page.charts {
        folder.file(name, &|out| out.write_all(svg.as_bytes()))?;
    }
    folder.file("pacing.md", &|out| out.write_all(&page.text))?;
    folder.remove_where(|name| is_chart(name) && page.charts.iter().all(|(kept, _)| kept != name))
}

fn is_chart(name: &str) -> bool {
    let stem = name.strip_prefix(CHART_PREFIX).and_then(|rest| rest.strip_suffix(".svg"));
    stem.is_some_and(|stem| {
        matches!(
            stem.trim_matches(|c: char| c.is_ascii_digit()),
            "-campaign" | "-chapters" | "-people" | "-funnel" | "-part-"
        )
    })
}

struct Page<'a> {
    audit: &'a Audit,
    text: Vec<u8>,
    /// Each one's file name and SVG.
    charts: Vec<(String, String)>,
}

impl Page<'_> {
    fn compose(&mut self) -> io::Result<()> {
        let audit = self.audit;
        let packs =
            || audit.packs.iter().zip(1..).take(MOST_PACKS).filter(|(pack, _)| !pack.levels.is_empty());
        let charts: Vec<Option<Charts>> = packs().map(|(pack, _)| Charts::of(audit, pack)).collect();
        overview::lead(audit, &mut self.text)?;
        for ((_, number), charts) in packs().zip(&charts) {
            let curve = charts.as_ref().map(|charts| charts.campaign(WIDE));
            self.chart(format!("{number}-campaign"), "The whole pack's curve", curve)?;
        }
        overview::findings(audit, &mut self.text)?;
        for ((pack, number), charts) in packs().zip(&charts) {
            self.pack(pack, number, charts.as_ref())?;
            let before = (self.text.len(), self.charts.len());
            self.chapters(pack, number, charts.as_ref())?;
            if self.text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).count() > MOST_WORDS {
                self.text.truncate(before.0);
                self.charts.truncate(before.1);
                writeln!(self.text, "There is too much to list here: chapters.csv has every chapter.\n")?;
            }
        }
        legend(&mut self.text)
    }

    fn chart(&mut self, name: String, description: &str, svg: Option<String>) -> io::Result<()> {
        let Some(svg) = svg else { return Ok(()) };
        let name = format!("{CHART_PREFIX}{name}.svg");
        writeln!(self.text, "![{description}]({name})\n")?;
        self.charts.push((name, svg));
        Ok(())
    }

    fn pack(&mut self, pack: &AuditedPack, number: usize, charts: Option<&Charts>) -> io::Result<()> {
        writeln!(self.text, "## Pack {}\n", escape(&clip(pack.name())))?;
        let sentences =
            Vec::from_iter(campaign::shape(self.audit, pack).into_iter().chain(luck::summary(&pack.levels)));
        if !sentences.is_empty() {
            writeln!(self.text, "{}\n", escape(&sentences.join(" ")))?;
        }
        self.chart(format!("{number}-funnel"), "How far players get", funnel(self.audit, pack, WIDE))?;
        if let Some(calibration) = &pack.calibration {
            let people = charts.and_then(|charts| charts.people(WIDE));
            self.chart(format!("{number}-people"), "Observed and predicted win rates", people)?;
            writeln!(self.text, "{}\n", calibration.summary())?;
        }
        self.chart(
            format!("{number}-chapters"),
            "Chapter against chapter",
            charts.and_then(Charts::comparison),
        )
    }

    fn chapters(&mut self, pack: &AuditedPack, number: usize, charts: Option<&Charts>) -> io::Result<()> {
        /// More are sure to take too many words.
        const MOST_CHAPTERS: usize = 400;
        let chapters: Vec<Chapter> = pack.chapters().take(MOST_CHAPTERS).map(Chapter::of).collect();
        table_of(&mut self.text, "chapter", CHAPTER_COLUMNS, &chapters)?;
        let sections = sections(pack);
        let Some(charts) = charts.filter(|_| sections.len() <= MOST_CHAPTERS) else { return Ok(()) };
        writeln!(
            self.text,
            "<details><summary>The curve up close, in {}</summary>\n",
            count(sections.len(), "chart")
        )?;
        for (section, part) in sections.iter().zip(1..) {
            self.chart(format!("{number}-part-{part:02}"), &section.title, Some(charts.sawtooth(section)))?;
        }
        writeln!(self.text, "</details>\n")
    }
}

const CHAPTER_COLUMNS: &[Column<Chapter>] = &[
    ("Chapter:", |chapter| chapter.number.to_string()),
    ("Levels:", |chapter| chapter.levels.to_string()),
    ("Solvable:", |chapter| chapter.count(Verdict::Solvable).to_string()),
    ("Need helpers:", |chapter| unless_zero(chapter.count(Verdict::NeedsHelpers))),
    ("Moves:", |chapter| cell(chapter.moves.map(|moves| format!("{} to {}", moves.min, moves.max)))),
    ("Mean difficulty:", |chapter| cell(chapter.difficulty.map(|it| format!("{:.1}", it.mean)))),
    ("Mean wins:", |chapter| cell(chapter.win_rate.map(|rate| chance(rate.mean)))),
    ("Errors:", |chapter| unless_zero(chapter.errors)),
    ("Warnings:", |chapter| unless_zero(chapter.warnings)),
];

fn unless_zero(number: usize) -> String {
    cell(Some(number).filter(|&number| number > 0))
}

fn legend(out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "## How to read this\n\n\
         Ten points more of difficulty is about twice the effort. A level's difficulty comes from your real players \
         where there are enough results, and otherwise from simulated players, of model {MODEL}. Trust the order of the \
         levels more than any one number.\n\n\
         report.html shows each level and plays it back. levels.csv has every figure, and `levelaudit explain CODE` says \
         more about a finding."
    )
}
