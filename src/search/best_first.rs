//! A best-first search on the plain rules. It prunes by nothing but the game's own lower bound.
//!
//! It yields a proof whatever order it searches in. A position that is reached again in fewer moves is searched
//! again, so some position of every shortest win is always waiting or was set aside, at its true depth. The least
//! `depth + lower bound` over those is a lower bound, and with none of them left there is no win.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Budget;
use super::positions::{Opened, Positions};
use crate::fields::LONGEST_PLAY;
use crate::rules::{Move, NEVER, Rules};

/// Past either of these a search gives up, whatever its budget. Together they keep it to about 250 MB.
const MOST_POSITIONS: usize = 2_000_000;
const MOST_KEPT_BYTES: usize = 128 << 20;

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
    /// Whether it stopped for lack of nodes, so that more would take it further.
    pub is_out_of_nodes: bool,
}

struct Node {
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
    positions: Positions<'a, R>,
    /// By the number of the position.
    nodes: Vec<Node>,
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
        return Found { win: Some(Vec::new()), lower_bound: 0, is_out_of_nodes: false };
    }
    let mut search = Search {
        rules,
        order,
        most_moves: most_moves.min(LONGEST_PLAY),
        positions: Positions::new(rules, start.clone()),
        nodes: Vec::new(),
        waiting: BinaryHeap::new(),
        least_set_aside: NEVER,
    };
    if let Some(at_least) = search.admit(start, 0) {
        search.enter(0, start, Node { depth: 0, at_least, reached_by: None });
    }
    while let Some(Waiting { node: Reverse(index), depth, .. }) = search.waiting.pop() {
        let node = &search.nodes[index as usize];
        if node.depth < depth {
            continue;
        }
        let own_bound = depth + node.at_least;
        let is_full = search.is_full();
        let opened = search.positions.open(index);
        let moves = rules.moves(&opened.position);
        if is_full || budget.spend_many(opened.nodes(moves.len())).is_err() {
            return Found {
                win: None,
                lower_bound: search.lower_bound().min(own_bound),
                is_out_of_nodes: !is_full,
            };
        }
        if let Some(win) = search.expand(index, &opened, moves) {
            let lower_bound = search.lower_bound().min(own_bound).min(win.len() as u32);
            return Found { win: Some(win), lower_bound, is_out_of_nodes: false };
        }
    }
    Found { win: None, lower_bound: search.least_set_aside, is_out_of_nodes: false }
}

impl<R: Rules> Search<'_, R> {
    fn is_full(&self) -> bool {
        self.nodes.len().max(self.waiting.len()) >= MOST_POSITIONS
            || self.positions.kept_bytes() >= MOST_KEPT_BYTES
    }

    /// Returns the win, if one of the node's moves is one.
    fn expand(&mut self, index: u32, opened: &Opened<R::Position>, moves: Vec<Move>) -> Option<Vec<Move>> {
        let depth = self.nodes[index as usize].depth + 1;
        for step in moves {
            let mut next = opened.position.clone();
            self.rules.play(&mut next, step);
            if self.rules.is_won(&next) {
                return Some(self.retrace(index, step));
            }
            let found = self.positions.find(&next);
            if found.as_ref().is_ok_and(|&known| self.nodes[known as usize].depth <= depth) {
                continue;
            }
            if let Some(at_least) = self.admit(&next, depth) {
                let number = found.unwrap_or_else(|unmet| self.positions.add(unmet, opened, step));
                self.enter(number, &next, Node { depth, at_least, reached_by: Some((index, step)) });
            }
        }
        None
    }

    /// The lower bound of a position that isn't won, unless it is lost or too far from a win.
    fn admit(&mut self, position: &R::Position, depth: u32) -> Option<u32> {
        let at_least = self.rules.lower_bound(position)?.max(1);
        let bound = depth.saturating_add(at_least);
        if bound > self.most_moves {
            self.least_set_aside = self.least_set_aside.min(bound);
            return None;
        }
        Some(at_least)
    }

    /// Makes a position wait for its turn, for the first time or again.
    fn enter(&mut self, number: u32, position: &R::Position, node: Node) {
        let rank = match self.order {
            Order::Exact => u64::from(node.depth + node.at_least),
            Order::Eager(weight) => u64::from(node.depth) + weight * u64::from(self.rules.estimate(position)),
        };
        self.waiting.push(Waiting { rank: Reverse(rank), depth: node.depth, node: Reverse(number) });
        match self.nodes.get_mut(number as usize) {
            Some(known) => *known = node,
            None => self.nodes.push(node),
        }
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
