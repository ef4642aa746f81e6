//! One level in a few sentences: how it plays, why it is hard, and what its move limit does.

use super::{luck, summary};
use crate::audit::{Outcome, Verdict};
use crate::players::{Cause, Rating};
use crate::words::{self, chance, count};

/// A smaller share of the players isn't worth a sentence.
const FEW: f64 = 0.05;

/// `target_win_rate` is the one for which a move limit is proposed.
pub fn of(outcome: &Outcome, target_win_rate: f64) -> Vec<String> {
    let rating = outcome.rating.as_deref();
    let helper = summary::helper_effect(outcome)
        .map(|effect| format!("{}: {effect}.", words::capitalized(outcome.helper_name)));
    let remarks = [
        rating.map(difficulty),
        rating.map(|rating| why(rating, outcome.move_limit)),
        rating.map(|rating| moves(rating, target_win_rate)),
        luck::remark(outcome),
        outcome.pressure.as_ref().map(|pressure| pressure.summary()),
        helper,
    ];
    remarks.into_iter().flatten().collect()
}

/// The verdict, with the best win and what is proven of it.
pub fn headline(outcome: &Outcome) -> String {
    let Some((helpers, moves)) = outcome.easiest_win() else {
        return match outcome.verdict {
            Verdict::Solvable => {
                let advice = if outcome.could_use_more_nodes() { " Raise --max-nodes." } else { "" };
                format!("solvable by its witness, but the solver found no win.{advice}")
            }
            verdict => format!("{}.", verdict.name()),
        };
    };
    let lead = match (helpers, outcome.verdict) {
        (0, _) => "solvable".into(),
        (_, Verdict::NeedsHelpers) => format!("needs {}, then is won", count(helpers, outcome.helper_name)),
        (_, verdict) => {
            format!("{} as it stands; with {} it is won", verdict.name(), count(helpers, outcome.helper_name))
        }
    };
    if let Some(number) = outcome.deal() {
        let limit = outcome.move_limit.map(|limit| format!(" (limit {limit})")).unwrap_or_default();
        return format!("{lead}. Deal {number} is won in {}{limit}.", count(moves.len(), "move"));
    }
    let solve = &outcome.solves[helpers];
    let proof = if solve.is_settled() {
        "proven optimal".into()
    } else {
        format!("at least {} needed", solve.lower_bound)
    };
    let limit = outcome.move_limit.map(|limit| format!(", limit {limit}")).unwrap_or_default();
    format!("{lead} in {} ({proof}{limit}, {}).", count(moves.len(), "move"), count(solve.nodes, "node"))
}

/// "solvable in 31 moves, difficulty 84".
pub fn figures(outcome: &Outcome) -> String {
    let moves = outcome.solution(0).map(|moves| {
        let proof = if outcome.is_optimal(0) == Some(true) { "" } else { "at most " };
        format!(" in {proof}{}", count(moves.len(), "move"))
    });
    let limit = outcome.move_limit.map(|limit| format!(" (limit {limit})"));
    let difficulty = outcome.rating.as_ref().map(|rating| format!(", difficulty {:.0}", rating.difficulty));
    [Some(outcome.verdict.name().into()), moves, limit, difficulty].into_iter().flatten().collect()
}

fn difficulty(rating: &Rating) -> String {
    let (low, high) = rating.win_rate_range();
    let [rate, low, high] = [rating.win_rate, low, high].map(chance);
    let range = if low == high { String::new() } else { format!(" ({low} to {high})") };
    format!("Difficulty {:.0} ({}). Simulated players win {rate}{range}.", rating.difficulty, rating.band())
}

fn why(rating: &Rating, move_limit: Option<u32>) -> String {
    let cause = match rating.main_cause() {
        Cause::Length => "its length",
        Cause::Losses => "how easily it is lost",
        Cause::Limit => "its move limit",
    };
    let unlimited = rating.win_rate_within(None);
    let mut sentences = vec![format!("Its difficulty comes mostly from {cause}."), length(rating)];
    sentences.extend(losses(rating));
    if let Some(limit) = move_limit.filter(|_| rating.win_rate < (1.0 - FEW) * unlimited) {
        sentences.push(format!("Without the limit of {limit}, {} would win.", chance(unlimited)));
    }
    sentences.join(" ")
}

fn length(rating: &Rating) -> String {
    const DECEPTIVE: f64 = 1.5;
    let looks = rating.games.apparent_moves + 1.0;
    let is_deceptive = rating.detour() > DECEPTIVE;
    let looks = if is_deceptive { format!(", though it looks like {looks:.0}") } else { String::new() };
    format!(
        "A good win takes {}{looks}, from a start with {}.",
        count(rating.shortest, "move"),
        count(rating.games.choices, "choice")
    )
}

fn losses(rating: &Rating) -> Option<String> {
    let moves = rating.games.stuck_after.filter(|_| rating.games.stuck_share >= FEW)?;
    let share = chance(rating.games.stuck_share);
    Some(format!("{share} of the players get stuck at least once, typically after {}.", count(moves, "move")))
}

fn moves(rating: &Rating, target_win_rate: f64) -> String {
    let target = chance(target_win_rate);
    let limit = match rating.limit_for(target_win_rate) {
        Some(limit) => format!("The lowest move limit that lets {target} win is {limit}."),
        None => format!("No move limit lets {target} win."),
    };
    format!(
        "Half of the players who win need at most {}, and nine in ten at most {}. {limit}",
        count(rating.moves_at(0.5), "move"),
        rating.moves_at(0.9)
    )
}
