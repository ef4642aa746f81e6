//! One level on its own: replay its witness, solve it, and give the verdict.

use serde::{Deserialize, Serialize};

use super::outcome::{Outcome, Verdict, WitnessState};
use super::survey::survey;
use crate::finding::{Code, Problem};
use crate::pack::Entry;
use crate::players::{DEFAULT_PLAYOUTS, Sampling};
use crate::puzzle::Puzzle;
use crate::puzzle::luck::{DEFAULT_DEALS, InPlay};
use crate::puzzle::replay::{self, Ending};
use crate::rules::{MOST_HELPERS, NEVER, Solve};
use crate::words::count;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Effort {
    pub helpers: usize,
    /// `None` is each game's default.
    pub max_nodes: Option<u64>,
    /// 0 turns off the search for traps too.
    pub playouts: u32,
    /// Of the search for traps.
    pub thoroughness: u64,
    /// Of a level whose draw is random.
    pub deals: u32,
}

impl Effort {
    /// For one level that someone is looking at.
    pub fn with_all_traps(self) -> Effort {
        Effort { thoroughness: 100, ..self }
    }
}

impl Default for Effort {
    fn default() -> Self {
        Effort {
            helpers: MOST_HELPERS,
            max_nodes: None,
            playouts: DEFAULT_PLAYOUTS,
            thoroughness: 1,
            deals: DEFAULT_DEALS,
        }
    }
}

pub fn examine(entry: &Entry, effort: &Effort) -> Outcome {
    examine_knowing(entry, effort, None)
}

/// With the solves that this effort gives for its puzzle, if those are known. They are still replayed and judged.
pub fn examine_knowing(entry: &Entry, effort: &Effort, solves: Option<Vec<Solve>>) -> Outcome {
    let Some(puzzle) = entry.puzzle.as_deref() else { return Outcome::default() };
    let max_nodes = entry.game.nodes(effort.max_nodes);
    let mut outcome = Outcome { solves: solves.unwrap_or_default(), ..Outcome::before(puzzle) };
    let witness_win = replay_witness(entry, puzzle, &mut outcome);
    let witnessed = witness_win.map(|moves| (entry.witness.as_ref().and_then(|witness| witness.deal), moves));
    let mut outcome = search(puzzle, outcome, witnessed, effort, max_nodes);
    if effort.playouts > 0 && outcome.engine_problem.is_none() {
        outcome.rating = outcome.play(puzzle, Sampling::of(effort.playouts, 0)).map(Box::new);
        outcome.stumps_players = outcome.is_proven_lost(0);
        let solved = InPlay::of(puzzle, outcome.deal());
        // A budget below the default cuts a thorough search for traps down as well.
        let in_proportion = effort.thoroughness.saturating_mul(max_nodes) / entry.game.default_nodes;
        let thoroughness = effort.thoroughness.min(in_proportion.max(1));
        outcome.pressure =
            outcome.easiest_win().map(|(helpers, moves)| solved.pressure(helpers, moves, thoroughness));
    }
    outcome.heed_engine(puzzle, entry.line);
    puzzle.rest();
    outcome
}

/// The verdict alone, with no witness and no helpers.
pub fn solve(puzzle: &dyn Puzzle, deals: u32, max_nodes: u64) -> Outcome {
    search(
        puzzle,
        Outcome::before(puzzle),
        None,
        &Effort { helpers: 0, deals, ..Effort::default() },
        max_nodes,
    )
}

/// `witnessed` is the deal that the witness wins, and in how many moves.
fn search(
    puzzle: &dyn Puzzle,
    mut outcome: Outcome,
    witnessed: Option<(Option<u32>, u32)>,
    effort: &Effort,
    max_nodes: u64,
) -> Outcome {
    if let Some(deals) = puzzle.deals() {
        let witnessed = witnessed.and_then(|(deal, moves)| Some((deal?, moves)));
        let survey = survey(deals, effort.deals, outcome.move_limit, witnessed, max_nodes);
        outcome.solves = vec![survey.solve];
        outcome.luck = Some(survey.luck);
        outcome.solver_fault = survey.fault;
    } else if outcome.solves.is_empty() {
        let helpers = if puzzle.helpers_allowed().is_some() { effort.helpers } else { 0 };
        outcome.solves = puzzle.solve(helpers, max_nodes);
    }
    let mut outcome = judge(&*InPlay::of(puzzle, outcome.deal()), outcome, witnessed.map(|(_, moves)| moves));
    outcome.heed_engine(puzzle, 1);
    outcome
}

/// The verdict, from the witness and from what the solver claims with each number of helpers.
fn judge(puzzle: &dyn Puzzle, mut outcome: Outcome, witness_win: Option<u32>) -> Outcome {
    let helpers = outcome.solves.len() - 1;
    outcome.solver_fault =
        outcome.solver_fault.take().or_else(|| contradiction(puzzle, &outcome.solves, witness_win));
    if outcome.solver_fault.is_some() {
        // A solver that is wrong once has proven nothing about this level.
        for solve in &mut outcome.solves {
            *solve = Solve { nodes: solve.nodes, ..Solve::default() };
        }
        return Outcome { verdict: Verdict::Unknown, luck: None, ..outcome };
    }

    let unhelped = outcome.solves[0].best_length().min(witness_win.unwrap_or(NEVER));
    outcome.late_win = (unhelped != NEVER && unhelped > outcome.most_moves()).then_some(unhelped);
    outcome.verdict = if unhelped <= outcome.most_moves() {
        Verdict::Solvable
    } else if outcome.is_proven_lost(helpers) {
        Verdict::Unsolvable
    } else if outcome.is_proven_lost(0) && outcome.easiest_win().is_some() {
        Verdict::NeedsHelpers
    } else {
        Verdict::Unknown
    };
    outcome
}

/// " with 2 helpers", or nothing.
pub fn with_helpers(helpers: usize) -> String {
    if helpers == 0 { String::new() } else { format!(" with {}", count(helpers, "helper")) }
}

/// The first of the solver's claims that the plain engine shows to be false.
fn contradiction(puzzle: &dyn Puzzle, solves: &[Solve], witness_win: Option<u32>) -> Option<String> {
    // A win with fewer helpers is one with more too.
    let mut shortest = witness_win.unwrap_or(NEVER);
    for (helpers, solve) in solves.iter().enumerate() {
        let with = with_helpers(helpers);
        if let Some(moves) = &solve.best
            && !replay::wins(puzzle, helpers, moves)
        {
            return Some(format!("its solution{with} doesn't win when it is replayed"));
        }
        shortest = shortest.min(solve.best_length());
        if solve.lower_bound > shortest {
            return Some(format!(
                "it rules out a win in {}{with}, and one was replayed",
                count(shortest, "move")
            ));
        }
    }
    None
}

/// What is wrong with the witness of a level that an engine plays. That takes moments, where a search may take minutes.
pub fn broken_witness(entry: &Entry) -> Option<Problem> {
    let puzzle = entry.puzzle.as_deref()?;
    let outside = puzzle.outside()?;
    let mut outcome = Outcome::before(puzzle);
    replay_witness(entry, puzzle, &mut outcome);
    puzzle.rest();
    outside.failure().map(|failure| Problem { line: entry.line, ..failure }).or(outcome.witness_problem)
}

/// Returns the move on which the witness wins, even if that is past the limit.
fn replay_witness(entry: &Entry, puzzle: &dyn Puzzle, outcome: &mut Outcome) -> Option<u32> {
    outcome.witness = Some(WitnessState::None);
    let witness = entry.witness.as_ref()?;
    let ending = replay::replay(
        &*InPlay::of(puzzle, witness.deal),
        0,
        witness.steps.iter().map(|(_, step)| step.clone()),
        |_, _| {},
    );
    outcome.witness_problem = ending.flaw(witness.length, outcome.move_limit).map(|flaw| {
        let advice = match flaw.code {
            _ if witness.is_in_lock => {
                "Undo what changed in the rules or, if that is meant, let `levelaudit seal --bump` keep another win."
            }
            Code::WitnessOverrun => "Remove what follows the win.",
            _ if entry.is_native => "Record it again, or let `levelaudit seal --bump` replace it.",
            _ => "Record it again; `levelaudit solve` prints one.",
        };
        let lead = if witness.is_in_lock { "the win that it was released with no longer works: " } else { "" };
        Problem::new(flaw.code, witness.steps[flaw.step].0, format!("{lead}{}.", flaw.what)).advise(advice)
    });
    let win = if let Ending::Won(moves) = ending { Some(moves as u32) } else { None };
    let in_time = win.filter(|&moves| moves <= outcome.most_moves());
    outcome.witness = Some(in_time.map_or(WitnessState::Failed, |moves| WitnessState::Ok(moves as usize)));
    win
}

#[cfg(test)]
mod tests {
    use std::path::Path;
    use std::sync::Arc;

    use super::*;
    use crate::config::PackSettings;
    use crate::pack::{self, Source};

    #[test]
    fn a_claim_that_the_engine_contradicts_is_a_fault_and_no_verdict() {
        let settings = PackSettings::plain(Path::new("level.json"), &Default::default()).unwrap();
        let source = Arc::new(Source::in_pack(&settings, Path::new(""), true));
        let text =
            r#"{"capacity": 2, "bottles": [[1, 2], [2, 1], []], "witness": ["A -> C", "B -> A", "B -> C"]}"#;
        let entry = pack::read(text, &source, &settings).unwrap().remove(0);
        let puzzle = entry.puzzle.as_deref().unwrap();
        let honest = puzzle.solve(1, 1000);
        let judge = |solves| judge(puzzle, Outcome { solves, ..Outcome::default() }, Some(3));
        assert_eq!(judge(honest.clone()).verdict, Verdict::Solvable);

        let lies: [fn(&mut [Solve]); 4] = [
            |solves| solves[0].best.as_mut().unwrap().truncate(2),
            |solves| solves[0].lower_bound = 4,
            |solves| solves[0] = Solve::unsolvable(1),
            |solves| solves[1] = Solve::new(None, 4, 1),
        ];
        for lie in lies {
            let mut solves = honest.clone();
            lie(&mut solves);
            let outcome = judge(solves);
            assert_eq!((outcome.verdict, outcome.solution(0)), (Verdict::Unknown, None));
            let codes: Vec<Code> = outcome.complaints(&entry).iter().map(|problem| problem.code).collect();
            assert_eq!(codes, [Code::SolverFault]);
        }
    }
}
