//! All that is known of one level's positions. Every search on a game's own rules walks this and adds to it, so no
//! position is expanded twice.

use std::collections::VecDeque;

use super::Budget;
use super::likeness::Likeness;
use super::parts::Parts;
use crate::rules::{Move, NEVER};

/// The number of the first position.
pub const START: u32 = 0;

/// Past either of these a search gives up, whatever its budget.
const MOST_POSITIONS: usize = 2_000_000;
const MOST_EDGES: usize = 12_000_000;

/// Where the positions come from. It numbers them in the order that it meets them.
pub trait Space {
    /// How many positions it is worth expanding at once.
    fn batch(&self) -> usize {
        1
    }

    /// Pays for the positions, and tells the chart of their moves and of each new position that those lead to.
    fn expand(&mut self, numbers: &[u32], chart: &mut Chart, budget: &mut Budget) -> Result<(), Halt>;

    fn describe(&mut self, number: u32, parts: &mut Parts);

    /// What the budget has to keep for replaying a win.
    fn nodes_to_replay(&self, _moves: usize) -> u64 {
        0
    }

    /// About the size of a position.
    fn bytes(&self) -> usize;

    /// If the player can't see all of a position: the estimate after each of its moves, as they would judge it.
    fn veiled_estimates(&mut self, _number: u32) -> Option<Vec<f32>> {
        None
    }
}

/// Why a position can't be expanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    OutOfNodes,
    /// More nodes wouldn't help.
    AtItsLimit,
}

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
        let mut parents = vec![START; self.edges.len()];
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

/// How the current search has reached a position.
#[derive(Clone, Copy, Default)]
pub(super) struct Visit {
    /// The number of the search, so that none has to clear the last one's visits.
    pub search: u32,
    pub depth: u32,
    pub from: u32,
}

pub struct Graph<S: ?Sized> {
    pub chart: Chart,
    /// It stands in for the estimates of a game that gives none.
    likeness: Option<Likeness>,
    pub(super) visits: Vec<Visit>,
    pub(super) searches: u32,
    pub space: S,
}

/// A graph of any game.
pub type AnyGraph<'a> = Graph<dyn Space + 'a>;

impl<S: Space> Graph<S> {
    /// `space` has the start, and nothing else yet.
    pub fn new(space: S, start: Sight) -> Self {
        let mut chart = Chart::default();
        chart.add(start);
        Graph { chart, likeness: None, visits: Vec::new(), searches: 0, space }
    }
}

impl AnyGraph<'_> {
    /// Expands those of the positions that aren't yet, as far as the budget goes.
    pub fn expand(&mut self, numbers: &[u32], budget: &mut Budget) -> Result<(), Halt> {
        let mut rest = numbers.iter().copied();
        loop {
            let room = self.space.batch().min(budget.left().max(1).try_into().unwrap_or(usize::MAX));
            let batch: Vec<u32> =
                rest.by_ref().filter(|&it| !self.chart.is_expanded(it)).take(room).collect();
            if batch.is_empty() {
                return Ok(());
            }
            if self.chart.nodes.len() >= MOST_POSITIONS || self.chart.edges.len() >= MOST_EDGES {
                return Err(Halt::AtItsLimit);
            }
            self.space.expand(&batch, &mut self.chart, budget)?;
        }
    }

    pub fn has_estimates(&self) -> bool {
        self.chart.sight(START).estimate != 0.0
    }

    /// In a game without estimates, judges positions from now on by how much they are like the end of this win.
    pub fn learn_from(&mut self, win: &[u32]) {
        if !self.has_estimates() {
            self.likeness = Some(Likeness::to(win, &mut self.space));
        }
    }

    /// How far a position looks from a win, in about moves.
    #[inline]
    pub fn look(&mut self, number: u32) -> f32 {
        let Sight { at_least, estimate } = self.chart.sight(number);
        match &mut self.likeness {
            Some(likeness) if at_least > 0 && estimate.is_finite() => {
                likeness.estimate(number, &mut self.space)
            }
            _ => estimate,
        }
    }
}
