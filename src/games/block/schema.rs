//! Block's part of the JSON Schemas. The readers take more than this, such as a number in quotes.

#![expect(dead_code, reason = "the types only describe")]

use std::collections::BTreeMap;

use schemars::{JsonSchema, SchemaGenerator};

use super::grid::SIDE;
use super::piece::BATCH;
use crate::game::schema::{Name, Properties, Schemas, properties};

pub fn schemas(generator: &mut SchemaGenerator) -> Schemas {
    Schemas {
        fields: properties::<Layout>(generator),
        required: &["objective"],
        step: generator.subschema_for::<Placement>(),
        bare_level: None,
        rules: properties::<Rules>(generator),
        mapping: Properties::new(),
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
    /// The pieces that are drawn.
    #[schemars(length(min = 1))]
    catalog: Option<Vec<Piece>>,
}

#[derive(JsonSchema)]
struct Layout {
    /// Rows, top first. A dot is empty and a letter is a color.
    #[schemars(length(equal = SIDE), inner(length(equal = SIDE)))]
    board: Vec<String>,
    /// What can be collected.
    items: Option<Vec<Item>>,
    objective: Objective,
    /// The first batches of pieces.
    batches: Option<Vec<[Piece; BATCH]>>,
    /// For the pieces after those. Past 2^53, write it in quotes.
    #[schemars(extend("type" = ["integer", "string", "null"], "pattern" = "^[0-9]+$"))]
    seed: u64,
}

/// Rows of # and . joined by /.
#[derive(JsonSchema)]
struct Piece(#[schemars(pattern("^[#.]{1,8}(/[#.]{1,8}){0,7}$"))] String);

/// A row or a column, from 0.
#[derive(JsonSchema)]
struct Line(#[schemars(range(max = SIDE - 1))] u32);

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
}

#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
struct Placement {
    #[schemars(range(max = BATCH - 1))]
    slot: u32,
    row: Line,
    col: Line,
}
