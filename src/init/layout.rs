//! Picks the game, and the reading of it, that accounts for most of the files.

use super::trial::Files;
use crate::fields::inference::{Draft, Line, Reading, Table, Trial, survey};
use crate::sorting::Sorting;
use crate::words;

/// The best reading, even if it makes no level valid. Reading the files as they are wins a tie, since it keeps
/// them native.
pub fn best(pack: &Draft, trial: &Files) -> Option<Reading> {
    let (mut plain, mut mapped) = (Vec::new(), Vec::new());
    for game in trial.project.possible_games().iter().filter(|_| !trial.files.is_empty()) {
        let (draft, inference) = (pack.with(Table::Pack, "game", game.name()), game.shapes.inference());
        let places = survey::places(&draft, &trial.roots());
        if !pack.is_text() {
            plain.extend(inference.plain_drafts(&draft, &places));
        }
        mapped.extend(inference.readings(&places, &game.fields, trial));
    }
    let merit = |reading: &Reading| (reading.score, reading.draft.signs);
    mapped.order_by_key(|reading| std::cmp::Reverse((reading.score.valid > 0).then(|| merit(reading))));
    let is_as_good = |plain: &Reading| mapped.first().is_none_or(|other| plain.score >= other.score);
    if let Some(plain) = trial.best(plain).filter(|plain| plain.score.valid > 0 && is_as_good(plain)) {
        return Some(Reading { draft: with_game_of_most(plain.draft, trial), ..plain });
    }
    let mut readings = mapped.into_iter();
    let mut best = readings.next()?;
    let mut rivals = readings.take_while(|other| best.score.valid > 0 && merit(other) == merit(&best));
    if let Some(rival) = rivals.find(|rival| !trial.agree(&best.draft, &rival.draft)) {
        let is_its_own =
            |line: &&Line| best.draft.line(&line.key).is_none_or(|other| other.value != line.value);
        let settings =
            rival.draft.lines.iter().filter(is_its_own).map(|it| format!("{} = {}", it.key, it.toml_value()));
        let doubt = format!("the levels are just as valid with {}", words::list(settings, "and"));
        best.draft.doubts.push(doubt);
    }
    Some(best)
}

/// Levels that name their game are read alike whatever their pack says, but a new level takes the pack's.
fn with_game_of_most(draft: Draft, trial: &Files) -> Draft {
    let levels = survey::tally(trial.entries(&draft).iter().map(|entry| entry.game.name));
    let Some((game, _)) = levels.into_iter().max_by_key(|&(_, count)| count) else { return draft };
    let named = draft.with(Table::Pack, "game", game);
    if trial.agree(&draft, &named) { named } else { draft }
}
