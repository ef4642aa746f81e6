//! What the reports say of levels whose draw is random.

use std::io::{self, Write};

use super::markdown::{Column, cell, escape, table_of};
use super::summary::percent;
use crate::Level;
use crate::audit::Outcome;
use crate::puzzle::luck::{Blame, Luck};
use crate::words::{chance, count};

pub fn blame(outcome: &Outcome) -> Option<Blame> {
    outcome.luck?.blame(outcome.rating.as_ref()?.win_rate)
}

fn winnable(luck: &Luck) -> String {
    let (low, high) = luck.winnable();
    format!("{} to {}", percent(low), percent(high))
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

const COLUMNS: &[Column<Level>] = &[
    ("Level", |level| escape(level.id())),
    ("Deals won:", |level| cell(level.outcome.luck.map(|luck| format!("{} of {}", luck.won, luck.deals)))),
    ("Deals lost:", |level| cell(level.outcome.luck.map(|luck| luck.lost))),
    ("Undecided:", |level| cell(level.outcome.luck.map(|luck| luck.undecided()))),
    ("Winnable:", |level| cell(level.outcome.luck.as_ref().map(winnable))),
    ("Players win:", |level| cell(level.rating().map(|rating| chance(rating.win_rate)))),
    ("Lost by", |level| cell(blame(&level.outcome).map(Blame::name))),
];

/// A section of `pacing.md`, unless no level's draw is random.
pub fn section(out: &mut dyn Write, levels: &[Level]) -> io::Result<()> {
    let random: Vec<&Level> = levels.iter().filter(|level| level.outcome.luck.is_some()).collect();
    if random.is_empty() {
        return Ok(());
    }
    writeln!(
        out,
        "### Skill or luck\n\n\
         These levels are dealt differently each time. The solver knows every piece to come, and the simulated \
         players don't. A level is lost by **luck** if most of their losses are in deals that nobody could win, and \
         by **skill** if most are in deals that can be won. **Winnable** is a 95% interval for the share of all deals.\n"
    )?;
    table_of(out, "level", COLUMNS, random)
}
