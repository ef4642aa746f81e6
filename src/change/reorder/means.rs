//! How a pack's order can be changed.

use std::collections::HashMap;

use super::Groups;
use crate::audit::AuditedPack;
use crate::pack::{Entry, Place, name_pattern};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Means {
    /// Levels move within their files.
    Lists,
    /// Levels stay in their files, and are given another chapter and index.
    Labels,
    /// Each file has one level, and the files trade names.
    Names,
}

fn states(entry: &Entry) -> (bool, bool) {
    let stated = entry.placing.stated;
    (stated.chapter != Place::UNSTATED.chapter, stated.index != Place::UNSTATED.index)
}

impl Means {
    pub fn of(pack: &AuditedPack) -> Means {
        let entries = || pack.levels.iter().map(|level| &level.entry);
        let first = entries().next().map(|entry| &entry.source.path);
        if entries().all(|entry| Some(&entry.source.path) == first) {
            Means::Lists
        } else if entries().all(|entry| entry.is_native || states(entry).1) {
            Means::Labels
        } else if entries().all(|entry| entry.ordinal == 0) {
            Means::Names
        } else {
            Means::Lists
        }
    }

    /// For each of these levels, a number that it shares with those whose place it can take.
    pub fn groups(self, pack: &AuditedPack, levels: impl Iterator<Item = usize>) -> Groups {
        let mut numbers = HashMap::new();
        let group = |level: usize| {
            let entry = &pack.levels[level].entry;
            let key = match self {
                Means::Lists => format!("{:?} {}", states(entry), entry.source.relative),
                Means::Names => format!("{:?} {}", states(entry), name_pattern(&entry.source)),
                Means::Labels if entry.is_native || states(entry).0 => String::new(),
                Means::Labels => entry.place.chapter.to_string(),
            };
            let next = numbers.len();
            Some(*numbers.entry(key).or_insert(next))
        };
        levels.map(group).collect()
    }
}
