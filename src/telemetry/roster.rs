//! Tells which of a pack's levels a row is about.

use hashbrown::HashMap;

use crate::words::composed;

pub struct Roster<'a> {
    /// By level, in the order of play.
    pub versions: Vec<u32>,
    ids: HashMap<&'a str, usize>,
    /// A spreadsheet turns 007 into 7, and a script 7 into 7.0. `None` where two IDs are the same number.
    numbers: HashMap<u64, Option<usize>>,
}

impl<'a> Roster<'a> {
    /// Each level's ID and version.
    pub fn new(levels: impl Iterator<Item = (&'a str, u32)>, by_position: bool) -> Self {
        let mut roster = Roster { versions: Vec::new(), ids: HashMap::new(), numbers: HashMap::new() };
        for (index, (id, version)) in levels.enumerate() {
            roster.versions.push(version);
            if by_position {
                roster.numbers.insert(index as u64 + 1, Some(index));
                continue;
            }
            roster.ids.entry(id).or_insert(index);
            if let Ok(number) = id.parse() {
                roster.numbers.entry(number).and_modify(|known| *known = None).or_insert(Some(index));
            }
        }
        roster
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        let by_number =
            || *self.numbers.get(&name.strip_suffix(".0").unwrap_or(name).parse::<u64>().ok()?)?;
        self.ids.get(&*composed(name)).copied().or_else(by_number)
    }

    pub fn ids(&self) -> impl Iterator<Item = &'a str> {
        let mut ids: Vec<_> = self.ids.iter().collect();
        ids.sort_unstable_by_key(|(_, index)| **index);
        ids.into_iter().map(|(id, _)| *id)
    }
}
