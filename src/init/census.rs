//! What the levels hold at each place in them, and how much that varies.

use std::collections::{BTreeMap, HashMap};

use crate::doc::{Kind, Node};
use crate::fields::inference::survey::{entries, is_collection};

const MOST_VALUES: usize = 4096;
const MOST_KEYS: usize = 256;

/// One place in a level, with the entries of a list taken as one.
#[derive(Default)]
pub struct Census<'a> {
    pub seen: usize,
    /// The first value that is more than a default.
    pub set: Option<Node<'a>>,
    /// The first few values that differ.
    pub examples: Vec<Node<'a>>,
    /// How often each value stood at each index of the innermost list around it. A list's value is its length.
    values: HashMap<(usize, String), usize>,
    pub keys: BTreeMap<&'a str, Census<'a>>,
    pub entries: Option<Box<Census<'a>>>,
}

pub fn is_set(node: Node) -> bool {
    match node.kind() {
        Kind::List | Kind::Object => entries(node).any(|entry| node.kind() == Kind::List || is_set(entry)),
        _ => node.as_flag() != Some(false) && node.as_name().is_none_or(|name| !name.is_empty()),
    }
}

impl<'a> Census<'a> {
    pub fn of(levels: &[Node<'a>]) -> Self {
        let mut census = Census::default();
        levels.iter().for_each(|&level| census.add(level, 0));
        census
    }

    fn add(&mut self, node: Node<'a>, index: usize) {
        if node.kind() == Kind::Null {
            return;
        }
        self.seen += 1;
        self.set = self.set.or_else(|| is_set(node).then_some(node));
        let value = node.describe();
        if self.examples.len() < 3 && self.examples.iter().all(|other| other.describe() != value) {
            self.examples.push(node);
        }
        let key = (index, value);
        if self.values.len() < MOST_VALUES || self.values.contains_key(&key) {
            *self.values.entry(key).or_default() += 1;
        }
        if is_collection(node) {
            for (index, entry) in entries(node).enumerate() {
                self.entries.get_or_insert_default().add(entry, index);
            }
        }
        for (key, value) in node.members() {
            if self.keys.len() < MOST_KEYS || self.keys.contains_key(key) {
                self.keys.entry(key).or_default().add(value, index);
            }
        }
    }

    /// The value that it has at least half of the time.
    pub fn usual(&self) -> Option<Node<'a>> {
        let uses = |example: &Node| {
            let described = example.describe();
            self.values
                .iter()
                .filter(|((_, value), _)| *value == described)
                .map(|(_, count)| count)
                .sum::<usize>()
        };
        self.examples.iter().copied().find(|example| 2 * uses(example) >= self.seen)
    }

    pub fn is_single_value(&self) -> bool {
        self.keys.is_empty() && self.entries.is_none()
    }

    /// How many of its values can't be told from their index alone. A slot's own index has none, and its color many.
    pub fn variety(&self) -> usize {
        let mut commonest = HashMap::<usize, usize>::new();
        for (&(index, _), &count) in &self.values {
            commonest.entry(index).and_modify(|most| *most = count.max(*most)).or_insert(count);
        }
        self.seen - commonest.values().sum::<usize>()
    }

    /// Calls `visit` with each place under this one.
    pub fn walk<'c>(&'c self, way: &mut Way<'a>, visit: &mut impl FnMut(&Way<'a>, &'c Census<'a>)) {
        visit(way, self);
        if let Some(entries) = &self.entries {
            entries.walk(&mut Way { is_in_list: true, owners: None, keys: way.keys.clone() }, visit);
        }
        for (key, inside) in &self.keys {
            way.keys.push(key);
            way.owners = Some(self.seen);
            inside.walk(way, visit);
            way.keys.pop();
        }
    }
}

/// How a place is reached from a level.
#[derive(Default)]
pub struct Way<'a> {
    pub keys: Vec<&'a str>,
    pub is_in_list: bool,
    /// If the last step was a key: how many objects could have had it.
    pub owners: Option<usize>,
}
