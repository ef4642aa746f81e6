//! Where a studio keeps one field: under a path, as a code of its own, in several places, or in a list beside the
//! level's parts.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::Error as _;
use serde_json::Value;

use super::found::{Found, is_blank};
use super::marker::{Marker, spelling};
use super::query::{Query, Segment};
use super::unread::Routes;
use crate::doc::Node;
use crate::fields::field::{Field, Scope, Type};
use crate::finding::{Code, Problem};
use crate::words;

/// A path, with what it takes to understand its matches. A bare path stands for a table with only `path`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Source {
    /// The way to the value. With `beside`, it starts at an entry of that list.
    pub path: Option<Query>,
    /// Each of your values, with what it means.
    pub values: BTreeMap<String, Marker>,
    /// Values that mean that the field isn't set.
    pub none: Vec<Marker>,
    /// For a field of a part of the level: a path to a separate list that has the field for each part.
    pub beside: Option<Query>,
    /// In an entry of that list: the parts that it is about. Without this, the entries are in the parts' order.
    #[serde(rename = "bottle")]
    pub about: Option<Query>,
    /// A source for each word that the field can be, or for each member that it has.
    #[serde(skip)]
    pub members: BTreeMap<&'static str, (Type, Source)>,
    #[serde(skip)]
    pub is_bare: bool,
}

const KEYS: [&str; 5] = ["path", "values", "none", "beside", "bottle"];

/// The keys that a table for this type may have besides those, each with the type of its value.
pub fn member_types(kind: Type) -> Vec<(&'static str, Type)> {
    match kind {
        Type::Word(words) => words.iter().map(|&(word, _)| (word, Type::Flag)).collect(),
        _ => kind.members().iter().map(|member| (member.name, member.kind)).collect(),
    }
}

impl Source {
    pub fn read(given: &Value, field: &Field, kind: Type) -> Result<Source, serde_json::Error> {
        let Some(table) = given.as_object() else {
            return Ok(Source { path: Some(Query::deserialize(given)?), is_bare: true, ..Source::default() });
        };
        let mut source = Source::deserialize(given)?;
        let types = member_types(kind);
        for (key, value) in table.iter().filter(|(key, _)| !KEYS.contains(&key.as_str())) {
            let Some(&(name, kind)) = types.iter().find(|(name, _)| name == key) else {
                let known: Vec<&str> = types.iter().map(|&(name, _)| name).chain(KEYS).collect();
                let advice = words::suggest(key, &known);
                return Err(serde_json::Error::custom(format!(
                    "unknown key {}. {advice}",
                    words::quote(key)
                )));
            };
            source.members.insert(name, (kind, Source::read(value, field, kind)?));
        }
        match source.fault(field, kind) {
            Some(fault) => Err(serde_json::Error::custom(format!("{} {fault}.", field.name))),
            None => Ok(source),
        }
    }

    fn fault(&self, field: &Field, kind: Type) -> Option<&'static str> {
        let has_a_path = self.path.is_some() || self.beside.is_some();
        let is_spread = !self.members.is_empty() && !matches!(kind, Type::List(..));
        if self.beside.is_some() && field.scope != Scope::Part {
            Some("is a field of a whole level, so it takes no beside")
        } else if self.about.is_some() && self.beside.is_none() {
            Some("needs beside, the path to the list that it is in")
        } else if is_spread && has_a_path {
            Some("takes either one path or a path for each of its parts, and has both")
        } else {
            (!is_spread && !has_a_path).then_some("needs a path")
        }
    }

    /// Those that start where this one does and lead to values, each with its type.
    pub fn starts(&self, kind: Type) -> Vec<(Type, &Source)> {
        match kind {
            Type::Word(_) | Type::Object(_) if !self.members.is_empty() => {
                self.members.values().map(|(kind, source)| (*kind, source)).collect()
            }
            _ => vec![(kind, self)],
        }
    }

    /// What a match stands for, if anything.
    pub fn translate<'a>(&self, key: &str, value: Node<'a>) -> Result<Option<Found<'a>>, Problem> {
        let name = spelling(value).unwrap_or_default();
        match self.values.get(&*name) {
            _ if self.is_bare => Ok(Some(Found::Given(value))),
            Some(meant) => Ok(Some(Found::meaning(value, &meant.0))),
            None if is_blank(value) || self.none.iter().any(|marker| marker.0 == name) => Ok(None),
            None if self.values.is_empty() => Ok(Some(Found::Given(value))),
            None => Err(unexplained(key, &value.describe(), value, &format!("values or none in {key}"))),
        }
    }

    /// Says what it reads, given the way to each place that its owner can have.
    pub fn add_routes(&self, owners: &[Vec<Segment>], routes: &mut Routes) {
        if let Some(beside) = &self.beside {
            let entry = routes.follow(&[], Some(beside), "");
            routes.add(&entry, self.path.as_ref());
            routes.add(&entry, self.about.as_ref());
            return routes.end_at(entry, self.path.is_none() && self.about.is_none());
        }
        for owner in owners {
            if self.members.is_empty() {
                routes.add(owner, self.path.as_ref());
                continue;
            }
            let entry = match &self.path {
                Some(list) => routes.follow(owner, Some(list), ""),
                None => owner.clone(),
            };
            self.members
                .values()
                .for_each(|(_, member)| member.add_routes(std::slice::from_ref(&entry), routes));
        }
    }

    /// Its lines in the digest that a lock holds.
    pub fn spelled(&self) -> Vec<String> {
        let paths = [&self.path, &self.beside, &self.about].map(|query| query.as_ref().map(|it| &it.text));
        let values: Vec<_> = self.values.iter().map(|(value, meant)| (value, &meant.0)).collect();
        let none: Vec<_> = self.none.iter().map(|marker| &marker.0).collect();
        let own = match paths {
            [Some(path), ..] if self.is_bare => Some(path.clone()),
            [None, None, _] => None,
            _ => Some(serde_json::json!([paths, values, none]).to_string()),
        };
        own.into_iter().chain(self.members.values().flat_map(|(_, member)| member.spelled())).collect()
    }
}

/// For a value that is `shown` so. `table` is where the config could say what it means.
pub fn unexplained(what: &str, shown: &str, origin: Node, table: &str) -> Problem {
    let facts = format!("{what} is {shown}, and the config doesn't say what that means.");
    origin.problem(Code::BadField, facts).advise(format!("Add it to {table} under [pack.fields]."))
}
