//! The mapping of a game that has none of its own: a path for any field, whose value is taken as it is.

use serde::Deserialize;

use super::{Keys, Mapping, Query, Routes, Scope, Usage};
use crate::doc::{Builder, Node};
use crate::finding::Problem;

pub struct ByPath {
    paths: Vec<(&'static str, Query)>,
    has_layout_path: bool,
}

impl ByPath {
    /// `fields` are the game's, with the one that every level has first.
    pub fn new(fields: &[&'static str], keys: &Keys) -> Result<Self, serde_json::Error> {
        let mut paths = Vec::new();
        for &field in fields {
            if let Some(path) = keys.get(field) {
                paths.push((field, Query::deserialize(path)?));
            }
        }
        Ok(ByPath { paths, has_layout_path: keys.contains_key(fields[0]) })
    }
}

impl Mapping for ByPath {
    fn fields_written(&self, _: Node) -> Vec<&'static str> {
        self.paths.iter().map(|&(field, _)| field).collect()
    }

    fn has_layout_path(&self) -> bool {
        self.has_layout_path
    }

    fn write(&self, level: Scope, _: Scope, usage: &mut Usage, native: &mut Builder) -> Result<(), Problem> {
        for (field, query) in &self.paths {
            if query.picks_entries() {
                let entries = usage.all(level, field, Some(query));
                native.key(field).list(|native| entries.iter().for_each(|entry| native.copy(entry.node)));
            } else if let Some(found) = usage.one(level, field, Some(query))? {
                native.key(field).copy(found.node);
            }
        }
        Ok(())
    }

    fn add_routes(&self, routes: &mut Routes) {
        self.paths.iter().for_each(|(_, query)| routes.add(&[], Some(query)));
    }

    fn spelled(&self) -> Vec<(&'static str, String)> {
        self.paths.iter().map(|(field, query)| (*field, query.text.clone())).collect()
    }
}
