//! The fingerprint of a level whose mechanics tie bottles to colors and to each other.
//!
//! Colors and bottles are told apart by what they are tied to, round after round, and a tie that remains is
//! broken. The whole level is then written in that order. So equal fingerprints always mean one puzzle, and
//! one puzzle gets two only if a broken tie was no symmetry, which takes a contrived level.

use std::fmt::Write;

use super::level::{Bottle, Level};
use super::terms::{BottleTerms, Terms};
use crate::search::{bits, mix};

#[derive(Clone)]
struct Marks<'a> {
    /// The open bottles, each with its index in the level.
    open: Vec<(usize, Bottle, &'a BottleTerms)>,
    colors: Vec<u64>,
    /// By index in the level.
    bottles: Vec<u64>,
}

/// The members of a set among so many.
fn members(set: u64, count: usize) -> impl Iterator<Item = usize> {
    bits(set).take_while(move |&member| member < count)
}

fn color_sets(manner: &BottleTerms) -> [u64; 3] {
    [manner.takes, manner.ends_with, manner.gate.map_or(0, |gate| gate.colors)]
}

fn watched(manner: &BottleTerms) -> u64 {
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

/// Those that share the least mark that is shared.
fn first_tie(marks: &[u64]) -> Vec<usize> {
    let shared = (0..marks.len()).filter(|&at| marks[at + 1..].contains(&marks[at]));
    let least = shared.map(|at| marks[at]).min();
    (0..marks.len()).filter(|&at| Some(marks[at]) == least).collect()
}

impl Marks<'_> {
    /// Singles out a color that is tied, or else a bottle. Of colors it takes the one that gives the least marks.
    fn with_a_tie_broken(&self) -> Option<Self> {
        let singling_out = |choose: &dyn Fn(&mut Self) -> &mut u64| {
            let mut marks = self.clone();
            let mark = choose(&mut marks);
            *mark = mix(!*mark);
            marks.refine();
            marks
        };
        let sum = |marks: &Self| marks.colors.iter().fold(0_u64, |sum, &mark| sum.wrapping_add(mark));
        let by_color =
            first_tie(&self.colors).into_iter().map(|at| singling_out(&|marks| &mut marks.colors[at]));
        by_color.min_by_key(sum).or_else(|| {
            let at = *first_tie(&self.bottles).first()?;
            Some(singling_out(&|marks| &mut marks.bottles[at]))
        })
    }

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
    while let Some(finer) = marks.with_a_tie_broken() {
        marks = finer;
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

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use rand::SeedableRng;
    use rand::seq::SliceRandom;
    use serde_json::Value;

    use super::super::notation::{index_of, label};
    use super::super::testing::{fewest_moves, mixture_fields, try_level};
    use crate::puzzle::engine::Table;
    use crate::rules::Random;

    /// The same level with its colors renamed and its open bottles in another order.
    fn disguise(fields: &Value, random: &mut Random) -> Value {
        let bottles = fields["bottles"].as_array().unwrap();
        let mut origins: Vec<usize> =
            (0..bottles.len()).filter(|&at| bottles[at]["locked"] == false).collect();
        origins.shuffle(random);
        origins.extend((0..bottles.len()).filter(|&at| bottles[at]["locked"] == true));
        let rename = |color: &mut Value| *color = (20 - color.as_u64().unwrap()).into();
        let moved = |&origin: &usize| {
            let mut bottle = bottles[origin].clone();
            bottle["layers"].as_array_mut().unwrap().iter_mut().for_each(rename);
            for pointer in ["/only", "/opens/color"] {
                bottle.pointer_mut(pointer).map(rename);
            }
            if let Some(watched) = bottle.pointer_mut("/opens/bottles/0") {
                let old = usize::from(index_of(watched.as_str().unwrap()).unwrap());
                *watched = label(origins.iter().position(|&it| it == old).unwrap()).into();
            }
            bottle
        };
        let mut fields = fields.clone();
        fields["bottles"] = origins.iter().map(moved).collect();
        fields
    }

    #[test]
    fn a_disguise_has_the_same_fingerprint_and_equal_fingerprints_have_one_answer() {
        let mut random = Random::seed_from_u64(1);
        let mut answers = HashMap::new();
        for _ in 0..3000 {
            let fields = mixture_fields(&mut random);
            let Ok(level) = try_level(&fields.to_string()) else { continue };
            let twin = try_level(&disguise(&fields, &mut random).to_string()).unwrap();
            let [own, twins] = [&level, &twin].map(|it| super::fingerprint(it, &it.terms().unwrap()));
            assert_eq!(own, twins, "{fields}");
            if level.bottles.iter().map(|bottle| bottle.height).sum::<u8>() <= 4 {
                let answer = fewest_moves(&Table::new(&level, 0));
                assert_eq!(*answers.entry(own).or_insert(answer), answer, "{fields}");
            }
        }
    }
}
