//! `blocks` and each field of cells has one layer, or a few.

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::layers::Layer;
use super::role::Role;
use crate::fields::Field;

const MOST_LAYERS: usize = 3;

#[derive(JsonSchema)]
#[serde(untagged)]
pub enum Layers {
    One(Layer),
    Several(#[schemars(length(min = 1, max = MOST_LAYERS))] Vec<Layer>),
}

// An untagged enum would say only that no variant matched.
impl<'de> Deserialize<'de> for Layers {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let read = match Value::deserialize(deserializer)? {
            Value::Array(list) if list.is_empty() || list.len() > MOST_LAYERS => {
                return Err(D::Error::custom(format!("a list of layers takes 1 to {MOST_LAYERS}")));
            }
            list @ Value::Array(_) => Vec::deserialize(&list).map(Layers::Several),
            one => Layer::deserialize(&one).map(Layers::One),
        };
        read.map_err(D::Error::custom)
    }
}

impl Layers {
    pub fn with_roles(self, name: &str, field: Option<Field>) -> impl Iterator<Item = (Role, Layer)> {
        let layers = match self {
            Layers::One(layer) => vec![layer],
            Layers::Several(layers) => layers,
        };
        let key = move |index| if index == 0 { name.into() } else { format!("{name}[{index}]") };
        (0..).zip(layers).map(move |(index, layer)| (Role { field, key: key(index) }, layer))
    }
}
