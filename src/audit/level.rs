//! A level and a pack, with what the audit learned about them.

use std::sync::Arc;

use super::fit::{Audience, Difficulty, FEWEST_ATTEMPTS, Fitted, Forecast};
use super::live::arms::Test;
use super::{Finding, Outcome, Verdict};
use crate::finding::{Code, Problem, Severity};
use crate::pack::Entry;
use crate::players::Rating;
use crate::telemetry::{Plays, Results, Tally};

/// One audited level.
pub struct Level {
    pub(crate) pack: Arc<str>,
    pub(crate) entry: Entry,
    pub(crate) version: u32,
    pub(crate) outcome: Outcome,
    /// What people did, if the pack has telemetry.
    pub(crate) plays: Option<Box<Plays>>,
    pub(crate) test: Option<Box<Test>>,
    pub(crate) fitted: Option<Box<Fitted>>,
    pub(crate) audience: Audience,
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

    /// How hard it is, if it is solvable and the simulated players played it. It goes by real players' results where
    /// the pack's telemetry has enough of them.
    pub fn difficulty(&self) -> Option<f64> {
        self.paced().map(|difficulty| difficulty.value)
    }

    pub(crate) fn simulated_difficulty(&self) -> Option<f64> {
        self.rating().map(|rating| rating.difficulty)
    }

    /// What real players add to the simulated difficulty. An edit of the level is taken to leave that as it is.
    pub(crate) fn added_by_people(&self) -> f64 {
        self.difficulty().zip(self.simulated_difficulty()).map_or(0.0, |(shown, simulated)| shown - simulated)
    }

    /// Its pack, its file and its place in that file, which tell it apart even if its ID repeats.
    pub(crate) fn key(&self) -> (&str, &str, Option<usize>) {
        (&self.pack, self.file(), Some(self.entry.ordinal))
    }

    /// A problem on its first line.
    pub(crate) fn problem(&self, code: Code, facts: impl Into<String>) -> Problem {
        Problem::new(code, self.entry.line, facts)
    }

    /// Whether a finding is about a win in the lock, which only `seal` replaces.
    pub(crate) fn is_about_kept_win(&self, code: Code) -> bool {
        let is_in_lock = self.entry.witness.as_ref().is_some_and(|witness| witness.is_in_lock);
        is_in_lock && self.outcome.witness_problem.as_ref().is_some_and(|problem| problem.code == code)
    }

    pub(crate) fn rating(&self) -> Option<&Rating> {
        self.outcome.rating.as_deref()
    }

    /// What all real players did on today's version.
    pub(crate) fn results(&self) -> Option<&Results> {
        self.plays.as_ref().map(|plays| &plays.all)
    }

    pub(crate) fn arms(&self) -> &[(String, Results)] {
        self.plays.as_ref().map_or(&[], |plays| &plays.arms)
    }

    /// The results that it is judged by. Where the arms of a test differ, those are the control's alone.
    pub(crate) fn judged(&self) -> Option<&Results> {
        match self.test.as_ref().filter(|test| test.differs()) {
            Some(test) => Some(&self.arms()[test.control].1),
            None => self.results(),
        }
    }

    /// Their attempts and wins, if there are any.
    pub(crate) fn observed(&self) -> Option<Tally> {
        Some(self.judged()?.tally).filter(|tally| tally.attempts > 0)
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

    /// [`Level::difficulty`] with its error.
    pub(crate) fn paced(&self) -> Option<Difficulty> {
        self.difficulty_by_people().or_else(|| self.rating().map(Difficulty::simulated))
    }

    pub(crate) fn game(&self) -> &'static str {
        self.entry.own_game
    }

    /// The solver whose node counts the level has: its game and a version.
    pub(crate) fn solver(&self) -> String {
        format!("{}-{}", self.entry.game.name, self.entry.game.solver_version)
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
