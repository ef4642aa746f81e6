//! Finds recorded wins and stored optima, and lets them settle what the files don't state.

use rayon::prelude::*;

use super::trial::{Files, SMALL_SAMPLE, witness_wins};
use crate::doc::{Kind, Node};
use crate::fields::inference::survey::{self, Keys};
use crate::fields::inference::{Choice, Draft, Inference, Trial, names};

/// How many levels are solved under each variant, and how hard.
const SOLVED: usize = 24;
const MOST_NODES: u64 = 5_000;

/// The draft with one value for each choice.
struct Variant {
    values: Vec<usize>,
    draft: Draft,
}

/// What speaks for a variant.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Support {
    wins: usize,
    pars_met: usize,
    pars_missed: usize,
}

impl Support {
    /// A replayed win is no accident. A stored number can be right by chance, so it takes several.
    fn outweighs(self, other: Support) -> bool {
        self.wins > other.wins
            || (self.wins == other.wins
                && self.pars_met >= other.pars_met + 2
                && 2 * self.pars_missed < other.pars_missed)
    }
}

/// `keys` are those of a level that nothing reads yet.
pub fn weigh(draft: Draft, keys: &Keys, inference: Option<&dyn Inference>, trial: &Files) -> Draft {
    let choices = inference.map(|it| it.choices(&draft)).unwrap_or_default();
    let mut draft = with_witness(draft, keys, &choices, inference, trial);

    let is_par = |(path, values): &&(String, Vec<Node>)| {
        let is_named = names::rank_in(names::CLAIMS, path).is_some() || names::has_word(path, names::PARS);
        is_named && path.starts_with('$') && values.iter().all(|value| value.as_whole().is_some())
    };
    let pars: Vec<&str> = keys.iter().filter(is_par).map(|(path, _)| path.as_str()).collect();
    if pars.is_empty() && !draft.has("witness") {
        return draft;
    }
    let variants = variants(&draft, &choices);
    let supports: Vec<Vec<Support>> =
        variants.par_iter().map(|it| support(&it.draft, &pars, trial)).collect();

    // A par may be a loose target. It is the optimum if its name says so, or if most levels bear that out.
    let best_for =
        |par: usize| supports.iter().map(|each| each[par]).max_by_key(|it| it.pars_met).unwrap_or_default();
    let is_claimed = |par: usize| names::rank_in(names::CLAIMS, pars[par]).is_some();
    let optimum = (0..pars.len())
        .filter(|&par| is_claimed(par) || best_for(par).pars_met > best_for(par).pars_missed)
        .min_by_key(|&par| (!is_claimed(par), best_for(par).pars_missed));
    let supports: Vec<Support> = supports.iter().map(|each| each[optimum.unwrap_or(pars.len())]).collect();

    for (index, choice) in choices.iter().enumerate() {
        let best_with = |value: usize| {
            let having = variants.iter().zip(&supports).filter(|(variant, _)| variant.values[index] == value);
            having.map(|(_, support)| *support).max_by_key(|it| (it.wins, it.pars_met)).unwrap_or_default()
        };
        draft = settle(draft, choice, &(0..choice.values.len()).map(best_with).collect::<Vec<_>>());
    }
    match optimum {
        Some(par) if is_claimed(par) => draft.with_path("claimed_moves", pars[par], "as its name says"),
        Some(par) => draft.with_path("claimed_moves", pars[par], "it is the optimum in most levels"),
        None => draft,
    }
}

/// `supports` has the best for each of the choice's values.
fn settle(draft: Draft, choice: &Choice, supports: &[Support]) -> Draft {
    let beaten = |value: usize| supports.iter().filter(|&&other| supports[value].outweighs(other)).count();
    let Some(best) = (0..supports.len()).rev().max_by_key(|&value| beaten(value)) else { return draft };
    let has_more_wins = supports.iter().any(|other| supports[best].wins > other.wins);
    let comment = match (beaten(best) + 1 == supports.len(), has_more_wins) {
        (true, true) => "your recorded wins need this",
        (true, false) => "your stored optima need this",
        _ if beaten(best) > 0 => return draft.supposing(choice.table, choice.key, choice.values[best]),
        _ => return draft,
    };
    draft.with(choice.table, choice.key, choice.values[best], comment)
}

/// The first is the draft as it is.
fn variants(draft: &Draft, choices: &[Choice]) -> Vec<Variant> {
    let mut variants = vec![Variant { values: Vec::new(), draft: draft.clone() }];
    for choice in choices {
        let with = |variant: &Variant, value: usize| Variant {
            values: [&variant.values[..], &[value]].concat(),
            draft: variant.draft.clone().with(choice.table, choice.key, choice.values[value], ""),
        };
        variants = variants
            .iter()
            .flat_map(|it| (0..choice.values.len()).map(move |value| with(it, value)))
            .collect();
    }
    variants
}

/// A draft's support with each of the keys as its optimum, and last with none.
fn support(draft: &Draft, pars: &[&str], trial: &Files) -> Vec<Support> {
    let wins = trial.sample(draft).iter().filter(|(entry, _)| witness_wins(entry)).count();
    let mut supports = vec![Support { wins, ..Support::default() }; pars.len() + 1];
    for (entry, level) in trial.with_sample(SOLVED).sample(draft).into_iter().filter(|_| !pars.is_empty()) {
        let Some(solve) = entry.puzzle.and_then(|puzzle| puzzle.solve(0, MOST_NODES).pop()) else { continue };
        for (path, support) in pars.iter().zip(&mut supports) {
            let Some(par) = survey::select(&[level], &[path.to_string()]).pop().and_then(Node::as_whole)
            else {
                continue;
            };
            if !(solve.lower_bound.into()..=solve.best_length().into()).contains(&par) {
                support.pars_missed += 1;
            } else if solve.is_settled() {
                support.pars_met += 1;
            }
        }
    }
    supports
}

/// Tries each list and text as a witness, read every way and under every variant.
fn with_witness(
    draft: Draft,
    keys: &Keys,
    choices: &[Choice],
    inference: Option<&dyn Inference>,
    trial: &Files,
) -> Draft {
    let mut readings = Vec::new();
    for (path, values) in keys.iter().filter(|(path, _)| path.starts_with('$')) {
        let is_long_text = |value: &&Node| value.kind() == Kind::Text && value.span().len() > 8;
        let mut steps: Vec<Node> = values.iter().flat_map(|list| list.elements().take(3)).take(30).collect();
        steps.extend(values.iter().find(is_long_text));
        let listed = draft.clone().with_path("witness", path, "a recorded win");
        match inference {
            _ if steps.is_empty() => {}
            Some(inference) => readings.extend(inference.step_drafts(&listed, &steps)),
            None => readings.push(listed),
        }
    }
    let most_wins = |reading: &Draft, trial: &Files| {
        variants(reading, choices).iter().map(|variant| trial.score(&variant.draft).witnesses).max()
    };
    // Few levels may have a witness, so one that is named as such gets the whole sample.
    let few = trial.with_sample(SMALL_SAMPLE);
    let wins = |reading: &Draft| {
        let is_named = reading.paths("witness").iter().any(|path| names::has_word(path, names::SOLUTIONS));
        most_wins(reading, &few)
            .filter(|&wins| wins > 0)
            .or_else(|| is_named.then(|| most_wins(reading, trial))?)
    };
    let scored: Vec<_> = readings.into_par_iter().map(|reading| (wins(&reading), reading)).collect();
    let best = scored.into_iter().rev().max_by_key(|(wins, _)| *wins);
    best.filter(|(wins, _)| *wins > Some(0)).map_or(draft, |(_, reading)| reading)
}
