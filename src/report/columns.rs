//! The columns that the CSV files and `audit.json` share. Programs rely on these: add, but never rename.

use serde_json::Value;

use super::chapter::Chapter;
use super::luck;
use crate::audit::WitnessState;
use crate::audit::live::Cost;
use crate::players::{MODEL, Rating, band};
use crate::puzzle::luck::Blame;
use crate::puzzle::pressure::Pressure;
use crate::rules::NEVER;
use crate::telemetry::{Results, Tally};
use crate::words::{RAREST_CHANCE, significant};
use crate::{Finding, Level, Verdict};

/// Its value is null where it doesn't apply, or isn't known.
pub type Column<Row> = (&'static str, fn(&Row) -> Value);

/// To three decimals.
fn rounded(number: Option<f64>) -> Value {
    number.map(|number| (number * 1000.0).round() / 1000.0).into()
}

fn moves(level: &Level, helpers: usize) -> Value {
    level.outcome.solution(helpers).map(<[_]>::len).into()
}

fn nodes(level: &Level, helpers: usize) -> Value {
    level.outcome.solves.get(helpers).map(|solve| solve.nodes).into()
}

fn lower_bound(level: &Level, helpers: usize) -> Value {
    level.outcome.solves.get(helpers).map(|solve| solve.lower_bound).filter(|&it| it != NEVER).into()
}

fn move_number(level: &Level, index: fn(&Pressure) -> Option<usize>) -> Value {
    level.outcome.pressure.as_ref().and_then(index).map(|index| index + 1).into()
}

/// To four digits.
pub fn share(value: f64) -> Value {
    significant(value, 4).into()
}

/// Nobody plays a level that is proven lost, and nobody would win it.
fn rate(level: &Level, of: fn(&Rating) -> f64) -> Value {
    match level.rating() {
        Some(rating) => rounded(Some(of(rating))),
        None if level.outcome.stumps_players => 0.0.into(),
        None => Value::Null,
    }
}

/// Of all the arms of a test together.
fn observed(level: &Level) -> Option<Tally> {
    level.results().map(|results| results.tally).filter(|tally| tally.attempts > 0)
}

fn source(level: &Level) -> &'static str {
    if level.difficulty_by_people().is_some() { "people" } else { "simulation" }
}

pub const LEVELS: &[Column<Level>] = &[
    ("pack", |level| level.pack().into()),
    ("id", |level| level.id().into()),
    ("version", |level| level.version.into()),
    ("chapter", |level| level.entry.place.chapter.into()),
    ("index", |level| level.entry.place.index.into()),
    ("game", |level| level.game().into()),
    ("tag", |level| level.entry.tag.map(|tag| tag.name()).into()),
    ("file", |level| level.entry.source.shown.as_str().into()),
    ("hash", |level| level.entry.hash.map(|hash| hash.to_string()).into()),
    ("verdict", |level| level.verdict().name().into()),
    ("helpers_needed", |level| level.outcome.helpers_needed().into()),
    ("witness", |level| level.outcome.witness.map(WitnessState::name).into()),
    ("witness_moves", |level| level.entry.witness.as_ref().map(|witness| witness.length).into()),
    ("move_limit", |level| level.outcome.move_limit.into()),
    ("moves", |level| moves(level, 0)),
    ("optimal", |level| level.outcome.is_optimal(0).into()),
    ("lower_bound", |level| lower_bound(level, 0)),
    ("nodes_expanded", |level| nodes(level, 0)),
    ("moves_plus1", |level| moves(level, 1)),
    ("optimal_plus1", |level| level.outcome.is_optimal(1).into()),
    ("nodes_plus1", |level| nodes(level, 1)),
    ("moves_plus2", |level| moves(level, 2)),
    ("optimal_plus2", |level| level.outcome.is_optimal(2).into()),
    ("nodes_plus2", |level| nodes(level, 2)),
    ("errors", |level| level.errors.into()),
    ("warnings", |level| level.warnings.into()),
    ("win_rate", |level| rate(level, |rating| rating.win_rate.max(RAREST_CHANCE))),
    ("win_rate_low", |level| rate(level, |rating| rating.win_rate_range().0)),
    ("win_rate_high", |level| rate(level, |rating| rating.win_rate_range().1)),
    ("traps", |level| level.outcome.pressure.as_ref().map(Pressure::traps).into()),
    ("difficulty", |level| rounded(level.difficulty())),
    ("band", |level| level.difficulty().map(band).into()),
    ("attempts", |level| rounded(level.rating().map(Rating::attempts))),
    ("unproven_moves", |level| level.outcome.pressure.as_ref().map(Pressure::unproven).into()),
    ("first_trap", |level| move_number(level, Pressure::first_trap)),
    ("tightest_move", |level| move_number(level, Pressure::tightest)),
    ("first_finish", |level| move_number(level, |pressure| pressure.first_finish)),
    ("kept_free", |level| level.outcome.pressure.as_ref().and_then(|pressure| pressure.kept_free).into()),
    ("slack", |level| level.outcome.slack().into()),
    ("line", |level| level.entry.line.into()),
    ("solver", |level| level.solver().into()),
    ("lower_bound_plus1", |level| lower_bound(level, 1)),
    ("lower_bound_plus2", |level| lower_bound(level, 2)),
    ("draft", |level| level.entry.is_draft.into()),
    ("deals", |level| level.outcome.luck.map(|luck| luck.deals).into()),
    ("deals_won", |level| level.outcome.luck.map(|luck| luck.won).into()),
    ("deals_lost", |level| level.outcome.luck.map(|luck| luck.lost).into()),
    ("winnable_low", |level| rounded(level.outcome.luck.map(|luck| luck.winnable().0))),
    ("winnable_high", |level| rounded(level.outcome.luck.map(|luck| luck.winnable().1))),
    ("lost_by", |level| luck::blame(&level.outcome).map(Blame::name).into()),
    ("solution_deal", |level| level.outcome.deal().into()),
    ("moves_p50", |level| level.rating().map(|rating| rating.moves_at(0.5)).into()),
    ("moves_p90", |level| level.rating().map(|rating| rating.moves_at(0.9)).into()),
    ("limit_for_win_rate", |level| level.proposal().map(|proposal| proposal.limit).into()),
    ("model", |level| level.rating().map(|_| MODEL).into()),
    ("observed_attempts", |level| observed(level).map(|tally| tally.attempts).into()),
    ("observed_win_rate", |level| observed(level).map(|tally| share(tally.win_rate())).into()),
    ("observed_difficulty", |level| rounded(level.difficulty_by_people().map(|difficulty| difficulty.value))),
    ("predicted_win_rate", |level| level.forecast().map(|forecast| share(forecast.win_rate)).into()),
    ("predicted_low", |level| level.forecast().map(|forecast| share(forecast.low)).into()),
    ("predicted_high", |level| level.forecast().map(|forecast| share(forecast.high)).into()),
    ("other_version_attempts", |level| {
        level.plays.as_ref().map(|it| it.other_versions.attempts).filter(|&it| it > 0).into()
    }),
    ("rules", |level| if level.entry.game.is_engine { "engine" } else { "built-in" }.into()),
    ("reached", |level| level.results().and_then(|results| results.reach).map(|reach| reach.reached).into()),
    ("churn", |level| level.results().and_then(Results::churn).map(share).into()),
    ("booster_rate", |level| level.results().and_then(Results::booster_rate).map(share).into()),
    ("difficulty_from", |level| level.rating().map(|_| source(level)).into()),
    ("simulated_difficulty", |level| rounded(level.simulated_difficulty())),
    ("win_rate_at_limit", |level| rounded(level.proposal().map(|it| it.win_rate.max(RAREST_CHANCE)))),
];

pub const CHAPTERS: &[Column<Chapter>] = &[
    ("pack", |chapter| chapter.pack.as_str().into()),
    ("chapter", |chapter| chapter.number.into()),
    ("levels", |chapter| chapter.levels.into()),
    ("solvable", |chapter| chapter.count(Verdict::Solvable).into()),
    ("needs_helpers", |chapter| chapter.count(Verdict::NeedsHelpers).into()),
    ("unsolvable", |chapter| chapter.count(Verdict::Unsolvable).into()),
    ("unknown", |chapter| chapter.count(Verdict::Unknown).into()),
    ("invalid", |chapter| chapter.count(Verdict::Invalid).into()),
    ("errors", |chapter| chapter.errors.into()),
    ("warnings", |chapter| chapter.warnings.into()),
    ("moves_min", |chapter| chapter.moves.map(|moves| moves.min as u64).into()),
    ("moves_mean", |chapter| rounded(chapter.moves.map(|moves| moves.mean))),
    ("moves_max", |chapter| chapter.moves.map(|moves| moves.max as u64).into()),
    ("nodes_expanded", |chapter| chapter.nodes.into()),
    ("difficulty_min", |chapter| rounded(chapter.difficulty.map(|difficulty| difficulty.min))),
    ("difficulty_mean", |chapter| rounded(chapter.difficulty.map(|difficulty| difficulty.mean))),
    ("difficulty_max", |chapter| rounded(chapter.difficulty.map(|difficulty| difficulty.max))),
    ("win_rate_mean", |chapter| rounded(chapter.win_rate.map(|rate| rate.mean))),
];

pub const FINDINGS: &[Column<Finding>] = &[
    ("severity", |finding| finding.severity().name().into()),
    ("code", |finding| finding.code().into()),
    ("pack", |finding| finding.pack().into()),
    ("id", |finding| finding.id().into()),
    ("file", |finding| finding.file().into()),
    ("line", |finding| finding.line().into()),
    ("message", |finding| finding.message().into()),
    ("facts", |finding| finding.facts().into()),
    ("advice", |finding| finding.advice().into()),
    ("players_lost", |finding| finding.cost.and_then(Cost::shown).into()),
];
