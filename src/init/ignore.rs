//! The `ignore` list: every field that the audit would find unread today, so that it can tell a new one.

use std::collections::BTreeSet;

use super::trial::Files;
use crate::game::inference::{Draft, Table};
use crate::pack::LevelFile;
use crate::words::quoted;

/// Each round finds a few more in every object. Files with ever more keys have them as data, not as fields.
const MOST_ROUNDS: usize = 8;
const MOST_NAMES: usize = 200;

pub fn with_ignore(mut draft: Draft, trial: &Files) -> Draft {
    let with = |draft: Draft, names: &BTreeSet<String>| {
        let list = format!("[{}]", names.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(", "));
        draft.with(Table::Fields, "ignore", list, "CHECK: none affects the rules; any other is an error")
    };
    let mut names = BTreeSet::new();
    if draft.is_mapped() {
        draft = with(draft, &names);
    }
    for _ in 0..MOST_ROUNDS {
        let mut more = unread_names(&draft, trial);
        more.retain(|name| !is_misspelled_rule(name, trial) && !names.contains(name));
        if more.is_empty() {
            break;
        }
        names.extend(more.into_iter().take(MOST_NAMES - names.len()));
        draft = with(draft, &names);
    }
    draft
}

fn unread_names(draft: &Draft, trial: &Files) -> BTreeSet<String> {
    let Ok(settings) = trial.settings(draft) else { return BTreeSet::new() };
    let files =
        trial.files.iter().filter_map(|(source, root)| LevelFile::open(*root, source, &settings).ok());
    let problems = files.flat_map(|file| file.entries()).flat_map(|entry| entry.problems);
    problems.filter_map(|problem| problem.field.map(String::from)).collect()
}

/// Nobody means `move_limt` to be ignored.
fn is_misspelled_rule(name: &str, trial: &Files) -> bool {
    let games = trial.games.all();
    let mut rules = games.iter().flat_map(|game| game.rule_names());
    rules.any(|rule| rule.len() > 6 && strsim::damerau_levenshtein(rule, name) == 1)
}
