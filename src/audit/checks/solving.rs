//! What the witness and the solver showed.

use super::{Inspection, Subject};
use crate::audit::{Outcome, Verdict, WitnessState};
use crate::finding::{Code, Problem};
use crate::game::search::NEVER;
use crate::words::count;

pub fn check(inspection: &mut Inspection) {
    for (index, level) in inspection.levels() {
        let outcome = &level.outcome;
        if let Some(problem) = &outcome.witness_problem {
            inspection.raise(Subject::Level(index), problem.clone());
        }
        if let Some(problem) = level.entry.claim.and_then(|(line, claim)| wrong_claim(outcome, line, claim)) {
            inspection.raise(Subject::Level(index), problem);
        }
        let allowed = level.entry.puzzle.as_ref().and_then(|puzzle| puzzle.helpers_allowed()).unwrap_or(0);
        for (code, message, is_intended) in outcome.complaints(allowed) {
            inspection.flag(index, code, message).is_intended = is_intended;
        }
    }
}

/// A claim between the lower bound and the best win can't be judged, and passes.
fn wrong_claim(outcome: &Outcome, line: u32, claim: u32) -> Option<Problem> {
    let solve = outcome.solves.first()?;
    let witnessed = if let Some(WitnessState::Ok(moves)) = outcome.witness { moves as u32 } else { NEVER };
    let best = solve.best_length().min(witnessed);
    let truth = match solve.lower_bound {
        least if (least..=best).contains(&claim) => return None,
        NEVER => "the level can't be won as it stands. Fix the level first".into(),
        least if least == best => format!("the shortest win takes {best}. Store {best}"),
        _ if best < claim => format!("a win in {best} was replayed. Store {best} or fewer"),
        least => format!("every win takes at least {least}. Store the length of a real one"),
    };
    Some(Problem::new(
        Code::WrongClaim,
        line,
        format!("the stored minimum is {}, but {truth}.", count(claim, "move")),
    ))
}

impl Outcome {
    /// What is wrong with the verdict: each code, its message, and whether the designer means it.
    pub fn complaints(&self, helpers_allowed: usize) -> Vec<(Code, String, bool)> {
        if let Some(fault) = &self.solver_fault {
            let message = format!(
                "the solver is wrong about this level: {fault}. Report that with the level, and test it another way."
            );
            return vec![(Code::SolverFault, message, false)];
        }
        let over_limit = self.over_limit().map(|message| (Code::OverLimit, message, false));
        match (self.verdict, self.easiest_win()) {
            (Verdict::NeedsHelpers, Some((helpers, moves))) => {
                let is_intended = helpers <= helpers_allowed;
                let advice = match helpers_allowed {
                    _ if is_intended => "helpers_allowed permits that.".into(),
                    0 => format!("Give it more room, or set helpers_allowed to {helpers} if that is meant."),
                    allowed => format!("That is more than the {allowed} allowed: give it more room."),
                };
                let message = format!(
                    "it can't be won as it stands, but can with {}, in {}. {advice}",
                    count(helpers, self.helper_name),
                    count(moves.len(), "move")
                );
                [(Code::NeedsHelpers, message, is_intended)]
                    .into_iter()
                    .chain(over_limit.filter(|_| !is_intended))
                    .collect()
            }
            (Verdict::Unsolvable, _) => {
                vec![over_limit.unwrap_or((Code::Unsolvable, self.unsolvable(helpers_allowed), false))]
            }
            (Verdict::Unknown, _) => vec![(Code::Undecided, self.undecided(), false)],
            _ => Vec::new(),
        }
    }

    fn over_limit(&self) -> Option<String> {
        let (moves, limit) = self.late_win.zip(self.move_limit)?;
        let win =
            if self.solves[0].lower_bound == moves { "the shortest win" } else { "the shortest win found" };
        Some(format!(
            "no win fits the limit of {limit}: {win} takes {moves} moves. Raise move_limit to {moves} or more."
        ))
    }

    fn unsolvable(&self, helpers_allowed: usize) -> String {
        let tried = self.solves.len() - 1;
        let limit = self.move_limit.map(|limit| format!(" within the limit of {limit}")).unwrap_or_default();
        let helpers =
            if tried > 0 { format!(", even with {}", count(tried, self.helper_name)) } else { String::new() };
        let advice = match helpers_allowed {
            allowed if allowed > tried => {
                format!("It allows more helpers than were tried: use --helpers {allowed}.")
            }
            _ => "Change the layout.".into(),
        };
        format!("no sequence of moves wins it{limit}{helpers}. {advice}")
    }

    fn undecided(&self) -> String {
        let (what, advice) = if self.is_proven_lost(0) {
            (
                "it can't be won as it stands, and the search with helpers ran out of nodes".into(),
                "Give it more room",
            )
        } else {
            let nodes = count(self.solves[0].nodes, "node");
            (format!("no win was found in {nodes}, and none is ruled out"), "Record a witness")
        };
        format!("{what}. {advice}, or raise --max-nodes.")
    }
}
