//! A pack's difficulty in the order of play, and the rules that judge one level against its neighbors.
//!
//! Every comparison takes the end of each level's error range that is least likely to raise a finding.

use crate::audit::AuditedPack;
use crate::config::Pacing;
use crate::finding::Code;
use crate::pack::Tag;
use crate::words::clip;

/// In standard errors. Two levels would both have to be off by this much for noise to raise a finding.
const MARGIN: f64 = 3.0;
/// How many levels on each side count as a level's surroundings.
const REACH: usize = 6;
const TAG_REACH: usize = 15;
const FEWEST_TO_COMPARE: usize = 3;
const SWAP_REACH: usize = 60;

#[derive(Clone, Copy)]
pub struct Point {
    /// An index into the pack's levels.
    pub level: usize,
    pub difficulty: f64,
    pub low: f64,
    pub high: f64,
    tag: Option<Tag>,
}

/// A place in the order of play. It stays where it is when levels swap.
#[derive(Clone, Copy)]
struct Seat {
    chapter: u32,
    is_finale: bool,
    is_lesson: bool,
    /// No level without a measure lies between it and the seat before.
    is_adjacent: bool,
}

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

pub struct Curve<'a> {
    pack: &'a AuditedPack,
    pub settings: &'a Pacing,
    pub points: Vec<Point>,
    seats: Vec<Seat>,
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

impl<'a> Curve<'a> {
    pub fn of(pack: &'a AuditedPack) -> Self {
        let settings = &pack.pack.settings.pacing;
        let mut curve = Curve { pack, settings, points: Vec::new(), seats: Vec::new() };
        for (index, level) in pack.levels.iter().enumerate() {
            let Some(feel) = level.feel() else { continue };
            let (difficulty, margin, chapter) =
                (feel.difficulty, MARGIN * feel.noise, level.entry.place.chapter);
            curve.seats.push(Seat {
                chapter,
                is_finale: pack.levels.get(index + 1).is_none_or(|next| next.entry.place.chapter != chapter),
                is_lesson: index < settings.tutorial_length,
                is_adjacent: curve.points.last().is_some_and(|before| before.level + 1 == index),
            });
            curve.points.push(Point {
                level: index,
                difficulty,
                low: difficulty - margin,
                high: difficulty + margin,
                tag: level.entry.tag,
            });
        }
        curve
    }

    fn around(&self, at: usize, reach: usize) -> impl Iterator<Item = &Point> {
        self.points[at.saturating_sub(reach)..at].iter().chain(self.points[at + 1..].iter().take(reach))
    }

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
    fn spike(&self, at: usize) -> Option<(f64, f64)> {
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

    /// The nearest level that, swapped with the one at fault, mends it and makes no new fault.
    pub fn mending_swap(&mut self, fault: &Fault, taken: &[usize]) -> Option<usize> {
        if matches!(fault.code, Code::Flat | Code::TagMismatch) {
            return None;
        }
        let (at, level) = (fault.at, self.points[fault.at].level);
        let nearest_first =
            (1..=SWAP_REACH).flat_map(|step| [at.checked_add(step), at.checked_sub(step)]).flatten();
        let count = self.points.len();
        nearest_first.filter(|other| *other < count && !taken.contains(other)).find(|&other| {
            let faults = |curve: &Curve| -> Vec<(Code, usize)> {
                let near = [at, other]
                    .into_iter()
                    .flat_map(|it| it.saturating_sub(TAG_REACH)..count.min(it + TAG_REACH + 1));
                near.flat_map(|it| curve.faults_at(it))
                    .map(|fault| (fault.code, curve.points[fault.at].level))
                    .collect()
            };
            if self.seats[other].is_lesson {
                return false;
            }
            let before = faults(self);
            self.points.swap(at, other);
            let after = faults(self);
            // A spike that only just hides behind two others is still felt.
            let fits_in = self
                .spike(other)
                .is_none_or(|(_, peak)| self.points[other].difficulty <= peak + self.settings.spike / 2.0);
            self.points.swap(at, other);
            (fits_in || fault.code != Code::Spike)
                && after.iter().all(|new| before.contains(new) && *new != (fault.code, level))
        })
    }

    pub fn describe(&self, fault: &Fault) -> String {
        let (point, reference) = (self.points[fault.at], fault.reference);
        let (own, id) = (point.difficulty, |at: usize| clip(self.pack.levels[self.points[at].level].id()));
        match fault.code {
            Code::Spike => {
                let rate = 100.0 * self.pack.levels[point.level].feel().map_or(0.0, |feel| feel.win_rate);
                format!(
                    "its difficulty is {own:.0} ({rate:.0}% wins), where the hard levels around it reach {reference:.0}."
                )
            }
            Code::NoBreather => format!(
                "at difficulty {own:.0} it comes straight after {} at {reference:.0}, and both are far above the levels around them.",
                id(fault.at - 1)
            ),
            Code::WeakFinale => format!(
                "it ends its chapter at difficulty {own:.0}, where the levels before it are typically {reference:.0}."
            ),
            Code::TagMismatch => {
                let (tag, others) =
                    (point.tag.map_or("", Tag::name), if own > reference { "hard" } else { "easy" });
                format!(
                    "it is tagged {tag} but its difficulty is {own:.0}, and the {others} levels nearby are typically {reference:.0}."
                )
            }
            _ => format!(
                "the {} levels from here to {} all play alike, at a difficulty of about {reference:.0}.",
                fault.length,
                id(fault.at + fault.length - 1)
            ),
        }
    }
}
