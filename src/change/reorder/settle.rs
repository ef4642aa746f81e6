//! Rids an order of its last findings, whatever that does to its shape.
//!
//! Any level that can move may be moved here, lessons and those that bring in a mechanic too, as long as no level then
//! brings in more at once than before.

use rand::RngExt;

use super::Groups;
use super::mechanics::Introductions;
use crate::audit::pacing::{Curve, Fault, overloads};
use crate::finding::Code;
use crate::pack::Tag;
use crate::rules::Random;

/// A swap changes no finding that is further from it.
const REACH: usize = 32;
/// In seats looked at: for one finding, and in all.
const WORK_FOR_ONE: usize = 150_000;
const WORK: usize = 6_000_000;
/// Beside a finding's 1: for each level of a stretch, and for each point past a threshold. They show the way out of a
/// finding that takes several swaps.
const OF_A_LEVEL: f64 = 0.2;
const OF_A_POINT: f64 = 0.02;
/// For each point that the two levels differ by, so that the least change is taken.
const OF_A_CHANGE: f64 = 0.001;
/// So many helpful swaps are compared.
const MOST_COMPARED: usize = 6;

/// The findings that the order is to blame for.
pub fn findings(curve: &Curve) -> usize {
    curve.faults().iter().filter(|fault| fault.code != Code::Surprise).count() + overloaded(curve).len()
}

fn overloaded(curve: &Curve) -> Vec<usize> {
    let lessons = (0..curve.seats.len()).take_while(|&at| curve.seats[at].is_lesson);
    overloads(lessons.map(|at| curve.level(at))).into_iter().map(|(at, _)| at).collect()
}

pub fn settle(curve: &mut Curve, groups: &Groups, introductions: &Introductions, random: &mut Random) {
    let mut settler = Settler { curve, groups, introductions, random, work: 0 };
    let mut given_up = Vec::new();
    while settler.work < WORK {
        let overloads = overloaded(settler.curve).into_iter().map(|at| (Code::TutorialOverload, at..at + 1));
        let faults = settler.curve.local_faults().into_iter().map(|fault| (fault.code, fault.points()));
        let Some(next) = overloads.chain(faults).find(|it| !given_up.contains(it)) else { return };
        settler.work += groups.len();
        if !settler.mend(next.1.clone()) {
            given_up.push(next);
        }
    }
}

struct Settler<'a, 'c> {
    curve: &'a mut Curve<'c>,
    groups: &'a Groups,
    introductions: &'a Introductions,
    random: &'a mut Random,
    work: usize,
}

impl Settler<'_, '_> {
    /// Returns whether it made a swap.
    fn mend(&mut self, seats: std::ops::Range<usize>) -> bool {
        let (count, most_work) = (self.groups.len(), self.work + WORK_FOR_ONE);
        let crowded = self.introductions.crowded(self.curve).len();
        let mut helpful: Vec<(f64, [usize; 2])> = Vec::new();
        while self.work < most_work && helpful.len() < MOST_COMPARED {
            // A level may stand out only because of its neighbors, so those are moved too.
            let [own_reach, other_reach] =
                [[0, 0, 1, 6], [8, 40, count, count]].map(|it| it[self.random.random_range(0..4)]);
            let mut near = |reach: usize| {
                self.random.random_range(seats.start.saturating_sub(reach)..count.min(seats.end + reach))
            };
            let pair = [near(own_reach), near(other_reach)];
            self.work += REACH;
            if !self.may_swap(pair) {
                continue;
            }
            let change =
                (self.curve.points[pair[0]].difficulty - self.curve.points[pair[1]].difficulty).abs();
            let before = self.trouble_around(pair);
            self.curve.points.swap(pair[0], pair[1]);
            let gain = before - self.trouble_around(pair) - OF_A_CHANGE * change;
            if gain > OF_A_POINT && self.introductions.crowded(self.curve).len() <= crowded {
                helpful.push((gain, pair));
            }
            self.curve.points.swap(pair[0], pair[1]);
        }
        let best = helpful.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
        best.inspect(|(_, [one, other])| self.curve.points.swap(*one, *other)).is_some()
    }

    /// A level that is tagged as a lesson stays among the lessons.
    fn may_swap(&self, [one, other]: [usize; 2]) -> bool {
        let leaves_lessons = |from: usize, to: usize| {
            self.curve.points[from].tag == Some(Tag::Tutorial) && !self.curve.seats[to].is_lesson
        };
        let is_free = one != other && self.groups[one].is_some() && self.groups[one] == self.groups[other];
        is_free && !leaves_lessons(one, other) && !leaves_lessons(other, one)
    }

    fn trouble_around(&mut self, pair: [usize; 2]) -> f64 {
        let around = |at: usize| at.saturating_sub(REACH)..self.groups.len().min(at + REACH + 1);
        let [first, second] = [pair[0].min(pair[1]), pair[0].max(pair[1])].map(around);
        let parts = if first.end < second.start { [first, second] } else { [first.start..second.end, 0..0] };
        let weight = |fault: &Fault| match fault.length {
            1 => 1.0 + OF_A_POINT * fault.excess.min(1.0 / OF_A_POINT),
            length => 1.0 + OF_A_LEVEL * length as f64,
        };
        let mut trouble = overloaded(self.curve).len() as f64;
        for part in parts {
            self.work += part.len();
            trouble += self.curve.part(part).local_faults().iter().map(weight).sum::<f64>();
        }
        trouble
    }
}
