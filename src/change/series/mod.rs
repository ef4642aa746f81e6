//! The end of a pack, and how new levels go on from it: their places, their names and their files.

pub mod naming;
pub mod placing;

use std::collections::HashMap;

use super::counting::{Counter, Seat};
use super::numbering::Numbering;
use crate::Error;
use crate::audit::AuditedPack;
use crate::pack::{Entry, Place, Sketch, name_pattern, natural};
use crate::sorting::Sorting;

const MOST_LEVELS: usize = 120;

/// The last levels of a pack that are named alike.
pub struct Series<'a> {
    pub pack: &'a AuditedPack,
    /// Indexes. There is at least one.
    pub levels: Vec<usize>,
    /// The length of a chapter, if a new one can be started.
    pub chapter_size: Option<u32>,
}

impl<'a> Series<'a> {
    pub fn of(pack: &'a AuditedPack, last: Option<usize>) -> Result<Series<'a>, Error> {
        let entry = |level: usize| &pack.levels[level].entry;
        let last = last.ok_or_else(|| Error::usage("there are no levels to go on from."))?;
        let pattern = name_pattern(&entry(last).source);
        let has_chapters = entry(last).placing.stated.chapter != Place::UNSTATED.chapter;
        let is_alike = |level: &usize| {
            has_chapters
                || name_pattern(&entry(*level).source) == pattern
                || entry(*level).place.chapter == entry(last).place.chapter
        };
        let mut levels: Vec<usize> = (0..=last).rev().take_while(is_alike).take(MOST_LEVELS).collect();
        levels.reverse();

        let mut series = Series { pack, levels, chapter_size: None };
        let lengths: Vec<usize> = pack.chapters().map(<[_]>::len).collect();
        let usual = lengths.len().checked_sub(2).map(|before_last| lengths[before_last] as u32);
        let folder = |text: String| text.rsplit_once('/').map(|(folder, _)| folder.to_owned());
        let next_chapter = Seat {
            position: last + 1,
            place: Place { chapter: entry(last).place.chapter + 1, index: 1 },
            number: None,
        };
        let has_folders = series.counter(|entry| entry.source.relative.clone()).is_some_and(|paths| {
            series.has_a_file_each()
                && folder(paths.at(next_chapter)) != folder(entry(last).source.relative.clone())
        });
        let is_pack_end = last + 1 == pack.levels.len();
        let size = pack.pack.settings.chapter_size.or(usual.filter(|_| has_chapters || has_folders));
        series.chapter_size = size.filter(|_| is_pack_end);
        Ok(series)
    }

    pub fn entry(&self, level: usize) -> &'a Entry {
        &self.pack.levels[level].entry
    }

    pub fn last(&self) -> usize {
        self.levels[self.levels.len() - 1]
    }

    pub fn has_a_file_each(&self) -> bool {
        self.pack.pack.settings.path.is_dir()
            && self.levels.iter().all(|&level| self.entry(level).ordinal == 0)
    }

    /// Names stay with levels that have been reordered. The last names in their own order then still show the rule.
    pub fn counter(&self, name: fn(&Entry) -> String) -> Option<Counter> {
        let seats = || self.levels.iter().map(|&level| self.seat(level));
        let own: Vec<_> = seats().map(|seat| (seat, name(self.entry(seat.position)))).collect();
        let mut all: Vec<String> = (0..=self.last()).map(|level| name(self.entry(level))).collect();
        all.order_by(|a, b| natural(a, b));
        let in_order: Vec<_> = seats().zip(all.split_off(all.len() - own.len())).collect();
        Counter::of(&own).or_else(|| Counter::of(&in_order))
    }

    /// By what the levels that have a sketch show.
    pub fn numbering(&self, sketches: &HashMap<usize, Sketch>) -> Numbering {
        let with_extras = |&level: &usize| Some((level, &sketches.get(&level)?.extras));
        let levels: Vec<_> = self.levels.iter().filter_map(with_extras).collect();
        Numbering::of(self.pack, &levels, self.has_a_file_each())
    }

    fn seat(&self, level: usize) -> Seat {
        Seat { position: level, place: self.entry(level).place, number: None }
    }

    /// Of so many new levels.
    pub fn seats(&self, count: usize) -> Vec<Seat> {
        let next = |seat: &Seat| {
            let Place { chapter, index } = seat.place;
            let is_full = self.chapter_size.is_some_and(|size| index >= size);
            let place = if is_full {
                Place { chapter: chapter + 1, index: 1 }
            } else {
                Place { chapter, index: index + 1 }
            };
            Some(Seat { position: seat.position + 1, place, number: None })
        };
        let last = self.seat(self.last());
        std::iter::successors(next(&last), next).take(count).collect()
    }
}
