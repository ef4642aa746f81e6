//! What the reports say of levels whose draw is random.

use crate::Level;
use crate::audit::Outcome;
use crate::puzzle::luck::{Blame, Luck};
use crate::words::count;

pub fn blame(outcome: &Outcome) -> Option<Blame> {
    outcome.luck?.blame(outcome.rating.as_ref()?.win_rate)
}

fn winnable(luck: &Luck) -> String {
    let (low, high) = luck.winnable();
    format!("{:.0}% to {:.0}%", 100.0 * low, 100.0 * high)
}

pub fn remark(outcome: &Outcome) -> Option<String> {
    let luck = outcome.luck?;
    let mut text = format!(
        "The draw is random. Knowing every piece to come, {} of {} can be won ({} of all deals)",
        luck.won,
        count(luck.deals, "deal"),
        winnable(&luck)
    );
    if let Some(first) = luck.first_lost {
        text += &format!("; {} can't, starting with deal {first}", luck.lost);
    }
    if luck.undecided() > 0 {
        text += &format!("; {} stayed undecided", luck.undecided());
    }
    text += match blame(outcome) {
        Some(Blame::Luck) => ". It is lost by luck: most players who lose never had a chance.",
        Some(Blame::Skill) => ". It is lost by skill: most players who lose had a deal that could be won.",
        None if outcome.rating.as_ref().is_some_and(|rating| rating.win_rate < 1.0) => {
            ". Too many are undecided to say whether it is lost by skill or by luck."
        }
        None => ".",
    };
    Some(text)
}

/// A sentence on a pack's random levels, if it has any.
pub fn summary(levels: &[Level]) -> Option<String> {
    let random = levels.iter().filter(|level| level.outcome.luck.is_some()).count();
    let by_luck = levels.iter().filter(|level| blame(&level.outcome) == Some(Blame::Luck)).count();
    (random > 0).then(|| {
        format!("It has {} with random pieces. In {by_luck} of them, most losses come from luck rather than skill.", count(random, "level"))
    })
}
