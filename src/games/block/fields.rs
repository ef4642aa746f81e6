//! The fields of a block level. Each mechanic declares its own.

use serde_json::{Value, json};

use super::cells::{LEAST_SIDE, MOST_SIDE};
use super::level::MOST_HITS;
use super::mechanics::KINDS;
use super::piece::{BATCH, CATALOG as USUAL};
use super::read::pieces;
use crate::fields::schema;
use crate::fields::{Custom, Field, LONGEST_PLAY, Scope, Type};
use crate::values::{elements, text_of};

pub const MOST_CELLS: usize = MOST_SIDE as usize * MOST_SIDE as usize;
const MOST_SHAPES: usize = 1000;
const MOST_LINES_AT_ONCE: usize = 20;
const POINTS: Type = Type::Whole(0, 1_000_000);
const AMOUNT: Type = Type::Whole(0, u32::MAX);

pub fn all() -> Vec<Field> {
    let of_a_level = [BOARD, ITEMS, HITS, OBJECTIVE, BATCHES, SEED, CATALOG, CARRY, DRAW, FAIR];
    let of_scoring = [CELL_POINTS, LINE_POINTS, COMBO_MOVES, CLEAR_POINTS, TABLE_COMBO];
    let of_mechanics = KINDS.iter().filter(|kind| kind.word.is_none()).map(|kind| kind.field);
    of_a_level.into_iter().chain(of_mechanics).chain(of_scoring).collect()
}

/// Those that list cells of the board.
pub fn of_cells() -> impl Iterator<Item = Field> {
    all().into_iter().filter(|field| field.scope == Scope::Cell)
}

pub const ROW: Field = Field::new("row", AMOUNT, "Counted from 0, at the top.").required();
pub const COL: Field = Field::new("col", AMOUNT, "Counted from 0, on the left.").required();

pub const BOARD: Field = Field::new(
    "board",
    Type::Described("4 to 10 rows, each a text of 4 to 10 characters", || {
        let row = json!({"type": "string", "minLength": LEAST_SIDE, "maxLength": MOST_SIDE});
        json!({"type": "array", "items": row, "minItems": LEAST_SIDE, "maxItems": MOST_SIDE})
    }),
    "The rows, top first. A dot is an empty cell, and a letter is a block of that color.",
)
.required();

pub const ITEMS: Field = Field::new(
    "items",
    Type::List(
        &Type::Object(&[
            Field::new("item", Type::Name, "Its name.").required().label("Item's name"),
            ROW,
            COL,
        ]),
        MOST_CELLS,
    ),
    "What can be collected. An item is collected when the block on its cell clears.",
)
.scope(Scope::Cell)
.label("Item")
.also_called(&[
    "item",
    "gem",
    "jewel",
    "bonus",
    "bonu",
    "star",
    "diamond",
    "coin",
    "crystal",
    "fruit",
    "collectible",
    "collectable",
    "treasure",
    "pickup",
]);

pub const HITS: Field = Field::new(
    "hits",
    Type::List(&Type::Object(&[ROW, COL, CLEARS]), MOST_CELLS),
    "The blocks that have to be cleared several times before they go.",
)
.scope(Scope::Cell)
.label("Hits")
.also_called(&["hit", "hp", "health", "durability", "strength", "hardness", "live", "life"])
.mechanic();

const CLEARS: Field = Field::new("hits", Type::Size(1, MOST_HITS as u32), "How many times.")
    .required()
    .default("1")
    .label("Clears");

pub const OBJECTIVE: Field = Field::new(
    "objective",
    Type::Object(&[
        Field::new(
            "collect",
            Type::Described(
                "a number for each item",
                || json!({"type": "object", "additionalProperties": AMOUNT.schema()}),
            ),
            "How many of each item to collect.",
        ),
        Field::new("clear", Type::Text, "A color. Every block of it on the starting board has to go."),
        Field::new("lines", AMOUNT, "How many rows and columns to clear.").label("Lines"),
        Field::new("score", AMOUNT, "The score to reach.").label("Score"),
    ]),
    "One or more goals. A win meets them all.",
)
.required();

pub const BATCHES: Field = Field::new(
    "batches",
    Type::List(&Type::List(&PIECE, BATCH), LONGEST_PLAY as usize),
    "The first batches, of three pieces each.",
);

pub const PIECE: Type = Type::Custom(&Custom {
    wanted: "a piece, such as \"##/#.\"",
    schema: || {
        let shape = json!({"type": "string", "pattern": "^[#.]{1,8}(/[#.]{1,8}){0,7}$"});
        let mut carrying = schema::declared(&[ITEMS]);
        carrying.insert(
            "shape".into(),
            json!({"description": "Its rows of # and . joined by /.", "allOf": [shape]}),
        );
        json!({"anyOf": [shape, {"type": "object", "properties": carrying, "required": ["shape"], "additionalProperties": false}]})
    },
    fits: pieces::is_piece,
    read: |node, remarks| Ok(pieces::read(node, remarks)?.written()),
});

pub const SEED: Field = Field::new(
    "seed",
    Type::Custom(&Custom {
        wanted: SEEDS,
        schema: || json!({"type": ["integer", "string"], "minimum": 0, "pattern": "^[0-9]+$"}),
        fits: |node| node.as_whole().is_some(),
        read: |node, _| node.as_whole().map(Value::from).ok_or_else(|| node.should_be("seed", SEEDS)),
    }),
    "Decides the pieces that are drawn after the listed batches. Write one past 2^53 in quotes.",
)
.default("0")
.label("Seed");

const SEEDS: &str = "a whole number from 0 to 2^64 - 1";

pub const CATALOG: Field = Field::new(
    "catalog",
    Type::List(&PIECE, MOST_SHAPES),
    "The pieces that are drawn, in place of the usual 41.",
)
.scope(Scope::Rule)
.mechanic()
.not_empty()
.spelled_by(|catalog| {
    let shapes: Vec<String> = elements(catalog).iter().map(text_of).collect();
    crate::words::digest(&if catalog.is_null() { USUAL.join(" ") } else { shapes.join(" ") })
});

pub const CARRY: Field = Field::new(
    "carry",
    Type::Number(0.0, 1.0),
    "The chance that a drawn piece brings an item that is still wanted.",
)
.scope(Scope::Rule)
.default("0")
.mechanic()
.label("Chance of an item");

pub const DRAW: Field = Field::new(
    "draw",
    Type::Word(&[("seeded", "by the seed"), ("random", "anew in each game"), ("none", "there are none")]),
    "How the pieces after the listed batches are drawn.",
)
.scope(Scope::Rule)
.default("seeded")
.mechanic()
.label("Later pieces");

pub const FAIR: Field =
    Field::new("fair", Type::Flag, "A drawn batch is dealt again until a piece of it fits.")
        .scope(Scope::Rule)
        .default("false")
        .mechanic()
        .label("Deal again until a piece fits");

pub const CELL_POINTS: Field = Field::new("cell_points", POINTS, "The points for each cell that is placed.")
    .scope(Scope::Pack)
    .default("1");

pub const LINE_POINTS: Field =
    Field::new("line_points", POINTS, "The points for clearing one line.").scope(Scope::Pack).default("10");

pub const COMBO_MOVES: Field =
    Field::new("combo_moves", POINTS, "A combo ends after this many moves in a row that clear nothing.")
        .scope(Scope::Pack)
        .default("3");

pub const CLEAR_POINTS: Field = Field::new(
    "clear_points",
    Type::List(&POINTS, MOST_LINES_AT_ONCE),
    "The points for clearing 1, 2, 3... lines at once, in place of `line_points`.",
)
.scope(Scope::Pack)
.not_empty()
.spelled_by(|points| Vec::from_iter(elements(points).iter().map(text_of)).join("/"));

pub const TABLE_COMBO: Field =
    Field::new("table_combo", Type::Flag, "Whether the combo multiplies `clear_points`.")
        .scope(Scope::Pack)
        .default("false");
