//! Sees that no level brings in two mechanics at once.

use std::collections::{BTreeMap, BTreeSet};

use super::Groups;
use crate::audit::pacing::Curve;
use crate::words::{self, clip};

pub struct Introductions {
    /// By level, without those that every level has.
    mechanics: Vec<BTreeSet<&'static str>>,
    /// The seat at which each first comes, once that is settled.
    first_seats: BTreeMap<&'static str, usize>,
}

impl Introductions {
    pub fn of(curve: &Curve) -> Introductions {
        let mut mechanics: Vec<_> = curve.pack.levels.iter().map(|level| level.entry.mechanics()).collect();
        let of_points = curve.points.iter().map(|point| mechanics[point.level].clone());
        let everywhere = of_points.reduce(|a, b| &a & &b).unwrap_or_default();
        mechanics.iter_mut().for_each(|own| own.retain(|name| !everywhere.contains(name)));
        Introductions { mechanics, first_seats: BTreeMap::new() }
    }

    fn new_at(&self, curve: &Curve, at: usize) -> Vec<&'static str> {
        let own = self.mechanics[curve.points[at].level].iter().copied();
        own.filter(|name| !self.first_seats.contains_key(name)).collect()
    }

    /// Where a level brings in several, it trades places with a later one that brings in fewer. The levels that
    /// bring one in then stay.
    pub fn space_out(&mut self, curve: &mut Curve, groups: &mut Groups) {
        for at in 0..groups.len() {
            if groups[at].is_some() && self.new_at(curve, at).len() > 1 {
                let distance =
                    |other: usize| (curve.points[other].difficulty - curve.points[at].difficulty).abs();
                let brings_one =
                    |other: &usize| groups[*other] == groups[at] && self.new_at(curve, *other).len() == 1;
                let nearest = (at + 1..groups.len())
                    .filter(brings_one)
                    .min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
                curve.points.swap(at, nearest.unwrap_or(at));
            }
            for name in self.new_at(curve, at) {
                self.first_seats.insert(name, at);
                groups[at] = None;
            }
        }
    }

    /// Whether the level's mechanics have all come in before the seat.
    pub fn allows(&self, level: usize, seat: usize) -> bool {
        self.mechanics[level].iter().all(|name| self.first_seats.get(name).is_some_and(|&first| first < seat))
    }

    /// The seats that bring in several, with their names.
    pub fn crowded(&self, curve: &Curve) -> Vec<(usize, Vec<&'static str>)> {
        let mut known = BTreeSet::new();
        let new_at = |at: usize| {
            let own = self.mechanics[curve.points[at].level].iter().copied();
            (at, Vec::from_iter(own.filter(|name| known.insert(*name))))
        };
        (0..curve.points.len()).map(new_at).filter(|(_, new)| new.len() > 1).collect()
    }

    pub fn complaints(&self, curve: &Curve) -> Vec<String> {
        let complaint = |(at, new): (usize, Vec<&str>)| {
            let id = clip(curve.level(at).id());
            format!(
                "{id} brings in {} at once, and no level that can move has just one of them.",
                words::list(new, "and")
            )
        };
        self.crowded(curve).into_iter().map(complaint).collect()
    }
}
