//! A level and a pack, with what the audit learned about them.

use std::sync::Arc;

use super::calibration::{Calibration, Difficulty, FEWEST_ATTEMPTS, Fitted, Forecast};
use super::{Finding, Outcome, Verdict};
use crate::config::Policy;
use crate::finding::{Code, Problem, Severity};
use crate::pack::lock::Record;
use crate::pack::{Entry, Pack};
use crate::players::Rating;
use crate::telemetry::{self, Plays, Roster, Tally};

/// One audited level.
pub struct Level {
    pub(crate) pack: Arc<str>,
    pub(crate) entry: Entry,
    pub(crate) version: u32,
    pub(crate) outcome: Outcome,
    /// What people did, if the pack has telemetry.
    pub(crate) plays: Option<Box<Plays>>,
    pub(crate) fitted: Option<Box<Fitted>>,
    /// The one for which reports propose a move limit.
    pub(crate) target_win_rate: f64,
    pub(crate) errors: usize,
    pub(crate) warnings: usize,
}

impl Level {
    /// The name of its pack.
    pub fn pack(&self) -> &str {
        &self.pack
    }

    /// Its ID, which is unique in a sound pack.
    pub fn id(&self) -> &str {
        &self.entry.id
    }

    /// Its chapter, from 1.
    pub fn chapter(&self) -> u32 {
        self.entry.place.chapter
    }

    /// Its place in that chapter, from 1.
    pub fn index(&self) -> u32 {
        self.entry.place.index
    }

    /// Its file, as reports give it.
    pub fn file(&self) -> &str {
        &self.entry.source.shown
    }

    /// The line of that file on which it starts, from 1.
    pub fn line(&self) -> u32 {
        self.entry.line
    }

    /// Whether it can be won.
    pub fn verdict(&self) -> Verdict {
        self.outcome.verdict
    }

    /// The length of the solver's best win with no help and within the move limit.
    pub fn moves(&self) -> Option<usize> {
        self.outcome.solution(0).map(<[_]>::len)
    }

    /// Whether [`Level::moves`] is proven to be the fewest.
    pub fn is_optimal(&self) -> bool {
        self.outcome.is_optimal(0) == Some(true)
    }

    /// The win that [`Level::moves`] counts, with each move named as `levelaudit solve` prints it.
    pub fn solution(&self) -> Option<Vec<String>> {
        let puzzle = self.entry.puzzle.as_ref()?;
        Some(self.outcome.solution(0)?.iter().map(|&step| puzzle.name_move(step)).collect())
    }

    /// The fewest helpers with which it can be won, where that is proven.
    pub fn helpers_needed(&self) -> Option<usize> {
        self.outcome.helpers_needed()
    }

    /// How hard the simulated players find it, if it is solvable and they played it.
    pub fn difficulty(&self) -> Option<f64> {
        self.rating().map(|rating| rating.difficulty)
    }

    /// Its pack, its file and its place in that file, which tell it apart even if its ID repeats.
    pub(crate) fn key(&self) -> (&str, &str, Option<usize>) {
        (&self.pack, self.file(), Some(self.entry.ordinal))
    }

    /// A problem on its first line.
    pub(crate) fn problem(&self, code: Code, facts: impl Into<String>) -> Problem {
        Problem::new(code, self.entry.line, facts)
    }

    pub(crate) fn rating(&self) -> Option<&Rating> {
        self.outcome.rating.as_deref()
    }

    /// The real plays of today's version, if there are any.
    pub(crate) fn observed(&self) -> Option<Tally> {
        Some(self.plays.as_ref()?.current).filter(|tally| tally.attempts > 0)
    }

    /// The same, if they are enough to judge it by.
    pub(crate) fn well_played(&self) -> Option<Tally> {
        self.observed().filter(|tally| tally.attempts >= FEWEST_ATTEMPTS)
    }

    pub(crate) fn forecast(&self) -> Option<Forecast> {
        self.fitted.as_ref().map(|fitted| fitted.forecast).or_else(|| self.rating().map(Forecast::unfitted))
    }

    pub(crate) fn surprise(&self) -> Option<f64> {
        self.fitted.as_ref()?.surprise
    }

    pub(crate) fn difficulty_by_people(&self) -> Option<Difficulty> {
        self.fitted.as_ref()?.by_people
    }

    /// The difficulty that pacing goes by: people's where there is one.
    pub(crate) fn paced(&self) -> Option<Difficulty> {
        let simulated =
            || self.rating().map(|rating| Difficulty { value: rating.difficulty, noise: rating.noise() });
        self.difficulty_by_people().or_else(simulated)
    }

    pub(crate) fn game(&self) -> &'static str {
        self.entry.game.name
    }

    /// The solver whose node counts the level has: its game and a version.
    pub(crate) fn solver(&self) -> String {
        format!("{}-{}", self.game(), self.entry.game.solver_version)
    }
}

pub struct AuditedPack {
    /// Its entries have moved into `levels`.
    pub pack: Pack,
    pub levels: Vec<Level>,
    /// A file that can't be read may hold any level, so no absence proves anything. The audit fails anyway.
    pub has_unread_levels: bool,
    /// What is wrong with its telemetry, each with the ID that it is about.
    pub telemetry_problems: Vec<(Option<String>, Problem)>,
    /// Only with telemetry and simulated players.
    pub calibration: Option<Calibration>,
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
            fitted: None,
            target_win_rate: pack.settings.pacing.target_win_rate,
            errors: 0,
            warnings: 0,
        };
        let levels = entries.into_iter().map(level).collect();
        let mut pack = AuditedPack {
            levels,
            pack,
            has_unread_levels,
            telemetry_problems: Vec::new(),
            calibration: None,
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
        let roster = Roster::new(levels.iter().map(|level| (level.id(), level.version)).collect(), settings);
        let reading = telemetry::read(settings, &roster);
        drop(roster);
        match reading {
            Ok(reading) => {
                levels
                    .iter_mut()
                    .zip(reading.plays)
                    .for_each(|(level, plays)| level.plays = Some(plays.into()));
                self.telemetry_problems = reading.problems;
            }
            Err(problem) => self.telemetry_problems.push((None, problem)),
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

impl Finding {
    pub(crate) fn error_on(level: &Level, problem: Problem) -> Self {
        let finding = Finding::new(Severity::Error, problem, level.entry.source.clone());
        Finding {
            pack: level.pack().into(),
            id: Some(level.id().into()),
            ordinal: Some(level.entry.ordinal),
            ..finding
        }
    }
}
