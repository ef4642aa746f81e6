//! Levels that collide: one ID, one place or one layout twice, and holes in the numbering.

use std::collections::HashMap;

use rayon::prelude::*;

use super::{Inspection, mention};
use crate::finding::Code;

pub fn check(inspection: &mut Inspection) {
    let levels = &inspection.pack.levels;
    for (first, again) in repeats(levels.iter().map(|level| Some(level.id()))) {
        let message =
            format!("{} has this ID too. Give the newer level an ID of its own.", mention(&levels[first]));
        flag_pair(inspection, first, again, Code::DuplicateId, message);
    }
    for (first, again) in
        repeats(levels.iter().map(|level| Some((level.entry.place.chapter, level.entry.place.index))))
    {
        let message =
            format!("{} is at {} too. Move one of them.", mention(&levels[first]), levels[first].entry.place);
        flag_pair(inspection, first, again, Code::DuplicatePosition, message);
    }
    let layouts: Vec<_> = levels
        .par_iter()
        .map(|level| Some((level.entry.game, level.entry.puzzle.as_ref()?.fingerprint())))
        .collect();
    for (first, again) in repeats(layouts.into_iter()) {
        let message = format!(
            "it is the same puzzle as {}, written differently at most. Replace one.",
            mention(&levels[first])
        );
        flag_pair(inspection, first, again, Code::DuplicateLevel, message);
    }
    if !inspection.pack.has_unread_levels {
        gaps(inspection);
    }
}

/// For each key that has been seen before, the index of its first use and of this one.
fn repeats<K: std::hash::Hash + Eq>(keys: impl Iterator<Item = Option<K>>) -> Vec<(usize, usize)> {
    let mut first_use = HashMap::with_capacity(keys.size_hint().0);
    let uses =
        keys.enumerate().filter_map(|(index, key)| Some((*first_use.entry(key?).or_insert(index), index)));
    uses.filter(|(first, index)| first != index).collect()
}

/// The finding goes on the later level, unless only the earlier one is being audited.
fn flag_pair(inspection: &mut Inspection, first: usize, again: usize, code: Code, message: String) {
    let levels = &inspection.pack.levels;
    if levels[again].entry.source.is_selected {
        inspection.flag(again, code, message);
    } else {
        inspection.flag(first, code, message.replacen(&mention(&levels[first]), &mention(&levels[again]), 1));
    }
}

fn gaps(inspection: &mut Inspection) {
    let span = |first: u32, last: u32| {
        if first == last { format!(" {first}") } else { format!("s {first} to {last}") }
    };
    let mut before = None::<crate::pack::Place>;
    for (index, level) in inspection.levels() {
        let place = level.entry.place;
        let expected =
            before.filter(|before| before.chapter == place.chapter).map_or(1, |before| before.index + 1);
        // Some games number their levels straight through the chapters.
        let counts_on = before.is_some_and(|before| before.index + 1 == place.index);
        if let Some(before) = before.filter(|before| before.chapter + 1 < place.chapter) {
            let missing = span(before.chapter + 1, place.chapter - 1);
            inspection.flag(
                index,
                Code::IndexGap,
                format!("the pack has no chapter{missing}. Fill or close the gap."),
            );
        }
        if place.index > expected && !counts_on {
            let missing = span(expected, place.index - 1);
            let message = format!("chapter {} has no level{missing}. Fill or close the gap.", place.chapter);
            inspection.flag(index, Code::IndexGap, message);
        }
        before = Some(place);
    }
}
