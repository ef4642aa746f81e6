//! The findings and levels that `data.js` reads.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, BufWriter, Write};
use std::ptr;

use serde::Serialize;
use serde_json::{Value, json};

use crate::players::band;
use crate::report::chart::plotted;
use crate::report::web::{Lead, Recorder, Recording};
use crate::report::{people, priorities, remarks, summary, variants};
use crate::sorting::Sorting;
use crate::words::{RAREST_CHANCE, printable, significant};
use crate::{Audit, Finding, Level};

/// A larger audit lists only its first levels with findings.
const MOST_LEVELS: usize = 10_000;
/// Of the findings that are about no listed level.
const MOST_OTHER_FINDINGS: usize = 2000;
const MOST_ARMS: usize = 2000;

/// The index of each level that is listed.
type Rows<'a> = HashMap<(&'a str, &'a str, Option<usize>), usize>;

pub fn write(audit: &Audit, out: &mut dyn Write) -> io::Result<()> {
    let total = audit.levels().count();
    let all = audit.packs.iter().flat_map(|pack| pack.levels.iter().enumerate());
    let listed = all.filter(|(_, level)| total <= MOST_LEVELS || level.errors + level.warnings > 0);
    let levels: Vec<(usize, &Level)> = listed.take(MOST_LEVELS).collect();
    let row_numbers: Rows = levels.iter().map(|(_, level)| level.key()).zip(0..).collect();
    let mut out = BufWriter::new(InScript(out));
    write!(out, r#"{{"total":{total},"totalFindings":{},"#, audit.findings().len())?;
    write!(out, r#""findings":{},"#, findings(audit, &row_numbers))?;
    write!(out, r#""arms":{},"levels":["#, arms(audit, &row_numbers))?;
    // Each is written at once, so that only one level's recordings are in memory at a time.
    let mut recorder = Recorder::default();
    for (index, &(place, level)) in levels.iter().enumerate() {
        out.write_all(if index == 0 { b"" } else { b"," })?;
        serde_json::to_writer(&mut out, &row(audit, level, place, &mut recorder))?;
    }
    write!(out, r#"],"texts":"#)?;
    serde_json::to_writer(&mut out, &recorder.texts())?;
    write!(out, "}}")?;
    out.flush()
}

/// Passes JSON on with each `<` and `>` escaped, so that nothing in it can end the script element that holds it.
struct InScript<'a>(&'a mut dyn Write);

impl Write for InScript<'_> {
    fn write(&mut self, json: &[u8]) -> io::Result<usize> {
        match memchr::memchr2(b'<', b'>', json) {
            Some(0) => write!(self.0, "\\u{:04x}", json[0]).map(|()| 1),
            bracket => self.0.write(&json[..bracket.unwrap_or(json.len())]),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// `Arm` in `data.js`. The tests in which the arms differ come first.
fn arms(audit: &Audit, rows: &Rows) -> Value {
    let mut arms = variants::all(audit);
    arms.order_by_key(|arm| !arm.level.test.as_ref().is_some_and(|test| test.differs()));
    let columns = variants::columns();
    let listed = arms.iter().filter_map(|arm| {
        let cells = columns.iter().map(|(name, cell)| (*name, cell(arm)));
        Some(Value::from_iter(cells.chain([("row", json!(rows.get(&arm.level.key())?))])))
    });
    listed.take(MOST_ARMS).collect()
}

/// `Level` in `data.js`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Row<'a> {
    pack: Cow<'a, str>,
    /// In its pack, from 0.
    place: usize,
    id: Cow<'a, str>,
    chapter: u32,
    index: u32,
    tag: Option<&'static str>,
    verdict: &'static str,
    lead: Lead,
    headline: String,
    moves: Option<usize>,
    optimal: bool,
    helpers: Option<usize>,
    slack: Option<u32>,
    wins: Option<f64>,
    people: Option<f64>,
    reached: Option<u64>,
    churn: Option<f64>,
    difficulty: Option<f64>,
    plotted: Option<f64>,
    band: Option<&'static str>,
    traps: Option<usize>,
    has_more_traps: bool,
    findings: usize,
    file: Cow<'a, str>,
    remarks: Vec<String>,
    plays: Vec<Recording>,
}

fn row<'a>(audit: &Audit, level: &'a Level, place: usize, recorder: &mut Recorder) -> Row<'a> {
    let outcome = &level.outcome;
    let percent = |share: f64| significant(100.0 * share, 2);
    Row {
        pack: printable(level.pack()),
        place,
        id: printable(level.id()),
        chapter: level.chapter(),
        index: level.index(),
        tag: level.entry.tag.map(|tag| tag.name()),
        verdict: level.verdict().name(),
        lead: Lead::of(outcome, true),
        headline: remarks::headline(outcome),
        moves: level.moves(),
        optimal: level.is_optimal(),
        helpers: level.helpers_needed(),
        slack: outcome.slack(),
        wins: level.rating().map(|rating| percent(rating.win_rate.max(RAREST_CHANCE))),
        people: level.observed().map(|tally| percent(tally.win_rate())),
        reached: level.results().and_then(|it| it.reach).map(|reach| reach.reached),
        churn: level.results().and_then(|it| it.churn()).map(percent),
        difficulty: level.difficulty(),
        plotted: plotted(audit, level),
        band: level.difficulty().map(band),
        traps: outcome.pressure.as_ref().map(|pressure| pressure.traps()),
        has_more_traps: outcome.pressure.as_ref().is_some_and(|pressure| pressure.unproven() > 0),
        findings: level.errors + level.warnings,
        file: printable(level.file()),
        remarks: people::remark(level).into_iter().chain(remarks::of_level(level)).collect(),
        plays: recorder.level(&level.entry, outcome),
    }
}

/// Each has the index of its level among those listed, and its rank among its pack's worst-paced levels.
fn findings(audit: &Audit, rows: &Rows) -> Value {
    let first: Vec<&Finding> = priorities::of(audit).into_iter().map(|it| it.finding).collect();
    let ranked = audit.packs.iter().flat_map(|pack| summary::worst_paced(audit, pack).into_iter().zip(1..));
    let ranks: HashMap<*const Finding, usize> = ranked
        .flat_map(|(findings, rank)| findings.into_iter().map(move |it| (ptr::from_ref(it), rank)))
        .collect();
    let mut listed = Vec::new();
    let mut others = 0;
    for finding in audit.findings() {
        let (row, rank) = (rows.get(&finding.level_key()), ranks.get(&ptr::from_ref(finding)));
        // The curve marks the worst-paced levels, so their findings are listed however many others there are.
        let priority = first.iter().position(|it| ptr::eq(*it, finding));
        let is_other = row.is_none() && rank.is_none() && priority.is_none();
        others += usize::from(is_other);
        if is_other && others > MOST_OTHER_FINDINGS {
            continue;
        }
        listed.push(json!({
            "severity": finding.severity(),
            "code": finding.code(),
            "pack": printable(&finding.pack),
            "id": finding.id().map(printable),
            "facts": finding.facts(),
            "advice": finding.advice(),
            "priority": priority,
            "where": format!("{}:{}", printable(finding.file()), finding.line()),
            "row": row,
            "rank": rank,
        }));
    }
    listed.into()
}
