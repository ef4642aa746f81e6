//! Random levels, the same in every run.

use std::fs;
use std::path::Path;

use levelaudit::Game;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};

use crate::plain::PlainSort;

const SIDE: usize = 8;
const BLOCKS: usize = 24;

pub struct Set {
    pub name: String,
    pub levels: Vec<Value>,
}

fn deal(name: String, count: usize, level: impl Fn(&mut Pcg64Mcg) -> Value) -> Set {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    Set { name: format!("{count} of {name}"), levels: (0..count).map(|_| level(&mut random)).collect() }
}

pub fn water(count: usize, colors: usize, capacity: usize, empty: usize) -> Set {
    let name = format!("water, {colors} × {capacity}, {empty} empty");
    deal(name, count, |random| sort("fit", colors, capacity, empty, random))
}

pub fn balls(count: usize, colors: usize, capacity: usize, empty: usize) -> Set {
    let name = format!("balls, {colors} × {capacity}, {empty} empty");
    deal(name, count, |random| sort("unit", colors, capacity, empty, random))
}

/// `spares` has the size of each empty bottle.
pub fn short_spares(count: usize, colors: usize, capacity: usize, spares: &[usize]) -> Set {
    deal(format!("water, {colors} × {capacity}, spares of {spares:?}"), count, |random| {
        let mut level = sort("fit", colors, capacity, 0, random);
        let bottles = level["bottles"].as_array_mut().expect("a list");
        bottles.extend(spares.iter().map(|size| json!({"layers": [], "capacity": size})));
        level
    })
}

/// Ordinary levels of water, in files of 1,000. They are made one file at a time, because a process's peak memory
/// counts that of the one which started it.
pub fn write_pack(folder: &Path, files: usize) {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    fs::create_dir(folder).expect("a new folder");
    for file in 0..files {
        let levels: Vec<Value> = (0..1000).map(|_| sort("fit", 12, 4, 2, &mut random)).collect();
        write(&folder.join(format!("{file}.json")), &levels);
    }
}

pub fn write(file: &Path, levels: &[Value]) {
    fs::write(file, json!(levels).to_string()).expect("the scratch folder is writable");
}

pub fn read_json(file: &Path) -> Value {
    let text = fs::read(file).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    serde_json::from_slice(&text).expect("it is JSON")
}

fn sort(pour: &str, colors: usize, capacity: usize, empty: usize, random: &mut Pcg64Mcg) -> Value {
    let mut layers: Vec<usize> = (0..colors * capacity).map(|layer| layer / capacity + 1).collect();
    layers.shuffle(random);
    let bottles: Vec<&[usize]> = layers.chunks(capacity).chain(vec![&[][..]; empty]).collect();
    json!({"pour": pour, "capacity": capacity, "bottles": bottles})
}

pub fn block(count: usize, items: usize, move_limit: u32) -> Set {
    deal(format!("block, {items} items in {move_limit} moves"), count, |random| {
        let mut cells: Vec<usize> = (0..SIDE * SIDE).collect();
        cells.shuffle(random);
        let letter = |cell| if cells[..BLOCKS].contains(&cell) { 'r' } else { '.' };
        let row = |row: usize| (0..SIDE).map(|column| letter(row * SIDE + column)).collect::<String>();
        let item = |cell: &usize| json!({"item": "star", "row": cell / SIDE, "col": cell % SIDE});
        json!({
            "game": "block",
            "board": (0..SIDE).map(row).collect::<Value>(),
            "items": cells[..items].iter().map(item).collect::<Value>(),
            "objective": {"collect": {"star": items}},
            "move_limit": move_limit,
            "seed": random.random::<u32>(),
        })
    })
}

impl Set {
    pub fn read(file: &Path) -> Set {
        let levels = read_json(file).as_array().expect("a list of levels").clone();
        Set { name: file.file_stem().unwrap_or_default().display().to_string(), levels }
    }

    /// Each sort level with no helper and then with more, as levels of their own.
    pub fn with_helpers(&self, most_helpers: usize) -> Vec<Value> {
        let with = |level: &Value, helpers| {
            let mut bottles = level["bottles"].as_array().expect("a sort level").clone();
            bottles.extend(vec![json!([]); helpers]);
            json!({"game": PlainSort::NAME, "pour": level["pour"], "capacity": level["capacity"], "bottles": bottles})
        };
        self.levels
            .iter()
            .flat_map(|level| (0..=most_helpers).map(move |helpers| with(level, helpers)))
            .collect()
    }
}
