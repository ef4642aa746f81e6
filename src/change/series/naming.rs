//! The IDs and files of new levels.

use std::collections::HashSet;

use super::Series;
use crate::change::counting::{self, Counter, Seat};
use crate::change::verbatim;
use crate::pack::stem;

/// Each follows the series' rule if that gives only unused names.
fn names(counter: Option<Counter>, seats: &[Seat], last: &str, taken: &HashSet<&str>) -> Vec<String> {
    let by_rule = counter
        .filter(Counter::tells_levels_apart)
        .map(|it| seats.iter().map(|&seat| it.at(seat)).collect::<Vec<_>>());
    let is_free = |names: &Vec<String>| {
        let distinct: HashSet<&str> = names.iter().map(String::as_str).collect();
        distinct.len() == names.len() && distinct.is_disjoint(taken)
    };
    let guids = || {
        let guids = (0_usize..).map_while(|number| verbatim::with_new_guid(last, &number.to_string()));
        let free: Vec<String> = guids.filter(|name| !taken.contains(&**name)).take(seats.len()).collect();
        Some(free).filter(|free| !free.is_empty())
    };
    by_rule
        .filter(is_free)
        .or_else(guids)
        .unwrap_or_else(|| counting::after(last, taken.iter().copied()).take(seats.len()).collect())
}

/// No retired ID is among them.
pub fn ids(series: &Series, seats: &[Seat]) -> Vec<String> {
    let pack = series.pack;
    let lock = pack.pack.sound_lock();
    let in_lock =
        lock.into_iter().flat_map(|lock| lock.levels.keys().chain(lock.retired.keys())).map(String::as_str);
    let taken = pack.levels.iter().map(|level| level.id()).chain(in_lock).collect();
    names(series.counter(|entry| entry.id.clone()), seats, &series.entry(series.last()).id, &taken)
}

/// From the pack's folder.
pub fn files(series: &Series, seats: &[Seat]) -> Vec<String> {
    let last = &series.entry(series.last()).source.relative;
    if !series.has_a_file_each() {
        return vec![last.clone(); seats.len()];
    }
    let taken = series.pack.levels.iter().map(|level| stem(&level.entry.source.relative)).collect();
    let counter = series.counter(|entry| stem(&entry.source.relative).into());
    let extension = &last[stem(last).len()..];
    names(counter, seats, stem(last), &taken).into_iter().map(|name| name + extension).collect()
}
