//! `[pack.fields]`: where a studio's own JSON keeps each part of a level.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json_path::JsonPath;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fields {
    pub levels: Option<Query>,

    pub id: Option<Query>,
    pub version: Option<Query>,
    pub chapter: Option<Query>,
    pub index: Option<Query>,
    pub difficulty: Option<Query>,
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

    pub order: Order,
    pub empty: Vec<Marker>,
    pub capacity_from_slots: bool,
    pub first_bottle: FirstBottle,
    pub tags: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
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

/// An RFC 9535 JSONPath.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Query {
    pub text: String,
    pub path: JsonPath,
    /// Each start of it that is a path too, longest first, with the text that follows.
    pub stems: Vec<(JsonPath, String)>,
}

/// The parser recurses, and takes exponential time on nested filters.
const LONGEST_QUERY: usize = 500;
const MOST_NESTING: usize = 8;

impl TryFrom<String> for Query {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let text = text.trim().to_owned();
        if text.len() > LONGEST_QUERY || text.matches(['(', '?']).count() > MOST_NESTING {
            return Err(format!(
                "a path may have {LONGEST_QUERY} characters and {MOST_NESTING} filters or parentheses"
            ));
        }
        let path = JsonPath::parse(&text).map_err(|error| {
            format!(
                "{} is no JSONPath ({error}). Write it like \"$.name[*]\" or \"$['two words']\".",
                crate::words::quote(&text)
            )
        })?;
        let stem = |(at, _)| Some((JsonPath::parse(&text[..at]).ok()?, text[at..].to_owned()));
        let stems = text.rmatch_indices(['.', '[']).filter_map(stem).collect();
        Ok(Query { text, path, stems })
    }
}

impl Query {
    /// Whether it ends by picking among a list's entries, as `[*]` and filters do, rather than by naming one.
    pub fn picks_entries(&self) -> bool {
        self.stems.first().is_some_and(|(_, last)| {
            last.starts_with("[?")
                || last.ends_with("*]")
                || last.ends_with('*')
                || (last.contains(':') && !last.contains(['\'', '"']))
        })
    }

    /// How deep it can look, if that is bounded.
    pub fn depth(&self) -> Option<usize> {
        (!self.text.contains('?') && !self.text.contains("..")).then_some(self.stems.len())
    }
}
