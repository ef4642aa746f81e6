//! The fingerprint of a level whose mechanics tie bottles to colors and to each other.
//!
//! Colors and bottles are told apart by what they are tied to, round after round, and a tie that remains is
//! broken at will. The whole level is then written in that order. So equal fingerprints always mean one puzzle, and
//! one puzzle gets two only if a broken tie was no symmetry, which takes a contrived level.

use std::fmt::Write;

use super::level::{Bottle, Level};
use super::terms::{Manner, Terms};
use crate::game::search::{bits, mix};

struct Marks<'a> {
    /// The open bottles, each with its index in the level.
    open: Vec<(usize, Bottle, &'a Manner)>,
    colors: Vec<u64>,
    /// By index in the level.
    bottles: Vec<u64>,
}

/// The members of a set among so many.
fn members(set: u64, count: usize) -> impl Iterator<Item = usize> {
    bits(set).take_while(move |&member| member < count)
}

fn color_sets(manner: &Manner) -> [u64; 3] {
    [manner.takes, manner.ends_with, manner.gate.map_or(0, |gate| gate.colors)]
}

fn watched(manner: &Manner) -> u64 {
    manner.gate.map_or(0, |gate| gate.bottles)
}

fn add(mark: &mut u64, tie: u64) {
    *mark = mark.wrapping_add(mix(tie));
}

fn distinct(marks: &[u64]) -> usize {
    marks.iter().collect::<std::collections::HashSet<_>>().len()
}

/// Each mark's place among them, and so its new name.
fn ranks(marks: &[u64]) -> Vec<usize> {
    let rank = |at: usize| (0..marks.len()).filter(|&other| (marks[other], other) < (marks[at], at)).count();
    (0..marks.len()).map(rank).collect()
}

/// Singles out the first of the least marks that are shared. Returns whether any were.
fn break_tie(marks: &mut [u64]) -> bool {
    let shared = (0..marks.len()).filter(|&at| marks[at + 1..].contains(&marks[at]));
    let Some(first) = shared.min_by_key(|&at| marks[at]) else { return false };
    marks[first] = mix(!marks[first]);
    true
}

impl Marks<'_> {
    fn refine(&mut self) {
        loop {
            let mut colors: Vec<u64> = self.colors.iter().map(|&mark| mix(mark)).collect();
            let mut bottles: Vec<u64> = self.bottles.iter().map(|&mark| mix(mark)).collect();
            for &(at, bottle, manner) in &self.open {
                let layers = bottle.layers().iter().map(|&color| usize::from(color)).enumerate();
                let sets = (100..).zip(color_sets(manner));
                let named = sets
                    .flat_map(|(role, set)| members(set, self.colors.len()).map(move |color| (role, color)));
                for (role, color) in layers.chain(named) {
                    add(&mut bottles[at], mix(self.colors[color]) ^ role as u64);
                    add(&mut colors[color], mix(self.bottles[at]) ^ role as u64);
                }
                for other in bits(watched(manner)) {
                    add(&mut bottles[at], self.bottles[other]);
                    add(&mut bottles[other], !self.bottles[at]);
                }
            }
            let has_split =
                distinct(&colors) + distinct(&bottles) > distinct(&self.colors) + distinct(&self.bottles);
            self.colors = colors;
            self.bottles = bottles;
            if !has_split {
                return;
            }
        }
    }
}

pub fn fingerprint(level: &Level, terms: &Terms) -> blake3::Hash {
    let all = level.bottles.iter().zip(&terms.bottles).enumerate();
    let open =
        all.filter(|(_, (bottle, _))| !bottle.locked).map(|(at, (&bottle, manner))| (at, bottle, manner));
    // Helpers open the locked bottles in their order, so that counts.
    let helpers: Vec<usize> = level.helper_indexes().take_while(|&at| at < level.bottles.len()).collect();
    let shape = |(at, bottle): (usize, &Bottle)| {
        let manner = &terms.bottles[at];
        let turn = helpers.iter().position(|&helper| helper == at);
        format!(
            "{:?}",
            (bottle.capacity, bottle.hidden, turn, manner.gives, manner.gate.map(|gate| gate.finished))
        )
    };
    let shapes: Vec<String> = level.bottles.iter().enumerate().map(shape).collect();
    let first_mark = |shape: &String| shape.bytes().fold(0, |mark, byte| mix(mark ^ u64::from(byte)));
    let mut marks = Marks {
        open: open.collect(),
        colors: vec![0; level.colors.len()],
        bottles: shapes.iter().map(first_mark).collect(),
    };
    marks.refine();
    while break_tie(&mut marks.colors) || break_tie(&mut marks.bottles) {
        marks.refine();
    }

    let (color_names, bottle_names) = (ranks(&marks.colors), ranks(&marks.bottles));
    let renamed =
        |set, names: &[usize]| members(set, names.len()).fold(0_u64, |set, it| set | 1 << names[it]);
    let mut lines = shapes;
    for &(at, bottle, manner) in &marks.open {
        let layers: Vec<usize> =
            bottle.layers().iter().map(|&color| color_names[usize::from(color)]).collect();
        let sets = color_sets(manner).map(|set| renamed(set, &color_names));
        _ = write!(lines[at], "{layers:?} {sets:?} {}", renamed(watched(manner), &bottle_names));
    }
    let mut lines: Vec<(usize, String)> = bottle_names.into_iter().zip(lines).collect();
    lines.sort_unstable();
    let settings = &level.settings;
    let reveal = level.bottles.iter().any(|bottle| bottle.hidden != 0).then_some(settings.reveal);
    let rules = (
        settings.pour,
        reveal,
        settings.move_limit,
        settings.capacity,
        terms.is_capped,
        terms.empties,
        terms.mixes,
    );
    blake3::hash(format!("{rules:?} {lines:?}").as_bytes())
}
