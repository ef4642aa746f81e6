//! What the goals of a level add up to.

use std::collections::BTreeMap;

use crate::doc::{Kind, Node};
use crate::finding::Problem;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Aim {
    Score,
    Lines,
    Item(String),
    AnyItem,
}

/// Each aim with its amount, and where the file has that.
#[derive(Default)]
pub struct Wanted<'a>(pub BTreeMap<Aim, (u32, Node<'a>)>);

impl<'a> Wanted<'a> {
    /// Of two goals with one aim, the larger holds.
    pub fn add(&mut self, aim: Aim, amount: u32, origin: Node<'a>) {
        if amount > self.0.get(&aim).map_or(0, |(known, _)| *known) {
            self.0.insert(aim, (amount, origin));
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
