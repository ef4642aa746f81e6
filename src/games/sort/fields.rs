//! The fields of a sort level. Each mechanic declares its own.

use serde_json::{Value, json};

use super::bottle::MOST_LAYERS;
use super::level::MOST_BOTTLES;
use super::mechanics::KINDS;
use crate::fields::{Field, Scope, Type, schema};
use crate::rules::MOST_HELPERS;

pub fn all() -> Vec<Field> {
    let own = [
        BOTTLES,
        CAPACITY,
        POUR,
        REVEAL,
        HELPERS_ALLOWED,
        POSITIONS,
        LAYERS,
        BOTTLE_CAPACITY,
        HIDDEN,
        LOCKED,
    ];
    own.into_iter().chain(KINDS.iter().map(|kind| kind.field)).collect()
}

/// Those of a bottle in its long form.
pub fn of_a_bottle() -> Vec<Field> {
    all().into_iter().filter(|field| field.scope == Scope::Part).collect()
}

pub const SIZE: Type = Type::Size(1, MOST_LAYERS as u32);

pub const BOTTLES: Field = Field::new(
    "bottles",
    Type::List(
        &Type::Described("a list of layers, or an object with the fields of a bottle", bottle_schema),
        MOST_BOTTLES,
    ),
    "The bottles, which are labelled A, B, C in this order.",
)
.required();

pub const CAPACITY: Field = Field::new("capacity", SIZE, "How many layers a bottle holds.")
    .scope(Scope::Rule)
    .default("4")
    .label("Bottles hold");

pub const POUR: Field = Field::new(
    "pour",
    Type::Word(&[("fit", "as much as fits"), ("whole", "the whole run or nothing"), ("unit", "one layer")]),
    "How much of the top color one pour moves.",
)
.scope(Scope::Rule)
.default("fit")
.label("A pour moves");

pub const REVEAL: Field = Field::new(
    "reveal",
    Type::Word(&[("layer", "only that layer"), ("run", "also those of its color directly below")]),
    "What shows when a hidden layer comes to the top.",
)
.scope(Scope::Rule)
.default("layer")
.label("Uncovering shows");

pub const HELPERS_ALLOWED: Field = Field::new(
    "helpers_allowed",
    Type::Whole(0, MOST_HELPERS as u32),
    "How many helper bottles the level is meant to need.",
)
.scope(Scope::Rule)
.default("0")
.label("Helpers allowed");

pub const POSITIONS: Field = Field::new(
    "positions",
    Type::List(&POINT, MOST_BOTTLES),
    "Where each bottle is drawn. It changes no rule.",
);

pub const POINT: Type = Type::Object(&[
    Field::new("x", Type::Number(f64::MIN, f64::MAX), "It grows to the right.").required(),
    Field::new("y", Type::Number(f64::MIN, f64::MAX), "It grows upward.").required(),
]);

pub const LAYERS: Field = Field::new(
    "layers",
    Type::List(&Type::Described("a color", || json!({"type": ["string", "number", "null"]})), MOST_LAYERS),
    "Its colors, bottom first.",
)
.scope(Scope::Part)
.required();

pub const BOTTLE_CAPACITY: Field =
    Field::new("capacity", SIZE, "How many layers this bottle holds.").scope(Scope::Part).label("Holds");

pub const HIDDEN: Field = Field::new(
    "hidden",
    Type::Described(
        "a count from the bottom, or a list of places from 0",
        || json!({"type": ["integer", "array"], "minimum": 0}),
    ),
    "The layers whose color the player can't see until they come to the top.",
)
.scope(Scope::Part);

pub const LOCKED: Field =
    Field::new("locked", Type::Flag, "It is empty, and can't be used until a helper opens it.")
        .scope(Scope::Part)
        .label("Locked until a helper opens it")
        .also_called(&["ad"]);

fn bottle_schema() -> Value {
    json!({"anyOf": [LAYERS.kind.schema(), schema::object_of(&of_a_bottle())]})
}
