//! Looks through unknown files for the places that could hold levels, and for the keys there.

use std::collections::BTreeMap;

use super::{Draft, names};
use crate::doc::{Kind, Node};
use crate::fields::field::{Field, Type};
use crate::fields::mapping::{Match, Query, mirror};

/// How many entries of a list are looked into, and how many sightings of a path are kept.
const SAMPLE: usize = 60;
const MOST_KEYS: usize = 120;
const MOST_PATHS: usize = 2000;
const DEEPEST: usize = 10;
/// How many plain objects a key may lie inside.
const DEEPEST_KEY: usize = 4;
/// Of one list, when its entries are surveyed.
const MOST_ENTRIES: usize = 1000;

/// What is under one key of some objects.
#[derive(Clone)]
pub struct Key<'a> {
    pub path: String,
    pub values: Vec<Node<'a>>,
}

impl<'a> Key<'a> {
    pub fn name(&self) -> &str {
        names::last_key(&self.path)
    }

    pub fn has_word(&self, any: &[&str]) -> bool {
        names::has_word(&self.path, any)
    }

    pub fn is_called(&self, any: &[&str]) -> bool {
        names::is_called(&self.path, any)
    }

    /// A list's form says much already, so one word of its name is enough.
    pub fn is_named_as(&self, field: &Field) -> bool {
        let has_its_word = matches!(field.kind, Type::List(..)) && self.has_word(field.other_names);
        has_its_word || self.is_called(&[field.name]) || self.is_called(field.other_names)
    }

    /// Whether its path has a step with this name.
    pub fn goes_through(&self, name: &str) -> bool {
        self.path.split(&step(name)).skip(1).any(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
    }

    pub fn all(&self, holds: impl Fn(Node<'a>) -> bool) -> bool {
        self.values.iter().copied().all(holds)
    }

    pub fn are_whole(&self) -> bool {
        self.all(|value| value.as_whole().is_some())
    }

    /// Whether most of its values are meant to be of a type. A few may be slips, and an empty list says nothing.
    pub fn fits(&self, kind: Type) -> bool {
        let telling = self.values.iter().filter(|it| it.kind() != Kind::List || it.size() > 1);
        let (fitting, others): (Vec<Node>, Vec<Node>) = telling.partition(|&&value| kind.fits(value));
        fitting.len() > others.len() || self.all(|value| kind.fits(value))
    }

    /// The entries of its lists.
    pub fn each(&self) -> Key<'a> {
        let lists = self.values.iter().filter(|&&value| is_collection(value));
        let values = lists.flat_map(|&list| list.values().take(MOST_ENTRIES)).collect();
        Key { path: format!("{}[*]", self.path), values }
    }

    /// The keys of those entries, by paths that start where its own does.
    pub fn inside(&self) -> Vec<Key<'a>> {
        let each = self.each();
        keys_of(&each.values).into_iter().map(|key| key.after(&each.path)).collect()
    }

    /// With a path that starts further out.
    pub fn after(self, path: &str) -> Key<'a> {
        Key { path: format!("{path}{}", &self.path[1..]), ..self }
    }
}

/// Where the levels might be.
pub struct Place<'a> {
    /// The pack, with the path to them.
    pub draft: Draft,
    /// Some of them, with their path from a file.
    pub levels: Key<'a>,
    /// Theirs. If they are no objects, there is one for the levels themselves.
    pub keys: Vec<Key<'a>>,
}

impl<'a> Place<'a> {
    pub fn new(pack: &Draft, levels: Key<'a>) -> Self {
        let (mut objects, bare): (Vec<Node>, Vec<Node>) =
            levels.values.iter().partition(|&&it| it.kind() == Kind::Object && !is_collection(it));
        let mut keys = keys_of(&objects);
        keys.extend((!bare.is_empty()).then(|| Key { path: "$".into(), values: bare }));
        objects.retain(|object| object.get("levels").is_none());
        let needs_no_path = levels.path == "$" && objects.len() == levels.values.len();
        let draft = if needs_no_path { pack.clone() } else { pack.mapping("levels", &levels.path) };
        Place { draft, levels, keys }
    }
}

/// The entries of each list in the files, and last the files themselves.
pub fn places<'a>(pack: &Draft, roots: &[Node<'a>]) -> Vec<Place<'a>> {
    let mut lists = BTreeMap::new();
    roots.iter().for_each(|&root| collect_lists(root, "$", 0, &mut lists));
    let listed = lists.into_iter().rev().map(|(path, values)| Key { path, values }.each());
    let all = listed.chain([Key { path: "$".into(), values: roots.to_vec() }]);
    let place = |key: Key<'a>| {
        Place::new(pack, Key { values: spread(&key.values, SAMPLE).copied().collect(), ..key })
    };
    all.map(place).collect()
}

/// At most `most` of the items, from all over.
pub fn spread<T>(items: &[T], most: usize) -> impl ExactSizeIterator<Item = &T> {
    items.iter().step_by(items.len().div_ceil(most).max(1))
}

/// How often each item comes.
pub fn tally<T: Ord>(items: impl IntoIterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    items.into_iter().for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

/// The first key with one of the words, the likeliest word first.
pub fn with_word<'k, 'a>(keys: &'k [Key<'a>], words: &[&str]) -> Option<&'k Key<'a>> {
    words.iter().find_map(|word| keys.iter().find(|key| key.has_word(&[word])))
}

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

/// What a path matches in each of the nodes.
pub fn select<'a>(nodes: &[Node<'a>], path: &str) -> Vec<Node<'a>> {
    let Ok(query) = Query::try_from(path.to_owned()) else { return Vec::new() };
    let mut found = Vec::new();
    for &node in nodes {
        let Ok(value) = mirror(node, query.depth().unwrap_or(usize::MAX)) else { continue };
        found.extend(Match::new(node, &value).select(&query).iter().map(|it| it.node));
    }
    found
}

/// The same for the path or the paths that a draft has for a key.
pub fn mapped<'a>(nodes: &[Node<'a>], draft: &Draft, key: &str) -> Vec<Node<'a>> {
    draft.texts(key).iter().flat_map(|path| select(nodes, path)).collect()
}

/// The single values in the objects on the way from files to their levels, by paths that begin with `^`.
pub fn keys_above<'a>(roots: &[Node<'a>], levels: &str) -> Vec<Key<'a>> {
    let ends = levels.match_indices("[*]").map(|(at, each)| at + each.len()).chain([1]);
    let mut above = Vec::new();
    for holders in ends.filter(|&end| end < levels.len()).map(|end| &levels[..end]) {
        let keys = keys_of(&select(roots, holders)).into_iter();
        let single = keys.filter(|key| key.all(|it| !it.kind().is_container()));
        above.extend(single.map(|key| key.after(&holders.replacen('$', "^", 1))));
    }
    above
}

/// Plain objects within the objects are looked into too. A color is one value, and so is a reference to an asset.
pub fn keys_of<'a>(nodes: &[Node<'a>]) -> Vec<Key<'a>> {
    fn add<'a>(node: Node<'a>, path: &str, depth: usize, found: &mut Vec<Key<'a>>) {
        for (name, value) in node.members().take(SAMPLE).filter(|(_, value)| value.kind() != Kind::Null) {
            let path = format!("{path}{}", step(name));
            let is_one_value =
                value.get("fileID").is_some() || ["r", "g", "b"].iter().all(|it| value.get(it).is_some());
            if value.kind() == Kind::Object && !is_collection(value) && !is_one_value && depth < DEEPEST_KEY {
                add(value, &path, depth + 1, found);
            } else if let Some(key) = found.iter_mut().find(|key| key.path == path) {
                key.values.push(value);
            } else if found.len() < MOST_KEYS {
                found.push(Key { path, values: vec![value] });
            }
        }
    }
    let mut found = Vec::new();
    nodes.iter().for_each(|&node| add(node, "$", 0, &mut found));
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
        node.values()
            .take(SAMPLE)
            .for_each(|entry| collect_lists(entry, &format!("{path}[*]"), depth + 1, lists));
    }
}
