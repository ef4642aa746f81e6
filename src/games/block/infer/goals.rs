//! Drafts what a win takes. A goal is only mapped where the names leave no doubt, and otherwise asked about.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::grids::names_in;
use crate::fields::inference::names::{self, has_word};
use crate::fields::inference::survey::keys_of;
use crate::fields::inference::{Draft, Key, Standing, literal};
use crate::games::block::fields::ITEMS;

const GOALS: &[&str] = &[
    "goal",
    "target",
    "objective",
    "mission",
    "task",
    "quest",
    "required",
    "win",
    "wanted",
    "need",
    "needed",
    "collect",
    "quota",
    "reach",
    "pass",
    "clear",
    "requirement",
];
const KINDS: &[&str] = &["type", "kind", "mode"];
const SCORES: &[&str] = &["score", "point"];
const AMOUNTS: &[&str] = &[
    "amount", "count", "target", "value", "quantity", "qty", "required", "goal", "need", "needed", "number",
    "n",
];
const FILLER: &[&str] = &["to", "of", "get", "earn", "min", "cleared", "total", "level", "m", "for"];
const MOST_KINDS: usize = 40;

/// The names of the items on the boards.
pub type Items = BTreeSet<String>;

/// Whether a name has one of the words, and otherwise only says that it is to be reached.
fn says_only(name: &str, named: &[&str]) -> bool {
    names::says_only(name, named, &[GOALS, AMOUNTS, FILLER])
}

/// The path to the object that holds a key.
fn holder<'k>(key: &'k Key) -> &'k str {
    &key.path[..key.path.rfind(['.', '[']).unwrap_or(0)]
}

fn is_wanted(key: &Key) -> bool {
    key.has_word(GOALS) || has_word(holder(key), GOALS)
}

fn are_numbers(key: &Key) -> bool {
    key.all(|it| it.as_whole().is_some() || it.as_number() == Some(-1.0))
}

fn names_an_item(key: &Key) -> bool {
    key.has_word(ITEMS.other_names) || key.has_word(&["color", "colour"])
}

/// The draft with the goals that the keys of its levels have, if they have any.
pub fn with_goals(draft: &Draft, keys: &[Key], items: &Items) -> Option<Draft> {
    let lists = keys.iter().filter(|key| key.has_word(GOALS)).map(Key::each);
    let mut listed = lists.filter_map(|list| by_kind(Some(&list.path), &keys_of(&list.values), items));
    let mut found = draft.clone();
    let goals = by_kind(None, keys, items).or_else(|| listed.next());
    if let Some(goals) = &goals {
        let is_open = goals["values"].as_object().is_some_and(|kinds| kinds.values().any(|it| it == ""));
        found.map("goals", goals).standing =
            if is_open { Standing::Needed("\"score\"") } else { Standing::Settled };
    }
    let is_free =
        |key: &&Key| goals.as_ref().is_none_or(|it| it["amount"] != key.path && it["kind"] != key.path);
    let free: Vec<&Key> = keys.iter().filter(is_free).filter(|key| are_numbers(key)).collect();
    for (name, named) in [("objective_score", SCORES), ("objective_lines", &["line"])] {
        let fitting = free.iter().filter(|key| says_only(&key.path, named));
        let Some(key) = fitting.min_by_key(|key| !is_wanted(key)) else { continue };
        let is_sure = is_wanted(key) && goals.is_none();
        found.map(name, &key.path).standing = if is_sure { Standing::Settled } else { Standing::Needed("") };
    }
    let is_quota = |key: &Key| {
        has_word(holder(key), &["collect", "quota"]) || (key.name().len() > 1 && items.contains(key.name()))
    };
    let has_goal = found.lines.len() > draft.lines.len();
    if let Some(key) = free.iter().find(|key| has_word(holder(key), GOALS) && is_quota(key)) {
        found.map("objective_collect", holder(key));
    } else if let Some(key) =
        free.iter().find(|it| says_only(&it.path, ITEMS.other_names) && (is_wanted(it) || !has_goal))
    {
        found.map("objective_collect", &key.path).standing = Standing::Needed("");
    }
    (found.lines.len() > draft.lines.len()).then_some(found)
}

/// What a kind of goal is, or "" if its name doesn't tell.
fn meaning(kind: &str, items: &Items) -> Value {
    if kind.parse::<i64>().is_err() && items.contains(kind) {
        return json!({"collect": literal(kind)});
    }
    let collect = [ITEMS.other_names, &["collect"]].concat();
    let meanings = [("score", SCORES), ("lines", &["line", "row"]), ("collect", &collect)];
    json!(meanings.into_iter().find(|(_, named)| says_only(kind, named)).map_or("", |(meaning, _)| meaning))
}

/// The table for goals whose kind is a value. `keys` are those of the entries of `list`, or else of a level.
fn by_kind(list: Option<&str>, keys: &[Key], items: &Items) -> Option<Value> {
    let beside = |kind: &Key| {
        Vec::from_iter(keys.iter().filter(|key| key.path != kind.path && holder(key) == holder(kind)))
    };
    let is_amount = |key: &Key, word| {
        says_only(&key.path, &[word]) && !key.has_word(&["level", "total"]) && are_numbers(key)
    };
    let candidates = keys.iter().filter_map(|key| {
        let names = Some(names_in(&key.values)).filter(|names| names.len() == key.values.len())?;
        let kinds = Some(BTreeSet::from_iter(names)).filter(|kinds| kinds.len() <= MOST_KINDS)?;
        let is_told = kinds.iter().any(|kind| meaning(kind, items) != "");
        let is_named = key.has_word(KINDS) || (!are_numbers(key) && (list.is_some() || key.has_word(GOALS)));
        let is_of_goal = list.is_some() || is_wanted(key);
        let fits = (is_told && key.has_word(KINDS))
            || (is_of_goal && (is_told || is_named))
            || (list.is_some() && names_an_item(key));
        let amount = AMOUNTS
            .iter()
            .filter(|_| fits)
            .find_map(|word| beside(key).into_iter().find(|it| is_amount(it, word)))?;
        Some(((names_an_item(key), !is_told), key, kinds, amount))
    });
    let (_, kind, kinds, amount) = candidates.min_by_key(|candidate| candidate.0)?;
    let mut table = list.map_or(json!({}), |path| json!({"path": path}));
    table["amount"] = json!(amount.path);
    if names_an_item(kind) && list.is_some() {
        table["item"] = json!(kind.path);
        return Some(table);
    }
    table["kind"] = json!(kind.path);
    let is_item = |key: &&Key| {
        key.path != amount.path
            && names_an_item(key)
            && names_in(&key.values).iter().any(|it| items.contains(it))
    };
    beside(kind).into_iter().find(is_item).into_iter().for_each(|item| table["item"] = json!(item.path));
    table["values"] = kinds.iter().map(|kind| (kind, meaning(kind, items))).collect();
    Some(table)
}
