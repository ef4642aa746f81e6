//! What the goals of a level add up to.

use std::collections::BTreeMap;

use crate::doc::{Builder, Kind, Node};
use crate::finding::Problem;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aim {
    Score,
    Lines,
    Item(String),
    AnyItem,
}

/// Each aim with its amount, and where the file has that.
#[derive(Default)]
pub struct Wanted<'a>(BTreeMap<Aim, (u32, Node<'a>)>);

impl<'a> Wanted<'a> {
    /// Of two goals with one aim, the larger holds.
    pub fn add(&mut self, aim: Aim, amount: u32, origin: Node<'a>) {
        if amount > self.0.get(&aim).map_or(0, |(known, _)| *known) {
            self.0.insert(aim, (amount, origin));
        }
    }

    pub fn has(&self, aim: &Aim) -> bool {
        self.0.contains_key(aim)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn take(&mut self, aim: &Aim) -> Option<(u32, Node<'a>)> {
        self.0.remove(aim)
    }

    /// The goals that name their item.
    pub fn items(&self) -> impl Iterator<Item = (&String, u32, Node<'a>)> {
        self.0.iter().filter_map(|(aim, &(amount, origin))| match aim {
            Aim::Item(name) => Some((name, amount, origin)),
            _ => None,
        })
    }

    /// Writes the keys of an objective.
    pub fn write(&self, native: &mut Builder) {
        for (key, aim) in [("score", Aim::Score), ("lines", Aim::Lines)] {
            if let Some(&(amount, origin)) = self.0.get(&aim) {
                native.at(origin).key(key).number(amount as usize);
            }
        }
        if self.items().next().is_some() {
            native.key("collect").object(|native| {
                for (name, amount, origin) in self.items() {
                    native.at(origin).key(name).number(amount as usize);
                }
            });
        }
    }
}

/// Engines save 0 or -1 for a goal that a level doesn't have.
pub fn amount_of(node: Node) -> Result<u32, Problem> {
    if node.kind() == Kind::Null || node.as_number() == Some(-1.0) {
        return Ok(0);
    }
    node.whole("the amount of a goal", 0..=u32::MAX)
}
