//! A level's values, as a config names them.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::doc::{Kind, Node};

/// A text or a number, as your levels have it.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(try_from = "toml::Value")]
#[schemars(with = "serde_json::Value", inline)]
pub struct Marker(pub String);

impl TryFrom<toml::Value> for Marker {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        match value {
            toml::Value::String(text) => Ok(Marker(crate::words::composed(text.trim()).into())),
            toml::Value::Integer(number) => Ok(Marker(number.to_string())),
            toml::Value::Float(number) => Ok(Marker(number.to_string())),
            toml::Value::Boolean(flag) => Ok(Marker(flag.to_string())),
            _ => Err("a marker is text or a number"),
        }
    }
}

/// A scalar as the config spells it.
pub fn spelling(node: Node) -> Option<Cow<str>> {
    match node.kind() {
        Kind::Bool(flag) => Some(flag.to_string().into()),
        _ => node.as_name(),
    }
}
