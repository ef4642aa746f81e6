//! Runs JSONPath queries, and gives their matches as nodes that know their lines.

use serde_json::Value;

use super::above::Above;
use super::query::{Miss, Query};
use crate::doc::{Kind, Node};
use crate::finding::{Code, Problem};
use crate::sorting::{Sorting, sorted_set};
use crate::words;

/// A node and its mirror: the `$` of a query.
#[derive(Clone, Copy)]
pub struct Match<'a, 'v> {
    pub node: Node<'a>,
    pub value: &'v Value,
    /// Inside a level: what `^` leads to, and the level's place in its file.
    above: Option<(&'v Above<'a>, u32)>,
}

impl<'a, 'v> Match<'a, 'v> {
    pub fn new(node: Node<'a>, value: &'v Value) -> Self {
        Match { node, value, above: None }
    }

    pub fn of_level(node: Node<'a>, value: &'v Value, above: &'v Above<'a>) -> Self {
        Match { node, value, above: Some((above, node.extent().start)) }
    }

    /// Another value of the same level.
    pub fn with(self, node: Node<'a>, value: &'v Value) -> Self {
        Match { node, value, ..self }
    }

    pub fn children(self) -> impl Iterator<Item = Match<'a, 'v>> {
        let members = self.value.as_object().into_iter().flat_map(|members| members.values());
        let values = self.value.as_array().into_iter().flatten().chain(members);
        self.node.values().zip(values).map(move |(node, value)| self.with(node, value))
    }

    pub fn get(self, key: &str) -> Option<Match<'a, 'v>> {
        Some(self.with(self.node.get(key)?, self.value.get(key)?))
    }

    /// The two trees are walked side by side to pair the matches with their nodes.
    pub(super) fn locate(self, path: &serde_json_path::JsonPath) -> Vec<Match<'a, 'v>> {
        fn walk<'a, 'v>(scope: Match<'a, 'v>, wanted: &[*const Value], found: &mut Vec<Match<'a, 'v>>) {
            found.extend(wanted.binary_search(&std::ptr::from_ref(scope.value)).is_ok().then_some(scope));
            for child in scope.children() {
                if found.len() < wanted.len() {
                    walk(child, wanted, found);
                }
            }
        }
        let matches: Vec<*const Value> = path.query(self.value).into_iter().map(std::ptr::from_ref).collect();
        let (wanted, mut found) = (sorted_set(matches.clone()), Vec::new());
        walk(self, &wanted, &mut found);
        // A query such as `$[::-1]` has an order of its own.
        found.order_by_key(|scope| std::ptr::from_ref(scope.value));
        matches.iter().filter_map(|address| found.get(wanted.binary_search(address).ok()?).copied()).collect()
    }

    pub fn select(self, query: &Query) -> Vec<Match<'a, 'v>> {
        match self.above {
            Some((above, level)) if query.starts_at_file => {
                above.select(query, level).iter().map(|(node, value)| self.with(*node, value)).collect()
            }
            _ => {
                let found = self.locate(&query.path);
                if found.is_empty() && self.above.is_some() { self.select_by_own_keys(query) } else { found }
            }
        }
    }

    /// A filter picks among what a value holds, but whoever starts a path with one may mean the object itself.
    fn select_by_own_keys(self, query: &Query) -> Vec<Match<'a, 'v>> {
        let Some((filter, rest)) = query.split_leading_filter().filter(|_| self.value.is_object()) else {
            return Vec::new();
        };
        let in_a_list = Value::Array(vec![self.value.clone()]);
        if filter.query(&in_a_list).is_empty() { Vec::new() } else { self.locate(&rest) }
    }

    /// The match of a query that may have one at most.
    pub fn at_most_one(self, key: &str, query: &Query) -> Result<Option<Node<'a>>, Problem> {
        match self.select(query)[..] {
            [] => Ok(None),
            [found] => Ok(Some(found.node)),
            ref several => Err(too_many(key, several[1].node, several.len())),
        }
    }

    pub fn exactly_one(self, key: &str, query: &Query) -> Result<Node<'a>, Problem> {
        self.at_most_one(key, query)?.ok_or_else(|| self.lacks(key, query))
    }

    /// The first match of a query that has to have one.
    pub fn first(self, key: &str, query: &Query) -> Result<Node<'a>, Problem> {
        self.select(query).first().map(|found| found.node).ok_or_else(|| self.lacks(key, query))
    }

    /// Why a query matches nothing, unless it merely reaches a list that has nothing to pick.
    pub fn miss(self, key: &str, query: &Query) -> Option<Miss> {
        if let Some((above, _)) = self.above.filter(|_| query.starts_at_file) {
            return above.miss(query);
        }
        let mut stems = query.stems.iter().map(|(stem, rest)| (self.locate(stem), rest)).enumerate();
        let (index, (reached, rest)) = stems.find(|(_, (reached, _))| !reached.is_empty())?;
        let node = reached[0].node;
        let picks = rest.starts_with("[*") || rest.starts_with("[?") || (index == 0 && query.picks_entries());
        if picks && matches!(node.kind(), Kind::List | Kind::Object | Kind::Null) {
            return None;
        }
        let keys = || node.members().map(|(key, _)| key).take(100);
        let wanted = rest
            .trim_start_matches(['.', '[', '\'', '"'])
            .split(['.', '[', '\'', '"'])
            .next()
            .unwrap_or_default();
        let near = words::nearest(wanted, keys());
        let there = match node.kind() {
            Kind::Object if node.size() > 1 => {
                format!("The keys there are {}.", words::list(keys().map(words::quote), "and"))
            }
            _ => format!("What is there is {}.", node.describe()),
        };
        let advice = near.map_or("Correct it under [pack.fields].".into(), |near| {
            format!("Did you mean {}?", words::quote(near))
        });
        let facts = format!("{key} = {} matches nothing. {there}", words::quote(&query.text));
        let is_slip = near.is_some_and(|near| {
            strsim::damerau_levenshtein(&near.to_lowercase(), &wanted.to_lowercase()) <= 1 + wanted.len() / 8
        });
        Some(Miss { problem: node.problem(Code::BadField, facts).advise(advice), is_slip })
    }

    /// The error for a query that has to match.
    pub fn lacks(self, key: &str, query: &Query) -> Problem {
        if let Some(miss) = self.miss(key, query) {
            return miss.problem;
        }
        let facts =
            format!("{key} = {} matches nothing: the list there is empty.", words::quote(&query.text));
        self.node.problem(Code::BadField, facts).advise("Fill it, or correct the path.")
    }
}

/// The error for two or more matches where one is wanted.
pub(super) fn too_many(key: &str, second: Node, matches: usize) -> Problem {
    let facts = format!("the path for {key} matches {matches} values.");
    second.problem(Code::BadField, facts).advise("Narrow it to one under [pack.fields].")
}
