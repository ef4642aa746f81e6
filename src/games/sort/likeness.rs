//! The fingerprint of a level whose mechanics tie bottles to colors and to each other.
//!
//! Colors and bottles are told apart by what they are tied to, round after round, and a tie that remains is
//! broken. The whole level is then written in that order. So equal fingerprints always mean one puzzle, and
//! one puzzle gets two only if a broken tie was no symmetry, which takes a contrived level.

use serde_json::{Value, json};

use super::level::Level;
use crate::fields::Type;
use crate::search::mix;
use crate::sorting::sorted;

/// A color or a bottle, by its index.
#[derive(Clone, Copy)]
enum Thing {
    Color(usize),
    Bottle(usize),
}

#[derive(Clone)]
struct Marks<'a> {
    /// What names a thing, which is the level itself if it is `None`; a number for how it does; and the thing.
    ties: &'a [(Option<usize>, u64, Thing)],
    colors: Vec<u64>,
    bottles: Vec<u64>,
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
            for &(owner, role, thing) in self.ties {
                let (old, new) = match thing {
                    Thing::Color(color) => (self.colors[color], &mut colors[color]),
                    Thing::Bottle(bottle) => (self.bottles[bottle], &mut bottles[bottle]),
                };
                add(new, !mix(owner.map_or(0, |owner| self.bottles[owner])) ^ role);
                owner.into_iter().for_each(|owner| add(&mut bottles[owner], mix(old) ^ role));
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

fn mark_of(text: &str) -> u64 {
    text.bytes().fold(0, |mark, byte| mix(mark ^ u64::from(byte)))
}

/// A mechanic's value with other names for the things in it. The order of its lists says nothing.
fn renamed(kind: Type, mut value: Value, name: &mut dyn FnMut(Thing) -> usize) -> Value {
    fn put_in_order(value: &mut Value) {
        match value {
            Value::Array(entries) => entries.sort_by_cached_key(Value::to_string),
            Value::Object(members) => members.values_mut().for_each(put_in_order),
            _ => {}
        }
    }
    kind.each_leaf(&mut value, &mut |kind, leaf| match (kind, leaf.as_u64()) {
        (Type::Color, Some(color)) => *leaf = name(Thing::Color(color as usize)).into(),
        (Type::Color, None) => *leaf = "absent".into(),
        (Type::Part, Some(bottle)) => *leaf = name(Thing::Bottle(bottle as usize)).into(),
        _ => {}
    });
    put_in_order(&mut value);
    value
}

/// A line for each bottle and a last one for the rules. `name` gets a thing, its owner and its role.
fn written(level: &Level, mut name: impl FnMut(Option<usize>, u64, Thing) -> usize) -> Vec<String> {
    let mut lines = Vec::new();
    for (at, bottle) in level.bottles.iter().enumerate() {
        // Helpers open the locked bottles in their order, so that counts.
        let turn = bottle.locked.then(|| level.helper_indexes().position(|helper| helper == at));
        let layers = (0..)
            .zip(bottle.layers())
            .map(|(height, &color)| name(Some(at), height, Thing::Color(color.into())));
        lines.push(json!([bottle.capacity, bottle.hidden, turn, Vec::from_iter(layers)]).to_string());
    }
    let settings = &level.settings;
    let reveal = level.bottles.iter().any(|bottle| bottle.hidden != 0).then_some(settings.reveal);
    lines.push(json!([settings.pour, reveal, settings.move_limit, settings.capacity]).to_string());
    for (field, owner, value) in level.stated_mechanics() {
        let value = renamed(field.kind, value, &mut |thing| name(owner, mark_of(field.name), thing));
        lines[owner.unwrap_or(level.bottles.len())] += &format!(" {}={value}", field.name);
    }
    lines
}

pub fn fingerprint(level: &Level) -> blake3::Hash {
    let mut ties = Vec::new();
    let nameless = written(level, |owner, role, thing| {
        ties.push((owner, role, thing));
        0
    });
    let bottles = nameless[..level.bottles.len()].iter().map(|line| mark_of(line)).collect();
    let mut marks = Marks { ties: &ties, colors: vec![0; level.colors.len()], bottles };
    marks.refine();
    while let Some(finer) = marks.with_a_tie_broken() {
        marks = finer;
    }

    let (colors, bottles) = (ranks(&marks.colors), ranks(&marks.bottles));
    let lines = written(level, |_, _, thing| match thing {
        Thing::Color(color) => colors[color],
        Thing::Bottle(bottle) => bottles[bottle],
    });
    let lines: Vec<(usize, String)> = sorted(bottles.iter().copied().chain([usize::MAX]).zip(lines));
    blake3::hash(format!("{lines:?}").as_bytes())
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use rand::SeedableRng;
    use rand::seq::SliceRandom;
    use serde_json::Value;

    use super::super::notation::{index_of, label};
    use super::super::testing::{fewest_moves, mixture_fields, try_level};
    use crate::rules::Random;
    use crate::rules::Table;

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
            let [own, twins] = [&level, &twin].map(super::fingerprint);
            assert_eq!(own, twins, "{fields}");
            if level.bottles.iter().map(|bottle| bottle.height).sum::<u8>() <= 4 {
                let answer = fewest_moves(&Table::new(&level, 0));
                assert_eq!(*answers.entry(own).or_insert(answer), answer, "{fields}");
            }
        }
    }
}
