//! Looks through unknown JSON for lists that could be a level's bottles.

use std::collections::BTreeMap;

use crate::doc::{Kind, Node};
use crate::games::sort::{MOST_BOTTLES, MOST_LAYERS};

/// How many entries of a list are looked into, and how many sightings of a path are kept.
const SAMPLE: usize = 60;
const MOST_PATHS: usize = 2000;
const DEEPEST: usize = 10;

/// Where bottles, their slots and their colors might be. Each path goes on from the one before.
#[derive(Clone)]
pub struct Shape<'a> {
    /// Empty if the file is the level.
    pub levels: String,
    pub bottles: String,
    /// `None` if a bottle is the list itself.
    pub layers: Option<String>,
    /// `None` if a slot is the color itself.
    pub color: Option<String>,
    pub longest_bottle: usize,
    pub bottle_nodes: Vec<Node<'a>>,
    pub slot_nodes: Vec<Node<'a>>,
    pub color_nodes: Vec<Node<'a>>,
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
fn is_collection(node: Node) -> bool {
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

fn entries(node: Node) -> impl Iterator<Item = Node> {
    node.elements().chain(node.members().map(|(_, value)| value))
}

/// What is under each key of some objects, by its path. Plain objects within them are looked into too.
pub fn keys_of<'a>(nodes: &[Node<'a>]) -> Vec<(String, Vec<Node<'a>>)> {
    fn add<'a>(node: Node<'a>, path: &str, depth: usize, found: &mut Vec<(String, Vec<Node<'a>>)>) {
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

/// Every shape that the files could have, those with the most colors in them first.
pub fn shapes<'a>(roots: &[Node<'a>]) -> Vec<Shape<'a>> {
    let mut lists = BTreeMap::new();
    roots.iter().for_each(|&root| collect_lists(root, "", 0, &mut lists));
    let mut shapes = Vec::new();
    for (path, lists) in lists {
        let plausible = lists
            .into_iter()
            .filter(|&list| (2..=MOST_BOTTLES).contains(&entries(list).take(MOST_BOTTLES + 1).count()));
        let bottle_nodes: Vec<Node> = plausible.flat_map(entries).collect();
        let (levels, bottles) = path.split_at(path.rfind("[*]").map_or(0, |at| at + "[*]".len()));
        let keyed =
            keys_of(&bottle_nodes).into_iter().map(|(path, lists)| (Some(format!("{path}[*]")), lists));
        for (layers, lists) in keyed.chain([(None, bottle_nodes.clone())]) {
            let slot_nodes: Vec<Node> =
                lists.iter().flat_map(|list| list.elements().take(MOST_LAYERS)).collect();
            let longest_bottle =
                lists.iter().map(|list| list.elements().take(MOST_LAYERS).count()).max().unwrap_or(0);
            let keyed = keys_of(&slot_nodes).into_iter().map(|(path, values)| (Some(path), values));
            for (color, mut color_nodes) in keyed.chain([(None, slot_nodes.clone())]) {
                color_nodes.retain(|node| node.as_name().is_some());
                if !color_nodes.is_empty() {
                    let (levels, bottles, layers) = (levels.into(), format!("${bottles}[*]"), layers.clone());
                    let (bottle_nodes, slot_nodes) = (bottle_nodes.clone(), slot_nodes.clone());
                    shapes.push(Shape {
                        levels,
                        bottles,
                        layers,
                        color,
                        longest_bottle,
                        bottle_nodes,
                        slot_nodes,
                        color_nodes,
                    });
                }
            }
        }
    }
    shapes.sort_by_key(|shape| std::cmp::Reverse(shape.color_nodes.len()));
    shapes
}
