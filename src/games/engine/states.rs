//! An engine's states as the positions of a graph. States with one key are one position, and the first stands for it.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::json::{self, Key};
use super::link::{Link, State};
use crate::fields::LONGEST_PLAY;
use crate::search::Budget;
use crate::search::chart::{Chart, Edge, Sight};
use crate::search::graph::Graph;
use crate::search::parts::{Parts, Place, hash_of};
use crate::search::space::{Halt, Space};

/// More would save few round trips, and waste more of a search.
const LARGEST_BATCH: usize = 16;
/// A batch is kept to about so much of an answer.
const BYTES_OF_A_BATCH: usize = 1 << 20;
const MOST_KEPT_BYTES: usize = 256 << 20;
const MOST_TWINS: usize = 1000;

pub struct States {
    link: Arc<Link>,
    pub helpers: usize,
    /// By the number of the position.
    pub first: Vec<State>,
    numbers: HashMap<Key, u32>,
    /// An even sample of the later states that differ from the first of their position. It is by their hashes.
    pub twins: BTreeMap<u64, (u32, State)>,
    kept_bytes: usize,
    /// Of the moves of one position.
    largest_answer: usize,
}

fn sight(state: &State) -> Sight {
    // Past the longest play, one bound is as good as another.
    let lower_bound = state.lower_bound.unwrap_or(0.0).clamp(0.0, f64::from(2 * LONGEST_PLAY));
    let estimate = state.estimate.unwrap_or(lower_bound).clamp(-1e7, 1e7);
    if state.is_won { Sight::WON } else { Sight::open(lower_bound as u32, estimate as f32) }
}

impl States {
    pub fn graph(link: &Arc<Link>, helpers: usize) -> Graph<States> {
        let start = link.start(helpers);
        let sight = sight(&start);
        let states = States {
            link: link.clone(),
            helpers,
            numbers: HashMap::from([(start.key, 0)]),
            twins: BTreeMap::new(),
            kept_bytes: start.bytes(),
            largest_answer: 1,
            first: vec![start],
        };
        Graph::new(states, sight)
    }

    pub fn number(&self, key: &Key) -> Option<u32> {
        self.numbers.get(key).copied()
    }

    /// The number of its position, which is added if it is new.
    pub fn admit(&mut self, mut state: State, chart: &mut Chart) -> u32 {
        state.rows = Vec::new();
        let Some(number) = self.number(&state.key) else {
            let number = chart.add(sight(&state));
            self.kept_bytes += state.bytes();
            self.numbers.insert(state.key, number);
            self.first.push(state);
            return number;
        };
        let first = &self.first[number as usize];
        if first.is_won != state.is_won {
            self.link.note_doubt("of two states that are one position, it calls only one won".into());
        }
        if first.json.get() != state.json.get() {
            self.twins.insert(crate::search::mix(hash_of(state.json.get().as_bytes())), (number, state));
            if self.twins.len() > MOST_TWINS {
                self.twins.pop_last();
            }
        }
        number
    }
}

impl Space for States {
    fn batch(&self) -> usize {
        (BYTES_OF_A_BATCH / self.largest_answer).clamp(1, LARGEST_BATCH)
    }

    fn expand(&mut self, numbers: &[u32], chart: &mut Chart, budget: &mut Budget) -> Result<(), Halt> {
        if self.kept_bytes >= MOST_KEPT_BYTES {
            return Err(Halt::AtItsLimit);
        }
        budget.spend_many(numbers.len() as u32).map_err(|_| Halt::OutOfNodes)?;
        let states: Vec<&State> = numbers.iter().map(|&number| &self.first[number as usize]).collect();
        let all = self.link.expand(self.helpers, &states, false).ok_or(Halt::AtItsLimit)?;
        for (&number, children) in numbers.iter().zip(all) {
            self.largest_answer =
                self.largest_answer.max(children.iter().map(|(_, child)| child.bytes()).sum());
            let edge = |(step, child)| Edge { step, to: self.admit(child, chart) };
            let edges: Vec<Edge> = children.into_iter().map(edge).collect();
            chart.link(number, &edges);
        }
        Ok(())
    }

    fn describe(&mut self, number: u32, parts: &mut Parts) {
        json::describe(&self.first[number as usize].described(), Place::default(), parts);
    }

    fn nodes_to_replay(&self, moves: usize) -> u64 {
        moves as u64
    }
}
