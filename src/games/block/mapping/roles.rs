//! What a layer is for. Each of `blocks`, `items` and `hits` has one layer, or a few.

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::layers::Layer;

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
            list @ Value::Array(_) => Vec::deserialize(list).map(Layers::Several),
            one => Layer::deserialize(one).map(Layers::One),
        };
        read.map_err(D::Error::custom)
    }
}

impl Layers {
    pub fn all(&self) -> &[Layer] {
        match self {
            Layers::One(layer) => std::slice::from_ref(layer),
            Layers::Several(layers) => layers,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Blocks,
    Items,
    Hits,
}

/// Each path has a name of its own, so that one which never matches is reported though the others do.
#[derive(Clone, Copy)]
pub struct Role {
    pub content: Content,
    pub key: &'static str,
    pub value_key: &'static str,
}

macro_rules! roles {
    ($content:expr, $($key:literal),+) => {
        [$(Role { content: $content, key: $key, value_key: concat!($key, ".value") }),+]
    };
}

pub const BLOCKS: [Role; MOST_LAYERS] = roles!(Content::Blocks, "blocks", "blocks[1]", "blocks[2]");
pub const ITEMS: [Role; MOST_LAYERS] = roles!(Content::Items, "items", "items[1]", "items[2]");
pub const HITS: [Role; MOST_LAYERS] = roles!(Content::Hits, "hits", "hits[1]", "hits[2]");
