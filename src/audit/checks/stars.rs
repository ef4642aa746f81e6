//! Star thresholds that no win can meet, or that lie past the move limit.

use super::Inspection;
use crate::audit::{Outcome, Verdict};
use crate::finding::{Code, Problem};
use crate::pack::Entry;
use crate::words::{self, count};

pub fn check(inspection: &mut Inspection) {
    for (index, level) in inspection.levels() {
        for problem in problems(&level.entry, &level.outcome) {
            inspection.flag(index, problem);
        }
    }
}

pub fn problems(entry: &Entry, outcome: &Outcome) -> impl Iterator<Item = Problem> + use<> {
    unreachable(entry, outcome).into_iter().chain(past_limit(entry, outcome))
}

/// A threshold of 0 is how engines save none, and one between the bound and the best win can't be judged.
fn unreachable(entry: &Entry, outcome: &Outcome) -> Option<Problem> {
    if !matches!(outcome.verdict, Verdict::Solvable | Verdict::NeedsHelpers) {
        return None;
    }
    let helpers = entry.puzzle.as_ref()?.helpers_allowed().unwrap_or(0);
    let solve = outcome.solves.get(helpers).filter(|_| !outcome.is_proven_lost(helpers))?;
    let least = solve.lower_bound;
    let too_low: Vec<&(u32, u32)> =
        entry.stars.iter().filter(|(_, moves)| (1..least).contains(moves)).collect();
    let &&(line, _) = too_low.first()?;
    let asked = words::list(too_low.iter().map(|(_, moves)| moves), "or");
    let truth = if solve.is_settled() { "the shortest takes" } else { "every win takes at least" };
    let facts = format!("its stars ask for a win in {asked}, but {truth} {}.", count(least, "move"));
    let reachable = if solve.best.is_some() { solve.best_length() } else { outcome.shortest_win()? };
    Some(Problem::new(Code::UnreachableStars, line, facts).advise(format!("Ask for {reachable} or more.")))
}

/// The game ends before such a threshold tells one win from another. Where no win fits the limit, the limit is at fault.
fn past_limit(entry: &Entry, outcome: &Outcome) -> Option<Problem> {
    let limit = outcome.move_limit.filter(|_| outcome.verdict != Verdict::Unsolvable)?;
    let too_high: Vec<&(u32, u32)> = entry.stars.iter().filter(|(_, moves)| *moves > limit).collect();
    let &&(line, _) = too_high.first()?;
    let allowed = words::list(too_high.iter().map(|(_, moves)| moves), "or");
    let facts =
        format!("its stars allow a win in {allowed}, but the game ends after {}.", count(limit, "move"));
    let advice = format!("Ask for {limit} or fewer, or raise move_limit.");
    Some(Problem::new(Code::UnreachableStars, line, facts).advise(advice))
}
