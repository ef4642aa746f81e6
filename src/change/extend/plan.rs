//! Which old level each new one is a variation of, and how hard it is to be.

use std::collections::HashMap;

use super::variations::Lesson;
use crate::Error;
use crate::audit::trend::Line;
use crate::change::counting::Seat;
use crate::change::series::Series;
use crate::pack::{Sketch, Tag};

/// The rhythm that repeats is the last chapter's, or that of so many last levels.
const LONGEST_PERIOD: usize = 30;
/// In points of difficulty: how far an untagged level may lie from the trend, and a finale above it.
const SWING: f64 = 6.0;
const DEEPEST_BREATHER: f64 = 20.0;
/// For each level, and in all.
const STEEPEST_RISE: f64 = 0.1;
const MOST_RISE: f64 = 10.0;

pub struct Slot {
    pub seat: Seat,
    pub model: usize,
    pub aim: f64,
    pub lesson: Option<Lesson>,
}

impl Series<'_> {
    /// The last levels that can be varied, with their difficulties. Lessons count only where there is nothing else.
    fn models(&self, sketches: &HashMap<usize, Sketch>) -> Vec<(usize, f64)> {
        let rated = |&level: &usize| {
            Some((
                level,
                self.pack.levels[level].simulated_difficulty().filter(|_| sketches.contains_key(&level))?,
            ))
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
                "new levels are based on the pack's last levels, and none of those can be won. Mend them first.",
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
                seats[number + 1..].partition_point(|it| it.place.chapter == seat.place.chapter);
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
                    lesson: None,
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
                lesson: None,
            }
        };
        Ok(seats.iter().enumerate().map(slot).collect())
    }
}
