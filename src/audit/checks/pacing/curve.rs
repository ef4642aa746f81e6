//! A pack's difficulty in the order of play.

use std::ops::Range;

use crate::audit::fit::Difficulty;
use crate::audit::{AuditedPack, Level};
use crate::config::Pacing;
use crate::pack::Tag;

/// In standard errors. Two levels would both have to be off by this much for noise to raise a finding.
const MARGIN: f64 = 3.0;

#[derive(Clone, Copy)]
pub struct Point {
    /// An index into the pack's levels.
    pub level: usize,
    pub difficulty: f64,
    /// `low` and `high` are the ends of its error range.
    pub low: f64,
    pub high: f64,
    pub tag: Option<Tag>,
}

impl Point {
    pub fn new(level: usize, Difficulty { value, noise }: Difficulty, tag: Option<Tag>) -> Point {
        Point { level, difficulty: value, low: value - MARGIN * noise, high: value + MARGIN * noise, tag }
    }
}

/// A place in the order of play. It stays where it is when levels swap.
#[derive(Clone, Copy)]
pub struct Seat {
    /// Among the pack's levels.
    pub index: usize,
    pub chapter: u32,
    pub is_finale: bool,
    pub is_lesson: bool,
    /// No level without a measure lies between it and the seat before.
    pub is_adjacent: bool,
}

pub struct Curve<'a> {
    pub pack: &'a AuditedPack,
    pub settings: &'a Pacing,
    pub points: Vec<Point>,
    pub seats: Vec<Seat>,
}

impl<'a> Curve<'a> {
    pub fn of(pack: &'a AuditedPack) -> Self {
        let settings = &pack.pack.settings.pacing;
        let mut curve = Curve { pack, settings, points: Vec::new(), seats: Vec::new() };
        for (index, level) in pack.levels.iter().enumerate() {
            let Some(difficulty) = level.paced() else { continue };
            let chapter = level.entry.place.chapter;
            curve.seats.push(Seat {
                index,
                chapter,
                is_finale: pack.levels.get(index + 1).is_none_or(|next| next.entry.place.chapter != chapter),
                is_lesson: index < settings.tutorial_length,
                is_adjacent: curve.points.last().is_some_and(|before| before.level + 1 == index),
            });
            curve.points.push(Point::new(index, difficulty, level.entry.tag));
        }
        curve
    }

    /// As if the campaign were only these seats.
    pub fn part(&self, seats: Range<usize>) -> Curve<'a> {
        let mut part =
            Curve { points: self.points[seats.clone()].into(), seats: self.seats[seats].into(), ..*self };
        if let Some(first) = part.seats.first_mut() {
            first.is_adjacent = false;
        }
        part
    }

    /// As if nobody had played it but the simulated players.
    pub fn simulated(mut self) -> Curve<'a> {
        for point in &mut self.points {
            if let Some(rating) = self.pack.levels[point.level].rating() {
                *point = Point::new(point.level, Difficulty::simulated(rating), point.tag);
            }
        }
        self
    }

    pub fn level(&self, at: usize) -> &'a Level {
        &self.pack.levels[self.points[at].level]
    }

    pub fn mean(&self, points: Range<usize>) -> f64 {
        self.points[points.clone()].iter().map(|point| point.difficulty).sum::<f64>() / points.len() as f64
    }

    /// The points within `reach` on each side, without the one at `at`.
    pub fn around(&self, at: usize, reach: usize) -> impl Iterator<Item = &Point> {
        self.points[at.saturating_sub(reach)..at].iter().chain(self.points[at + 1..].iter().take(reach))
    }
}
