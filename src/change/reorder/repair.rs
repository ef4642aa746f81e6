//! Swaps levels to rid an order of its faults, by the same rules that the audit finds them with.

use rand::RngExt;

use super::Groups;
use super::mechanics::Introductions;
use crate::audit::pacing::{Curve, Fault};
use crate::finding::Code;
use crate::rules::Random;

/// In strain, which is about points of difficulty.
pub const OF_A_SPIKE: f64 = 12.0;
/// For each point that a level lies further from the trend than a sawtooth does.
const OF_A_STRAY_POINT: f64 = 0.3;
const SWING: f64 = 6.0;
const OF_A_MOVED_LEVEL: f64 = 0.5;

const PASSES: usize = 6;
/// For one fault: the swaps that are weighed, and of those that help, how many are compared.
const MOST_TRIES: usize = 80;
const MOST_COMPARED: usize = 4;
/// A swap is weighed by the faults this near to its two seats.
const REACH: usize = 7;

fn weight(fault: &Fault) -> f64 {
    match fault.code {
        Code::Spike | Code::NoBreather => OF_A_SPIKE + fault.excess / 2.0,
        Code::WeakFinale => OF_A_SPIKE / 2.0 + fault.excess / 2.0,
        Code::TagMismatch => OF_A_SPIKE / 4.0,
        Code::OffCurve | Code::Flat | Code::Wall if fault.length > 1 => fault.length as f64 / 2.0,
        Code::OffCurve => OF_A_SPIKE / 4.0,
        _ => 0.0,
    }
}

fn straying(curve: &Curve, trend: &[f64], at: usize) -> f64 {
    OF_A_STRAY_POINT * ((curve.points[at].difficulty - trend[at]).abs() - SWING).max(0.0)
}

/// How badly the whole order is paced.
pub fn strain(curve: &Curve, trend: &[f64]) -> f64 {
    curve.faults().iter().map(weight).sum::<f64>()
        + (0..trend.len()).map(|at| straying(curve, trend, at)).sum::<f64>()
}

fn strain_around(curve: &Curve, trend: &[f64], seats: [usize; 2]) -> f64 {
    let near = |at: usize| at.saturating_sub(REACH)..trend.len().min(at + REACH + 1);
    let only_second = near(seats[1]).filter(|at| !near(seats[0]).contains(at));
    let faults: f64 = near(seats[0])
        .chain(only_second)
        .flat_map(|at| curve.faults_at(at))
        .map(|fault| weight(&fault))
        .sum();
    let own = |at: usize| {
        let has_moved = curve.points[at].level != curve.seats[at].index;
        straying(curve, trend, at) + if has_moved { OF_A_MOVED_LEVEL } else { 0.0 }
    };
    faults + own(seats[0]) + own(seats[1])
}

pub fn repair(
    curve: &mut Curve,
    groups: &Groups,
    trend: &[f64],
    introductions: &Introductions,
    random: &mut Random,
) {
    let mut repairer = Repairer { curve, groups, trend, introductions, random };
    for _ in 0..PASSES {
        let swaps = (0..trend.len()).filter(|&at| repairer.mend(at)).count();
        if swaps == 0 {
            break;
        }
    }
}

struct Repairer<'a, 'c> {
    curve: &'a mut Curve<'c>,
    groups: &'a Groups,
    trend: &'a [f64],
    introductions: &'a Introductions,
    random: &'a mut Random,
}

impl Repairer<'_, '_> {
    /// Returns whether it made a swap.
    fn mend(&mut self, at: usize) -> bool {
        let codes: Vec<Code> = self.curve.faults_at(at).map(|fault| fault.code).collect();
        // A level that was left over in the deal may lie far off, and yet be no fault.
        let has_moved = self.curve.points[at].level != self.curve.seats[at].index;
        let is_stray = has_moved && self.curve.points[at].difficulty - self.trend[at] > 1.5 * SWING;
        if codes.is_empty() && !is_stray {
            return false;
        }
        let mut helpful: Vec<(f64, [usize; 2])> = Vec::new();
        for attempt in 0..MOST_TRIES {
            let own = if codes.contains(&Code::NoBreather) && attempt % 2 == 1 { at - 1 } else { at };
            let Some(other) = self.partner(own, attempt) else { continue };
            let seats = [own, other];
            let before = strain_around(self.curve, self.trend, seats);
            self.curve.points.swap(own, other);
            let gain = before - strain_around(self.curve, self.trend, seats);
            self.curve.points.swap(own, other);
            helpful.extend((gain > OF_A_MOVED_LEVEL).then_some((gain, seats)));
            if helpful.len() == MOST_COMPARED {
                break;
            }
        }
        let best = helpful.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
        best.inspect(|(_, [own, other])| self.curve.points.swap(*own, *other)).is_some()
    }

    /// A random seat, further away with each attempt. Every fourth is where the trend would have the level.
    fn partner(&mut self, own: usize, attempt: usize) -> Option<usize> {
        let home = self.trend.partition_point(|&it| it < self.curve.points[own].difficulty);
        let middle = if attempt % 4 >= 3 { home } else { own };
        let reach = 4 + attempt * attempt * self.trend.len() / (MOST_TRIES * MOST_TRIES);
        let other =
            self.random.random_range(middle.saturating_sub(reach)..self.trend.len().min(middle + reach + 1));
        let may_sit = |from: usize, to: usize| self.introductions.allows(self.curve.points[from].level, to);
        let may_swap = own != other && self.groups[own].is_some() && self.groups[own] == self.groups[other];
        (may_swap && may_sit(own, other) && may_sit(other, own)).then_some(other)
    }
}
