//! Finds the matches of a source in the level or the part that owns a field.

use super::found::Found;
use super::query::Query;
use super::select::{Match, too_many};
use super::source::Source;
use super::usage::Usage;
use crate::doc::{Kind, Node};
use crate::finding::{Code, Problem};

/// How a studio's level names its parts and its colors.
pub trait Parts {
    fn count(&self) -> usize;
    fn index_of(&self, name: Node) -> Result<usize, Problem>;
    /// In the native form.
    fn label(&self, index: usize) -> String;
    /// `None` for the marker of no color.
    fn color<'a>(&self, found: Found<'a>, what: &str) -> Result<Option<Found<'a>>, Problem>;
}

pub struct Owner<'a, 'v, 'o> {
    pub level: Match<'a, 'v>,
    /// `None` for a part that the file doesn't list.
    pub own: Option<Match<'a, 'v>>,
    /// Of the part.
    pub index: usize,
    pub parts: Option<&'o dyn Parts>,
    pub usage: &'o mut Usage,
}

impl<'a, 'v, 'o> Owner<'a, 'v, 'o> {
    pub fn of_level(level: Match<'a, 'v>, parts: Option<&'o dyn Parts>, usage: &'o mut Usage) -> Self {
        Owner { level, own: Some(level), index: 0, parts, usage }
    }

    /// A path that names a list means its entries.
    pub fn entries(&mut self, key: &str, source: &Source) -> Result<Vec<Found<'a>>, Problem> {
        self.find(key, source, true)
    }

    pub fn one(&mut self, key: &str, source: Option<&Source>) -> Result<Option<Found<'a>>, Problem> {
        let Some(source) = source else { return Ok(None) };
        let mut found = self.find(key, source, false)?;
        match found.get(1) {
            Some(second) => Err(too_many(key, second.node(), found.len())),
            None => Ok(found.pop().filter(|found| found.node().kind() != Kind::Null)),
        }
    }

    /// Whether any match is true or not zero.
    pub fn flag(&mut self, key: &str, source: &Source, what: &str) -> Result<bool, Problem> {
        let mut is_set = false;
        for found in self.find(key, source, false)?.iter().filter(|found| found.node().kind() != Kind::Null) {
            is_set |= found.node().flag(what)?;
        }
        Ok(is_set)
    }

    /// Where the source's path starts.
    pub(super) fn starts(&mut self, key: &str, source: &Source) -> Result<Vec<Match<'a, 'v>>, Problem> {
        match source.beside.as_ref().zip(self.parts) {
            Some((beside, parts)) => self.entries_beside(key, beside, source.about.as_ref(), parts),
            None => Ok(self.own.into_iter().collect()),
        }
    }

    fn find(&mut self, key: &str, source: &Source, as_list: bool) -> Result<Vec<Found<'a>>, Problem> {
        let mut found = Vec::new();
        for start in self.starts(key, source)? {
            let matches = match (&source.path, &source.about) {
                (Some(query), _) if as_list => self.usage.entries(start, key, query),
                (Some(query), _) => self.usage.all(start, key, Some(query)),
                // To be named in the list is all that there is to say.
                (None, Some(_)) => {
                    found.push(Found::meaning(start.node, "true"));
                    continue;
                }
                (None, None) if as_list => start.children().collect(),
                (None, None) => vec![start],
            };
            for value in matches {
                found.extend(source.translate(key, value.node)?);
            }
        }
        Ok(found)
    }

    /// The entries of a list beside the parts that are about this one.
    fn entries_beside(
        &mut self,
        key: &str,
        beside: &Query,
        about: Option<&Query>,
        parts: &dyn Parts,
    ) -> Result<Vec<Match<'a, 'v>>, Problem> {
        self.usage.expect_all_picked(self.level, beside);
        let entries = self.usage.entries(self.level, key, beside);
        let Some(about) = about else {
            if let Some(extra) = entries.get(parts.count()) {
                let facts = format!(
                    "the list for {key} has {} entries, and the level needs {}.",
                    entries.len(),
                    parts.count()
                );
                return Err(extra.node.problem(Code::BadField, facts).advise("Remove the rest."));
            }
            return Ok(entries.get(self.index).copied().into_iter().collect());
        };
        let mut own = Vec::new();
        for entry in entries {
            if entry.select(about).is_empty() {
                entry.miss("bottle", about).map_or(Ok(()), |miss| Err(miss.problem))?;
            }
            for name in self.usage.entries(entry, key, about) {
                if parts.index_of(name.node)? == self.index {
                    own.push(entry);
                }
            }
        }
        Ok(own)
    }
}
