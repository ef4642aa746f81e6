//! What the page knows of a level.

use std::borrow::Cow;

use serde::Serialize;

use crate::Level;
use crate::report::web::{Recorder, Recording};
use crate::report::{people, remarks};
use crate::words::{printable, significant};

/// `Level` in `data.js`.
#[derive(Serialize)]
pub struct Row<'a> {
    pack: Cow<'a, str>,
    /// Its place in the pack, from 0.
    place: usize,
    id: Cow<'a, str>,
    chapter: u32,
    index: u32,
    tag: Option<&'static str>,
    verdict: &'static str,
    moves: Option<usize>,
    optimal: bool,
    helpers: Option<usize>,
    slack: Option<u32>,
    wins: Option<f64>,
    people: Option<f64>,
    difficulty: Option<f64>,
    /// What the curve shows of it.
    plotted: Option<f64>,
    band: Option<&'static str>,
    traps: Option<usize>,
    findings: usize,
    file: Cow<'a, str>,
    remarks: Vec<String>,
    plays: Vec<Recording>,
}

impl<'a> Row<'a> {
    pub fn of(level: &'a Level, place: usize, plotted: Option<f64>, recorder: &mut Recorder) -> Self {
        let (entry, outcome) = (&level.entry, &level.outcome);
        Row {
            pack: printable(level.pack()),
            place,
            id: printable(level.id()),
            chapter: entry.place.chapter,
            index: entry.place.index,
            tag: entry.tag.map(|tag| tag.name()),
            verdict: level.verdict().name(),
            moves: level.moves(),
            optimal: level.is_optimal(),
            helpers: level.helpers_needed(),
            slack: outcome.slack(),
            wins: level.rating().map(|rating| significant(100.0 * rating.win_rate, 2)),
            people: level.observed().map(|tally| significant(100.0 * tally.win_rate(), 2)),
            difficulty: level.rating().map(|rating| rating.difficulty),
            plotted,
            band: level.rating().map(|rating| rating.band()),
            traps: outcome.pressure.as_ref().map(|pressure| pressure.traps()),
            findings: level.errors + level.warnings,
            file: printable(&entry.source.shown),
            remarks: people::remark(level)
                .into_iter()
                .chain(remarks::of(outcome, level.target_win_rate))
                .collect(),
            plays: recorder.level(entry, outcome),
        }
    }
}
