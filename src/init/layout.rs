//! Picks the game, and the reading of it, that accounts for most of the files.

use std::collections::BTreeMap;

use super::trial::Files;
use crate::fields::inference::{Draft, Reading, Score, Table, Trial};
use crate::words::quoted;

/// The best reading, even if it makes no level valid. Reading the files as they are wins a tie, since it keeps
/// them native.
pub fn best(pack: &Draft, trial: &Files) -> Option<Reading> {
    let mut plain = Vec::new();
    let mut mapped = Vec::new();
    let is_wanted = |name| !trial.files.is_empty() && trial.project.game.is_none_or(|given| given == name);
    for game in trial.project.games.all().iter().filter(|game| is_wanted(game.name())) {
        let draft = pack.clone().with(Table::Pack, "game", quoted(game.name()), "");
        plain.push(draft.clone());
        if let Some(inference) = game.shapes.inference() {
            plain.extend(inference.plain_drafts(&draft, &trial.roots()));
            mapped.extend(inference.readings(&draft, trial));
        }
    }
    // The paths have yet to be given a witness.
    let merit = |reading: &Reading| (Score { witnesses: 0, ..reading.score }, reading.signs);
    mapped.sort_by_key(|reading| std::cmp::Reverse((reading.score.valid > 0).then(|| merit(reading))));

    if let Some((score, draft)) = trial.best(plain).filter(|_| !pack.has_table(Table::Text)) {
        let plain = Reading { score, signs: usize::MAX, draft, doubts: Vec::new() };
        if score.valid > 0 && mapped.first().is_none_or(|other| merit(&plain) > merit(other)) {
            return Some(Reading { draft: with_game_of_most(plain.draft, trial), ..plain });
        }
    }
    let mut readings = mapped.into_iter();
    let mut best = readings.next()?;
    let as_good = merit(&best);
    let mut rivals = readings.take_while(|other| best.score.valid > 0 && merit(other) == as_good);
    if let Some(rival) = rivals.find(|rival| !trial.agree(&best.draft, &rival.draft)) {
        best.doubts
            .push(format!("the levels are just as valid with {}", differences(&rival.draft, &best.draft)));
    }
    Some(best)
}

/// Levels that name their game are read alike whatever their pack says, but a new level takes the pack's.
fn with_game_of_most(draft: Draft, trial: &Files) -> Draft {
    let mut levels = BTreeMap::<&str, usize>::new();
    trial.entries(&draft).iter().for_each(|entry| *levels.entry(entry.game.name).or_default() += 1);
    let Some((game, _)) = levels.into_iter().max_by_key(|&(_, count)| count) else { return draft };
    let named = draft.clone().with(Table::Pack, "game", quoted(game), "");
    if trial.agree(&draft, &named) { named } else { draft }
}

/// The settings of one draft that another lacks.
fn differences(one: &Draft, other: &Draft) -> String {
    let (one, other) = (one.toml(), other.toml());
    let lines = one.lines().filter(|line| other.lines().all(|same| same != *line));
    crate::words::list(lines.map(|line| line.split(" #").next().unwrap_or(line).trim_end()), "and")
}
