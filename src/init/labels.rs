//! Finds the fields that a level of any game is valid without: its rules by name, its labels, its witness and its par.

use std::collections::HashSet;

use super::meanings::Meanings;
use super::trial::Files;
use super::{evidence, unread};
use crate::doc::Node;
use crate::fields::inference::names::{bare, says_only};
use crate::fields::inference::{Draft, Key, Trial};
use crate::fields::{MOVE_LIMIT, Type};
use crate::pack::{SHARED_FIELDS, Tag};
use crate::puzzle::AnyGame;

/// The likeliest first.
const IDS: &[&str] = &[
    "id",
    "levelid",
    "uid",
    "uuid",
    "guid",
    "code",
    "levelnumber",
    "levelno",
    "number",
    "no",
    "num",
    "nr",
    "level",
    "lvl",
    "stage",
    "index",
    "mname",
    "name",
];
/// The words of a name that only numbers the levels.
const SERIALS: &[&str] = &["level", "stage", "puzzle", "id", "index", "number", "no", "num", "m"];
const CHAPTERS: &[&str] = &[
    "chapter",
    "chapter id",
    "chapter no",
    "world",
    "world id",
    "world no",
    "episode",
    "id",
    "no",
    "number",
];
const STARS: &[&str] = &["stars", "star moves", "star thresholds", "moves for stars"];

pub fn complete(draft: Draft, game: &AnyGame, trial: &Files) -> Draft {
    let has_paths = draft.lines.iter().any(|line| game.mapping_keys().contains(&&*line.key));
    let meanings = Meanings::new(game, &draft, trial);
    // Giving paths to native levels would stop `seal` from writing to them, so only a limit is worth that.
    let mut draft = meanings.with_named(draft, |field| field.name == MOVE_LIMIT.name);
    if !draft.is_mapped() && trial.sample(&draft).iter().any(|(entry, _)| entry.is_native) {
        return draft;
    }
    draft = meanings.with_named(draft, |_| true);
    let was_mapped = draft.is_mapped();

    let levels = trial.levels(&draft);
    let mut keys = meanings.holders[0].keys.clone();
    let has_native_id = !has_paths && keys.iter().any(|key| key.path == "$.id");
    let mut free = Vec::from_iter(unread::names(&draft, trial));
    let never_reported = levels.iter().take(1).flat_map(|level| level.bookkeeping_keys());
    free.extend(never_reported.chain(SHARED_FIELDS.iter().filter(|_| has_paths)).map(|&name| name.into()));
    let is_own = |name: &str| keys.iter().any(|key| key.path == format!("$.{name}"));
    let is_above = |key: &Key, name| key.path.starts_with('^') && !is_own(name);
    let is_chapter = |key: &Key| {
        let is_named = key.is_called(CHAPTERS) && (key.path.contains("[*]") || key.path.contains("chapter"));
        is_named && is_above(key, "chapter") && key.all(|value| value.as_whole() > Some(0))
    };
    let is_tag = |key: &Key| {
        key.is_called(&["difficulty", "tier"])
            && is_above(key, "difficulty")
            && key.all(|it| it.choice("", &Tag::NAMED).is_ok())
    };
    let is_free = |key: &Key| free.iter().any(|name| key.goes_through(name));
    let is_stars = |key: &Key| {
        is_free(key) && key.is_called(STARS) && key.fits(Type::List(&Type::Whole(0, u32::MAX), usize::MAX))
    };
    let found = [
        ("stars", keys.iter().find(|key| is_stars(key))),
        ("chapter", keys.iter().find(|key| is_chapter(key))),
        ("difficulty", keys.iter().find(|key| is_tag(key))),
    ];
    for (label, key) in found {
        if let Some(key) = key {
            draft.map(label, &key.path);
        }
    }

    keys.retain(|key| key.path.starts_with('$') && is_free(key));
    draft = evidence::weigh(draft, &keys, game.shapes.inference(), trial);
    keys.retain(|key| !draft.texts("claimed_moves").contains(&key.path));
    if !has_native_id {
        add_id(&mut draft, &keys, &levels);
    }
    // In a mapped pack, even the mechanics that have our names need a path.
    if draft.is_mapped() && !was_mapped { meanings.with_named(draft, |_| true) } else { draft }
}

/// A key that every level has a different value for. Its name must say that it tells levels apart: any other
/// field would go unquestioned from then on, and could change with an edit.
fn add_id(draft: &mut Draft, keys: &[Key], levels: &[Node]) {
    let are_unique = |values: &[Node]| {
        HashSet::<_>::from_iter(values.iter().filter_map(|it| it.as_name())).len() == levels.len()
    };
    let is_serial = |key: &Key| {
        let is_next =
            |two: &[Node]| two[0].as_whole().is_some_and(|it| it.checked_add(1) == two[1].as_whole());
        levels.len() > 1 && key.values.windows(2).all(is_next) && says_only(&key.path, SERIALS, &[])
    };
    let rank = |key: &Key| match IDS.iter().position(|name| *name == bare(&key.path)) {
        _ if key.path == "$.id" => Some(0),
        _ if !are_unique(&key.values) => None,
        rank => rank.or(is_serial(key).then_some(usize::MAX)),
    };
    if let Some((_, key)) =
        keys.iter().filter_map(|key| Some((rank(key)?, key))).min_by_key(|(rank, _)| *rank)
    {
        draft.map("id", &key.path).reason = Some("a level's ID, which must never change once it is released");
    } else if draft.has("levels")
        && are_unique(&Vec::from_iter(levels.iter().filter_map(|level| level.key())))
    {
        // Levels under keys such as `level_7` would otherwise be numbered, and so renamed when one is put in.
        draft.map("id_from_key", true);
    }
}
