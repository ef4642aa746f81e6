//! Finds recorded wins and stored optima, and lets them settle what the files don't state.

use super::trial::{Files, SMALL_SAMPLE};
use crate::doc::{Kind, Node};
use crate::fields::inference::names::{PARS, SOLUTIONS, has_word};
use crate::fields::inference::{Choice, Draft, Inference, Key, Standing, survey};
use crate::threads::in_parallel;

/// These say that the number is the optimum.
const CLAIMS: &[&str] =
    &["min moves", "minimum moves", "optimal moves", "min steps", "optimal steps", "fewest moves", "optimum"];
/// How many levels are solved under each variant, and how hard.
const SOLVED: usize = 24;
const MOST_NODES: u64 = 5_000;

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
pub fn weigh(draft: Draft, keys: &[Key], inference: &dyn Inference, trial: &Files) -> Draft {
    let choices = inference.choices(&draft);
    let mut draft = with_witness(draft, keys, &choices, inference, trial);
    let is_par = |key: &&Key| (key.is_called(CLAIMS) || key.has_word(PARS)) && key.are_whole();
    let pars: Vec<&Key> = keys.iter().filter(is_par).collect();
    if pars.is_empty() && !draft.has("witness") {
        return draft;
    }
    let variants = variants(&draft, &choices);
    let supports: Vec<Vec<Support>> = in_parallel(&variants, |it| support(it, &pars, trial));

    // A par may be a loose target. It is the optimum if its name says so, or if most levels bear that out.
    let best_for =
        |par: usize| supports.iter().map(|each| each[par]).max_by_key(|it| it.pars_met).unwrap_or_default();
    let is_claimed = |par: usize| pars[par].is_called(CLAIMS);
    let optimum = (0..pars.len())
        .filter(|&par| is_claimed(par) || best_for(par).pars_met > best_for(par).pars_missed)
        .min_by_key(|&par| (!is_claimed(par), best_for(par).pars_missed));
    for choice @ (_, key, values) in &choices {
        let best_with = |value| {
            let having = variants
                .iter()
                .zip(&supports)
                .filter(|(it, _)| it.line(key).map(|it| &it.value) == Some(value));
            let supports = having.map(|(_, each)| each[optimum.unwrap_or(pars.len())]);
            supports.max_by_key(|it| (it.wins, it.pars_met)).unwrap_or_default()
        };
        settle(&mut draft, choice, &Vec::from_iter(values.iter().map(best_with)));
    }
    optimum.map_or(draft.clone(), |par| draft.mapping("claimed_moves", &pars[par].path))
}

/// `supports` has the best for each of the choice's values.
fn settle(draft: &mut Draft, (table, key, values): &Choice, supports: &[Support]) {
    let beaten = |value: usize| supports.iter().filter(|&&other| supports[value].outweighs(other)).count();
    let Some(best) = (0..values.len()).rev().max_by_key(|&it| beaten(it)).filter(|&it| beaten(it) > 0) else {
        return;
    };
    let line = draft.set(*table, key, &values[best]);
    if beaten(best) + 1 < supports.len() {
        line.standing = Standing::Likely;
    } else if supports.iter().any(|other| supports[best].wins > other.wins) {
        line.reason = Some("your stored solutions win only with this");
    } else {
        line.reason = Some("your pars are right only with this");
    }
}

/// The draft with each combination of the choices' values.
fn variants(draft: &Draft, choices: &[Choice]) -> Vec<Draft> {
    choices.iter().fold(vec![draft.clone()], |drafts, (table, key, values)| {
        drafts.iter().flat_map(|draft| values.iter().map(|value| draft.with(*table, key, value))).collect()
    })
}

/// A draft's support with each of the keys as its optimum, and last with none.
fn support(draft: &Draft, pars: &[&Key], trial: &Files) -> Vec<Support> {
    let mut supports = vec![Support { wins: trial.wins(draft), ..Support::default() }; pars.len() + 1];
    for (entry, level) in trial.with_sample(SOLVED).sample(draft).into_iter().filter(|_| !pars.is_empty()) {
        let Some(solve) = entry.puzzle.and_then(|puzzle| puzzle.solve(0, MOST_NODES).pop()) else { continue };
        for (key, support) in pars.iter().zip(&mut supports) {
            let Some(par) = survey::select(&[level], &key.path).pop().and_then(Node::as_whole) else {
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
    keys: &[Key],
    choices: &[Choice],
    inference: &dyn Inference,
    trial: &Files,
) -> Draft {
    let mut readings = Vec::new();
    for Key { path, values } in keys {
        let mut steps: Vec<Node> = values.iter().flat_map(|list| list.elements().take(3)).take(30).collect();
        steps.extend(values.iter().find(|value| value.kind() == Kind::Text && value.span().len() > 8));
        if !steps.is_empty() {
            readings.extend(inference.step_drafts(&draft.mapping("witness", path), &steps));
        }
    }
    let most_wins = |reading: &Draft, trial: &Files| {
        variants(reading, choices).iter().map(|variant| trial.wins(variant)).max()
    };
    // Few levels may have a witness, so one that is named as such gets the whole sample.
    let few = trial.with_sample(SMALL_SAMPLE);
    let wins = |reading: &Draft| {
        let is_named = has_word(&reading.texts("witness").concat(), SOLUTIONS);
        most_wins(reading, &few)
            .filter(|&wins| wins > 0)
            .or_else(|| is_named.then(|| most_wins(reading, trial))?)
    };
    let scored = in_parallel(readings, |reading| (wins(&reading), reading));
    let best = scored.into_iter().rev().max_by_key(|(wins, _)| *wins);
    best.filter(|(wins, _)| *wins > Some(0)).map_or(draft, |(_, reading)| reading)
}
