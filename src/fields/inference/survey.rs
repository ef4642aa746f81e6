//! Looks through unknown files for its lists and keys.

use std::collections::BTreeMap;

use crate::doc::{Kind, Node};
use crate::fields::mapping::{Match, Query, mirror};

/// How many entries of a list are looked into, and how many sightings of a path are kept.
const SAMPLE: usize = 60;
const MOST_PATHS: usize = 2000;
const DEEPEST: usize = 10;

/// What is under each key of some objects, by its path.
pub type Keys<'a> = Vec<(String, Vec<Node<'a>>)>;

/// The JSONPath step to a key.
pub fn step(key: &str) -> String {
    let is_plain = key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !key.starts_with(|c: char| c.is_ascii_digit());
    if is_plain && !key.is_empty() {
        format!(".{key}")
    } else {
        format!("[{}]", serde_json::Value::from(key))
    }
}

/// An object such as `{"level1": …, "level2": …}` is a list in all but syntax.
pub fn is_collection(node: Node) -> bool {
    let pattern = |key: &str| {
        key.contains(|c: char| c.is_ascii_digit()).then(|| key.replace(|c: char| c.is_ascii_digit(), ""))
    };
    let mut patterns = node
        .members()
        .take(SAMPLE)
        .map(|(key, value)| pattern(key).filter(|_| value.size() > 1 || value.kind() == Kind::List));
    node.kind() == Kind::List
        || patterns.next().flatten().is_some_and(|first| patterns.all(|other| other.as_ref() == Some(&first)))
}

pub fn entries(node: Node) -> impl Iterator<Item = Node> {
    node.elements().chain(node.members().map(|(_, value)| value))
}

/// What some paths match in each of the nodes.
pub fn select<'a>(nodes: &[Node<'a>], paths: &[String]) -> Vec<Node<'a>> {
    let queries: Vec<Query> = paths.iter().filter_map(|path| path.clone().try_into().ok()).collect();
    let mut found = Vec::new();
    for &node in nodes {
        for query in &queries {
            let Ok(value) = mirror(node, query.depth().unwrap_or(usize::MAX)) else { continue };
            found.extend(Match::new(node, &value).select(query).iter().map(|it| it.node));
        }
    }
    found
}

/// The single values in the objects on the way from files to their levels, by paths that begin with `^`.
pub fn keys_above<'a>(roots: &[Node<'a>], levels: &str) -> Keys<'a> {
    let ends = levels.match_indices("[*]").map(|(at, each)| at + each.len()).chain([1]);
    let mut above = Vec::new();
    for holders in ends.filter(|&end| end < levels.len()).map(|end| &levels[..end]) {
        for (path, values) in keys_of(&select(roots, &[holders.into()])) {
            if values.iter().all(|value| !matches!(value.kind(), Kind::List | Kind::Object)) {
                above.push((format!("^{}{}", &holders[1..], &path[1..]), values));
            }
        }
    }
    above
}

/// Plain objects within the objects are looked into too.
pub fn keys_of<'a>(nodes: &[Node<'a>]) -> Keys<'a> {
    fn add<'a>(node: Node<'a>, path: &str, depth: usize, found: &mut Keys<'a>) {
        for (key, value) in node.members().take(SAMPLE).filter(|(_, value)| value.kind() != Kind::Null) {
            let path = format!("{path}{}", step(key));
            if value.kind() == Kind::Object && !is_collection(value) && depth > 0 {
                add(value, &path, depth - 1, found);
            } else if let Some((_, values)) = found.iter_mut().find(|(known, _)| *known == path) {
                values.push(value);
            } else if found.len() < SAMPLE {
                found.push((path, vec![value]));
            }
        }
    }
    let mut found = Vec::new();
    nodes.iter().for_each(|&node| add(node, "$", 2, &mut found));
    found
}

fn collect_lists<'a>(node: Node<'a>, path: &str, depth: usize, lists: &mut BTreeMap<String, Vec<Node<'a>>>) {
    if depth == DEEPEST || node.size() == 1 || (lists.len() >= MOST_PATHS && !lists.contains_key(path)) {
        return;
    }
    if !is_collection(node) {
        let members = node.members().take(SAMPLE);
        return members.for_each(|(key, value)| {
            collect_lists(value, &format!("{path}{}", step(key)), depth + 1, lists)
        });
    }
    let sightings = lists.entry(path.into()).or_default();
    if sightings.len() < SAMPLE {
        sightings.push(node);
        entries(node)
            .take(SAMPLE)
            .for_each(|entry| collect_lists(entry, &format!("{path}[*]"), depth + 1, lists));
    }
}

/// Some sightings of each list in the files, by its path without the `$`.
pub fn lists_in<'a>(roots: &[Node<'a>]) -> BTreeMap<String, Vec<Node<'a>>> {
    let mut lists = BTreeMap::new();
    roots.iter().for_each(|&root| collect_lists(root, "", 0, &mut lists));
    lists
}
