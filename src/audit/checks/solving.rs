//! What the witness and the solver showed.

use super::Inspection;
use crate::audit::{Outcome, Verdict};
use crate::fields::LONGEST_PLAY;
use crate::finding::{Code, Problem, Suggestion};
use crate::pack::Entry;
use crate::rules::NEVER;
use crate::words::count;

pub fn check(inspection: &mut Inspection) {
    for (index, level) in inspection.levels() {
        let outcome = &level.outcome;
        if let Some(problem) = &outcome.witness_problem {
            inspection.flag(index, problem.clone());
        }
        if let Some(problem) = level.entry.claim.and_then(|(line, claim)| wrong_claim(outcome, line, claim)) {
            inspection.flag(index, problem);
        }
        let lost_deals = inspection.pack.pack.settings.pacing.lost_deals;
        for problem in outcome
            .complaints(&level.entry)
            .into_iter()
            .chain(outcome.luck_bound(level.entry.line, lost_deals))
        {
            inspection.flag(index, problem);
        }
    }
}

/// A claim between the lower bound and the best win can't be judged, and passes.
fn wrong_claim(outcome: &Outcome, line: u32, claim: u32) -> Option<Problem> {
    let least = outcome.solves.first()?.lower_bound;
    let best = outcome.shortest_win().unwrap_or(NEVER);
    if (least..=best).contains(&claim) {
        return None;
    }
    let refuted_by = |truth: &str| {
        let facts = format!("the stored minimum is {}, but {truth}.", count(claim, "move"));
        Problem::new(Code::WrongClaim, line, facts)
    };
    let store_best = Suggestion::Set { field: "claimed_moves", value: best };
    Some(if least == NEVER {
        refuted_by("the level can't be won as it stands").advise("Fix the level first.")
    } else if least == best {
        refuted_by(&format!("the shortest win takes {best}"))
            .advise(format!("Store {best}."))
            .suggest(store_best)
    } else if best < claim {
        refuted_by(&format!("a win in {best} was replayed"))
            .advise(format!("Store {best} or fewer."))
            .suggest(store_best)
    } else {
        refuted_by(&format!("every win takes at least {least}"))
            .advise("Store the number of moves in a win that you know.")
    })
}

impl Outcome {
    /// What is wrong with the verdict of the level that was examined.
    pub fn complaints(&self, entry: &Entry) -> Vec<Problem> {
        let line = entry.line;
        if let Some(problem) = &self.engine_problem {
            return vec![problem.clone()];
        }
        if let Some(fault) = &self.solver_fault {
            let facts = format!("the solver is wrong about this level: {fault}.");
            let advice = "Report that with the level, and test it another way.";
            return vec![Problem::new(Code::SolverFault, line, facts).advise(advice)];
        }
        let allowed = entry.puzzle.as_ref().and_then(|puzzle| puzzle.helpers_allowed()).unwrap_or(0);
        match (self.verdict, self.easiest_win()) {
            (Verdict::NeedsHelpers, Some((helpers, moves))) => {
                let mut problems = vec![self.needs_helpers(line, helpers, moves.len(), allowed)];
                if helpers > allowed {
                    problems.extend(self.over_limit(line));
                }
                problems
            }
            (Verdict::Unsolvable, _) => {
                vec![self.over_limit(line).unwrap_or_else(|| self.unsolvable(line, allowed))]
            }
            (Verdict::Unknown, _) if entry.game.is_engine && entry.puzzle.is_some() => {
                let advice = "If your engine's states hold a counter or a clock that doesn't affect play, give it a key.";
                vec![self.undecided(line).advise_further(advice)]
            }
            (Verdict::Unknown, _) if entry.puzzle.is_some() => vec![self.undecided(line)],
            _ => Vec::new(),
        }
    }

    /// A level that no deal wins has a worse finding already. Half of the deals lost is an error, whatever `most_lost`
    /// is.
    pub fn luck_bound(&self, line: u32, most_lost: f64) -> Option<Problem> {
        let luck = self.luck.filter(|_| self.verdict != Verdict::Unsolvable)?;
        let is_grave = 2 * luck.lost >= luck.deals;
        if !is_grave && luck.share(luck.lost) <= most_lost {
            return None;
        }
        let facts = format!(
            "{} of {} can't be won, even knowing every piece to come; the first is deal {}.",
            luck.lost,
            count(luck.deals, "deal"),
            luck.first_lost?
        );
        let advice = "Ease the goal or the limit, or list the first batches. `levelaudit solve --deal K` shows a deal.";
        Some(Problem { is_grave, ..Problem::new(Code::LuckBound, line, facts).advise(advice) })
    }

    fn needs_helpers(&self, line: u32, helpers: usize, moves: usize, allowed: usize) -> Problem {
        let facts = format!(
            "it can't be won as it stands, but can with {}, in {}.",
            count(helpers, self.helper_name),
            count(moves, "move")
        );
        let problem = Problem::new(Code::NeedsHelpers, line, facts);
        if helpers <= allowed {
            Problem { is_intended: true, ..problem.advise("helpers_allowed permits that.") }
        } else if allowed == 0 {
            problem
                .advise(format!("Give it more room, or set helpers_allowed to {helpers} if that is meant."))
                .suggest(Suggestion::Set { field: "helpers_allowed", value: helpers as u32 })
        } else {
            problem.advise(format!("That is more than the {allowed} allowed: give it more room."))
        }
    }

    fn over_limit(&self, line: u32) -> Option<Problem> {
        let moves = self.late_win?;
        let limit = self.move_limit?;
        let win =
            if self.solves[0].lower_bound == moves { "the shortest win" } else { "the shortest win found" };
        let facts = format!("no win fits the limit of {limit}: {win} takes {moves} moves.");
        let problem = Problem::new(Code::OverLimit, line, facts)
            .advise(format!("Raise move_limit to {moves} or more."));
        Some(problem.suggest(Suggestion::Set { field: "move_limit", value: moves }))
    }

    fn unsolvable(&self, line: u32, allowed: usize) -> Problem {
        let tried = self.solves.len() - 1;
        let limit = self.move_limit.map(|limit| format!(" within the limit of {limit}")).unwrap_or_default();
        let helpers =
            if tried > 0 { format!(", even with {}", count(tried, self.helper_name)) } else { String::new() };
        let dealt = if self.luck.is_some() { ", whatever is dealt" } else { "" };
        let facts = format!("no sequence of moves wins it{limit}{helpers}{dealt}.");
        let problem = Problem::new(Code::Unsolvable, line, facts);
        if allowed > tried {
            problem.advise(format!("It allows more helpers than were tried: use --helpers {allowed}."))
        } else {
            problem.advise("Change the layout.")
        }
    }

    fn undecided(&self, line: u32) -> Problem {
        let undecided =
            |facts: String, advice: &str| Problem::new(Code::Undecided, line, facts).advise(advice);
        let by_budget =
            |if_it_helps, otherwise| if self.could_use_more_nodes() { if_it_helps } else { otherwise };
        if self.solves[0].lower_bound > LONGEST_PLAY && !self.is_proven_lost(0) {
            let facts = format!("it can't be won in {LONGEST_PLAY} moves, and longer games aren't searched.");
            undecided(facts, "Ease the goal.")
        } else if let Some(luck) = self.luck {
            let facts = format!(
                "none of {} was won, and {} proven lost. That doesn't rule out every deal.",
                count(luck.deals, "deal"),
                if luck.lost == 1 { "1 is".into() } else { format!("{} are", luck.lost) }
            );
            let flag = if luck.undecided() == 0 { "--deals" } else { "--max-nodes" };
            undecided(facts, &format!("Ease it, record a witness, or raise {flag}."))
        } else if self.is_proven_lost(0) {
            let facts = "it can't be won as it stands, and the search with helpers gave up.";
            undecided(
                facts.into(),
                by_budget("Give it more room, or raise --max-nodes.", "Give it more room."),
            )
        } else {
            let win = match self.late_win {
                Some(moves) => format!("no win within the limit, only one in {moves} moves,"),
                None => "no win".into(),
            };
            let nodes = count(self.solves[0].nodes, "node");
            let advice = by_budget(
                "Win it in `levelaudit edit` and keep your moves as its witness, or let the solver search longer with --max-nodes.",
                "It is too large for the search, whatever the budget: record a witness, or make it smaller.",
            );
            undecided(
                format!("the solver found {win} before it gave up at {nodes}. There may still be one."),
                advice,
            )
        }
    }
}
