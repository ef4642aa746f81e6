//! Guesses the fields that a level is valid without: its ID, its witness, its limit, locks and hidden layers.

use std::collections::HashSet;

use super::draft::{Draft, Table};
use super::names;
use super::survey::{Shape, keys_of};
use super::trial::Trial;
use crate::doc::{Kind, Node};
use crate::pack::SHARED_FIELDS;

type Keys<'a> = [(String, Vec<Node<'a>>)];

const LEVEL_KEYS: &[&str] = &["id", "capacity", "move_limit", "witness", "claimed_moves", "bottles"];
const BOTTLE_KEYS: &[&str] = &["layers", "bottle_capacity", "hidden_count", "hidden_indexes", "locked"];
const SLOT_KEYS: &[&str] = &["color", "hidden"];

/// Returns the draft with what it found, and each field that nothing reads. `shape` is `None` for levels
/// that need no paths, and `native` has the keys that are then read anyway.
pub fn complete(
    mut draft: Draft,
    shape: Option<&Shape>,
    native: &[&str],
    trial: &Trial,
) -> (Draft, Vec<String>) {
    let levels: Vec<Node> = trial.levels(&draft);
    let is_native =
        |path: &str, names: &[&str]| names.iter().any(|name| path.split('.').nth(1) == Some(name));
    let mut level_keys = keys_of(&levels);
    let has_native_id = level_keys.iter().any(|(path, _)| path == "$.id");
    level_keys
        .retain(|(path, _)| !is_native(path, native) && (shape.is_some() || !is_native(path, SHARED_FIELDS)));
    let (mut bottle_keys, slot_keys) =
        shape.map(|it| (keys_of(&it.bottle_nodes), keys_of(&it.slot_nodes))).unwrap_or_default();
    bottle_keys.retain(|(path, _)| !is_native(path, &["layers", "capacity", "hidden", "locked"]));

    // Giving paths to native levels would stop `seal` from writing to them, so only a rule is worth that.
    let is_whole = |node: &Node| node.as_whole().is_some();
    draft = by_name(draft, "move_limit", names::MOVE_LIMITS, &level_keys, |node| node.as_whole() > Some(0));
    if draft.is_mapped() || trial.sample(&draft).iter().all(|(entry, _)| !entry.is_native) {
        draft = by_name(draft, "claimed_moves", names::CLAIMS, &level_keys, is_whole);
        draft = by_name(draft, "locked", names::LOCKS, &bottle_keys, |node| node.as_flag().is_some());
        draft = by_name(draft, "hidden_count", names::HIDDEN_COUNTS, &bottle_keys, is_whole);
        draft = by_name(draft, "hidden_indexes", names::HIDDEN_INDEXES, &bottle_keys, |node| {
            node.kind() == Kind::List
        });
        draft = by_name(draft, "hidden", names::HIDDEN_FLAGS, &slot_keys, |node| node.as_flag().is_some());
        draft = with_witness(draft, &level_keys, trial);
        if shape.is_some() || !has_native_id {
            draft = with_id(draft, &level_keys, levels.len());
        }
    }

    let tagged = trial.sample(&draft).iter().any(|(entry, _)| entry.tag.is_some());
    level_keys.retain(|(path, _)| {
        !(is_native(path, &["game", "teaches", "meta"]) || tagged && path == "$.difficulty")
    });
    let scopes = [
        (level_keys, LEVEL_KEYS, "a level"),
        (bottle_keys, BOTTLE_KEYS, "a bottle"),
        (slot_keys, SLOT_KEYS, "a slot"),
    ];
    let unused = scopes.into_iter().flat_map(|(keys, readers, owner)| {
        keys.into_iter()
            .filter(|(path, _)| !draft.reads(readers, path))
            .map(move |(path, values)| describe(&path, owner, &values))
            .collect::<Vec<_>>()
    });
    let unused = unused.collect();
    (draft, unused)
}

pub fn describe(path: &str, owner: &str, values: &[Node]) -> String {
    let mut seen = HashSet::new();
    let examples: Vec<String> =
        values.iter().map(|value| value.describe()).filter(|it| seen.insert(it.clone())).take(3).collect();
    let more = if examples.len() > 1 { "such as" } else { "always" };
    format!("{} in {owner} ({more} {})", path.trim_start_matches(['$', '.']), examples.join(", "))
}

fn by_name(
    draft: Draft,
    key: &'static str,
    names: &[&str],
    keys: &Keys,
    fits: impl Fn(&Node) -> bool,
) -> Draft {
    match keys.iter().find(|(path, values)| names::rank_in(names, path).is_some() && values.iter().all(&fits))
    {
        Some((path, _)) => draft.with_path(key, path, "CHECK: guessed from its name"),
        None => draft,
    }
}

/// A key that every level has a different value for. Without a telling name it must be text, or count up.
fn with_id(draft: Draft, keys: &Keys, levels: usize) -> Draft {
    let is_unique = |values: &[Node]| {
        values.iter().filter_map(|value| value.as_name()).collect::<HashSet<_>>().len() == levels
    };
    let is_serial = |values: &[Node]| {
        let counts_up = values
            .windows(2)
            .all(|pair| pair[0].as_whole().is_some_and(|it| it.checked_add(1) == pair[1].as_whole()));
        levels > 1 && (counts_up || values.iter().all(|value| value.kind() == Kind::Text))
    };
    let rank = |(path, values): &(String, Vec<Node>)| match names::rank_in(names::IDS, path) {
        _ if path == "$.id" => Some(0),
        _ if !is_unique(values)
            || draft.reads(LEVEL_KEYS, path)
            || names::rank_in(names::NEVER_IDS, path).is_some() =>
        {
            None
        }
        None if is_serial(values) => Some(usize::MAX),
        rank => rank,
    };
    match keys.iter().filter_map(|key| Some((rank(key)?, &key.0))).min_by_key(|(rank, _)| *rank) {
        Some((_, path)) => draft.with_path("id", path, "must never change once released"),
        None => draft,
    }
}

/// Tries each list as a witness, read every way, and keeps the one that wins the most levels.
fn with_witness(draft: Draft, keys: &Keys, trial: &Trial) -> Draft {
    let mut drafts = vec![draft.clone()];
    for (path, lists) in keys.iter().filter(|(path, _)| !draft.reads(LEVEL_KEYS, path)) {
        let steps: Vec<Node> = lists.iter().flat_map(|list| list.elements().take(3)).take(30).collect();
        let listed = draft.clone().with_path("witness", path, "a recorded win");
        let mut ends: Vec<String> = keys_of(&steps).into_iter().map(|(path, _)| path).take(4).collect();
        ends.extend(
            ["$[0]", "$[1]"]
                .map(String::from)
                .into_iter()
                .filter(|_| steps.iter().any(|step| step.elements().count() > 2)),
        );
        let pairs =
            ends.iter().flat_map(|from| ends.iter().filter(move |to| *to != from).map(move |to| (from, to)));
        let keyed = pairs
            .map(|(from, to)| listed.clone().with_path("move_from", from, "").with_path("move_to", to, ""));
        for read in [listed.clone()].into_iter().chain(keyed).filter(|_| !steps.is_empty()) {
            drafts.extend([
                read.clone(),
                read.with(Table::Fields, "first_bottle", 1, "moves count bottles from 1"),
            ]);
        }
    }
    // A witness that only wins under another rule gives that rule away.
    let under = |rule| {
        drafts[1..].iter().map(move |it| {
            it.clone().with(Table::Rules, "pour", rule, "CHECK: your recorded wins need this rule")
        })
    };
    let drafts = drafts.iter().cloned().chain(under("\"unit\"")).collect();
    trial.best(drafts).map_or(draft, |(_, best)| best)
}
