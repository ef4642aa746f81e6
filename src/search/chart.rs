//! Numbered positions, and the moves between them.

use std::collections::VecDeque;

use crate::rules::{Move, NEVER};

/// What a game says of a position without trying its moves.
#[derive(Clone, Copy)]
pub struct Sight {
    /// No win from it is shorter. Only a won position has 0.
    pub at_least: u32,
    /// It is infinite for a position that is plainly lost.
    pub estimate: f32,
}

impl Sight {
    pub const WON: Sight = Sight { at_least: 0, estimate: 0.0 };
    pub const LOST: Sight = Sight { at_least: NEVER, estimate: f32::INFINITY };

    pub fn open(lower_bound: u32, estimate: f32) -> Sight {
        Sight { at_least: lower_bound.max(1), estimate }
    }
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub step: Move,
    pub to: u32,
}

struct Node {
    sight: Sight,
    /// The first of its edges and the one after its last, once it is expanded.
    edges: Option<(u32, u32)>,
}

/// The positions by their numbers, and the moves between them.
#[derive(Default)]
pub struct Chart {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

impl Chart {
    pub fn add(&mut self, sight: Sight) -> u32 {
        self.nodes.push(Node { sight, edges: None });
        self.nodes.len() as u32 - 1
    }

    /// Records all the moves of a position.
    pub fn link(&mut self, from: u32, edges: &[Edge]) {
        let first = self.edges.len() as u32;
        self.edges.extend_from_slice(edges);
        self.nodes[from as usize].edges = Some((first, self.edges.len() as u32));
    }

    pub fn positions(&self) -> usize {
        self.nodes.len()
    }

    pub fn moves(&self) -> usize {
        self.edges.len()
    }

    #[inline]
    pub fn sight(&self, number: u32) -> Sight {
        self.nodes[number as usize].sight
    }

    /// Notes what a search has proven of a position.
    pub fn raise(&mut self, number: u32, at_least: u32) {
        let sight = &mut self.nodes[number as usize].sight;
        sight.at_least = sight.at_least.max(at_least);
    }

    #[inline]
    pub fn is_won(&self, number: u32) -> bool {
        self.sight(number).at_least == 0
    }

    #[inline]
    pub fn is_expanded(&self, number: u32) -> bool {
        self.nodes[number as usize].edges.is_some()
    }

    /// There are none until it is expanded.
    #[inline]
    pub fn edges(&self, number: u32) -> &[Edge] {
        self.nodes[number as usize]
            .edges
            .map_or(&[], |(first, end)| &self.edges[first as usize..end as usize])
    }

    /// The moves that lead through these positions.
    pub fn moves_along(&self, line: &[u32]) -> Vec<Move> {
        let between = |two: &[u32]| self.edges(two[0]).iter().find(|edge| edge.to == two[1]);
        line.windows(2).filter_map(between).map(|edge| edge.step).collect()
    }

    /// From each position, the fewest known moves to a win, or `NEVER`.
    pub fn distances(&self) -> Vec<u32> {
        // The parents of each position, in one list: first count them, then fill each one's share from its end.
        let mut starts = vec![0_u32; self.nodes.len() + 1];
        self.edges.iter().for_each(|edge| starts[edge.to as usize] += 1);
        (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        let mut parents = vec![0; self.edges.len()];
        let numbers = 0..self.nodes.len() as u32;
        for from in numbers.clone() {
            for edge in self.edges(from) {
                starts[edge.to as usize] -= 1;
                parents[starts[edge.to as usize] as usize] = from;
            }
        }

        let mut waiting: VecDeque<u32> = numbers.filter(|&number| self.is_won(number)).collect();
        let mut distances = vec![NEVER; self.nodes.len()];
        waiting.iter().for_each(|&won| distances[won as usize] = 0);
        while let Some(number) = waiting.pop_front() {
            let number = number as usize;
            for &parent in &parents[starts[number] as usize..starts[number + 1] as usize] {
                if distances[parent as usize] == NEVER {
                    distances[parent as usize] = distances[number] + 1;
                    waiting.push_back(parent);
                }
            }
        }
        distances
    }

    /// The positions of the shortest win among the known moves.
    pub fn shortest_win(&self, from: u32) -> Option<Vec<u32>> {
        let distances = self.distances();
        let nearer = |&number: &u32| {
            let wanted = distances[number as usize].checked_sub(1)?;
            self.edges(number).iter().map(|edge| edge.to).find(|&to| distances[to as usize] == wanted)
        };
        (distances[from as usize] != NEVER).then(|| std::iter::successors(Some(from), nearer).collect())
    }
}
