//! Levels that collide: one ID, one place or one layout twice, and holes in the numbering.

use std::collections::HashMap;

use super::{Inspection, mention};
use crate::audit::Level;
use crate::finding::{Code, Problem};
use crate::pack::Place;
use crate::threads::in_parallel;

pub fn check(inspection: &mut Inspection) {
    let levels = &inspection.pack.levels;
    flag_repeats(inspection, levels.iter().map(|level| Some(level.id())), same_id);
    let places = levels.iter().map(|level| Some((level.entry.place.chapter, level.entry.place.index)));
    flag_repeats(inspection, places, same_place);
    let layouts =
        in_parallel(levels, |level| Some((level.entry.game, level.entry.puzzle.as_ref()?.fingerprint())));
    flag_repeats(inspection, layouts.into_iter(), same_puzzle);
    if !inspection.pack.has_unread_levels {
        gaps(inspection);
    }
}

/// `keys` has one for each level. The finding goes on the later of two levels with the same key, unless only the
/// earlier one is being audited.
fn flag_repeats<K: std::hash::Hash + Eq>(
    inspection: &mut Inspection,
    keys: impl Iterator<Item = Option<K>>,
    problem: fn(&Level, &Level) -> Problem,
) {
    let levels = &inspection.pack.levels;
    let mut first_use = HashMap::with_capacity(levels.len());
    for (again, key) in keys.enumerate() {
        let Some(key) = key else { continue };
        let first = *first_use.entry(key).or_insert(again);
        if first == again {
            continue;
        }
        if levels[again].entry.source.is_selected {
            inspection.flag(again, problem(&levels[again], &levels[first]));
        } else {
            inspection.flag(first, problem(&levels[first], &levels[again]));
        }
    }
}

fn same_id(level: &Level, other: &Level) -> Problem {
    let facts = format!("{} has this ID too.", mention(other));
    level.problem(Code::DuplicateId, facts).advise("Give the newer level an ID of its own.")
}

fn same_place(level: &Level, other: &Level) -> Problem {
    let facts = format!("{} is at {} too.", mention(other), other.entry.place);
    level.problem(Code::DuplicatePosition, facts).advise("Move one of them.")
}

fn same_puzzle(level: &Level, other: &Level) -> Problem {
    let facts = format!("it is the same puzzle as {}, even if it is written differently.", mention(other));
    level.problem(Code::DuplicateLevel, facts).advise("Replace one.")
}

fn gaps(inspection: &mut Inspection) {
    let mut previous: Option<Place> = None;
    for (index, level) in inspection.levels() {
        let place = level.entry.place;
        let gap = |facts: String| level.problem(Code::IndexGap, facts).advise("Fill or close the gap.");
        if let Some(before) = previous
            && before.chapter + 1 < place.chapter
        {
            let missing = span("chapter", before.chapter + 1, place.chapter - 1);
            inspection.flag(index, gap(format!("the pack has no {missing}.")));
        }
        let expected = match previous {
            Some(before) if before.chapter == place.chapter => before.index + 1,
            _ => 1,
        };
        // Some games number their levels straight through the chapters.
        let counts_on = previous.is_some_and(|before| before.index + 1 == place.index);
        if place.index > expected && !counts_on {
            let missing = span("level", expected, place.index - 1);
            inspection.flag(index, gap(format!("chapter {} has no {missing}.", place.chapter)));
        }
        previous = Some(place);
    }
}

/// "level 3", "levels 3 to 5".
fn span(noun: &str, first: u32, last: u32) -> String {
    if first == last { format!("{noun} {first}") } else { format!("{noun}s {first} to {last}") }
}
