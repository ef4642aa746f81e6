//! Tells which of a pack's levels a row is about.

use hashbrown::{HashMap, HashSet};

use crate::config::Telemetry;
use crate::words::composed;

/// A name that ends in a number: `forest-07` is number 7 of the series `forest-`, and `7` of the series with no name.
type Numbered<'a> = (&'a str, u64);

pub struct Roster<'a> {
    /// Each level's ID and version, in the order of play.
    pub levels: Vec<(&'a str, u32)>,
    pub by_position: bool,
    counts_from: Option<u64>,
    ids: HashMap<&'a str, usize>,
    /// `None` where two IDs have the same number.
    numbers: HashMap<Numbered<'a>, Option<usize>>,
    series: HashSet<&'a str>,
}

fn numbered(name: &str) -> Option<Numbered<'_>> {
    // A script turns 7 into 7.0.
    let name = name.strip_suffix(".0").filter(|whole| whole.parse::<u64>().is_ok()).unwrap_or(name);
    let series = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    Some((series, name[series.len()..].parse().ok()?))
}

impl<'a> Roster<'a> {
    pub fn new(levels: Vec<(&'a str, u32)>, settings: &Telemetry) -> Self {
        let mut ids = HashMap::new();
        let mut numbers = HashMap::new();
        for (index, &(id, _)) in levels.iter().enumerate() {
            if settings.by_position {
                numbers.insert(("", index as u64 + 1), Some(index));
                continue;
            }
            ids.entry(id).or_insert(index);
            if let Some(number) = numbered(id) {
                numbers.entry(number).and_modify(|known| *known = None).or_insert(Some(index));
            }
        }
        let series = numbers.keys().map(|&(series, _)| series).collect();
        Roster {
            levels,
            by_position: settings.by_position,
            counts_from: settings.counts_from,
            ids,
            numbers,
            series,
        }
    }

    fn with_number(&self, number: Numbered) -> Option<usize> {
        *self.numbers.get(&number)?
    }

    /// The number from which the pack counts a series.
    fn first_of(&self, series: &str) -> u64 {
        if self.numbers.contains_key(&(series, 0)) { 0 } else { 1 }
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        let name = composed(name);
        let by_id = self.ids.get(&*name).copied();
        let Some((series, number)) = numbered(&name) else { return by_id };
        match self.counts_from {
            Some(first) if first != self.first_of(series) => {
                self.with_number((series, number.checked_add(self.first_of(series))?.checked_sub(first)?))
            }
            // A spreadsheet turns 007 into 7.
            _ if series.is_empty() => by_id.or_else(|| self.with_number((series, number))),
            _ => by_id,
        }
    }

    /// Whether it is number 0 of a series that the pack counts from 1.
    pub fn lacks_zero(&self, name: &str) -> bool {
        numbered(&composed(name)).is_some_and(|(series, number)| {
            number == 0 && self.series.contains(series) && self.first_of(series) == 1
        })
    }

    /// The ID of a level numbered 0 that has no rows, though the level numbered 1 has.
    pub fn skipped_zero(&self, has_rows: &[bool]) -> Option<&'a str> {
        let skipped = |&series: &&str| {
            let (zero, one) = (self.with_number((series, 0))?, self.with_number((series, 1))?);
            (has_rows[one] && !has_rows[zero]).then_some(zero)
        };
        self.series.iter().filter_map(skipped).min().map(|zero| self.levels[zero].0)
    }
}
