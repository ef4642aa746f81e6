//! The rules that judge one level against its neighbors.
//!
//! Every comparison takes the end of each level's error range that is least likely to raise a finding.

use super::curve::{Curve, Point};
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
    /// How far past its threshold it is, in points of difficulty.
    pub excess: f64,
    /// The difficulty that it was compared with.
    pub reference: f64,
    /// For a flat stretch, its length.
    pub length: usize,
    pub is_by_tags: bool,
}

/// The value that `from_top` others are at or above, given enough to go by.
fn ranked(values: impl Iterator<Item = f64>, from_top: impl Fn(usize) -> usize) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    let index = (values.len() >= FEWEST_TO_COMPARE).then(|| from_top(values.len()))?;
    Some(*values.select_nth_unstable_by(index, |a, b| b.total_cmp(a)).1)
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    ranked(values, |count| count / 2)
}

impl Curve<'_> {
    pub fn faults_at(&self, at: usize) -> impl Iterator<Item = Fault> + use<> {
        let is_demanding = |at: usize| self.points[at].tag >= Some(Tag::Hard);
        let (seat, tag) = (self.seats[at], self.points[at].tag);
        let rules = [
            (Code::Spike, self.spike(at), false),
            (Code::TagMismatch, self.tag_mismatch(at), false),
            (
                Code::NoBreather,
                self.no_breather(at),
                seat.is_adjacent && is_demanding(at - 1) && is_demanding(at),
            ),
            (
                Code::WeakFinale,
                self.weak_finale(at),
                seat.is_finale && tag.is_some_and(|tag| tag != Tag::Challenge),
            ),
        ];
        rules.into_iter().filter_map(move |(code, measured, is_by_tags)| {
            let (excess, reference) =
                measured.filter(|&(excess, _)| excess > 0.0).or(is_by_tags.then_some((0.0, 0.0)))?;
            Some(Fault { code, at, excess, reference, length: 1, is_by_tags })
        })
    }

    /// Each rule gives the excess and the reference. A sawtooth has peaks by design, so a spike has to tower
    /// over the second highest level around it, and a level that is meant as a challenge twice as far.
    pub fn spike(&self, at: usize) -> Option<(f64, f64)> {
        let point = self.points[at];
        let peak = |end: fn(&Point) -> f64| {
            ranked(self.around(at, REACH).map(end), |count| usize::from(count > REACH))
        };
        let is_meant = self.seats[at].is_finale || point.tag == Some(Tag::Challenge);
        let threshold = self.settings.spike * if is_meant { 2.0 } else { 1.0 };
        Some((point.low - peak(|it| it.high)? - threshold, peak(|it| it.difficulty)?))
    }

    fn no_breather(&self, at: usize) -> Option<(f64, f64)> {
        let before = self.seats[at].is_adjacent.then(|| self.points[at - 1])?;
        // In a climb the second is the harder because it is later, so the levels that follow count by themselves too.
        let after = median(self.points[at + 1..].iter().take(REACH).map(|it| it.high))?;
        let usual = median(self.around(at, 2 * REACH).map(|it| it.high))?.max(after);
        Some((before.low.min(self.points[at].low) - usual - self.settings.breather, before.difficulty))
    }

    fn weak_finale(&self, at: usize) -> Option<(f64, f64)> {
        let seat = Some(self.seats[at]).filter(|seat| seat.is_finale && !seat.is_lesson)?;
        let chapter = || {
            (0..at)
                .rev()
                .take(2 * TAG_REACH)
                .take_while(|&it| self.seats[it].chapter == seat.chapter)
                .map(|it| self.points[it])
        };
        let excess = median(chapter().map(|it| it.low))? - self.points[at].high - self.settings.finale;
        Some((excess, median(chapter().map(|it| it.difficulty))?))
    }

    /// A tag is relative to its part of the game, so it is compared with the levels nearby whose tags are at
    /// the other end of the scale.
    fn tag_mismatch(&self, at: usize) -> Option<(f64, f64)> {
        let point = self.points[at];
        let tag = point.tag?;
        let typical = |is_other: &dyn Fn(Tag) -> bool, end: fn(&Point) -> f64| {
            median(self.around(at, TAG_REACH).filter(|it| it.tag.is_some_and(is_other)).map(end))
        };
        let (harder, easier) =
            (|other: Tag| other >= Tag::Hard && other > tag, |other: Tag| other == Tag::Easy && other < tag);
        let allowance = self.settings.tag_mismatch * if tag == Tag::Medium { 2.0 } else { 1.0 };
        let too_hard = typical(&harder, |it| it.high)
            .filter(|_| tag < Tag::Hard)
            .map(|high| point.low - high)
            .zip(typical(&harder, |it| it.difficulty));
        // A hard level should be well above the easy ones, so being merely level with them is enough.
        let bonus = if tag >= Tag::Hard { allowance } else { 0.0 };
        let too_easy = typical(&easier, |it| it.low)
            .map(|low| low - point.high + bonus)
            .zip(typical(&easier, |it| it.difficulty));
        let (gap, reference) = too_hard.into_iter().chain(too_easy).max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((gap - allowance, reference))
    }
}
