//! Where the new levels go, which old one each is a variation of, and how hard it is to be.

use std::collections::HashMap;

use crate::Error;
use crate::audit::AuditedPack;
use crate::audit::trend::Line;
use crate::change::counting::{Counter, Seat};
use crate::pack::{Entry, Place, Sketch, Tag, name_pattern, natural};

/// The rhythm that repeats is the last chapter's, or that of so many last levels.
const LONGEST_PERIOD: usize = 30;
/// In points of difficulty: how far an untagged level may lie from the trend, and a finale above it.
const SWING: f64 = 6.0;
const DEEPEST_BREATHER: f64 = 20.0;
/// For each level, and in all.
const STEEPEST_RISE: f64 = 0.1;
const MOST_RISE: f64 = 10.0;

/// The last levels of a pack that are named alike.
pub struct Series<'a> {
    pub pack: &'a AuditedPack,
    /// Indexes. There is at least one.
    pub levels: Vec<usize>,
    /// The length of a chapter, if a new one can be started.
    chapter_size: Option<u32>,
}

pub struct Slot {
    pub seat: Seat,
    pub model: usize,
    pub aim: f64,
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
        let mut levels: Vec<usize> = (0..=last).rev().take_while(is_alike).take(4 * LONGEST_PERIOD).collect();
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
    pub fn counter(&self, name: impl Fn(&Entry) -> String) -> Option<Counter> {
        let seats = || self.levels.iter().map(|&level| self.seat(level));
        let own: Vec<_> = seats().map(|seat| (seat, name(self.entry(seat.position)))).collect();
        let mut all: Vec<String> = (0..=self.last()).map(|level| name(self.entry(level))).collect();
        all.sort_by(|a, b| natural(a, b));
        let in_order: Vec<_> = seats().zip(all.split_off(all.len() - own.len())).collect();
        Counter::of(&own).or_else(|| Counter::of(&in_order))
    }

    fn seat(&self, level: usize) -> Seat {
        Seat { position: level, place: self.entry(level).place, number: None }
    }

    fn seats(&self, count: usize) -> Vec<Seat> {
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

    /// The last levels that can be varied, with their difficulties. Lessons count only where there is nothing else.
    fn models(&self, sketches: &HashMap<usize, Sketch>) -> Vec<(usize, f64)> {
        let rated = |&level: &usize| {
            Some((level, self.pack.levels[level].difficulty().filter(|_| sketches.contains_key(&level))?))
        };
        let mut models: Vec<(usize, f64)> = self.levels.iter().filter_map(rated).collect();
        let lessons = self.pack.pack.settings.pacing.tutorial_length.min(self.pack.levels.len() / 2);
        let is_lesson = |level: usize| level < lessons || self.entry(level).tag == Some(Tag::Tutorial);
        if models.iter().any(|&(level, _)| !is_lesson(level)) {
            models.retain(|&(level, _)| !is_lesson(level));
        }
        models
    }

    pub fn slots(&self, count: usize, sketches: &HashMap<usize, Sketch>) -> Result<Vec<Slot>, Error> {
        let all = self.models(sketches);
        let period = self.chapter_size.map_or(LONGEST_PERIOD, |size| size as usize).min(all.len());
        if period == 0 {
            return Err(Error::usage(
                "none of the last levels is solvable, so there is nothing to go on from.",
            ));
        }
        let models = &all[all.len() - period..];
        let mut difficulties: Vec<f64> = models.iter().map(|&(_, difficulty)| difficulty).collect();
        difficulties.sort_unstable_by(f64::total_cmp);
        let usual = difficulties[period / 2];
        let slope = Line::through(all.iter().map(|&(level, difficulty)| (level as f64, difficulty)))
            .slope()
            .clamp(0.0, STEEPEST_RISE);

        let seats = self.seats(count);
        let slot = |(number, &seat): (usize, &Seat)| {
            // The last new level of a chapter is a variation of the last old one, so the rhythm ends on its finale.
            let chapter_left =
                seats[number + 1..].iter().take_while(|it| it.place.chapter == seat.place.chapter).count();
            let left =
                self.chapter_size.map_or(chapter_left, |size| size.saturating_sub(seat.place.index) as usize);
            let finale = models.iter().rposition(|&(level, _)| {
                self.chapter_size.is_none_or(|size| self.entry(level).place.index == size)
            });
            let (beat, own) = models[(finale.unwrap_or(period - 1) + period - left % period) % period];
            let risen = usual + (slope * (number + period / 2) as f64).min(MOST_RISE);
            let trend =
                self.pack.pack.settings.pacing.curve.as_ref().map_or(risen, |curve| curve.at(seat.position));
            if self.entry(beat).tag.is_some() {
                return Slot {
                    seat,
                    model: beat,
                    aim: trend + (own - usual).clamp(-2.0 * SWING, 2.0 * SWING),
                };
            }
            let aim = trend + if chapter_left == 0 { SWING } else { (own - usual).clamp(-SWING, SWING) };
            let is_breather =
                own < usual - SWING && chapter_left > 0 && self.pack.pack.settings.pacing.curve.is_none();
            let aim = if is_breather { own.max(usual - DEEPEST_BREATHER) } else { aim };
            let distance = |difficulty: f64| (difficulty - aim).abs();
            let nearest = all.iter().rev().min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
            Slot {
                seat,
                model: nearest.filter(|_| distance(own) > SWING).map_or(beat, |&(level, _)| level),
                aim,
            }
        };
        Ok(seats.iter().enumerate().map(slot).collect())
    }
}
