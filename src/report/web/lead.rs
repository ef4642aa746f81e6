//! A level's verdict and its reason, in a designer's words.

use serde::Serialize;

use crate::audit::{Outcome, Verdict};
use crate::puzzle::luck::Luck;
use crate::words::{chance, count};

/// With no greater share of its deals won, a level isn't called good.
const FEW_DEALS: f64 = 0.9;

/// `Lead` in `lead.js`. A finding, where there is one, gives a better reason and may lower the tone.
#[derive(Serialize)]
pub struct Lead {
    tone: Tone,
    words: String,
    reason: String,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Tone {
    Good,
    Warning,
    Error,
}

impl Lead {
    /// `is_final` unless the search goes on.
    pub fn of(outcome: &Outcome, is_final: bool) -> Lead {
        let lead =
            |tone, words: &str, reason: &str| Lead { tone, words: words.into(), reason: reason.into() };
        match (outcome.verdict, outcome.luck) {
            (Verdict::Solvable, Some(luck)) => Lead::of_deals(luck),
            (Verdict::Solvable, None) => lead(Tone::Good, &solvable(outcome), &how_it_is_won(outcome)),
            (Verdict::NeedsHelpers, _) => {
                let words =
                    format!("Needs {}", count(outcome.helpers_needed().unwrap_or(1), outcome.helper_name));
                lead(Tone::Warning, &words, "It can't be won without that help.")
            }
            (Verdict::Unknown, _) if !is_final => lead(Tone::Warning, "No win yet", "The search goes on."),
            (Verdict::Unknown, _) => {
                lead(Tone::Warning, "Unknown", "No win was found, and none was ruled out.")
            }
            (Verdict::Unsolvable, _) => lead(Tone::Error, "Unsolvable", "No sequence of moves wins it."),
            (Verdict::Invalid, _) => lead(Tone::Error, "Invalid", "Something is wrong in the level itself."),
        }
    }

    fn of_deals(luck: Luck) -> Lead {
        let is_chancy = luck.share(luck.won) < FEW_DEALS;
        let only = if is_chancy { "only " } else { "" };
        let words = format!("Solvable in {only}{} of {}", luck.won, count(luck.deals, "deal"));
        let reason = match luck.undecided() {
            0 => "Its pieces are random, so each player gets another deal.".into(),
            open => format!("Its pieces are random. The search gave up on {}.", count(open, "deal")),
        };
        Lead { tone: if is_chancy { Tone::Warning } else { Tone::Good }, words, reason }
    }
}

fn solvable(outcome: &Outcome) -> String {
    let at_most = if outcome.is_optimal(0) == Some(true) { "" } else { "at most " };
    let moves = outcome.shortest_win().map(|moves| format!(" in {at_most}{}", count(moves, "move")));
    format!("Solvable{}", moves.unwrap_or_default())
}

fn how_it_is_won(outcome: &Outcome) -> String {
    let spare = outcome.slack().map(|slack| match slack {
        0 => "The limit leaves no move to spare.".into(),
        _ => format!("The limit leaves {} to spare.", count(slack, "move")),
    });
    let wins = outcome.rating.as_ref().map(|it| format!("Simulated players win {}.", chance(it.win_rate)));
    Vec::from_iter(wins.into_iter().chain(spare)).join(" ")
}
