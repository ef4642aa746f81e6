//! All that there is to say of a draft, the quickest first: its picture, its verdict, what saving it would do, and its
//! place on the curve. A verdict that a longer search may better is told again.

use serde_json::{Value, json};

use super::{curve, save};
use crate::audit::Outcome;
use crate::editor::Workspace;
use crate::editor::draft::{Draft, Sent};
use crate::editor::reply::Reply;
use crate::editor::verdicts::Judged;
use crate::finding::{Code, Problem};
use crate::picture::stage::Stage;
use crate::players::band;
use crate::report::web::{Lead, Recorder};
use crate::report::{palette, remarks};
use crate::words::{capitalized, printable, quote};
use crate::{Error, Severity};

#[derive(serde::Deserialize)]
struct Request {
    draft: Sent,
    /// Of the curve, in pixels.
    #[serde(default)]
    width: f64,
}

pub fn call(workspace: &Workspace, request: &[u8], reply: &Reply) -> Result<(), Error> {
    let request: Request = super::parse(request)?;
    let draft = Draft::of(request.draft, workspace)?;
    reply.tell("layout", layout(&draft));
    let mut next = Some(workspace.verdicts.quickly(&draft));
    while let Some(judged) = next {
        reply.tell("verdict", verdict(&draft, &judged));
        if !reply.is_called_off() {
            reply.tell("curve", curve::chart(&draft, &judged.outcome, request.width, reply).into());
        }
        if !reply.is_called_off() {
            reply.tell("saving", save::preview(&draft, &judged.outcome, workspace));
        }
        next = workspace.verdicts.further(&draft, &judged, reply);
    }
    Ok(())
}

fn layout(draft: &Draft) -> Value {
    let mut recorder = Recorder::with_colors(draft.colors.clone());
    let picture = match (draft.entry.faults(), draft.entry.puzzle.as_deref()) {
        (Some((portrait, faults)), Some(puzzle)) => Some(recorder.annotated(portrait, faults, puzzle)),
        (Some((portrait, faults)), None) => Some(recorder.still(portrait, faults)),
        (None, puzzle) => puzzle.map(|puzzle| recorder.play(puzzle, 0, &[])),
    };
    let paints = palette::assign(&Stage { colors: draft.colors.clone(), ..Stage::default() });
    json!({"picture": picture, "texts": recorder.texts(), "paints": paints})
}

fn verdict(draft: &Draft, Judged { outcome, is_final, is_counting }: &Judged) -> Value {
    let mut recorder = Recorder::with_colors(draft.colors.clone());
    let plays = draft.entry.puzzle.as_ref().map(|_| recorder.level(&draft.entry, outcome));
    let rating = outcome.rating.as_deref();
    let puzzle = draft.entry.puzzle.as_deref();
    json!({
        "isFinal": is_final,
        "isCounting": is_counting,
        "verdict": outcome.verdict.name(),
        "lead": Lead::of(outcome, *is_final),
        "headline": capitalized(&remarks::headline(outcome)),
        "difficulty": rating.map(|rating| rating.difficulty),
        "band": rating.map(|rating| band(rating.difficulty)),
        "helperName": outcome.helper_name,
        "mostHelpers": outcome.solves.len().saturating_sub(1),
        "deal": puzzle.and_then(|puzzle| puzzle.deals()).map(|_| outcome.deal().unwrap_or(1)),
        "findings": findings(draft, outcome, *is_final),
        "remarks": remarks::of(outcome, draft.base.settings().pacing.target_win_rate),
        "plays": plays.unwrap_or_default(),
        "texts": recorder.texts(),
    })
}

/// As the audit would weigh them.
fn findings(draft: &Draft, outcome: &Outcome, is_final: bool) -> Vec<Value> {
    let (settings, policy) = (draft.base.settings(), &draft.base.state.policy);
    let mut problems = draft.entry.problems.clone();
    problems.extend(
        outcome.complaints(&draft.entry).into_iter().filter(|it| is_final || it.code != Code::Undecided),
    );
    problems.extend(outcome.luck_bound(1, settings.pacing.lost_deals));
    problems.extend(outcome.witness_problem.clone().map(|it| it.within("the witness").advise("")));
    problems.extend(twin(draft));
    for doubt in doubts(draft) {
        if problems.iter().all(|problem| problem.facts != doubt.facts) {
            problems.push(doubt);
        }
    }
    let finding = |problem: &Problem| {
        let id = draft.base.entry().map(|entry| entry.id.as_str());
        let is_meant = problem.is_intended || policy.allows(problem.code, &settings.name, id);
        let severity = policy.severity_of(problem).map(|it| if is_meant { Severity::Note } else { it })?;
        let [facts, advice] = [&problem.facts, &problem.advice].map(|text| printable(text));
        Some(json!({"severity": severity, "code": problem.code.name(), "facts": facts, "advice": advice}))
    };
    problems.iter().filter_map(finding).collect()
}

fn twin(draft: &Draft) -> Option<Problem> {
    let (library, own) = draft.base.place()?;
    let fingerprint = Some(draft.entry.puzzle.as_ref()?.fingerprint());
    let fingerprints = library.fingerprints();
    let twin =
        (0..fingerprints.len()).find(|&level| Some(level) != own && fingerprints[level] == fingerprint)?;
    let facts = format!("it is the same puzzle as {}.", quote(&library.entry(twin).id));
    Some(Problem::new(Code::DuplicateLevel, 1, facts))
}

/// What says that the verdict may be about another level than the one that the game has.
fn doubts(draft: &Draft) -> Vec<Problem> {
    let mut entries = Vec::from_iter(draft.base.entry());
    let mut doubts: Vec<Problem> = Vec::new();
    if let Some((library, own)) = draft.base.place() {
        let model = own.or(library.last()).map(|level| library.entry(level));
        entries = Vec::from_iter(model.filter(|model| model.game == draft.entry.game));
        let levels = library.pack.levels.iter().map(|level| &level.entry);
        let first_in_file =
            levels.filter(|it| it.ordinal == 0 && model.is_some_and(|own| own.source.path == it.source.path));
        doubts.extend(first_in_file.flat_map(|it| &it.problems).filter(|it| it.is_beside_levels).cloned());
    }
    let own = entries.into_iter().flat_map(|entry| &entry.problems);
    doubts.extend(own.filter(|problem| problem.code == Code::UnmappedField).cloned());
    let unconfirmed = &draft.base.settings().unconfirmed;
    doubts.extend(unconfirmed.iter().map(|doubt| Problem::new(Code::Unconfirmed, 1, doubt)));
    doubts
}
