//! Guesses the fields that a level of any game is valid without: its ID, its witness, its limit and its par.

use std::collections::HashSet;

use super::trial::Files;
use crate::doc::{Kind, Node};
use crate::game::AnyGame;
use crate::game::inference::survey::{Keys, keys_of};
use crate::game::inference::{Draft, Part, Trial, names};
use crate::pack::SHARED_FIELDS;

const SHARED_READERS: &[&str] = &["id", "move_limit", "witness", "claimed_moves"];

/// Whether a path starts with one of these keys.
fn starts_with_any(path: &str, names: &[&str]) -> bool {
    path.split('.').nth(1).is_some_and(|first| names.contains(&first))
}

/// Returns the draft with what it found, and each field that nothing reads. `parts` is `None` for levels that
/// need no paths.
pub fn complete(
    mut draft: Draft,
    parts: Option<&[Part]>,
    game: &dyn AnyGame,
    trial: &Files,
) -> (Draft, Vec<String>) {
    let levels = trial.levels(&draft);
    let mut keys = keys_of(&levels);
    let has_native_id = parts.is_none() && keys.iter().any(|(path, _)| path == "$.id");
    let mut native = game.fields().to_vec();
    if parts.is_none() {
        native.extend(game.aliases().iter().chain(SHARED_FIELDS));
    }
    keys.retain(|(path, _)| !starts_with_any(path, &native));
    let readers = [SHARED_READERS, game.inference().map_or(&[], |it| it.level_readers())].concat();
    let parts = parts.unwrap_or_default();

    // Giving paths to native levels would stop `seal` from writing to them, so only a rule is worth that.
    draft = draft.with_named("move_limit", names::MOVE_LIMITS, &keys, |node| node.as_whole() > Some(0));
    if draft.is_mapped() || trial.sample(&draft).iter().all(|(entry, _)| !entry.is_native) {
        draft = draft.with_named("claimed_moves", names::CLAIMS, &keys, |node| node.as_whole().is_some());
        if let Some(inference) = game.inference() {
            draft = inference.with_mechanics(draft, parts);
        }
        draft = with_witness(draft, &keys, &readers, game, trial);
        if !has_native_id {
            draft = with_id(draft, &keys, &readers, levels.len());
        }
    }

    let is_tagged = trial.sample(&draft).iter().any(|(entry, _)| entry.tag.is_some());
    keys.retain(|(path, _)| !starts_with_any(path, &["game", "teaches", "meta"]));
    keys.retain(|(path, _)| !is_tagged || path != "$.difficulty");
    let mut unused = unread(&draft, &keys, &readers, "a level");
    for part in parts {
        unused.extend(unread(&draft, &part.keys, part.readers, part.name));
    }
    (draft, unused)
}

fn unread(draft: &Draft, keys: &Keys, readers: &[&str], owner: &str) -> Vec<String> {
    let unread = keys.iter().filter(|(path, _)| !draft.reads(readers, path));
    unread.map(|(path, values)| describe(path, owner, values)).collect()
}

pub fn describe(path: &str, owner: &str, values: &[Node]) -> String {
    let mut seen = HashSet::new();
    let examples: Vec<String> =
        values.iter().map(|value| value.describe()).filter(|it| seen.insert(it.clone())).take(3).collect();
    let more = if examples.len() > 1 { "such as" } else { "always" };
    format!("{} in {owner} ({more} {})", path.trim_start_matches(['$', '.']), examples.join(", "))
}

/// A key that every level has a different value for. Without a telling name it must be text, or count up.
fn with_id(draft: Draft, keys: &Keys, readers: &[&str], levels: usize) -> Draft {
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
            || draft.reads(readers, path)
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
fn with_witness(draft: Draft, keys: &Keys, readers: &[&str], game: &dyn AnyGame, trial: &Files) -> Draft {
    let mut with_one = Vec::new();
    for (path, lists) in keys.iter().filter(|(path, _)| !draft.reads(readers, path)) {
        let steps: Vec<Node> = lists.iter().flat_map(|list| list.elements().take(3)).take(30).collect();
        let listed = draft.clone().with_path("witness", path, "a recorded win");
        match game.inference() {
            _ if steps.is_empty() => {}
            Some(inference) => with_one.extend(inference.step_drafts(&listed, &steps)),
            None => with_one.push(listed),
        }
    }
    // A witness that only wins under another rule gives that rule away.
    let other_rules = |draft: &Draft| game.inference().map(|it| it.rule_drafts(draft)).unwrap_or_default();
    let under_other_rules: Vec<Draft> = with_one.iter().flat_map(other_rules).collect();
    trial.best([vec![draft.clone()], with_one, under_other_rules].concat()).map_or(draft, |(_, best)| best)
}
