//! Sort's part of the JSON Schemas. The readers take more than this, such as a number in quotes.

#![expect(dead_code, reason = "the types only describe")]

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::json;

use super::level::{MOST_BOTTLES, MOST_LAYERS};
use super::mechanics::{self, KINDS};
use super::{mapping, shapes};
use crate::fields::schema::{self, Name, Schemas, alike, properties};
use crate::rules::MOST_HELPERS;

pub fn schemas(generator: &mut SchemaGenerator) -> Schemas {
    let mut rules = properties::<Rules>(generator);
    for (_, rule) in mechanics::rules() {
        let words: Vec<Option<&str>> = rule.words.iter().copied().map(Some).chain([None]).collect();
        rules.insert(rule.name.into(), json!({"description": rule.about, "enum": words}));
    }
    let mut fields = properties::<Layout>(generator);
    fields.extend(rules.clone());
    fields.extend(alike(&shapes::ALIASES, generator.subschema_for::<Option<UnderAlias>>()));
    Schemas {
        fields,
        required: &[],
        step: generator.subschema_for::<Pour>(),
        bare_level: Some(generator.subschema_for::<Bottles>()),
        rules,
        mapping: properties::<mapping::Fields>(generator),
    }
}

#[derive(JsonSchema)]
struct Rules {
    /// The layers that a bottle holds.
    #[schemars(range(min = 1, max = MOST_LAYERS))]
    capacity: Option<u32>,
    /// What a pour moves: what fits, the whole run or nothing, or one layer.
    pour: Option<PourRule>,
    /// What shows when a hidden layer comes to the top.
    reveal: Option<Reveal>,
    /// How many helpers a level is meant to need.
    #[schemars(range(max = MOST_HELPERS))]
    helpers_allowed: Option<u32>,
}

#[derive(JsonSchema)]
#[serde(rename_all = "lowercase")]
enum PourRule {
    Fit,
    Whole,
    Unit,
}

#[derive(JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Reveal {
    Layer,
    Run,
}

#[derive(JsonSchema)]
struct Layout {
    bottles: Bottles,
    /// Where each bottle is drawn, y upward.
    positions: Option<Vec<Point>>,
}

#[derive(JsonSchema)]
struct Point {
    x: f64,
    y: f64,
}

/// Labelled A, B, C in this order.
#[derive(JsonSchema)]
struct Bottles(#[schemars(length(min = 1, max = MOST_BOTTLES))] Vec<Bottle>);

#[derive(JsonSchema)]
#[serde(untagged)]
enum Bottle {
    Plain(Layers),
    Special(#[schemars(schema_with = "special_bottle")] ()),
}

/// Colors, bottom first.
#[derive(JsonSchema)]
struct Layers(#[schemars(length(max = MOST_LAYERS))] Vec<Option<Name>>);

#[derive(JsonSchema)]
struct BottleFields {
    layers: Layers,
    /// The layers that it holds.
    #[schemars(range(min = 1, max = MOST_LAYERS))]
    capacity: Option<u32>,
}

fn special_bottle(generator: &mut SchemaGenerator) -> Schema {
    let mut fields = properties::<BottleFields>(generator);
    for kind in KINDS {
        fields.extend((kind.bottle_fields)(generator));
    }
    let mut bottle = schema::object(fields);
    bottle.insert("required".into(), ["layers"].into());
    bottle
}

/// Bottles, as in the native form or as the level editor exports them.
#[derive(JsonSchema)]
#[serde(untagged)]
enum UnderAlias {
    Native(Bottles),
    Exported(#[schemars(length(min = 1, max = MOST_BOTTLES))] Vec<ExportedBottle>),
}

#[derive(JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct ExportedBottle {
    colors: Layers,
    position: Option<Point>,
    /// It is never read.
    color_cnt: Option<u32>,
    /// How many layers are hidden, from the bottom.
    hide_cnt: Option<u32>,
    /// Whether it is locked.
    ad: Option<bool>,
}

#[derive(JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
enum Pour {
    Text(#[schemars(example = &"A -> C")] String),
    Pair([String; 2]),
    Named { from: String, to: String },
}
