//! Deals random levels for the generator.

use rand::RngExt;
use rand::seq::SliceRandom;
use serde_json::{Map, Value, json};

use crate::rules::Random;
use crate::rules::deal::{Brief, Draft};

pub const LESSONS: [&str; 10] = [
    "pour",
    "empty-bottle",
    "runs",
    "three-colors",
    "part-filled",
    "locked-bottle",
    "hidden-layers",
    "four-colors",
    "move-limit",
    "tall-bottles",
];

const PALETTE: [&str; 14] = [
    "red", "blue", "green", "yellow", "purple", "orange", "cyan", "pink", "brown", "lime", "navy", "gray",
    "teal", "white",
];

#[derive(Clone, Copy)]
struct Recipe {
    colors: usize,
    capacity: usize,
    /// Bottles beyond one for each color.
    spare: usize,
    /// How many of the spare bottles start with layers in them too.
    part_filled: usize,
    /// The chance that a bottle's lower layers are hidden.
    fog: f64,
    locked: bool,
    spare_moves: Option<u32>,
}

const PLAIN: Recipe =
    Recipe { colors: 3, capacity: 4, spare: 2, part_filled: 0, fog: 0.0, locked: false, spare_moves: None };

fn lesson(name: &str) -> Recipe {
    match name {
        "pour" => Recipe { colors: 1, spare: 1, part_filled: 1, ..PLAIN },
        "empty-bottle" => Recipe { colors: 2, capacity: 2, spare: 1, ..PLAIN },
        "runs" => Recipe { colors: 2, ..PLAIN },
        "part-filled" => Recipe { part_filled: 1, ..PLAIN },
        "locked-bottle" => Recipe { locked: true, ..PLAIN },
        "hidden-layers" => Recipe { fog: 0.7, ..PLAIN },
        "four-colors" => Recipe { colors: 4, ..PLAIN },
        "move-limit" => Recipe { colors: 4, spare_moves: Some(6), ..PLAIN },
        "tall-bottles" => Recipe { colors: 4, capacity: 5, ..PLAIN },
        _ => PLAIN,
    }
}

fn campaign(intensity: f64, random: &mut Random) -> Recipe {
    let colors = (3.5 + 10.0 * intensity + random.random_range(-1.0..1.0)).round() as usize;
    Recipe {
        colors: colors.clamp(3, PALETTE.len()),
        capacity: if colors <= 10 && random.random_bool(0.15) { 5 } else { 4 },
        part_filled: usize::from(random.random_bool(0.1)),
        fog: if random.random_bool(0.15) { 0.5 } else { 0.0 },
        locked: random.random_bool(0.2),
        spare_moves: random.random_bool(0.08).then_some(4 + colors as u32),
        ..PLAIN
    }
}

pub fn deal(brief: &mut Brief) -> Draft {
    let random = &mut *brief.random;
    let recipe = brief.lesson.map_or_else(|| campaign(brief.intensity, random), lesson);
    let mut layers = PALETTE[..recipe.colors].repeat(recipe.capacity);
    layers.shuffle(random);
    let mut slots: Vec<usize> =
        (0..recipe.colors + recipe.part_filled).collect::<Vec<_>>().repeat(recipe.capacity);
    slots.shuffle(random);
    let mut contents = vec![Vec::new(); recipe.colors + recipe.spare];
    slots.into_iter().zip(layers).for_each(|(bottle, color)| contents[bottle].push(color));

    let mut bottles: Vec<Value> = (contents.into_iter())
        .map(|layers| match layers.len() {
            height if height > 2 && random.random_bool(recipe.fog) => {
                json!({"layers": layers, "hidden": height - 2})
            }
            _ => json!(layers),
        })
        .collect();
    bottles.extend(recipe.locked.then(|| json!({"layers": [], "locked": true})));
    let fields =
        Map::from_iter([("capacity".into(), recipe.capacity.into()), ("bottles".into(), bottles.into())]);
    Draft {
        fields,
        teaches: Vec::from_iter(brief.lesson),
        least_moves: recipe.colors as u32,
        spare_moves: recipe.spare_moves,
        nodes: None,
    }
}
