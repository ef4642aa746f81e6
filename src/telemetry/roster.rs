//! Tells which of a pack's levels a row is about.

use hashbrown::HashMap;

use crate::config::Telemetry;
use crate::words::composed;

/// Between the parts of a name that is split over columns, as in GameAnalytics' own event IDs.
pub const SEPARATOR: char = ':';
const USUAL_PREFIX: &str = "level";

/// A name that ends in a number: `Forest-07` is number 7 of the series `forest`, and `7` of the series with no name.
type Numbered = (String, u64);

pub struct Listed<'a> {
    pub id: &'a str,
    pub version: u32,
    pub chapter: u32,
    pub index: u32,
}

#[derive(Default)]
pub struct Roster<'a> {
    /// In the order of play.
    pub levels: Vec<Listed<'a>>,
    pub by_position: bool,
    counts_from: Option<u64>,
    /// The series by which the file means the one with no name.
    prefix: String,
    ids: HashMap<&'a str, usize>,
    /// For each series, the level with each number. `None` where two IDs have the same.
    series: HashMap<String, HashMap<u64, Option<usize>>>,
    /// The same by all the numbers in an ID, for those that have several.
    sequences: HashMap<Vec<u64>, Option<usize>>,
    /// By chapter and index, in a pack of several chapters.
    places: HashMap<(u64, u64), usize>,
}

/// Without capitals, and without marks other than between two numbers.
fn plain(text: &str) -> String {
    let mut plain = String::new();
    for word in text.to_lowercase().split(|c: char| !c.is_alphanumeric()) {
        if plain.ends_with(|c: char| c.is_ascii_digit()) && word.starts_with(|c: char| c.is_ascii_digit()) {
            plain.push('-');
        }
        plain += word;
    }
    plain
}

fn numbered(name: &str) -> Option<Numbered> {
    // A script turns 7 into 7.0.
    let name = name.strip_suffix(".0").filter(|whole| whole.parse::<u64>().is_ok()).unwrap_or(name);
    let series = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    // Games log -1 for no level.
    Some((plain(series), name[series.len()..].parse().ok()?)).filter(|_| series != "-")
}

fn numbers(name: &str) -> Vec<u64> {
    name.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

impl<'a> Roster<'a> {
    pub fn new(levels: Vec<Listed<'a>>, settings: &Telemetry) -> Self {
        let mut roster = Roster {
            by_position: settings.by_position,
            counts_from: settings.counts_from,
            prefix: plain(settings.prefix.as_deref().unwrap_or(USUAL_PREFIX)),
            ..Roster::default()
        };
        let has_chapters = levels.iter().any(|level| level.chapter != levels[0].chapter);
        for (index, level) in levels.iter().enumerate() {
            let mut number = Some((String::new(), index as u64 + 1));
            if !settings.by_position {
                roster.ids.entry(level.id).or_insert(index);
                number = numbered(level.id);
                if let sequence @ [_, _, ..] = &numbers(level.id)[..] {
                    roster
                        .sequences
                        .entry(sequence.into())
                        .and_modify(|known| *known = None)
                        .or_insert(Some(index));
                }
            }
            if let Some((series, number)) = number {
                let members = roster.series.entry(series).or_default();
                members.entry(number).and_modify(|known| *known = None).or_insert(Some(index));
            }
            if has_chapters {
                roster.places.insert((level.chapter.into(), level.index.into()), index);
            }
        }
        Roster { levels, ..roster }
    }

    /// The levels of the series that a name is in, and its number.
    fn series_of(&self, name: &str) -> Option<(&HashMap<u64, Option<usize>>, u64)> {
        let (series, number) = numbered(name)?;
        let unnamed = || self.series.get("").filter(|_| series == self.prefix);
        Some((self.series.get(&series).or_else(unnamed)?, number))
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        let name = composed(name);
        self.find_whole(&name).or_else(|| self.find_by_parts(&name))
    }

    fn find_whole(&self, name: &str) -> Option<usize> {
        let by_id = self.ids.get(name).copied();
        let Some((members, number)) = self.series_of(name) else { return by_id };
        let own_first = u64::from(!members.contains_key(&0));
        match self.counts_from {
            Some(first) if first != own_first => {
                *members.get(&number.checked_add(own_first)?.checked_sub(first)?)?
            }
            _ => by_id.or_else(|| *members.get(&number)?),
        }
    }

    /// `World_2:Level_5` is the level whose ID has those numbers, or level 5 if that is in chapter 2, or else the fifth
    /// of chapter 2.
    fn find_by_parts(&self, name: &str) -> Option<usize> {
        if !name.contains(SEPARATOR) {
            return None;
        }
        let mut sequence = numbers(name);
        let has_number = |part: &&str| !numbers(part).is_empty();
        let last_part = name.rsplit(SEPARATOR).find(has_number);
        let alone = last_part.and_then(|part| self.find_whole(part));
        let alone = alone.or_else(|| name.rsplit(SEPARATOR).find_map(|part| self.ids.get(part).copied()));
        if let Some(last) = sequence.last_mut().filter(|_| self.counts_from == Some(0)) {
            *last = last.saturating_add(1);
        }
        let in_chapter = || match sequence[..] {
            [chapter, _] if alone.is_some_and(|level| u64::from(self.levels[level].chapter) == chapter) => {
                alone
            }
            [chapter, index] => self.places.get(&(chapter, index)).copied(),
            _ => None,
        };
        self.sequences.get(&sequence).copied().flatten().or_else(in_chapter).or(alone)
    }

    /// Whether it is number 0 of a series that the pack counts from 1.
    pub fn lacks_zero(&self, name: &str) -> bool {
        let name = composed(name);
        let is_zero = |part| {
            self.series_of(part).is_some_and(|(members, number)| number == 0 && !members.contains_key(&0))
        };
        let is_split_zero =
            name.contains(SEPARATOR) && numbers(&name).last() == Some(&0) && !self.places.is_empty();
        is_zero(&name) || name.split(SEPARATOR).any(is_zero) || is_split_zero
    }

    /// What to give as `prefix`, if that would make the name one of a level.
    pub fn prefix_for<'n>(&self, name: &'n str) -> Option<&'n str> {
        let (_, number) = numbered(name)?;
        self.series.get("")?.get(&number)?;
        Some(name.trim_end_matches(|letter: char| letter.is_ascii_digit()))
    }

    /// The ID of a level numbered 0 that has no rows, though the level numbered 1 has.
    pub fn skipped_zero(&self, has_rows: &[bool]) -> Option<&'a str> {
        let skipped = |members: &HashMap<u64, Option<usize>>| {
            let (zero, one) = ((*members.get(&0)?)?, (*members.get(&1)?)?);
            (has_rows[one] && !has_rows[zero]).then_some(zero)
        };
        self.series.values().filter_map(skipped).min().map(|zero| self.levels[zero].id)
    }
}
