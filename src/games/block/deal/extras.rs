//! Deals a level with one of the things that a campaign has only if it is asked for.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use serde_json::{Map, Value, json};

use super::{COLORS, ITEMS, LISTED_BATCHES};
use crate::games::block::cells::{self, Cells, Line, Size, Spot};
use crate::games::block::piece::{BATCH, CATALOG};
use crate::rules::Random;
use crate::rules::deal::Draft;
use crate::sorting::sorted_set;

/// The exact search for these levels reaches this far, on this many nodes.
const MOST_MOVES: u32 = 5;
const NODES: u64 = 60_000;
/// The catalog's pieces up to the small corners.
const PLAIN_PIECES: usize = 17;

pub fn deal(extra: &str, intensity: f64, random: &mut Random) -> Draft {
    let side =
        |random: &mut Random| if extra == "size" { *[6, 7, 9, 10].choose(random).unwrap_or(&8) } else { 8 };
    let size = Size { rows: side(random), columns: side(random) };
    let count = 2 + usize::from(random.random_bool(intensity));
    let lines = size.lines().sample(random, count);
    let board = nearly_full(size, &lines, 0.2 + 0.25 * intensity, random);
    let on_a_block =
        |line: Line, random: &mut Random| size.along(line).filter(|&at| cells::has(board, at)).choose(random);
    let mut targets = sorted_set(lines.iter().filter_map(|&line| on_a_block(line, random)));

    let name = ITEMS[random.random_range(0..ITEMS.len())];
    let item = |&(row, column): &Spot| json!({"item": name, "row": row, "col": column});
    let paints: Vec<char> = size.spots().map(|_| COLORS[random.random_range(1..COLORS.len())]).collect();
    let paint =
        |at: Spot| if cells::has(board, at) { paints[usize::from(at.0 * size.columns + at.1)] } else { '.' };
    let mut piece = || Value::from(CATALOG[random.random_range(0..PLAIN_PIECES)]);
    let mut batches: Vec<[Value; BATCH]> =
        (0..LISTED_BATCHES).map(|_| std::array::from_fn(|_| piece())).collect();

    let mut fields = Map::from_iter([("board".into(), size.text(paint).into())]);
    let mut wanted = targets.len();
    if extra == "hits" {
        targets.truncate(1);
        wanted = 1;
        let hits = targets.iter().map(|&(row, column)| json!({"row": row, "col": column, "hits": 2}));
        fields.insert("hits".into(), hits.collect());
    } else if extra == "cargo" {
        targets.pop();
        batches[0][0] = json!({"shape": CATALOG[random.random_range(0..5)], "items": [item(&(0, 0))]});
    }
    let objective = match extra {
        "score" => json!({"score": 15 * lines.len() + random.random_range(0..=4) * 5}),
        "lines" => json!({"lines": lines.len()}),
        _ => {
            fields.insert("items".into(), targets.iter().map(item).collect());
            json!({"collect": {name: wanted}})
        }
    };
    fields.extend([
        ("objective".into(), objective),
        ("move_limit".into(), MOST_MOVES.into()),
        ("batches".into(), json!(batches)),
        ("seed".into(), random.random::<u32>().into()),
    ]);
    let spare_moves = (7.0 - 6.0 * intensity + random.random_range(-0.7..0.7)).round() as u32;
    Draft { fields, least_moves: 2, spare_moves: Some(spare_moves), nodes: Some(NODES), ..Draft::default() }
}

/// Scattered blocks, and lines with a gap of two or three cells.
fn nearly_full(size: Size, lines: &[Line], clutter: f64, random: &mut Random) -> Cells {
    let mut board: Cells = size.spots().filter(|_| random.random_bool(clutter)).map(cells::cell).sum();
    for &line in lines {
        board |= size.along(line).map(cells::cell).sum::<Cells>();
    }
    for &line in lines {
        let gap = random.random_range(2..=3);
        let first = random.random_range(0..=size.along(line).count() - gap);
        board &= !size.along(line).skip(first).take(gap).map(cells::cell).sum::<Cells>();
    }
    board
}
