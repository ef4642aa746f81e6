//! The rules that judge one level against its neighbors.
//!
//! Every comparison takes the end of each level's error range that is least likely to raise a finding.

use std::ops::Range;

use super::curve::Curve;
use crate::finding::Code;
use crate::pack::Tag;

/// How many levels on each side count as a level's surroundings.
const REACH: usize = 6;
pub const TAG_REACH: usize = 15;
const FEWEST_TO_COMPARE: usize = 3;

pub struct Fault {
    pub code: Code,
    /// An index into the points.
    pub at: usize,
    /// Ranks it among those of its code. For one level, it is the points of difficulty past the threshold.
    pub excess: f64,
    /// What it was compared with: a difficulty, a surprise's predicted win rate, or a wall's steep levels.
    pub reference: f64,
    /// How many points it covers.
    pub length: usize,
    /// The tags alone show it, whatever the measured difficulty.
    pub is_by_tags: bool,
}

impl Fault {
    pub fn of_stretch(code: Code, points: Range<usize>, excess: f64, reference: f64) -> Fault {
        Fault { code, at: points.start, excess, reference, length: points.len(), is_by_tags: false }
    }

    pub fn points(&self) -> Range<usize> {
        self.at..self.at + self.length
    }
}

/// What a rule makes of a level, with the meanings that [`Fault`] gives them. No excess means no fault.
#[derive(Clone, Copy, Default)]
pub struct Measure {
    pub excess: f64,
    pub reference: f64,
}

/// The value that `above` others are at or above, given enough to go by.
fn ranked(mut values: Vec<f64>, above: usize) -> Option<f64> {
    if values.len() < FEWEST_TO_COMPARE {
        return None;
    }
    let index = values.len() - 1 - above;
    let (_, value, _) = values.select_nth_unstable_by(index, f64::total_cmp);
    Some(*value)
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let values: Vec<f64> = values.collect();
    let middle = values.len() / 2;
    ranked(values, middle)
}

/// The second highest, or the highest where there are no more than one side's worth.
fn peak(values: impl Iterator<Item = f64>) -> Option<f64> {
    let values: Vec<f64> = values.collect();
    let passed_over = if values.len() > REACH { 1 } else { 0 };
    ranked(values, passed_over)
}

impl Curve<'_> {
    pub fn faults_at(&self, at: usize) -> impl Iterator<Item = Fault> + use<> {
        let seat = self.seats[at];
        let is_demanding = |point: usize| self.points[point].tag >= Some(Tag::Hard);
        let tags_lack_breather = seat.is_adjacent && is_demanding(at - 1) && is_demanding(at);
        let tag_is_weak = seat.is_finale && self.points[at].tag.is_some_and(|tag| tag != Tag::Challenge);
        let fault = |code, measure: Option<Measure>, is_by_tags| {
            let Measure { excess, reference } = match measure {
                Some(measure) if measure.excess > 0.0 => measure,
                _ if is_by_tags => Measure::default(),
                _ => return None,
            };
            Some(Fault { code, at, excess, reference, length: 1, is_by_tags })
        };
        let faults = [
            fault(Code::Spike, self.spike(at), false),
            fault(Code::OffCurve, self.off_curve(at), false),
            fault(Code::TagMismatch, self.tag_mismatch(at), false),
            fault(Code::NoBreather, self.no_breather(at), tags_lack_breather),
            fault(Code::WeakFinale, self.weak_finale(at), tag_is_weak),
        ];
        faults.into_iter().flatten()
    }

    pub fn surprise(&self, at: usize) -> Option<Fault> {
        let fitted = self.level(at).fitted.as_ref()?;
        Some(Fault::of_stretch(Code::Surprise, at..at + 1, fitted.surprise?.abs(), fitted.forecast.win_rate))
    }

    /// A sawtooth has peaks by design, so a spike has to tower over the second highest level around it, and a
    /// level that is meant as a challenge twice as far.
    pub fn spike(&self, at: usize) -> Option<Measure> {
        let point = self.points[at];
        let is_meant = self.seats[at].is_finale || point.tag == Some(Tag::Challenge);
        let threshold = self.settings.spike * if is_meant { 2.0 } else { 1.0 };
        Some(Measure {
            excess: point.low - peak(self.around(at, REACH).map(|it| it.high))? - threshold,
            reference: peak(self.around(at, REACH).map(|it| it.difficulty))?,
        })
    }

    fn no_breather(&self, at: usize) -> Option<Measure> {
        if !self.seats[at].is_adjacent {
            return None;
        }
        let before = self.points[at - 1];
        // In a climb the second is the harder because it is later, so the levels that follow count by themselves too.
        let after = median(self.points[at + 1..].iter().take(REACH).map(|it| it.high))?;
        let usual = median(self.around(at, 2 * REACH).map(|it| it.high))?.max(after);
        let easier_of_the_two = before.low.min(self.points[at].low);
        Some(Measure {
            excess: easier_of_the_two - usual - self.settings.breather,
            reference: before.difficulty,
        })
    }

    fn weak_finale(&self, at: usize) -> Option<Measure> {
        let seat = self.seats[at];
        if !seat.is_finale || seat.is_lesson {
            return None;
        }
        let seats_before = self.seats[..at].iter().rev().take(2 * TAG_REACH);
        let count = seats_before.take_while(|it| it.chapter == seat.chapter && !it.is_lesson).count();
        let chapter = &self.points[at - count..at];
        Some(Measure {
            excess: median(chapter.iter().map(|it| it.low))? - self.points[at].high - self.settings.finale,
            reference: median(chapter.iter().map(|it| it.difficulty))?,
        })
    }

    /// A tag is relative to its part of the game, so it is compared with the levels nearby whose tags are at
    /// the other end of the scale.
    fn tag_mismatch(&self, at: usize) -> Option<Measure> {
        let tag = self.points[at].tag?;
        let allowance = self.settings.tag_mismatch * if tag == Tag::Medium { 2.0 } else { 1.0 };
        let too_hard = if tag < Tag::Hard { self.above_the_hard_ones(at) } else { None };
        // A hard level should be well above the easy ones, so being merely level with them is enough.
        let bonus = if tag >= Tag::Hard { allowance } else { 0.0 };
        let too_easy = if tag > Tag::Easy { self.below_the_easy_ones(at, bonus) } else { None };
        let worse = too_hard.into_iter().chain(too_easy).max_by(|a, b| a.excess.total_cmp(&b.excess))?;
        Some(Measure { excess: worse.excess - allowance, ..worse })
    }

    fn above_the_hard_ones(&self, at: usize) -> Option<Measure> {
        let hard = || self.around(at, TAG_REACH).filter(|it| it.tag >= Some(Tag::Hard));
        Some(Measure {
            excess: self.points[at].low - median(hard().map(|it| it.high))?,
            reference: median(hard().map(|it| it.difficulty))?,
        })
    }

    fn below_the_easy_ones(&self, at: usize, bonus: f64) -> Option<Measure> {
        let easy = || self.around(at, TAG_REACH).filter(|it| it.tag == Some(Tag::Easy));
        Some(Measure {
            excess: median(easy().map(|it| it.low))? - self.points[at].high + bonus,
            reference: median(easy().map(|it| it.difficulty))?,
        })
    }
}
