//! Guesses the fields that a level of any game is valid without: its ID, its limit, its witness and its par.

use std::collections::HashSet;

use super::declared::with_mechanics;
use super::evidence;
use super::trial::Files;
use crate::doc::{Kind, Node};
use crate::fields::MOVE_LIMIT;
use crate::fields::inference::survey::Keys;
use crate::fields::inference::{Draft, Table, Trial, names};
use crate::pack::{SHARED_FIELDS, Tag};
use crate::puzzle::AnyGame;

const SHARED_READERS: &[&str] = &["move_limit", "witness", "claimed_moves", "stars"];
/// The words of a name that only numbers the levels.
const SERIALS: &[&str] = &["level", "stage", "puzzle", "id", "index", "number", "no", "num", "m"];

/// Whether a path from a level starts with one of these keys.
fn starts_with_any(path: &str, names: &[&str]) -> bool {
    path.strip_prefix("$.")
        .and_then(|keys| keys.split('.').next())
        .is_some_and(|first| names.contains(&first))
}

pub fn complete(mut draft: Draft, game: &AnyGame, trial: &Files) -> Draft {
    let inference = game.shapes.inference();
    let mut readers = [SHARED_READERS, inference.map_or(&[], |it| it.level_readers())].concat();
    readers.extend(
        game.fields
            .iter()
            .filter(|field| field.is_in_level() && field.name != MOVE_LIMIT.name)
            .map(|field| field.name),
    );
    let has_layout_path = readers.iter().any(|key| draft.has(key));
    let mut keys = trial.keys(&draft);
    let has_native_id = !has_layout_path && keys.iter().any(|(path, _)| path == "$.id");
    let mut native = game.level_keys.to_vec();
    if !has_layout_path {
        native.extend(game.shapes.aliases().iter().chain(SHARED_FIELDS));
    }
    keys.retain(|(path, _)| {
        !starts_with_any(path, &native) && !game.rule_names().contains(&path.trim_start_matches("^."))
    });

    // Giving paths to native levels would stop `seal` from writing to them, so only a rule is worth that.
    let is_limit = |path: &str, values: &[Node]| {
        names::rank_in(names::MOVE_LIMITS, path).is_some() && values.iter().all(|it| it.as_number().is_some())
    };
    draft = draft.with_first("move_limit", &keys, is_limit);
    if !draft.is_mapped() && trial.sample(&draft).iter().any(|(entry, _)| entry.is_native) {
        return draft;
    }
    let is_moves =
        |list: &Node| list.kind() == Kind::List && list.elements().all(|it| it.as_whole().is_some());
    draft = with_labels_above(draft.with_named("stars", names::STARS, &keys, is_moves), &keys);
    draft = with_mechanics(draft, game, trial);
    keys.retain(|(path, _)| !draft.reads(&readers, path));
    draft = evidence::weigh(draft, &keys, inference, trial);
    if !has_native_id {
        keys.retain(|(path, _)| path.starts_with('$') && !draft.reads(&readers, path));
        let levels = trial.levels(&draft);
        draft = with_key_as_id(with_id(draft, &keys, levels.len()), &levels);
    }
    // These may have made it a mapped pack, in which more needs a path.
    with_mechanics(draft, game, trial)
}

/// The chapter and the tag of a group of levels.
fn with_labels_above(draft: Draft, keys: &Keys) -> Draft {
    let is_own = |name: &str| keys.iter().any(|(path, _)| path.strip_prefix("$.") == Some(name));
    let mut above = keys.clone();
    above.retain(|(path, _)| path.starts_with('^'));
    let is_chapter = |path: &str, values: &[Node]| {
        let is_named = names::rank_in(names::CHAPTERS, path).is_some()
            && (path.contains("[*]") || path.contains("chapter"));
        is_named && !is_own("chapter") && values.iter().all(|value| value.as_whole() > Some(0))
    };
    let is_tag = |node: &Node| !is_own("difficulty") && node.choice("", &Tag::NAMED).is_ok();
    draft.with_first("chapter", &above, is_chapter).with_named(
        "difficulty",
        &["difficulty", "tier"],
        &above,
        is_tag,
    )
}

/// A key that every level has a different value for. Its name must say that it tells levels apart: any other
/// field would go unquestioned from then on, and could change with an edit.
fn with_id(draft: Draft, keys: &Keys, levels: usize) -> Draft {
    let is_unique = |values: &[Node]| {
        values.iter().filter_map(|value| value.as_name()).collect::<HashSet<_>>().len() == levels
    };
    let is_serial = |path: &str, values: &[Node]| {
        let counts_up = values
            .windows(2)
            .all(|pair| pair[0].as_whole().is_some_and(|it| it.checked_add(1) == pair[1].as_whole()));
        let words = names::words(path);
        levels > 1 && counts_up && !words.is_empty() && words.iter().all(|word| SERIALS.contains(&&**word))
    };
    let rank = |(path, values): &(String, Vec<Node>)| match names::rank_in(names::IDS, path) {
        _ if path == "$.id" => Some(0),
        _ if !is_unique(values) || names::rank_in(names::NEVER_IDS, path).is_some() => None,
        None if is_serial(path, values) => Some(usize::MAX),
        rank => rank,
    };
    match keys.iter().filter_map(|key| Some((rank(key)?, &key.0))).min_by_key(|(rank, _)| *rank) {
        Some((_, path)) => draft.with_path("id", path, "must never change once released"),
        None => draft,
    }
}

/// Levels under keys such as `level_7` would otherwise be numbered, and so renamed when one is put in.
fn with_key_as_id(draft: Draft, levels: &[Node]) -> Draft {
    let keys: HashSet<&str> = levels.iter().filter_map(|level| level.key()?.as_text()).collect();
    if draft.has("id") || !draft.has("levels") || keys.len() != levels.len() {
        return draft;
    }
    draft.with(Table::Fields, "id_from_key", true, "a level's key must never change once released")
}
