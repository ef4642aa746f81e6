//! Random levels and an exhaustive search on the plain rules, to test the tuned code against.

use std::collections::{HashMap, VecDeque};
use std::ops::RangeInclusive;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use serde_json::{Value, json};

use super::bottle::Bottle;
use super::level::{Bottles, Level};
use super::notation::label;
use crate::puzzle::Playable;
use crate::rules::{Move, NEVER, Random, Rules, Table};
use crate::search::testing::breadth_first;

/// Of [`add_mechanic`].
const KINDS: u32 = 8;

pub fn try_level(json: &str) -> Result<Level, crate::finding::Problem> {
    crate::puzzle::testing::read(json)
}

pub fn puzzle(level: Level) -> Playable<Level> {
    let move_limit = level.settings.move_limit;
    Playable::new(level, move_limit, Default::default())
}

pub fn level(json: &str) -> Level {
    try_level(json).unwrap()
}

/// A small level with any mix of the pour rules, sizes, hidden layers and locks.
pub fn random_level(random: &mut Random) -> Level {
    first_valid(|| plain_fields(14, 2..=5, random))
}

/// It has enough colors for the order of digging to matter, and often too many positions for the oracle.
pub fn larger_level(random: &mut Random) -> Level {
    first_valid(|| plain_fields(30, 5..=8, random))
}

/// A small level of water in which every color fills a tall bottle, and the spare bottles are mostly shorter.
pub fn with_short_spares(random: &mut Random) -> Level {
    first_valid(|| {
        let (colors, capacity) = *[(4, 3), (3, 4), (3, 4), (4, 4), (2, 6)].choose(random).unwrap();
        let mut sizes = vec![capacity; colors];
        sizes.extend((0..random.random_range(2..=3)).map(|_| random.random_range(1..=capacity / 2 + 1)));
        sizes.extend(random.random_bool(0.2).then_some(capacity));
        let mut layers = (0..colors).collect::<Vec<_>>().repeat(capacity);
        layers.shuffle(random);
        // A short bottle may start with layers too.
        if random.random_bool(0.3) {
            sizes.shuffle(random);
        }
        let fog = *[0.0, 0.0, 0.3].choose(random).unwrap();
        let mut bottle = |size: usize| {
            let own = layers.split_off(layers.len().saturating_sub(size));
            let hidden: Vec<usize> = (0..own.len()).filter(|_| random.random_bool(fog)).collect();
            json!({"layers": own, "capacity": size, "hidden": hidden})
        };
        let bottles: Vec<Value> = sizes.into_iter().map(&mut bottle).collect();
        let pour = ["fit", "fit", "whole"].choose(random);
        let finished = ["stays", "stays", "capped"].choose(random);
        json!({"capacity": capacity, "pour": pour, "finished": finished, "bottles": bottles})
    })
}

/// A small level with any mix of the mechanics that the fast solver takes.
pub fn random_mixture(random: &mut Random) -> Level {
    first_valid(|| mixture_fields(random))
}

/// The same with little room, and yet a win. One color has a bottle of its own, which it often has to give up.
///
/// A rule that prunes too much shows only where there is a win, and most random levels that have one also have a
/// mechanic that is never in the way. So here the mechanics come first, and layouts are tried until one is won.
pub fn cramped_mixture(random: &mut Random) -> Level {
    const LAYOUTS: usize = 60;
    const MOST_POSITIONS: usize = 2000;
    let is_won = |level: &Level| {
        Atlas::of(&Table::new(level, 0), MOST_POSITIONS).is_some_and(|it| it.places[0].fewest_moves != NEVER)
    };
    loop {
        let finished = ["stays", "stays", "capped", "empties"].choose(random);
        let kinds = Vec::from_iter((0..random.random_range(1..=2)).map(|_| random.random_range(0..KINDS)));
        for _ in 0..LAYOUTS {
            let mut fields = cramped_fields(random);
            fields["finished"] = json!(finished);
            let bottles = fields["bottles"].as_array_mut().unwrap();
            for &kind in &kinds {
                let at = random.random_range(0..bottles.len());
                add_mechanic(bottles, at, kind, random);
            }
            if let Some(level) = try_level(&fields.to_string()).ok().filter(is_won) {
                return level;
            }
        }
    }
}

pub fn random_mixture_onto_any(random: &mut Random) -> Level {
    first_valid(|| {
        let mut fields = with_mechanics(plain_fields(10, 2..=3, random), random);
        fields["onto"] = "any".into();
        fields
    })
}

/// A small level with bombs, with layers to uncover or with both, and often with other mechanics too.
pub fn random_with_bombs_or_uncover(random: &mut Random) -> Level {
    first_valid(|| {
        let mut fields =
            if random.random() { mixture_fields(random) } else { plain_fields(12, 2..=4, random) };
        let bombs: Vec<Value> = (0..random.random_range(0..=2))
            .map(|color| json!({"color": color, "fuse": random.random_range(1..=9)}))
            .collect();
        fields["uncover"] = (bombs.is_empty() || random.random()).into();
        fields["bombs"] = bombs.into();
        fields
    })
}

pub fn mixture_fields(random: &mut Random) -> Value {
    with_mechanics(plain_fields(12, 2..=4, random), random)
}

fn first_valid(mut fields: impl FnMut() -> Value) -> Level {
    loop {
        if let Ok(level) = try_level(&fields().to_string()) {
            return level;
        }
    }
}

fn with_mechanics(mut fields: Value, random: &mut Random) -> Value {
    fields["finished"] = (*["stays", "capped", "empties"].choose(random).unwrap()).into();
    let spare = json!({"layers": [], "capacity": fields["capacity"], "locked": false});
    let bottles = fields["bottles"].as_array_mut().unwrap();
    bottles.extend(random.random_bool(0.6).then_some(spare));
    let count = bottles.len();
    for _ in 0..random.random_range(0..=3) {
        // The last is often empty, where a mechanic is less likely to rule out every win.
        let at = if random.random_bool(0.4) { count - 1 } else { random.random_range(0..count) };
        add_mechanic(bottles, at, random.random_range(0..KINDS), random);
    }
    fields
}

fn add_mechanic(bottles: &mut [Value], at: usize, kind: u32, random: &mut Random) {
    let colors: Vec<Value> = bottles.iter().flat_map(|it| it["layers"].as_array().unwrap().clone()).collect();
    let color = colors.choose(random).unwrap();
    let (key, value) = match kind {
        0 | 1 => ("only", color.clone()),
        2 => ("role", "sink".into()),
        3 => ("role", "source".into()),
        4 => ("role", "storage".into()),
        5 => ("opens", json!({"color": color})),
        6 => ("opens", json!({"finished": random.random_range(1..=2)})),
        _ => ("opens", json!({"bottles": [label(random.random_range(0..bottles.len()))]})),
    };
    bottles[at][key] = value;
}

fn plain_fields(most_layers: usize, filled: RangeInclusive<usize>, random: &mut Random) -> Value {
    let capacity = random.random_range(2..=5_usize);
    let mixed_sizes = random.random_bool(0.2);
    let filled = random.random_range(*filled.start()..=(most_layers / capacity).min(*filled.end()));
    let colors = if random.random_bool(0.25) { random.random_range(2..=filled) } else { filled };
    let sizes: Vec<usize> = (0..filled + random.random_range(0..=2))
        .map(|_| if mixed_sizes { random.random_range(1..=capacity) } else { capacity })
        .collect();
    let mut layers: Vec<usize> =
        (0..filled).flat_map(|bottle| vec![bottle % colors; sizes[bottle]]).collect();
    layers.shuffle(random);

    let spread = if random.random_bool(0.5) { sizes.len() } else { filled };
    let mut contents = vec![Vec::new(); sizes.len()];
    scatter(layers, &mut contents[..spread], &sizes, random);
    fields_of(capacity, &contents, &sizes, random)
}

/// Puts each layer into some bottle that has room.
fn scatter(layers: Vec<usize>, contents: &mut [Vec<usize>], sizes: &[usize], random: &mut Random) {
    for color in layers {
        let open: Vec<usize> = (0..contents.len()).filter(|&at| contents[at].len() < sizes[at]).collect();
        contents[*open.choose(random).unwrap()].push(color);
    }
}

fn fields_of(capacity: usize, contents: &[Vec<usize>], sizes: &[usize], random: &mut Random) -> Value {
    let fog = *[0.0, 0.0, 0.5].choose(random).unwrap();
    let bottles: Vec<_> = (contents.iter().zip(sizes))
        .map(|(layers, size)| {
            let hidden: Vec<usize> = (0..layers.len()).filter(|_| random.random_bool(fog)).collect();
            let locked = layers.is_empty() && random.random_bool(0.2);
            json!({"layers": layers, "capacity": size, "hidden": hidden, "locked": locked})
        })
        .collect();
    let pour = ["fit", "whole", "unit"].choose(random);
    let reveal = ["layer", "run"].choose(random);
    json!({"capacity": capacity, "pour": pour, "reveal": reveal, "bottles": bottles})
}

fn cramped_fields(random: &mut Random) -> Value {
    let (filled, capacity) = *[(3, 3), (4, 3), (5, 3), (3, 4), (4, 4), (3, 5)].choose(random).unwrap();
    let colors = filled - usize::from(random.random_bool(0.15));
    let mut sizes = vec![capacity; filled + 1];
    if random.random_bool(0.4) {
        sizes[filled] = random.random_range(1..capacity);
        sizes.push(random.random_range(capacity - sizes[filled]..=capacity));
    }
    let mut layers: Vec<usize> = (0..filled).flat_map(|bottle| vec![bottle % colors; capacity]).collect();
    let mut contents = vec![Vec::new(); sizes.len()];
    contents[0] = layers.drain(..random.random_range(1..capacity - 1)).collect();
    layers.shuffle(random);
    scatter(layers, &mut contents[1..], &sizes[1..], random);
    fields_of(capacity, &contents, &sizes, random)
}

/// Each bottle gets some of the layers, so many starts have no empty bottle and few legal pours.
pub fn partly_filled(random: &mut Random) -> Level {
    let (colors, capacity) = (random.random_range(8..=12), random.random_range(3..=4));
    let bottles = colors + random.random_range(1..=3);
    let mut slots: Vec<usize> = (0..bottles).collect::<Vec<_>>().repeat(capacity);
    slots.shuffle(random);
    let mut layers: Vec<usize> = (0..colors).collect::<Vec<_>>().repeat(capacity);
    layers.shuffle(random);
    let mut contents = vec![Vec::new(); bottles];
    for (bottle, color) in slots.into_iter().zip(layers) {
        contents[bottle].push(color);
    }
    let pour = ["fit", "whole", "unit"].choose(random);
    level(&json!({"capacity": capacity, "pour": pour, "bottles": contents}).to_string())
}

/// The same level with its colors renamed and its open bottles in another order.
pub fn disguise(level: &Level, random: &mut Random) -> Level {
    let mut names: Vec<u8> = (0..level.colors.len() as u8).collect();
    names.shuffle(random);
    let (locked, mut bottles): (Vec<Bottle>, Vec<Bottle>) =
        level.bottles.iter().partition(|bottle| bottle.locked);
    bottles.shuffle(random);
    for bottle in &mut bottles {
        for color in &mut bottle.slots[..bottle.height.into()] {
            *color = names[usize::from(*color)];
        }
    }
    Level { bottles: Bottles { all: [locked, bottles].concat(), ..level.bottles.clone() }, ..level.clone() }
}

fn key(level: &Level, bottles: &Bottles) -> Bottles {
    let mut key = bottles.clone();
    if level.is_plain() {
        key.sort_unstable();
    }
    key
}

pub fn fewest_moves(start: &Table<Level>) -> u32 {
    breadth_first(start.rules, &start.position, NEVER, |bottles| key(start.rules, bottles))
}

/// Every position that play can reach, the start first and each after one that leads to it.
pub struct Atlas {
    pub places: Vec<Place>,
    indexes: HashMap<Bottles, usize>,
}

pub struct Place {
    pub bottles: Bottles,
    /// Each legal move and the index of where it leads. The first move to lead to a place gives its bottles in
    /// their order, and a win has no moves.
    pub moves: Vec<(Move, usize)>,
    pub fewest_moves: u32,
}

impl Atlas {
    /// `None` if there are more than `most` positions.
    pub fn of(start: &Table<Level>, most: usize) -> Option<Atlas> {
        let level = start.rules;
        let mut atlas = Atlas { places: Vec::new(), indexes: HashMap::new() };
        atlas.add(level, start.position.clone());
        let mut at = 0;
        while at < atlas.places.len() {
            if atlas.places.len() > most {
                return None;
            }
            let table = Table { rules: level, position: atlas.places[at].bottles.clone() };
            if !level.is_won(&table.position) {
                let moves =
                    table.successors().map(|(step, next)| (step, atlas.add(level, next.position))).collect();
                atlas.places[at].moves = moves;
            }
            at += 1;
        }
        atlas.count_back_from_wins(level);
        Some(atlas)
    }

    fn add(&mut self, level: &Level, bottles: Bottles) -> usize {
        *self.indexes.entry(key(level, &bottles)).or_insert_with(|| {
            self.places.push(Place { bottles, moves: Vec::new(), fewest_moves: NEVER });
            self.places.len() - 1
        })
    }

    fn count_back_from_wins(&mut self, level: &Level) {
        let mut parents = vec![Vec::new(); self.places.len()];
        let mut waiting = VecDeque::new();
        for (at, place) in self.places.iter_mut().enumerate() {
            for &(_, next) in &place.moves {
                parents[next].push(at);
            }
            if level.is_won(&place.bottles) {
                place.fewest_moves = 0;
                waiting.push_back(at);
            }
        }
        while let Some(at) = waiting.pop_front() {
            for &parent in &parents[at] {
                if self.places[parent].fewest_moves == NEVER {
                    self.places[parent].fewest_moves = self.places[at].fewest_moves + 1;
                    waiting.push_back(parent);
                }
            }
        }
    }

    pub fn fewest_moves(&self, table: &Table<Level>) -> u32 {
        self.places[self.indexes[&key(table.rules, &table.position)]].fewest_moves
    }
}
