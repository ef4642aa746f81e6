//! `pacing.md`: the release verdict, what to fix first, then each chapter.

use std::io::{self, Write};

use super::chapter::Chapter;
use super::chart::{Charts, WIDE, sections};
use super::markdown::{Column, cell, escape, table_of};
use super::overview::overview;
use super::{Folder, luck, people, summary};
use crate::audit::AuditedPack;
use crate::players::MODEL;
use crate::words::{self, chance, count};
use crate::{Audit, Error, Finding, Level, Verdict};

/// Past these, the page summarizes and leaves the rest to the CSV files.
const MOST_LEVELS: usize = 2000;
const MOST_CHAPTERS: usize = 200;

/// Every chart's file name starts with this, so that those of chapters that are gone can be removed.
const CHART_PREFIX: &str = "pacing-";

pub fn write(audit: &Audit, folder: &Folder) -> Result<(), Error> {
    let mut page = Page { audit, text: Vec::new(), charts: Vec::new() };
    page.compose().map_err(Error::cannot("write", folder.path))?;
    for (name, svg) in &page.charts {
        folder.file(name, |out| out.write_all(svg.as_bytes()))?;
    }
    folder.file("pacing.md", |out| out.write_all(&page.text))?;
    folder.remove_where(|name| is_chart(name) && page.charts.iter().all(|(kept, _)| kept != name))
}

fn is_chart(name: &str) -> bool {
    let stem = name.strip_prefix(CHART_PREFIX).and_then(|rest| rest.strip_suffix(".svg"));
    stem.is_some_and(|stem| {
        matches!(
            stem.trim_matches(|c: char| c.is_ascii_digit()),
            "-campaign" | "-chapters" | "-people" | "-part-"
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
        overview(audit, &mut self.text)?;
        let lists_levels = audit.levels().count() <= MOST_LEVELS;
        for (pack, number) in audit.packs.iter().zip(1..) {
            if !pack.levels.is_empty() {
                self.pack(pack, number, lists_levels)?;
            }
        }
        legend(&mut self.text, audit)
    }

    fn chart(&mut self, name: String, description: &str, svg: String) -> io::Result<()> {
        let name = format!("{CHART_PREFIX}{name}.svg");
        writeln!(self.text, "![{description}]({name})\n")?;
        self.charts.push((name, svg));
        Ok(())
    }

    fn pack(&mut self, pack: &AuditedPack, number: usize, lists_levels: bool) -> io::Result<()> {
        writeln!(self.text, "## Pack {}\n", escape(pack.name()))?;
        let charts = Charts::of(self.audit, pack);
        if let Some(charts) = &charts {
            self.chart(format!("{number}-campaign"), "The whole pack's curve", charts.campaign(WIDE))?;
            worst_paced(&mut self.text, &summary::worst_paced(self.audit, pack))?;
            if let Some(svg) = charts.comparison() {
                self.chart(format!("{number}-chapters"), "Chapter against chapter", svg)?;
            }
        }
        let chapters: Vec<Chapter> = pack.chapters().take(MOST_CHAPTERS).map(Chapter::of).collect();
        table_of(&mut self.text, "chapter", CHAPTER_COLUMNS, &chapters)?;
        if let Some(calibration) = &pack.calibration {
            writeln!(self.text, "### People\n\n{}\n", calibration.summary())?;
            if let Some(svg) = charts.as_ref().and_then(|charts| charts.people(WIDE)) {
                self.chart(format!("{number}-people"), "Observed and predicted win rates", svg)?;
            }
            people::surprises(&mut self.text, &pack.levels)?;
        }
        let sections = sections(pack);
        if !lists_levels || sections.len() > MOST_CHAPTERS {
            return writeln!(
                self.text,
                "There is too much to list here: levels.csv and chapters.csv have every row.\n"
            );
        }
        luck::section(&mut self.text, &pack.levels)?;
        for (section, part) in sections.iter().zip(1..) {
            writeln!(self.text, "### {}\n", section.title)?;
            if let Some(charts) = &charts {
                self.chart(format!("{number}-part-{part:02}"), &section.title, charts.sawtooth(section))?;
            }
            table_of(&mut self.text, "level", LEVEL_COLUMNS, section.levels)?;
        }
        Ok(())
    }
}

fn worst_paced(out: &mut dyn Write, levels: &[Vec<&Finding>]) -> io::Result<()> {
    if levels.is_empty() {
        return Ok(());
    }
    writeln!(out, "The worst-paced levels:\n")?;
    for (findings, rank) in levels.iter().zip(1..) {
        let codes = words::list(findings.iter().map(|finding| format!("`{}`", finding.code())), "and");
        writeln!(
            out,
            "{rank}. **{}**, {codes}: {}",
            cell(findings[0].id().map(escape)),
            escape(findings[0].message())
        )?;
    }
    writeln!(out)
}

const CHAPTER_COLUMNS: &[Column<Chapter>] = &[
    ("Chapter:", |chapter| chapter.number.to_string()),
    ("Levels:", |chapter| chapter.levels.to_string()),
    ("Solvable:", |chapter| chapter.count(Verdict::Solvable).to_string()),
    ("Need helpers:", |chapter| unless_zero(chapter.count(Verdict::NeedsHelpers))),
    ("Moves:", |chapter| cell(chapter.moves.map(|moves| format!("{} to {}", moves.min, moves.max)))),
    ("Mean moves:", |chapter| cell(chapter.moves.map(|moves| format!("{:.1}", moves.mean)))),
    ("Mean difficulty:", |chapter| cell(chapter.difficulty.map(|it| format!("{:.1}", it.mean)))),
    ("Mean wins:", |chapter| cell(chapter.win_rate.map(|rate| chance(rate.mean)))),
    ("Errors:", |chapter| unless_zero(chapter.errors)),
    ("Warnings:", |chapter| unless_zero(chapter.warnings)),
];

fn unless_zero(number: usize) -> String {
    cell(Some(number).filter(|&number| number > 0))
}

const LEVEL_COLUMNS: &[Column<Level>] = &[
    ("#:", |level| level.index().to_string()),
    ("Level", |level| escape(level.id())),
    ("Tag", |level| cell(level.entry.tag.map(|tag| tag.name()))),
    ("Teaches", |level| escape(&level.entry.teaches.join(", "))),
    ("Difficulty:", |level| cell(level.difficulty().map(|difficulty| format!("{difficulty:.0}")))),
    ("Band", |level| cell(level.rating().map(|rating| rating.band()))),
    ("Wins:", |level| cell(level.rating().map(|rating| chance(rating.win_rate)))),
    ("People win:", |level| cell(level.observed().map(|tally| chance(tally.win_rate())))),
    ("Predicted:", |level| cell(level.fitted.as_ref().map(|fitted| chance(fitted.forecast.win_rate)))),
    ("By people:", |level| cell(level.difficulty_by_people().map(|it| format!("{:.0}", it.value)))),
    ("Traps:", traps),
    ("Moves:", moves),
    ("Limit:", |level| cell(level.outcome.move_limit)),
    ("Slack:", |level| cell(level.outcome.slack())),
    ("Nodes:", |level| cell(level.outcome.solves.first().map(|solve| solve.nodes))),
    ("Helper", |level| cell(summary::helper_effect(&level.outcome))),
    ("Findings", findings),
];

fn traps(level: &Level) -> String {
    let Some(pressure) = &level.outcome.pressure else { return String::new() };
    format!("{}{}", pressure.traps(), if pressure.unproven() > 0 { "+" } else { "" })
}

fn moves(level: &Level) -> String {
    match (level.moves(), level.verdict()) {
        (Some(moves), _) if level.is_optimal() => moves.to_string(),
        (Some(moves), _) => format!("{} to {moves}", level.outcome.solves[0].lower_bound),
        (None, Verdict::Solvable) => "by witness".into(),
        (None, verdict) => format!("**{}**", verdict.name()),
    }
}

fn findings(level: &Level) -> String {
    let kinds = [(level.errors, "error"), (level.warnings, "warning")].into_iter().filter(|kind| kind.0 > 0);
    kinds.map(|(number, noun)| count(number, noun)).collect::<Vec<_>>().join(", ")
}

fn legend(out: &mut dyn Write, audit: &Audit) -> io::Result<()> {
    let people = if audit.packs.iter().any(|pack| pack.calibration.is_some()) {
        "- **People win** is from your telemetry, and **Predicted** from that of the other levels. **By people** is the \
         difficulty that their wins show. Charts and findings go by it where there is one.\n"
    } else {
        ""
    };
    writeln!(
        out,
        "## How to read this\n\n\
         - **Difficulty** and **Wins** come from simulated players, of model {MODEL}. Ten points more is twice the \
         effort. The model was checked against people on Sokoban only, so trust the order of levels more than any one \
         number. People retry and learn, and win more often than these players do.\n{people}\
         - **Traps** counts the legal moves along the solution that lose the level. A + means that some moves \
         weren't decided.\n\
         - **Moves** is the shortest win with no help. One number is proven; a range runs from a proven lower \
         bound to the best win found.\n\
         - **Slack** is the move limit less that best win.\n\
         - **Nodes** counts the positions that the solver expanded. Counts compare only within one solver \
         version: {}.\n\
         - **Helper** says what a helper changes. Up to {} tried.\n\n\
         report.html plays each level back, and `levelaudit explain CODE` says more about a finding.",
        words::list(summary::solvers(audit), "and"),
        match audit.effort.helpers {
            1 => "1 was".into(),
            helpers => format!("{helpers} were"),
        }
    )
}
