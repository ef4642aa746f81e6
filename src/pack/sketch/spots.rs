//! For each value of a level's native form, the spot in the studio's own shape that it came from.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use crate::doc::{Address, Node, Origin};
use crate::lineage::escaped;

/// Visits a value and all that is in it, each with its JSON pointer.
fn walk(node: Node, pointer: String, visit: &mut dyn FnMut(Node, &str)) {
    visit(node, &pointer);
    for (index, element) in node.elements().enumerate() {
        walk(element, format!("{pointer}/{index}"), visit);
    }
    for (key, value) in node.members() {
        walk(value, format!("{pointer}/{}", escaped(key)), visit);
    }
}

/// To each value that is written in a level.
pub struct Pointers(HashMap<Address, String>);

impl Pointers {
    pub fn of(level: Node) -> Pointers {
        let mut pointers = HashMap::new();
        walk(level, String::new(), &mut |node, pointer| {
            if !node.is_derived() {
                pointers.entry(node.address()).or_insert_with(|| pointer.to_owned());
            }
        });
        Pointers(pointers)
    }

    /// To all that a value of the native form came from.
    pub fn under(&self, native: Node) -> Vec<String> {
        let mut pointers = Vec::new();
        walk(native, String::new(), &mut |node, _| {
            pointers.extend(self.to(node.address()).map(String::from))
        });
        pointers
    }

    pub fn to(&self, address: Address) -> Option<&str> {
        self.0.get(&address).map(String::as_str)
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Spot {
    pub pointer: String,
    /// Of the text there.
    pub part: Option<Range<usize>>,
    /// Whether the native value is the very one that is there, rather than what that stands for.
    pub is_copy: bool,
}

/// By native pointer. One character of a text that was put together has a pointer as if the text were a list.
#[derive(Default)]
pub struct Spots(BTreeMap<String, Spot>);

impl Spots {
    pub fn of(native: Node, pointers: &Pointers) -> Spots {
        let mut spots = BTreeMap::new();
        let mut scalars: HashMap<Spot, Vec<String>> = HashMap::new();
        walk(native, String::new(), &mut |node, at| {
            let mut add = |at: String, origin: &Origin| {
                let Some(pointer) = pointers.to(origin.address) else { return };
                let spot =
                    Spot { pointer: pointer.into(), part: origin.part.clone(), is_copy: !node.is_derived() };
                if !node.kind().is_container() {
                    scalars.entry(spot.clone()).or_default().push(at.clone());
                }
                spots.insert(at, spot);
            };
            match node.ingredients() {
                [] => add(at.into(), &node.origin()),
                [whole] => add(at.into(), whole),
                each => {
                    each.iter().enumerate().for_each(|(index, origin)| add(format!("{at}/{index}"), origin))
                }
            }
        });
        // A spot that several values come from can't be changed for one of them.
        for (spot, users) in scalars {
            if users.len() > 1 || spot.part.is_some_and(|part| part.is_empty()) {
                users.iter().for_each(|at| _ = spots.remove(at));
            }
        }
        Spots(spots)
    }

    pub fn get(&self, native: &str) -> Option<&Spot> {
        self.0.get(native)
    }

    /// Those of one of the level's fields, each with its native pointer.
    pub fn within(&self, field: &str) -> impl Iterator<Item = (&String, &Spot)> {
        self.0.iter().filter(move |(at, _)| at.split('/').nth(1) == Some(field))
    }
}
