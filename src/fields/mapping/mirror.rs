//! A document's values in the form that the JSONPath library searches.

use serde_json::Value;

use crate::doc::{Kind, Node};
use crate::finding::{Code, Problem};

/// The JSONPath library works on a tree of values, which takes about a hundred bytes for each.
const MOST_VALUES: usize = 3_000_000;

/// A node's values as a tree, with lists and objects below `depth` left out.
pub fn mirror(node: Node, depth: usize) -> Result<Value, Problem> {
    fn count(node: Node, depth: usize) -> usize {
        1 + node
            .values()
            .take(if depth == 0 { 0 } else { MOST_VALUES })
            .map(|it| count(it, depth - 1))
            .sum::<usize>()
    }
    fn build(node: Node, depth: usize) -> Value {
        match node.kind() {
            Kind::List | Kind::Object if depth == 0 => Value::Null,
            Kind::List => node.elements().map(|element| build(element, depth - 1)).collect(),
            Kind::Object => node.members().map(|(key, value)| (key, build(value, depth - 1))).collect(),
            _ => serde_json::to_value(node).unwrap_or_default(),
        }
    }
    if node.size() > MOST_VALUES && count(node, depth) > MOST_VALUES {
        let facts = format!("a path would have to search more than the limit of {MOST_VALUES} values.");
        return Err(node.problem(Code::TooLarge, facts).advise("Split the file."));
    }
    Ok(build(node, depth))
}
