//! Deals random levels for the generator: a few nearly full lines that hold the targets, amid scattered blocks.

mod extras;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use serde_json::{Map, Value, json};

use super::grid;
use super::piece::{BATCH, CATALOG};
use crate::rules::Random;
use crate::rules::deal::{Brief, Draft};
use crate::search::bits;

pub const LESSONS: [&str; 10] = [
    "clear-a-row",
    "clear-a-column",
    "collect",
    "fill-a-wide-gap",
    "two-lines",
    "crossing-lines",
    "two-kinds-of-item",
    "clutter",
    "next-batch",
    "spare-items",
];

/// What a campaign's levels can have if they are asked for it.
pub const EXTRAS: [&str; 5] = ["score", "lines", "hits", "cargo", "size"];

const ITEMS: [&str; 4] = ["star", "diamond", "ruby", "emerald"];
/// The first is the one to clear.
const COLORS: [char; 4] = ['r', 'b', 'g', 'y'];
const LISTED_BATCHES: usize = 2;
/// The catalog starts with the dot and the short bars.
const SIMPLE_PIECES: usize = 5;

#[derive(Clone, Copy)]
struct Recipe {
    rows: usize,
    columns: usize,
    /// The empty cells in each of those lines.
    gap: usize,
    /// The share of the other cells that is filled.
    clutter: f64,
    /// With none, the objective is to clear a color.
    item_kinds: usize,
    spare_items: usize,
    /// How much of the catalog the listed batches come from.
    shapes: usize,
    /// The shortest win must lie in this range.
    moves: (u32, u32),
    spare_moves: u32,
}

const FIRST: Recipe = Recipe {
    rows: 1,
    columns: 0,
    gap: 1,
    clutter: 0.0,
    item_kinds: 1,
    spare_items: 0,
    shapes: SIMPLE_PIECES,
    moves: (1, 1),
    spare_moves: 6,
};

fn lesson(name: &str) -> Recipe {
    let two_lines = Recipe { rows: 2, gap: 2, moves: (2, 3), ..FIRST };
    match name {
        "clear-a-row" => Recipe { item_kinds: 0, ..FIRST },
        "clear-a-column" => Recipe { item_kinds: 0, rows: 0, columns: 1, ..FIRST },
        "collect" => FIRST,
        "fill-a-wide-gap" => Recipe { gap: 4, moves: (2, 2), ..FIRST },
        "two-lines" => two_lines,
        "crossing-lines" => Recipe { rows: 1, columns: 1, ..two_lines },
        "two-kinds-of-item" => Recipe { item_kinds: 2, ..two_lines },
        "clutter" => Recipe { clutter: 0.15, moves: (3, 3), ..two_lines },
        "next-batch" => Recipe { gap: 3, moves: (4, 4), ..two_lines },
        _ => Recipe { spare_items: 2, gap: 3, moves: (3, 4), ..two_lines },
    }
}

fn campaign(intensity: f64, random: &mut Random) -> Recipe {
    let mut around = |low: f64, high: f64| {
        (low + (high - low) * intensity + random.random_range(-0.7..0.7)).round() as usize
    };
    let (lines, gap, spare_moves) = (around(2.0, 4.0).max(2), around(2.5, 3.5), around(7.0, 1.0));
    let rows = random.random_range(0..=lines);
    Recipe {
        rows,
        columns: lines - rows,
        gap,
        clutter: 0.1 + 0.15 * intensity,
        item_kinds: random.random_range(0..=lines.min(3)),
        spare_items: random.random_range(0..=1),
        shapes: CATALOG.len(),
        moves: (2, 7),
        spare_moves: spare_moves as u32,
    }
}

/// A random few of some cells, or of some lines.
fn some(set: u64, count: usize, random: &mut Random) -> u64 {
    bits(set).collect::<Vec<_>>().sample(random, count).fold(0, |chosen, bit| chosen | 1 << bit)
}

pub fn deal(brief: &mut Brief) -> Draft {
    let random = &mut *brief.random;
    if let Some(extra) = brief.extra {
        return extras::deal(extra, brief.intensity, random);
    }
    let recipe = brief.lesson.map_or_else(|| campaign(brief.intensity, random), lesson);
    let teaches = Vec::from_iter(brief.lesson);
    let lines = some(0xff, recipe.rows, random) | some(0xff00, recipe.columns, random);
    let region = grid::cells_of(lines as grid::Lines);
    let mut board = region | some(!region, (64.0 * recipe.clutter) as usize, random);
    for line in bits(lines).map(grid::line_cells) {
        board &=
            !some(line & board, recipe.gap.saturating_sub((line & !board).count_ones() as usize), random);
    }
    let targets =
        bits(lines).fold(0, |targets, line| targets | some(grid::line_cells(line) & board, 2, random));

    let mut color = |cell: usize| match (board >> cell & 1, recipe.item_kinds, targets >> cell & 1) {
        (0, ..) => '.',
        (_, 0, 1) => COLORS[0],
        _ => COLORS[random.random_range(1..COLORS.len())],
    };
    let rows: Vec<String> =
        (0..8).map(|row| (0..8).map(|column| color(8 * row + column)).collect()).collect();
    let mut fields = Map::from_iter([("board".into(), rows.into())]);
    add_objective(&mut fields, &recipe, targets, some(!region, recipe.spare_items, random), random);
    let mut piece = || CATALOG[random.random_range(0..recipe.shapes)];
    let batches: Vec<[&str; BATCH]> = (0..LISTED_BATCHES).map(|_| std::array::from_fn(|_| piece())).collect();
    fields.extend([
        ("move_limit".into(), recipe.moves.1.into()),
        ("batches".into(), json!(batches)),
        ("seed".into(), random.random::<u32>().into()),
    ]);
    Draft {
        fields,
        teaches,
        least_moves: recipe.moves.0,
        spare_moves: Some(recipe.spare_moves),
        ..Draft::default()
    }
}

fn add_objective(
    fields: &mut Map<String, Value>,
    recipe: &Recipe,
    targets: u64,
    spares: u64,
    random: &mut Random,
) {
    if recipe.item_kinds == 0 {
        fields.insert("objective".into(), json!({"clear": COLORS[0]}));
        return;
    }
    let mut kinds = ITEMS;
    kinds.shuffle(random);
    let kind_of = |number: usize| kinds[number % recipe.item_kinds];
    let item =
        |(number, cell): (usize, usize)| json!({"item": kind_of(number), "row": cell / 8, "col": cell % 8});
    let wanted = |kind: usize| {
        (kinds[kind].into(), (kind..targets.count_ones() as usize).step_by(recipe.item_kinds).count().into())
    };
    fields.insert("items".into(), bits(targets).chain(bits(spares)).enumerate().map(item).collect());
    fields.insert("objective".into(), json!({"collect": Map::from_iter((0..recipe.item_kinds).map(wanted))}));
}
