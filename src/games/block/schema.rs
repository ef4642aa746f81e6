//! Block's part of the JSON Schemas. The readers take more than this, such as a number in quotes.

#![expect(dead_code, reason = "the types only describe")]

use std::collections::BTreeMap;

use schemars::{JsonSchema, SchemaGenerator};

use super::cells::{LEAST_SIDE, MOST_SIDE};
use super::level::MOST_HITS;
use super::piece::BATCH;
use crate::fields::schema::{Name, Schemas, properties};

pub fn schemas(generator: &mut SchemaGenerator) -> Schemas {
    Schemas {
        fields: properties::<Layout>(generator),
        required: &["objective"],
        step: generator.subschema_for::<Step>(),
        bare_level: None,
        rules: properties::<Rules>(generator),
        mapping: properties::<super::mapping::Fields>(generator),
    }
}

#[derive(JsonSchema)]
struct Rules {
    /// Points for each cell placed.
    cell_points: Option<u32>,
    /// Points for one line.
    line_points: Option<u32>,
    /// Moves without a clear that end a combo.
    combo_moves: Option<u32>,
    /// The points for 1, 2, 3... lines, in place of the formula.
    #[schemars(length(min = 1))]
    clear_points: Option<Vec<u32>>,
    /// Whether the combo multiplies clear_points.
    table_combo: Option<bool>,
    #[serde(flatten)]
    drawing: Drawing,
}

#[derive(JsonSchema)]
struct Drawing {
    /// The pieces that are drawn.
    #[schemars(length(min = 1))]
    catalog: Option<Vec<Piece>>,
    /// The chance that a drawn piece carries a wanted item.
    #[schemars(range(min = 0, max = 1))]
    carry: Option<f64>,
    draw: Option<Draw>,
    /// Whether a drawn batch is dealt again until a piece of it fits.
    fair: Option<bool>,
}

#[derive(JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Draw {
    /// The seed decides the pieces.
    Seeded,
    /// The game deals differently each time.
    Random,
}

#[derive(JsonSchema)]
struct Layout {
    /// Rows, top first. A dot is empty and a letter is a color.
    #[schemars(length(min = LEAST_SIDE, max = MOST_SIDE), inner(length(min = LEAST_SIDE, max = MOST_SIDE)))]
    board: Vec<String>,
    /// What can be collected.
    items: Option<Vec<Item>>,
    /// The blocks that take several clears.
    hits: Option<Vec<Hits>>,
    objective: Objective,
    /// The first batches of pieces.
    batches: Option<Vec<[Piece; BATCH]>>,
    /// For the pieces after those. Past 2^53, write it in quotes.
    #[schemars(extend("type" = ["integer", "string", "null"], "pattern" = "^[0-9]+$"))]
    seed: u64,
    #[serde(flatten)]
    drawing: Drawing,
}

#[derive(JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
enum Piece {
    Bare(Shape),
    Carrying {
        shape: Shape,
        /// They land with it.
        items: Option<Vec<Item>>,
    },
}

/// Rows of # and . joined by /.
#[derive(JsonSchema)]
struct Shape(#[schemars(pattern("^[#.]{1,8}(/[#.]{1,8}){0,7}$"))] String);

/// A row or a column, from 0.
#[derive(JsonSchema)]
struct Line(#[schemars(range(max = MOST_SIDE - 1))] u32);

#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
struct Item {
    item: Name,
    row: Line,
    col: Line,
}

#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("minProperties" = 1))]
struct Objective {
    /// How many of each item to collect.
    collect: Option<BTreeMap<String, u32>>,
    /// The color to clear.
    clear: Option<char>,
    /// How many lines to clear.
    lines: Option<u32>,
    /// The score to reach.
    score: Option<u32>,
}

#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
struct Hits {
    row: Line,
    col: Line,
    #[schemars(range(min = 1, max = MOST_HITS))]
    hits: u32,
}

#[derive(JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
enum Step {
    Move(Placement),
    Start {
        /// Where the draw is random, the first step names the deal that is played.
        #[schemars(range(min = 1))]
        deal: u32,
    },
}

#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
struct Placement {
    #[schemars(range(max = BATCH - 1))]
    slot: u32,
    row: Line,
    col: Line,
}
