//! `[pack.fields]`: where a studio's own JSON keeps each part of a level.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::Query;

#[derive(Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fields {
    pub levels: Option<Query>,

    pub id: Option<Query>,
    pub version: Option<Query>,
    pub chapter: Option<Query>,
    pub index: Option<Query>,
    pub difficulty: Option<Query>,
    pub draft: Option<Query>,
    pub capacity: Option<Query>,
    pub move_limit: Option<Query>,
    pub witness: Option<Query>,
    pub claimed_moves: Option<Query>,
    pub unsupported: Option<Query>,
    pub bottles: Option<Query>,

    pub layers: Option<Query>,
    pub bottle_capacity: Option<Query>,
    pub hidden_count: Option<Query>,
    pub hidden_indexes: Option<Query>,
    pub locked: Option<Query>,

    pub color: Option<Query>,
    pub hidden: Option<Query>,

    pub move_from: Option<Query>,
    pub move_to: Option<Query>,

    pub order: Option<Order>,
    pub empty: Vec<Marker>,
    pub capacity_from_slots: bool,
    pub first_bottle: Option<FirstBottle>,
    pub tags: BTreeMap<String, String>,
    /// Moves to the pack's settings, since it needs no mapping.
    pub ignore: Option<Vec<String>>,
}

impl Fields {
    /// Stands for the keys that decide what the puzzle is, in a lock. One that isn't set adds nothing, so new keys
    /// change no stored digest.
    pub fn digest(&self) -> String {
        let paths = [
            ("capacity", &self.capacity),
            ("move_limit", &self.move_limit),
            ("unsupported", &self.unsupported),
            ("bottles", &self.bottles),
            ("layers", &self.layers),
            ("bottle_capacity", &self.bottle_capacity),
            ("hidden_count", &self.hidden_count),
            ("hidden_indexes", &self.hidden_indexes),
            ("locked", &self.locked),
            ("color", &self.color),
            ("hidden", &self.hidden),
        ];
        let mut lines = BTreeSet::new();
        for (key, query) in paths {
            lines.extend(query.as_ref().map(|query| format!("{key} = {}\n", query.text)));
        }
        lines.extend(self.empty.iter().map(|marker| format!("empty = {}\n", marker.0)));
        if self.order == Some(Order::TopFirst) {
            lines.insert("order = top-first\n".into());
        }
        if self.capacity_from_slots {
            lines.insert("capacity_from_slots = true\n".into());
        }
        crate::words::digest(&lines.into_iter().collect::<String>())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    BottomFirst,
    TopFirst,
}

/// The value of an empty slot, spelled as a color's name would be.
#[derive(PartialEq, Deserialize)]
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

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(try_from = "i64")]
pub struct FirstBottle(pub u64);

impl TryFrom<i64> for FirstBottle {
    type Error = &'static str;

    fn try_from(number: i64) -> Result<Self, Self::Error> {
        matches!(number, 0 | 1).then_some(FirstBottle(number as u64)).ok_or("first_bottle is 0 or 1")
    }
}
