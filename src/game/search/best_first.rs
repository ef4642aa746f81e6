//! A best-first search on the plain rules. It prunes by nothing but the game's own lower bound.
//!
//! It yields a proof whatever order it searches in. A position that is reached again in fewer moves is searched
//! again, so some position of every shortest win is always waiting or was set aside, at its true depth. The least
//! `depth + lower bound` over those is a lower bound, and with none of them left there is no win.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::{Budget, NEVER};
use crate::game::{LONGEST_PLAY, Move, Rules};

/// Past this a search gives up, whatever its budget.
const MOST_POSITIONS: usize = 2_000_000;

#[derive(Clone, Copy)]
pub enum Order {
    /// By depth and lower bound, so that the first win is a shortest one.
    Exact,
    /// By depth and this many times the estimate, which finds a win sooner.
    Eager(u64),
}

pub struct Found {
    pub win: Option<Vec<Move>>,
    pub lower_bound: u32,
}

struct Node<P> {
    position: P,
    depth: u32,
    /// The lower bound on the moves left.
    at_least: u32,
    /// The node before it, and the move from there.
    reached_by: Option<(u32, Move)>,
}

/// Ties go to the deeper node, and then to the older, so that the search repeats exactly.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    rank: Reverse<u64>,
    depth: u32,
    node: Reverse<u32>,
}

struct Search<'a, R: Rules> {
    rules: &'a R,
    order: Order,
    most_moves: u32,
    nodes: Vec<Node<R::Position>>,
    known: HashTable<u32>,
    hasher: DefaultHashBuilder,
    waiting: BinaryHeap<Waiting>,
    /// The least bound of a position that was set aside as too far from a win.
    least_set_aside: u32,
}

/// Looks for a win of at most `most_moves`.
pub fn search<R: Rules>(
    rules: &R,
    start: &R::Position,
    order: Order,
    most_moves: u32,
    budget: &mut Budget,
) -> Found {
    if rules.is_won(start) {
        return Found { win: Some(Vec::new()), lower_bound: 0 };
    }
    let mut search = Search {
        rules,
        order,
        most_moves: most_moves.min(LONGEST_PLAY),
        nodes: Vec::new(),
        known: HashTable::new(),
        hasher: DefaultHashBuilder::default(),
        waiting: BinaryHeap::new(),
        least_set_aside: NEVER,
    };
    search.reach(start.clone(), 0, None);
    while let Some(Waiting { node: Reverse(index), depth, .. }) = search.waiting.pop() {
        let node = &search.nodes[index as usize];
        if node.depth < depth {
            continue;
        }
        let own_bound = depth + node.at_least;
        if search.nodes.len() >= MOST_POSITIONS || budget.spend().is_err() {
            return Found { win: None, lower_bound: search.lower_bound().min(own_bound) };
        }
        if let Some(win) = search.expand(index) {
            let lower_bound = search.lower_bound().min(own_bound).min(win.len() as u32);
            return Found { win: Some(win), lower_bound };
        }
    }
    Found { win: None, lower_bound: search.least_set_aside }
}

impl<R: Rules> Search<'_, R> {
    /// Returns the win, if a move from the node is one.
    fn expand(&mut self, index: u32) -> Option<Vec<Move>> {
        let node = &self.nodes[index as usize];
        let (position, depth) = (node.position.clone(), node.depth);
        for step in self.rules.moves(&position) {
            let mut next = position.clone();
            self.rules.play(&mut next, step);
            if self.rules.is_won(&next) {
                return Some(self.retrace(index, step));
            }
            self.reach(next, depth + 1, Some((index, step)));
        }
        None
    }

    /// Takes in a position that isn't won.
    fn reach(&mut self, position: R::Position, depth: u32, reached_by: Option<(u32, Move)>) {
        let hash = self.hasher.hash_one(&position);
        let known = self.known.find(hash, |&index| self.nodes[index as usize].position == position).copied();
        if known.is_some_and(|index| self.nodes[index as usize].depth <= depth) {
            return;
        }
        let Some(at_least) = self.rules.lower_bound(&position).map(|moves| moves.max(1)) else { return };
        let bound = depth.saturating_add(at_least);
        if bound > self.most_moves {
            self.least_set_aside = self.least_set_aside.min(bound);
            return;
        }
        let rank = match self.order {
            Order::Exact => u64::from(bound),
            Order::Eager(weight) => u64::from(depth) + weight * u64::from(self.rules.estimate(&position)),
        };
        let node = Node { position, depth, at_least, reached_by };
        let index = known.unwrap_or(self.nodes.len() as u32);
        if known.is_some() {
            self.nodes[index as usize] = node;
        } else {
            self.nodes.push(node);
            self.known
                .insert_unique(hash, index, |&it| self.hasher.hash_one(&self.nodes[it as usize].position));
        }
        self.waiting.push(Waiting { rank: Reverse(rank), depth, node: Reverse(index) });
    }

    fn lower_bound(&self) -> u32 {
        let bounds = self.waiting.iter().map(|it| it.depth + self.nodes[it.node.0 as usize].at_least);
        bounds.fold(self.least_set_aside, u32::min)
    }

    fn retrace(&self, mut index: u32, last: Move) -> Vec<Move> {
        let mut moves = vec![last];
        while let Some((before, step)) = self.nodes[index as usize].reached_by {
            moves.push(step);
            index = before;
        }
        moves.reverse();
        moves
    }
}
