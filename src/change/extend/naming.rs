//! The IDs and files of new levels, and the studio's own fields that count.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::plan::{Series, Slot};
use crate::change::counting::{self, Counter, text_of, value_like};
use crate::pack::{Sketch, stem};

/// Each follows the series' rule if that gives only unused names.
fn names(counter: Option<Counter>, slots: &[Slot], last: &str, taken: &HashSet<&str>) -> Vec<String> {
    let by_rule = counter
        .filter(Counter::tells_levels_apart)
        .map(|it| slots.iter().map(|slot| it.at(slot.seat)).collect::<Vec<_>>());
    let is_free = |names: &Vec<String>| {
        let distinct: HashSet<&str> = names.iter().map(String::as_str).collect();
        distinct.len() == names.len() && distinct.is_disjoint(taken)
    };
    by_rule
        .filter(is_free)
        .unwrap_or_else(|| counting::after(last, taken.iter().copied()).take(slots.len()).collect())
}

/// No retired ID is among them.
pub fn ids(series: &Series, slots: &[Slot]) -> Vec<String> {
    let pack = series.pack;
    let lock = pack.pack.lock.as_ref().ok().and_then(Option::as_ref);
    let in_lock =
        lock.into_iter().flat_map(|lock| lock.levels.keys().chain(lock.retired.keys())).map(String::as_str);
    let taken = pack.levels.iter().map(|level| level.id()).chain(in_lock).collect();
    names(series.counter(|entry| Some(entry.id.clone())), slots, &series.entry(series.last()).id, &taken)
}

/// From the pack's folder.
pub fn files(series: &Series, slots: &[Slot]) -> Vec<String> {
    let last = &series.entry(series.last()).source.relative;
    if !series.has_a_file_each() {
        return vec![last.clone(); slots.len()];
    }
    let taken = series.pack.levels.iter().map(|level| stem(&level.entry.source.relative)).collect();
    let counter = series.counter(|entry| Some(stem(&entry.source.relative).into()));
    let extension = &last[stem(last).len()..];
    names(counter, slots, stem(last), &taken).into_iter().map(|name| name + extension).collect()
}

/// The keys of a level that count on, or repeat its file's name.
pub struct OwnFields(Vec<(String, Option<Counter>)>);

impl OwnFields {
    pub fn of(series: &Series, sketches: &HashMap<usize, Sketch>) -> OwnFields {
        let Some(last) = sketches.get(&series.last()) else { return OwnFields(Vec::new()) };
        let name = stem(series.entry(series.last()).source.folder_and_name().1);
        let rule = |(key, value): (&String, &Value)| {
            if series.has_a_file_each() && value == name {
                return Some((key.clone(), None));
            }
            let counter = series.counter_by_level(|level| text_of(sketches.get(&level)?.own.get(key)?));
            Some((key.clone(), Some(counter.filter(|_| series.levels.len() > 1 && !last.reads(key))?)))
        };
        OwnFields(last.own.as_object().into_iter().flatten().filter_map(rule).collect())
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.iter().any(|(own, _)| own == key)
    }

    pub fn set(&self, own: &mut Value, slot: &Slot, file: &str) {
        let name = stem(file.rsplit('/').next().unwrap_or(file));
        for (key, counter) in &self.0 {
            if let Some(old) = own.get_mut(key) {
                *old = value_like(old, counter.as_ref().map_or_else(|| name.into(), |it| it.at(slot.seat)));
            }
        }
    }
}
