//! The findings and levels that `data.js` reads.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashMap;
use std::ptr;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::row::Row;
use crate::report::chart::plotted;
use crate::report::summary;
use crate::report::web::Recorder;
use crate::words::printable;
use crate::{Audit, Finding, Level, Severity};

/// A larger audit lists only its first levels with findings.
const MOST_LEVELS: usize = 10_000;
/// Of the findings that are about no listed level.
const MOST_OTHER_FINDINGS: usize = 2000;

pub struct Data<'a> {
    audit: &'a Audit,
    /// Each with its place in its pack.
    levels: Vec<(usize, &'a Level)>,
    findings: Vec<ListedFinding<'a>>,
}

#[derive(serde::Serialize)]
struct ListedFinding<'a> {
    severity: Severity,
    code: &'a str,
    pack: Cow<'a, str>,
    id: Option<Cow<'a, str>>,
    message: &'a str,
    #[serde(rename = "where")]
    place: String,
    /// Its level's index among those listed.
    row: Option<usize>,
    /// Among its pack's worst-paced levels, from 1.
    rank: Option<usize>,
}

impl<'a> Data<'a> {
    pub fn of(audit: &'a Audit) -> Self {
        let levels = listed_levels(audit);
        Data { audit, findings: listed_findings(audit, &levels), levels }
    }
}

fn listed_levels(audit: &Audit) -> Vec<(usize, &Level)> {
    let all = audit.packs.iter().flat_map(|pack| pack.levels.iter().enumerate());
    if audit.levels().count() <= MOST_LEVELS {
        return all.collect();
    }
    all.filter(|(_, level)| level.errors + level.warnings > 0).take(MOST_LEVELS).collect()
}

fn listed_findings<'a>(audit: &'a Audit, levels: &[(usize, &Level)]) -> Vec<ListedFinding<'a>> {
    let mut rows = HashMap::new();
    for (row, (_, level)) in levels.iter().enumerate() {
        rows.insert((level.pack(), level.entry.source.shown.as_str(), Some(level.entry.ordinal)), row);
    }
    let mut ranks: HashMap<*const Finding, usize> = HashMap::new();
    for pack in &audit.packs {
        for (findings, rank) in summary::worst_paced(audit, pack).into_iter().zip(1..) {
            ranks.insert(findings[0], rank);
        }
    }
    let mut listed = Vec::new();
    let mut others = 0;
    for finding in audit.findings() {
        let row = rows.get(&(finding.pack.as_str(), finding.file(), finding.ordinal)).copied();
        let rank = ranks.get(&ptr::from_ref(finding)).copied();
        // The curve marks the worst-paced levels, so their findings are listed however many others there are.
        if row.is_none() && rank.is_none() {
            others += 1;
            if others > MOST_OTHER_FINDINGS {
                continue;
            }
        }
        listed.push(ListedFinding {
            severity: finding.severity(),
            code: finding.code(),
            pack: printable(&finding.pack),
            id: finding.id().map(printable),
            message: finding.message(),
            place: format!("{}:{}", printable(finding.file()), finding.line()),
            row,
            rank,
        });
    }
    listed
}

impl Serialize for Data<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rows = Rows { audit: self.audit, levels: &self.levels, recorder: RefCell::default() };
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("total", &self.audit.levels().count())?;
        map.serialize_entry("totalFindings", &self.audit.findings().len())?;
        map.serialize_entry("findings", &self.findings)?;
        map.serialize_entry("levels", &rows)?;
        map.serialize_entry("texts", &rows.recorder.into_inner().texts())?;
        map.end()
    }
}

/// Records each level as it is written, so that only one recording is in memory at a time.
struct Rows<'a> {
    audit: &'a Audit,
    levels: &'a [(usize, &'a Level)],
    recorder: RefCell<Recorder>,
}

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut recorder = self.recorder.borrow_mut();
        let row = |&(place, level)| Row::of(level, place, plotted(self.audit, level), &mut recorder);
        serializer.collect_seq(self.levels.iter().map(row))
    }
}
