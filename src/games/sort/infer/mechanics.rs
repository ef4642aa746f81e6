//! Guesses the paths that a level is valid without, which only their names give away.

use std::collections::HashSet;

use super::layout::{is_capacity, is_size};
use crate::doc::{Kind, Node};
use crate::fields::inference::names::{COUNTS, has_word};
use crate::fields::inference::survey::Keys;
use crate::fields::inference::{Draft, Table, Trial};

const LOCKS: &[&str] = &["locked", "islocked", "ad", "isad"];
const HIDING: &[&str] = &["hidden", "hide", "mystery"];
const HIDDEN_FLAGS: &[&str] = &["hidden", "ishidden", "hide", "ishide", "mystery", "ismystery"];
const HIDDEN_MODES: &[&str] = &[
    "allhidden",
    "hiddenmode",
    "ishiddenmode",
    "hidecolors",
    "hiddencolors",
    "mystery",
    "ismystery",
    "mysterymode",
];

pub fn guess(draft: Draft, bottle: &Keys, slot: &Keys, trial: &dyn Trial) -> Draft {
    let level = trial.keys(&draft);
    let is_flag =
        |node: &Node| matches!(node.kind(), Kind::Bool(_)) || matches!(node.as_whole(), Some(0 | 1));
    let hides = |path: &str| has_word(path, HIDING) && path != "$.hidden";
    let is_count = |path: &str, values: &[Node]| {
        let is_no_flag = has_word(path, COUNTS) || has_word(path, &["layer"]) || !values.iter().all(is_flag);
        hides(path) && is_no_flag && values.iter().all(|value| value.as_whole().is_some())
    };
    let mut own = bottle.clone();
    own.retain(|(path, _)| path != "$.locked");
    let draft = draft
        .with_named("locked", LOCKS, &own, |node| node.as_flag().is_some())
        .with_first("hidden_count", bottle, is_count)
        .with_first("hidden_indexes", bottle, |path, lists| hides(path) && lists.iter().all(lists_indexes))
        .with_named("hidden", HIDDEN_FLAGS, slot, |node| node.as_flag().is_some())
        .with_named("all_hidden", HIDDEN_MODES, &level, is_flag);

    let sized = with_capacity(draft.clone(), &level);
    if sized.toml() != draft.toml() && trial.score(&sized).valid >= trial.score(&draft).valid {
        sized
    } else {
        draft
    }
}

/// A list with a flag for each slot repeats itself.
fn lists_indexes(list: &Node) -> bool {
    let mut seen = HashSet::new();
    list.kind() == Kind::List
        && list.elements().all(|index| index.as_whole().is_some_and(|index| seen.insert(index)))
}

/// A stated capacity is read even where every level has the usual one, since the next may not.
fn with_capacity(draft: Draft, level: &Keys) -> Draft {
    let is_stated = |(path, values): &&(String, Vec<Node>)| is_capacity(path) && values.iter().all(is_size);
    match level.iter().find(is_stated) {
        Some((path, _))
            if !path.ends_with(".capacity") && draft.paths("bottles").is_empty() && !draft.has("pieces") =>
        {
            draft.without(Table::Rules, "capacity").with_path("capacity", path, "")
        }
        _ => draft,
    }
}
