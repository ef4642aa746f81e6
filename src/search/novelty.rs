//! How new a position is: how often its rarest part has been met before.
//!
//! A search that takes the newest first spreads over everything that can change in a game, where breadth-first
//! search drowns in the orders of the same few moves (Rosa and Lipovetzky, "Count-based Novelty Exploration in
//! Classical Planning", 2024). Tallies count as parts too, which draws it to wherever there is more or less of
//! something than ever before.

use hashbrown::HashMap;

use super::parts::{Parts, joined};
use super::space::Space;

/// A game with a counter or a random number in its state has new parts without end. They then share counts.
const MOST_PARTS: u64 = 1 << 20;

#[derive(Default)]
pub struct Novelty {
    counts: HashMap<u32, u32>,
    parts: Parts,
}

impl Novelty {
    /// Counts the position's parts, and returns the lowest count that one of them had before.
    pub fn meet(&mut self, number: u32, space: &mut dyn Space) -> u32 {
        let Novelty { counts, parts } = self;
        parts.clear();
        space.describe(number, parts);
        let mut count = |part: u64| {
            let count = counts.entry((part % MOST_PARTS) as u32).or_default();
            *count += 1;
            *count - 1
        };
        let of_facts = parts.facts.iter().map(|&fact| count(fact)).min();
        let of_tallies = parts.tallies().map(|(thing, number)| count(joined(thing, number.into()))).min();
        of_facts.into_iter().chain(of_tallies).min().unwrap_or(0)
    }
}
