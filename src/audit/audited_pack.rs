//! A pack while it is audited.

use std::sync::Arc;

use super::calibration::{self, Calibration};
use super::fit::Audience;
use super::live::{Funnel, arms};
use super::{Finding, Level, Outcome, Verdict};
use crate::config::Policy;
use crate::finding::{Code, Problem};
use crate::pack::lock::Record;
use crate::pack::{Entry, Pack};
use crate::telemetry::{self, Complaint, Listed, Roster};

pub struct AuditedPack {
    /// Its entries have moved into `levels`.
    pub pack: Pack,
    pub levels: Vec<Level>,
    /// A file that can't be read may hold any level, so no absence proves anything. The audit fails anyway.
    pub has_unread_levels: bool,
    pub telemetry_complaints: Vec<Complaint>,
    /// Why its engine checked none of its levels, or only some.
    pub engine_failure: Option<Problem>,
    /// Only with telemetry and simulated players.
    pub calibration: Option<Calibration>,
    /// Only with telemetry.
    pub funnel: Option<Funnel>,
    /// The findings that `most_findings` keeps out of the list. With these, `diff` can tell a new one from an old one.
    pub unlisted: Vec<Finding>,
}

impl AuditedPack {
    /// A level that the config lets ship with a mechanic that the tool lacks isn't invalid: nothing is known of it.
    pub fn excuse_unsupported(&mut self, policy: &Policy) {
        for level in self.levels.iter_mut().filter(|level| level.entry.is_unsupported()) {
            if policy.waives(Code::Unsupported, level.pack(), Some(level.id())) {
                level.outcome.verdict = Verdict::Unknown;
            }
        }
    }

    pub fn new(mut pack: Pack, policy: &Policy) -> Self {
        let has_unread_levels = pack.failures.iter().any(|(_, problem)| {
            problem.code != Code::EmptyPack && !policy.waives(problem.code, &pack.settings.name, None)
        });
        let name: Arc<str> = pack.settings.name.as_str().into();
        let entries = std::mem::take(&mut pack.entries);
        let lock = pack.sound_lock();
        let level = |entry: Entry| Level {
            pack: name.clone(),
            version: version(&entry, lock.and_then(|lock| lock.levels.get(&entry.id))),
            entry,
            outcome: Outcome::default(),
            plays: None,
            test: None,
            fitted: None,
            audience: Audience::default(),
            target_win_rate: pack.settings.pacing.target_win_rate,
            errors: 0,
            warnings: 0,
        };
        let levels = entries.into_iter().map(level).collect();
        let mut pack = AuditedPack {
            levels,
            pack,
            has_unread_levels,
            telemetry_complaints: Vec::new(),
            engine_failure: None,
            calibration: None,
            funnel: None,
            unlisted: Vec::new(),
        };
        pack.read_telemetry();
        pack
    }

    fn read_telemetry(&mut self) {
        let Some(settings) = &self.pack.settings.telemetry else { return };
        // Players count positions among the levels that have shipped.
        let mut levels: Vec<&mut Level> =
            self.levels.iter_mut().filter(|level| !(settings.by_position && level.entry.is_draft)).collect();
        let roster = Roster::new(levels.iter().map(|level| listed(level)).collect(), settings);
        let reading = telemetry::read(settings, &roster);
        drop(roster);
        levels.iter_mut().zip(reading.plays).for_each(|(level, plays)| level.plays = Some(plays.into()));
        self.telemetry_complaints = reading.complaints;
    }

    /// Once its levels have been examined. `has_ratings` says whether simulated players have played them.
    pub fn learn_from_people(&mut self, has_ratings: bool) {
        if self.pack.settings.telemetry.is_none() {
            return;
        }
        arms::compare(&mut self.levels);
        self.funnel = Some(Funnel::of(&self.levels));
        if has_ratings {
            let calibration = calibration::calibrate(&mut self.levels);
            let audience = Audience::of(&self.levels, calibration.has_enough_data());
            self.levels.iter_mut().for_each(|level| level.audience = audience);
            self.calibration = Some(calibration);
        }
    }

    /// The index of the level that a finding is about.
    pub fn place_of(&self, finding: &Finding) -> Option<usize> {
        self.levels.iter().position(|level| level.key() == finding.level_key())
    }

    /// Whether the audit covers every level.
    pub fn is_whole(&self) -> bool {
        self.pack.lock_source.is_selected
    }

    pub fn name(&self) -> &str {
        &self.pack.settings.name
    }

    pub fn chapters(&self) -> impl Iterator<Item = &[Level]> {
        self.levels.chunk_by(|a, b| a.entry.place.chapter == b.entry.place.chapter)
    }
}

fn listed(level: &Level) -> Listed<'_> {
    Listed { id: level.id(), version: level.version, chapter: level.chapter(), index: level.index() }
}

/// A level's version. Where `seal` can't edit the file, the lock carries it on.
fn version(entry: &Entry, record: Option<&Record>) -> u32 {
    match (record.filter(|_| !entry.is_native), entry.stated_version) {
        (Some(record), None) => record.version,
        (Some(&Record { version, file_version: Some(then), .. }), Some(now)) if now >= then => {
            version.saturating_add(now - then)
        }
        (_, stated) => stated.unwrap_or(1),
    }
}
