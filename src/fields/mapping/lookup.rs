//! Joins to a level the entry of another file that it names, such as a layout by its number.

use std::collections::{BTreeMap, HashMap};

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::{Match, Query, Routes, Usage, mirror};
use crate::doc::{Builder, Document, Node};
use crate::finding::{Code, Problem};
use crate::words::quote;

/// Each by the name of the field that it gives a level.
pub type Lookups = BTreeMap<String, Lookup>;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Lookup {
    /// The other file, from this config.
    pub file: String,
    /// In that file: each match is an entry. Without it, the file is the list of entries.
    path: Option<Query>,
    /// In an entry: its number or its name. Without it, that is its place from 0, or the key that it stands under.
    key: Option<Query>,
    /// In a level: which entry it uses.
    by: Query,
    #[serde(skip)]
    entries: HashMap<String, Value>,
}

impl Lookup {
    /// Takes the entries from the other file.
    pub fn load(&mut self, root: Node) -> Result<(), Problem> {
        let value = mirror(root, usize::MAX)?;
        let file = Match::new(root, &value);
        let entries = match &self.path {
            None => file.children().collect(),
            Some(path) => match file.select(path)[..] {
                [] => return Err(file.lacks("path", path)),
                [whole] if !path.picks_entries() => whole.children().collect(),
                ref entries => entries.to_vec(),
            },
        };
        for (place, entry) in entries.into_iter().enumerate() {
            let key =
                self.key.as_ref().map(|key| entry.exactly_one("key", key)).transpose()?.or(entry.node.key());
            let name = key.map_or(Ok(place.to_string().into()), |key| key.name("the key of an entry"))?;
            if self.entries.insert(name.to_string(), entry.value.clone()).is_some() {
                let problem =
                    entry.node.problem(Code::BadField, format!("two entries have the key {}.", quote(&name)));
                return Err(problem.advise("Give each its own."));
            }
        }
        Ok(())
    }

    fn entry(&self, by: Node) -> Result<&Value, Problem> {
        let name = by.name("the entry to look up")?;
        self.entries.get(&*name).ok_or_else(|| {
            let facts = format!("{} has no entry {}.", self.file, quote(&name));
            by.problem(Code::BadField, facts).advise("Add it there, or name another.")
        })
    }

    pub fn add_routes(&self, name: &str, routes: &mut Routes) {
        let entry = routes.follow(&[], None, name);
        // The entry may take the place of the field that names it, and isn't read just for that.
        if self.by.segments() != entry {
            routes.add(&[], Some(&self.by));
        }
        routes.add(&entry, self.key.as_ref());
    }
}

/// The level with each entry as a field, on the line that names it. `None` if it names none.
pub fn joined<'a>(
    level: Match<'a, '_>,
    lookups: &Lookups,
    usage: &mut Usage,
) -> Result<Option<Document<'a>>, Problem> {
    let mut entries = Vec::new();
    for (name, lookup) in lookups {
        if let Some(by) = usage.one(level, &format!("lookup.{name}.by"), Some(&lookup.by))? {
            if let Some(taken) = level.node.get(name).filter(|own| !own.is(by.node)) {
                let problem = taken
                    .problem(Code::BadField, format!("the level has a field {} of its own.", quote(name)));
                return Err(problem.advise("Give the lookup under [pack.fields] another name."));
            }
            entries.push((name.as_str(), by.node, lookup.entry(by.node)?));
        }
    }
    if entries.is_empty() {
        return Ok(None);
    }
    let mut joined = Builder::new(level.node);
    joined.object(|joined| {
        for (key, value) in level.node.pairs() {
            if key.as_text().is_none_or(|key| entries.iter().all(|(name, ..)| *name != key)) {
                joined.copy(key);
                joined.copy(value);
            }
        }
        entries.iter().for_each(|(name, by, entry)| joined.at(*by).key(name).value(entry));
    });
    Ok(Some(joined.finish()))
}
