//! The paths that begin with `^`, for what a file says above its levels.
//!
//! Where such a path passes through a value that holds the level, it keeps to that one. So in
//! `{"worlds": [{"tier": 1, "levels": [...]}, ...]}`, `^.worlds[*].tier` is the tier of the level's own world.

use std::ops::Range;

use serde_json::Value;

use super::mirror::mirror;
use super::query::{Miss, Query};
use crate::doc::Node;
use crate::finding::Problem;

/// Each such path, run once for the whole file.
#[derive(Default)]
pub struct Above<'a> {
    pub(super) paths: Vec<Matches<'a>>,
}

pub(super) struct Matches<'a> {
    pub(super) text: String,
    /// What each start of the path leads to, in the order of the file. The longest start comes first.
    pub(super) passed: Vec<Vec<Range<u32>>>,
    /// In the order of the file.
    pub(super) found: Vec<(Node<'a>, Value)>,
    pub(super) miss: Option<Miss>,
}

impl<'a> Above<'a> {
    /// An object with the matches of each path for one level.
    pub fn seen_from(&self, level: Node) -> Value {
        let values = |matches: &Matches| {
            Value::from_iter(matches.seen_from(level.extent().start).iter().map(|it| it.1.clone()))
        };
        self.paths.iter().map(|matches| (matches.text.clone(), values(matches))).collect()
    }

    /// The reverse, for reading that level apart from its file.
    pub fn as_seen(seen: Node<'a>) -> Result<Self, Problem> {
        let matches = |(text, list): (&str, Node<'a>)| {
            Ok(Matches {
                text: text.into(),
                passed: Vec::new(),
                found: mirrored(list.elements())?,
                miss: None,
            })
        };
        Ok(Above { paths: seen.members().map(matches).collect::<Result<_, _>>()? })
    }

    pub(super) fn matches(&self, query: &Query) -> Option<&Matches<'a>> {
        self.paths.iter().find(|matches| matches.text == query.text)
    }

    /// The matches for the level at this place in the file.
    pub(super) fn select(&self, query: &Query, level: u32) -> &[(Node<'a>, Value)] {
        self.matches(query).map_or(&[], |matches| matches.seen_from(level))
    }

    pub(super) fn miss(&self, query: &Query) -> Option<Miss> {
        self.matches(query)?.miss.clone()
    }
}

impl<'a> Matches<'a> {
    fn seen_from(&self, level: u32) -> &[(Node<'a>, Value)] {
        let holder = self.passed.iter().find_map(|extents| {
            let before = &extents[..extents.partition_point(|extent| extent.start <= level)];
            before.last().filter(|extent| extent.contains(&level))
        });
        let Some(holder) = holder else { return &self.found };
        let first_from = |place| self.found.partition_point(|(node, _)| node.extent().start < place);
        &self.found[first_from(holder.start)..first_from(holder.end)]
    }
}

pub(super) fn mirrored<'a>(
    nodes: impl IntoIterator<Item = Node<'a>>,
) -> Result<Vec<(Node<'a>, Value)>, Problem> {
    nodes.into_iter().map(|node| Ok((node, mirror(node, usize::MAX)?))).collect()
}
