//! Random levels and an exhaustive search on the plain rules, to test the tuned code against.

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use serde_json::json;

use super::level::{Bottle, Level};
use super::mechanics::Property;
use super::{Sort, layout, read};
use crate::doc::Document;
use crate::game::engine::Table;
use crate::game::search::NEVER;
use crate::game::{Position, Random};

fn try_level(json: &str) -> Result<Level, crate::finding::Problem> {
    let document = Document::parse(json)?;
    layout::check(
        read::setup(&Sort::DEFAULT, document.root(), &mut Default::default())?,
        &mut Default::default(),
    )
}

pub fn level(json: &str) -> Level {
    try_level(json).unwrap()
}

/// A small level with any mix of the rules and mechanics.
pub fn random_level(random: &mut Random) -> Level {
    loop {
        let capacity = random.random_range(2..=5_usize);
        let mixed_sizes = random.random_bool(0.2);
        let filled = random.random_range(2..=(14 / capacity).min(5));
        let colors = if random.random_bool(0.25) { random.random_range(2..=filled) } else { filled };
        let sizes: Vec<usize> = (0..filled + random.random_range(0..=2))
            .map(|_| if mixed_sizes { random.random_range(1..=capacity) } else { capacity })
            .collect();
        let mut layers: Vec<usize> =
            (0..filled).flat_map(|bottle| vec![bottle % colors; sizes[bottle]]).collect();
        layers.shuffle(random);

        let spread = if random.random_bool(0.5) { sizes.len() } else { filled };
        let mut contents = vec![Vec::new(); sizes.len()];
        for color in layers {
            let open: Vec<usize> = (0..spread).filter(|&at| contents[at].len() < sizes[at]).collect();
            contents[*open.choose(random).unwrap()].push(color);
        }
        let fog = *[0.0, 0.0, 0.5].choose(random).unwrap();
        let bottles: Vec<_> = (contents.iter().zip(&sizes))
            .map(|(layers, size)| {
                let hidden: Vec<usize> = (0..layers.len()).filter(|_| random.random_bool(fog)).collect();
                let locked = layers.is_empty() && random.random_bool(0.2);
                json!({"layers": layers, "capacity": size, "hidden": hidden, "locked": locked})
            })
            .collect();
        let pour = ["fit", "whole", "unit"].choose(random);
        let reveal = ["layer", "run"].choose(random);
        let fields = json!({"capacity": capacity, "pour": pour, "reveal": reveal, "bottles": bottles});
        if let Ok(level) = try_level(&fields.to_string()) {
            return level;
        }
    }
}

/// The same level with its colors renamed and its open bottles in another order.
pub fn disguise(level: &Level, random: &mut Random) -> Level {
    let mut names: Vec<u8> = (0..level.colors.len() as u8).collect();
    names.shuffle(random);
    let (locked, mut bottles): (Vec<Bottle>, Vec<Bottle>) =
        level.bottles.iter().partition(|bottle| bottle.locked);
    bottles.shuffle(random);
    for bottle in &mut bottles {
        bottle.slots[..bottle.height.into()].iter_mut().for_each(|color| *color = names[usize::from(*color)]);
    }
    Level { bottles: [locked, bottles].concat(), ..level.clone() }
}

/// The fewest moves that win, by breadth-first search.
pub fn fewest_moves(start: &Table<Level>) -> u32 {
    let is_order_irrelevant = start.rules.keeps(&[Property::Interchangeable]);
    let mut seen = HashSet::new();
    let mut layer = vec![start.clone()];
    for moves in 0.. {
        if layer.iter().any(Table::is_won) {
            return moves;
        }
        layer = layer.iter().flat_map(Table::successors).map(|(_, next)| next).collect();
        layer.retain(|table| {
            let mut key = table.position.clone();
            if is_order_irrelevant {
                key.sort_unstable();
            }
            seen.insert(key)
        });
        if layer.is_empty() {
            break;
        }
    }
    NEVER
}
