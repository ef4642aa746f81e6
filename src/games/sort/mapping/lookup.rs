//! Finds a field's value however a studio keeps it: under a path, as a code of its own, or in a list beside the
//! bottles.

use std::collections::BTreeMap;
use std::rc::Rc;

use schemars::JsonSchema;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::gather::Numbering;
use super::mechanics::{CONDITIONS, ROLES};
use crate::doc::{Builder, Document, Kind, Node};
use crate::fields::mapping::{Marker, PathOr, Query, Routes, Scope, Segment, Usage, spelling};
use crate::finding::{Code, Problem};
use crate::values::spoken;
use crate::words;

pub type Source = PathOr<Lookup>;

/// A path, with what it takes to understand its matches.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Lookup {
    /// To the value. With `beside`, it starts at an entry of that list.
    pub path: Option<Query>,
    /// Each of your values, with what it means.
    #[serde(default)]
    values: BTreeMap<String, Marker>,
    /// Values that mean that the field isn't set.
    #[serde(default)]
    none: Vec<Marker>,
    /// In a level: each match is an entry about a bottle.
    pub beside: Option<Query>,
    /// In such an entry: the bottles that it is about. Without this, the entries are in the bottles' order.
    pub bottle: Option<Query>,
}

impl Lookup {
    /// Its path, and the studio's value that means this one. One that is beside the bottles has neither.
    pub fn reversed(&self, meant: &Value) -> Option<(&Query, Value)> {
        let typed = |name: &str| serde_json::from_str(name).unwrap_or_else(|_| name.into());
        let listed = match meant {
            Value::Null => self.none.first().map(|marker| &marker.0),
            _ => self.values.iter().find(|(_, meaning)| meaning.0 == spoken(meant)).map(|(name, _)| name),
        };
        let path = self.path.as_ref().filter(|_| self.beside.is_none())?;
        Some((path, listed.map_or_else(|| meant.clone(), |name| typed(name))))
    }
}

/// A field as one value, or with a source for each of its alternatives.
#[derive(JsonSchema)]
#[serde(untagged)]
pub enum WholeOrParts {
    Whole(Box<Source>),
    Parts(BTreeMap<String, Source>),
}

impl WholeOrParts {
    fn read<'de, D: Deserializer<'de>>(deserializer: D, names: &[&str]) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let is_lookup = value.get("path").is_some() || value.get("beside").is_some();
        let read = match value.as_object() {
            Some(parts) if !is_lookup => {
                if let Some(other) = parts.keys().find(|key| !names.contains(&key.as_str())) {
                    let advice = words::suggest(other, &[names, &["path", "beside"]].concat());
                    return Err(D::Error::custom(format!("unknown key {}. {advice}", words::quote(other))));
                }
                Deserialize::deserialize(value).map(WholeOrParts::Parts)
            }
            _ => Deserialize::deserialize(value).map(WholeOrParts::Whole),
        };
        read.map_err(D::Error::custom)
    }

    pub fn sources(&self) -> Vec<&Source> {
        match self {
            WholeOrParts::Whole(source) => vec![source],
            WholeOrParts::Parts(parts) => parts.values().collect(),
        }
    }

    pub fn part_names(&self) -> Vec<&str> {
        match self {
            WholeOrParts::Whole(_) => Vec::new(),
            WholeOrParts::Parts(parts) => parts.keys().map(String::as_str).collect(),
        }
    }
}

pub fn of_role<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<WholeOrParts>, D::Error> {
    WholeOrParts::read(deserializer, &ROLES).map(Some)
}

pub fn of_opens<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<WholeOrParts>, D::Error> {
    WholeOrParts::read(deserializer, &CONDITIONS).map(Some)
}

/// What is wrong with a table whose keys don't go together.
pub fn fault(key: &str, source: &Source) -> Option<String> {
    let fault = match source {
        Source::Other(Lookup { beside: Some(_), .. }) if ["finished", "onto"].contains(&key) => {
            "is a field of a level, and beside is for those of a bottle"
        }
        Source::Other(Lookup { beside: None, bottle: Some(_), .. }) => {
            "needs beside, the list that names the bottle"
        }
        Source::Other(Lookup { beside: None, path: None, .. }) => "needs a path",
        _ => return None,
    };
    Some(format!("{key} {fault}."))
}

/// A value of the studio's, or what it stands for on the same line.
#[derive(Clone)]
pub enum Found<'a> {
    Given(Node<'a>),
    Meant(Rc<Document<'a>>),
}

impl<'a> Found<'a> {
    pub fn meaning(origin: Node<'a>, text: &str) -> Self {
        let mut meant = Builder::new(origin);
        meant.text(text);
        Found::Meant(Rc::new(meant.finish()))
    }

    /// `part` is a slice of the origin's text.
    pub fn part(origin: Node<'a>, part: &str) -> Self {
        let mut meant = Builder::new(origin);
        meant.text_from(part, vec![origin.origin_of(part)]);
        Found::Meant(Rc::new(meant.finish()))
    }

    pub fn node(&self) -> Node<'_> {
        match self {
            Found::Given(node) => *node,
            Found::Meant(document) => document.root(),
        }
    }
}

/// How exporters write a field that doesn't apply.
pub fn is_blank(node: Node) -> bool {
    match node.kind() {
        Kind::Null | Kind::Bool(false) => true,
        Kind::List | Kind::Object => node.size() == 1,
        _ => node.as_name().is_some_and(|name| name.is_empty()),
    }
}

/// The level or the bottle whose fields are wanted.
pub struct Owner<'a, 'v, 'o> {
    pub level: Scope<'a, 'v>,
    /// `None` for a bottle that the file doesn't list.
    pub own: Option<Scope<'a, 'v>>,
    /// Of the bottle.
    pub index: usize,
    pub numbering: &'o Numbering,
    pub usage: &'o mut Usage,
}

/// A pack that passed before these keys existed may leave entries of its lists unpicked under the others.
const MECHANICS: [&str; 3] = ["only", "role", "opens"];

impl<'a, 'v> Owner<'a, 'v, '_> {
    pub fn all(&mut self, key: &'static str, source: &Source) -> Result<Vec<Found<'a>>, Problem> {
        self.find(key, source, false)
    }

    /// The same, but a path that names a list means its entries.
    pub fn entries(&mut self, key: &'static str, source: &Source) -> Result<Vec<Found<'a>>, Problem> {
        self.find(key, source, true)
    }

    pub fn one(&mut self, key: &'static str, source: Option<&Source>) -> Result<Option<Found<'a>>, Problem> {
        let Some(source) = source else { return Ok(None) };
        let mut found = self.all(key, source)?;
        if let Some(second) = found.get(1) {
            let facts = format!("the path for {key} matches {} values.", found.len());
            return Err(second
                .node()
                .problem(Code::BadField, facts)
                .advise("Narrow it to one under [pack.fields]."));
        }
        Ok(found.pop().filter(|found| found.node().kind() != Kind::Null))
    }

    /// Whether any match is true or not zero.
    pub fn flag(&mut self, key: &'static str, source: &Source, what: &str) -> Result<bool, Problem> {
        let mut is_set = false;
        for found in self.all(key, source)?.iter().filter(|found| found.node().kind() != Kind::Null) {
            is_set |= found.node().flag(what)?;
        }
        Ok(is_set)
    }

    fn find(&mut self, key: &'static str, source: &Source, as_list: bool) -> Result<Vec<Found<'a>>, Problem> {
        let lookup = match source {
            Source::Path(query) => {
                let found = self.own.map(|own| self.select(own, key, query, as_list)).unwrap_or_default();
                return Ok(found.iter().map(|found| Found::Given(found.node)).collect());
            }
            Source::Other(lookup) => lookup,
        };
        let starts = match &lookup.beside {
            Some(beside) => self.entries_beside(key, beside, lookup.bottle.as_ref())?,
            None => self.own.into_iter().collect(),
        };
        let mut found = Vec::new();
        for start in starts {
            let matches = match (&lookup.path, &lookup.bottle) {
                (Some(query), _) => self.select(start, key, query, as_list),
                // To be named in the list is all that there is to say.
                (None, Some(_)) => {
                    found.push(Found::meaning(start.node, "true"));
                    continue;
                }
                (None, None) if as_list => start.children().collect(),
                (None, None) => vec![start],
            };
            for value in matches {
                found.extend(lookup.translate(key, value.node)?);
            }
        }
        Ok(found)
    }

    fn select(
        &mut self,
        start: Scope<'a, 'v>,
        key: &'static str,
        query: &Query,
        as_list: bool,
    ) -> Vec<Scope<'a, 'v>> {
        if MECHANICS.contains(&key) {
            self.usage.expect_all_picked(start, query);
        }
        if as_list { self.usage.entries(start, key, query) } else { self.usage.all(start, key, Some(query)) }
    }

    /// The entries of a list beside the bottles that are about this one.
    fn entries_beside(
        &mut self,
        key: &'static str,
        beside: &Query,
        bottle: Option<&Query>,
    ) -> Result<Vec<Scope<'a, 'v>>, Problem> {
        self.usage.expect_all_picked(self.level, beside);
        let entries = self.usage.entries(self.level, key, beside);
        let Some(bottle) = bottle else {
            if let Some(extra) = entries.get(self.numbering.count) {
                let facts = format!("the list for {key} has more entries than the level has bottles.");
                return Err(extra.node.problem(Code::BadField, facts).advise("Give each bottle one."));
            }
            return Ok(entries.get(self.index).copied().into_iter().collect());
        };
        let mut about = Vec::new();
        for entry in entries {
            if entry.select(bottle).is_empty() {
                entry.miss("bottle", bottle).map_or(Ok(()), |miss| Err(miss.problem))?;
            }
            for name in self.usage.entries(entry, key, bottle) {
                if self.numbering.index_of(name.node)? == self.index {
                    about.push(entry);
                }
            }
        }
        Ok(about)
    }
}

impl Lookup {
    fn translate<'a>(&self, key: &str, value: Node<'a>) -> Result<Option<Found<'a>>, Problem> {
        let name = spelling(value).unwrap_or_default();
        match self.values.get(&*name) {
            Some(meant) => Ok(Some(Found::meaning(value, &meant.0))),
            None if is_blank(value) || self.none.iter().any(|marker| marker.0 == name) => Ok(None),
            None if self.values.is_empty() => Ok(Some(Found::Given(value))),
            None => {
                let facts =
                    format!("{key} is {}, and the config doesn't say what that means.", value.describe());
                let advice = format!("Add it to values or none in {key} under [pack.fields].");
                Err(value.problem(Code::BadField, facts).advise(advice))
            }
        }
    }
}

/// Says what a source reads, given the way to each place that its owner can have.
pub fn add_routes(source: &Source, owners: &[Vec<Segment>], routes: &mut Routes) {
    match source {
        Source::Other(Lookup { beside: Some(beside), path, bottle, .. }) => {
            let entry = routes.follow(&[], Some(beside), "");
            routes.add(&entry, path.as_ref());
            routes.add(&entry, bottle.as_ref());
            routes.end_at(entry, path.is_none() && bottle.is_none());
        }
        Source::Path(query) | Source::Other(Lookup { path: Some(query), .. }) => {
            owners.iter().for_each(|owner| routes.add(owner, Some(query)));
        }
        Source::Other(_) => {}
    }
}

/// A source for the digest in a lock.
pub fn spelled(source: &Source) -> String {
    let lookup = match source {
        Source::Path(query) => return query.text.clone(),
        Source::Other(lookup) => lookup,
    };
    let paths = [&lookup.path, &lookup.beside, &lookup.bottle].map(|query| query.as_ref().map(|it| &it.text));
    let values: Vec<_> = lookup.values.iter().map(|(value, meant)| (value, &meant.0)).collect();
    let none: Vec<_> = lookup.none.iter().map(|marker| &marker.0).collect();
    serde_json::json!([paths, values, none]).to_string()
}
