//! Sort's keys of `[pack.fields]`.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::game::mapping::Query;

pub const NAMES: &[&str] = &[
    "capacity",
    "bottles",
    "layers",
    "bottle_capacity",
    "hidden_count",
    "hidden_indexes",
    "locked",
    "color",
    "hidden",
    "move_from",
    "move_to",
    "order",
    "empty",
    "capacity_from_slots",
    "first_bottle",
];

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Fields {
    /// In a level: the layers that a bottle holds.
    pub capacity: Option<Query>,
    /// In a level: each match is a bottle.
    pub bottles: Option<Query>,

    /// In a bottle: each match is a slot.
    pub layers: Option<Query>,
    /// In a bottle: the layers that it holds.
    pub bottle_capacity: Option<Query>,
    /// In a bottle: how many layers are hidden, from the bottom.
    pub hidden_count: Option<Query>,
    /// In a bottle: each match is a hidden slot's index.
    pub hidden_indexes: Option<Query>,
    /// In a bottle: a lock, if it is true or not zero.
    pub locked: Option<Query>,

    /// In a slot: its color.
    pub color: Option<Query>,
    /// In a slot: whether it is hidden.
    pub hidden: Option<Query>,

    /// In a move: the bottle that is poured from.
    pub move_from: Option<Query>,
    /// In a move: the bottle that is poured into.
    pub move_to: Option<Query>,

    /// Which end of a bottle its slots start at.
    pub order: Order,
    /// Values that mark an empty slot.
    #[schemars(with = "Vec<serde_json::Value>")]
    pub empty: Vec<Marker>,
    /// A bottle holds as many layers as it lists slots.
    pub capacity_from_slots: bool,
    /// The number of the first bottle in a move.
    #[schemars(with = "u32", range(max = 1))]
    pub first_bottle: FirstBottle,
}

impl Fields {
    /// If not, a bottle's native `hidden` keeps its meaning.
    pub fn maps_hidden(&self) -> bool {
        self.hidden.is_some() || self.hidden_count.is_some() || self.hidden_indexes.is_some()
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    #[default]
    BottomFirst,
    TopFirst,
}

/// The value of an empty slot, spelled as a color's name would be.
#[derive(Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Marker(pub String);

impl TryFrom<toml::Value> for Marker {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        match value {
            toml::Value::String(text) => Ok(Marker(crate::words::composed(text.trim()).into())),
            toml::Value::Integer(number) => Ok(Marker(number.to_string())),
            toml::Value::Float(number) => Ok(Marker(number.to_string())),
            toml::Value::Boolean(flag) => Ok(Marker(flag.to_string())),
            _ => Err("an empty slot's marker is text or a number"),
        }
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "i64")]
pub struct FirstBottle(pub u64);

impl TryFrom<i64> for FirstBottle {
    type Error = &'static str;

    fn try_from(number: i64) -> Result<Self, Self::Error> {
        matches!(number, 0 | 1).then_some(FirstBottle(number as u64)).ok_or("first_bottle is 0 or 1")
    }
}
