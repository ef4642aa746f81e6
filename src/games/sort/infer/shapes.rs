//! Finds the lists and the texts that could be a level's bottles.

use std::collections::{BTreeMap, HashSet};

use serde_json::{Value, json};

use super::flat;
use super::shape::{SEPARATORS, Shape, slots_in};
use crate::doc::{Kind, Node};
use crate::fields::inference::names::{PARS, SOLUTIONS};
use crate::fields::inference::survey::{is_collection, keys_of};
use crate::fields::inference::{Draft, Key, Place};
use crate::games::sort::bottle::MOST_LAYERS;
use crate::games::sort::color_names::sounds_empty;
use crate::games::sort::level::MOST_BOTTLES;

/// Words for a list of bottles that isn't more of the level's own.
const OTHER_BOTTLES: &[&str] = &[
    "goal", "target", "solved", "ad", "locked", "extra", "bonu", "helper", "spare", "reserve", "paid",
    "premium", "booster",
];

pub fn at<'a>(place: &Place<'a>) -> Vec<Shape<'a>> {
    // Pairs of bottles' numbers can be valid as bottles too.
    let may_be_bottles = |key: &Key| !key.has_word(SOLUTIONS) && !key.has_word(PARS);
    let keys: Vec<&Key> = place.keys.iter().filter(|key| may_be_bottles(key)).collect();
    let mut shapes = Vec::new();
    for &key in &keys {
        let alike: Vec<&Key> =
            keys.iter().copied().filter(|other| form(key).is_some() && form(other) == form(key)).collect();
        if alike.len() > 1 && alike[0].path == key.path {
            shapes.extend(listed(&place.draft.changed(|draft| draft.signs += 1), &alike));
        }
        shapes.extend(listed(&place.draft, &[key]));
        // What looks like a list of levels may be the rows of one.
        for rows in key.inside().into_iter().chain([key.each()]).filter(may_be_bottles) {
            shapes.extend(listed(&place.draft, &[&rows]));
        }
        shapes.extend(flat::shapes(place, key));
        shapes.extend(SEPARATORS.into_iter().filter_map(|mark| in_one_text(&place.draft, key, mark)));
    }
    shapes
}

/// What makes lists of bottles alike: the keys in a bottle that lead to lists, or none if it is a list itself.
fn form<'a>(key: &Key<'a>) -> Option<HashSet<&'a str>> {
    let bottle = key.values.iter().filter(|&&it| is_collection(it)).flat_map(|&list| list.values()).next()?;
    let lists = HashSet::from_iter(bottle.members().filter(|(_, it)| it.kind() == Kind::List).map(|it| it.0));
    (!key.has_word(OTHER_BOTTLES) && (bottle.kind() == Kind::List || !lists.is_empty())).then_some(lists)
}

/// Each way to go on from lists of bottles to their slots.
fn listed<'a>(draft: &Draft, keys: &[&Key<'a>]) -> Vec<Shape<'a>> {
    let lists = keys.iter().flat_map(|key| &key.values).filter(|&&list| is_collection(list));
    let mut lists: Vec<Vec<Node>> =
        lists.map(|&list| list.values().take(MOST_BOTTLES + 1).collect()).collect();
    lists.retain(|bottles| bottles.len() <= MOST_BOTTLES);
    if lists.iter().all(|bottles| bottles.len() < 2) {
        return Vec::new();
    }
    let mut paths: Vec<Value> = keys.iter().map(|key| json!(format!("{}[*]", key.path))).collect();
    let paths = if paths.len() > 1 { paths.into() } else { paths.remove(0) };
    let shape = Shape::new(draft.mapping("bottles", paths), lists.concat());
    let mut shapes = Vec::new();
    for key in keys_of(&shape.bottles) {
        shapes.extend(shape.mapping("layers", format!("{}[*]", key.path)).with_slots(&slots_in(&key.values)));
        shapes.extend(shape.mapping("layers", &key.path).with_values_as_texts(&key.values));
    }
    shapes.extend(with_numbered_slots(&shape));
    shapes.extend(shape.with_slots(&slots_in(&shape.bottles)));
    shapes.extend(shape.with_values_as_texts(&shape.bottles));
    shapes
}

/// The shapes for bottles with a key for each slot, such as `color1` to `color4`.
fn with_numbered_slots<'a>(shape: &Shape<'a>) -> Vec<Shape<'a>> {
    let mut by_stem = BTreeMap::<&str, BTreeMap<u8, &str>>::new();
    for (key, _) in shape.bottles.iter().flat_map(|bottle| bottle.members()) {
        let stem = key.trim_end_matches(|c: char| c.is_ascii_digit());
        if let Ok(number) = key[stem.len()..].parse() {
            by_stem.entry(stem).or_default().insert(number, key);
        }
    }
    let mut shapes = Vec::new();
    for keys in by_stem.values().filter(|keys| (3..=MOST_LAYERS).contains(&keys.len())) {
        let keyed = shape.mapping("layers", format!("${}", json!(Vec::from_iter(keys.values()))));
        let slots = |bottle: &Node<'a>| keys.values().filter_map(|key| bottle.get(key)).collect();
        shapes.extend(keyed.with_slots(&Vec::from_iter(shape.bottles.iter().map(slots))));
    }
    shapes
}

/// The shape for a text such as "1 2 2;2 1 1;;", with `mark` between its bottles.
fn in_one_text<'a>(draft: &Draft, key: &Key<'a>, mark: &str) -> Option<Shape<'a>> {
    let split = |level: &Node<'a>| Some(level.as_text()?.trim().split(mark).take(MOST_BOTTLES + 1).collect());
    let levels: Vec<Vec<&str>> = key.values.iter().map(split).collect::<Option<_>>()?;
    levels.iter().find(|bottles| (2..=MOST_BOTTLES).contains(&bottles.len()))?;
    let draft = draft.mapping("bottles", &key.path).mapping("bottle_separator", mark);
    let shape = Shape::new(draft, Vec::new()).with_texts(&levels.concat())?;
    // The other way round, most of the bottles would be one layer.
    let (single, longer): (Vec<_>, Vec<_>) =
        shape.contents.iter().filter(|it| !it.is_empty()).partition(|it| it.len() == 1);
    (longer.len() > single.len()).then_some(())?;
    let ends_in_one_mark =
        |bottles: &Vec<&str>| bottles.iter().position(|it| it.is_empty()) == Some(bottles.len() - 1);
    let may_be_no_bottle =
        levels.iter().all(ends_in_one_mark) && !shape.colors().into_keys().any(sounds_empty);
    Some(
        shape.doubting(
            may_be_no_bottle,
            "each level ends in a separator, which is taken for one empty bottle",
        ),
    )
}
