//! One level in a few sentences: how it plays, why it is hard, and what its move limit does.

use super::{luck, summary};
use crate::Level;
use crate::audit::limits::{Basis, Odds, Proposal};
use crate::audit::{Outcome, Verdict};
use crate::players::{Cause, Rating, band};
use crate::words::{self, chance, count};

/// A smaller share of the players isn't worth a sentence.
const FEW: f64 = 0.05;

/// By the simulated players alone. `target_win_rate` is the one for which a move limit is proposed.
pub fn of(outcome: &Outcome, target_win_rate: f64) -> Vec<String> {
    with_evidence(outcome, None, Odds::simulated, target_win_rate)
}

/// By its real players too.
pub fn of_level(level: &Level) -> Vec<String> {
    let by_people = level.difficulty_by_people().map(|it| it.value);
    with_evidence(&level.outcome, by_people, |rating| Odds::of(level, rating), level.target_win_rate)
}

fn with_evidence(
    outcome: &Outcome,
    by_people: Option<f64>,
    odds: impl Fn(&Rating) -> Odds,
    target_win_rate: f64,
) -> Vec<String> {
    let rating = outcome.rating.as_deref();
    let helper = summary::helper_effect(outcome)
        .map(|effect| format!("{}: {effect}.", words::capitalized(outcome.helper_name)));
    let remarks = [
        rating.map(|rating| difficulty(rating, by_people)),
        rating.map(|rating| why(rating, outcome.move_limit)),
        rating.map(|rating| moves(&odds(rating), outcome.move_limit, target_win_rate)),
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
    figures_plus(outcome, 0.0)
}

/// The same, for a level whose real players add so much to its simulated difficulty.
pub fn figures_plus(outcome: &Outcome, added: f64) -> String {
    let moves = outcome.solution(0).map(|moves| {
        let proof = if outcome.is_optimal(0) == Some(true) { "" } else { "at most " };
        format!(" in {proof}{}", count(moves.len(), "move"))
    });
    let limit = outcome.move_limit.map(|limit| format!(" (limit {limit})"));
    let difficulty =
        outcome.rating.as_ref().map(|rating| format!(", difficulty {:.0}", rating.difficulty + added));
    [Some(outcome.verdict.name().into()), moves, limit, difficulty].into_iter().flatten().collect()
}

fn difficulty(rating: &Rating, by_people: Option<f64>) -> String {
    let (low, high) = rating.win_rate_range();
    let [rate, low, high] = [rating.win_rate, low, high].map(chance);
    let range = if low == high { String::new() } else { format!(" ({low} to {high})") };
    let (difficulty, players) = by_people.map_or((rating.difficulty, "simulated"), |it| (it, "your real"));
    format!(
        "Difficulty {difficulty:.0} ({}), by {players} players. Simulated players win {rate}{range}.",
        band(difficulty)
    )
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

fn moves(odds: &Odds, move_limit: Option<u32>, target_win_rate: f64) -> String {
    let (target, Proposal { limit, win_rate, is_within_reach }) =
        (chance(target_win_rate), odds.propose(target_win_rate));
    let proposal = if is_within_reach {
        format!("The lowest move limit that lets {target} win is {limit}.")
    } else {
        format!(
            "No move limit lets {target} win. One of {limit} costs few wins, and lets {} win.",
            chance(win_rate)
        )
    };
    let players = if odds.basis == Basis::People { "people" } else { "players" };
    format!(
        "Half of the {players} who win need at most {}, and nine in ten at most {}. {proposal}",
        count(odds.moves_at(0.5, move_limit), "move"),
        odds.moves_at(0.9, move_limit)
    )
}
