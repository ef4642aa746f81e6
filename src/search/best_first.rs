//! A best-first search of a graph. It prunes by nothing but the lower bounds of its positions.
//!
//! It yields a proof whatever order it searches in. A position that is reached again in fewer moves is searched
//! again, so some position of every shortest win is always waiting or was set aside, at its true depth. The least
//! `depth + lower bound` over those is a lower bound, and with none of them left there is no win.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashSet;

use super::Budget;
use super::graph::{AnyGraph, Visit};
use super::novelty::Novelty;
use super::space::Halt;
use crate::fields::LONGEST_PLAY;
use crate::rules::NEVER;

/// A batch holds positions that the search might have done without. So it grows by one for each so many nodes.
const NODES_TO_GROW_A_BATCH: u64 = 16;
/// Walking what is known costs no nodes, but it does take time. It may take so many steps for each node.
const STEPS_FOR_A_NODE: u64 = 10;
/// Ranks are whole numbers, in parts of a move.
const PARTS_OF_A_MOVE: f32 = 16.0;

#[derive(Clone, Copy)]
pub enum Order<'a> {
    /// By depth and lower bound, so that the first win is a shortest one.
    Exact,
    /// By depth and this many times the estimate, which finds a win sooner.
    Eager(f32),
    /// The newest position first. That needs no estimate. It searches no position again, so all that it can prove
    /// is that there is no win.
    Novel(Ties),
    /// By the moves since the last position of this win, which finds its shortcuts (after Nakhost and Müller, 2010).
    Around(&'a HashSet<u32>),
}

/// Which of two positions that are equally new goes first, other things being equal.
#[derive(Clone, Copy)]
pub enum Ties {
    Shallow,
    Deep,
}

/// What to look for.
#[derive(Clone, Copy)]
pub struct Quest<'a> {
    pub from: u32,
    pub order: Order<'a>,
    pub most_moves: u32,
    /// By position, the length of a win that is known from there. The search may end at such a position.
    pub known_wins: &'a [u32],
    /// The nodes whose time it may spend on walking what is known.
    pub reach: u64,
}

pub struct Found {
    /// The positions from the first to a won one, or to one with a known win.
    pub line: Option<Vec<u32>>,
    pub lower_bound: u32,
    /// Why it stopped short, if it did.
    pub halt: Option<Halt>,
    /// Each position that it has reached.
    pub reached: Vec<u32>,
}

/// Ties go to the deeper position, and then to the older, so that the search repeats exactly.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    rank: Reverse<(u32, i32)>,
    depth: u32,
    number: Reverse<u32>,
}

struct Search<'a, 'g> {
    graph: &'a mut AnyGraph<'g>,
    quest: Quest<'a>,
    waiting: BinaryHeap<Waiting>,
    reached: Vec<u32>,
    novelty: Novelty,
    /// The least bound of a position that was set aside as too far from a win.
    least_set_aside: u32,
    /// What an exact search had proven when it took its last batch.
    proven: u32,
}

pub fn search(graph: &mut AnyGraph, quest: Quest, budget: &mut Budget) -> Found {
    graph.searches += 1;
    let mut search = Search {
        graph,
        quest: Quest { most_moves: quest.most_moves.min(LONGEST_PLAY), ..quest },
        waiting: BinaryHeap::new(),
        reached: Vec::new(),
        novelty: Novelty::default(),
        least_set_aside: NEVER,
        proven: 0,
    };
    let (line, halt) = match search.run(budget) {
        Ok(line) => (line, None),
        Err(halt) => (None, Some(halt)),
    };
    let lower_bound = search.lower_bound().min(line.as_ref().map_or(NEVER, |line| line.len() as u32 - 1));
    Found { line, lower_bound, halt, reached: search.reached }
}

impl Search<'_, '_> {
    fn run(&mut self, budget: &mut Budget) -> Result<Option<Vec<u32>>, Halt> {
        if self.reach(self.quest.from, 0, self.quest.from, 0) {
            return Ok(Some(vec![self.quest.from]));
        }
        let spent_before = budget.spent();
        let mut steps_left = self.quest.reach.saturating_mul(STEPS_FOR_A_NODE);
        loop {
            let room = 1 + (budget.spent() - spent_before) / NODES_TO_GROW_A_BATCH;
            let batch = self.take_batch(self.graph.space.batch().min(room as usize));
            if batch.is_empty() {
                return Ok(None);
            }
            let numbers: Vec<u32> = batch.iter().map(|it| it.number.0).collect();
            let mut outcome = self.graph.expand(&numbers, budget).map(|()| None);
            // Even a batch that the budget has cut short may hold a win.
            for waiting in batch {
                let is_ready =
                    self.graph.chart.is_expanded(waiting.number.0) && !matches!(outcome, Ok(Some(_)));
                let line = if is_ready { self.follow_moves(&waiting) } else { None };
                if !is_ready || line.is_some() {
                    self.waiting.push(waiting);
                }
                if line.is_some() {
                    outcome = Ok(line);
                }
            }
            steps_left = steps_left.saturating_sub(numbers.len() as u64);
            match outcome {
                Ok(None) if steps_left == 0 && !self.waiting.is_empty() => return Err(Halt::OutOfNodes),
                Ok(None) => {}
                ended => return ended,
            }
        }
    }

    /// The best that wait. In an exact search they have one rank, so that a win from any of them is a shortest one.
    fn take_batch(&mut self, room: usize) -> Vec<Waiting> {
        let is_exact = matches!(self.quest.order, Order::Exact);
        let mut batch: Vec<Waiting> = Vec::new();
        while batch.len() < room
            && let Some(next) = self.waiting.peek()
            && batch.first().is_none_or(|first| !is_exact || first.rank == next.rank)
        {
            let is_current = |it: &Waiting| self.graph.visits[it.number.0 as usize].depth == it.depth;
            batch.extend(self.waiting.pop().filter(is_current));
        }
        if let Some(first) = batch.first().filter(|_| is_exact) {
            self.proven = self.proven.max(first.rank.0.0.min(self.least_set_aside));
        }
        batch
    }

    /// Returns the line to the end of the search, if one of the position's moves leads there.
    fn follow_moves(
        &mut self,
        &Waiting { rank, depth, number: Reverse(from) }: &Waiting,
    ) -> Option<Vec<u32>> {
        for index in 0..self.graph.chart.edges(from).len() {
            let to = self.graph.chart.edges(from)[index].to;
            if self.reach(to, depth + 1, from, rank.0.0) {
                let before = |&number: &u32| {
                    (number != self.quest.from).then(|| self.graph.visits[number as usize].from)
                };
                let mut line: Vec<u32> = std::iter::successors(Some(from), before).collect();
                line.reverse();
                line.push(to);
                return Some(line);
            }
        }
        None
    }

    /// Makes a position wait for its turn, if it is worth one. Returns whether the search ends there instead.
    fn reach(&mut self, number: u32, depth: u32, from: u32, rank_of_parent: u32) -> bool {
        let Quest { order, most_moves, known_wins, .. } = self.quest;
        let at_least = self.graph.chart.sight(number).at_least;
        let known_win =
            if at_least == 0 { 0 } else { known_wins.get(number as usize).copied().unwrap_or(NEVER) };
        if depth.saturating_add(known_win) <= most_moves {
            return true;
        }
        if self.graph.visits.len() <= number as usize {
            self.graph.visits.resize(self.graph.chart.positions(), Visit::default());
        }
        let visit = &mut self.graph.visits[number as usize];
        let is_new = visit.search != self.graph.searches;
        if !is_new && (visit.depth <= depth || matches!(order, Order::Novel(_))) {
            return false;
        }
        let bound = depth.saturating_add(at_least);
        if bound > most_moves {
            self.least_set_aside = self.least_set_aside.min(bound);
            return false;
        }
        *visit = Visit { search: self.graph.searches, depth, from };
        self.reached.extend(is_new.then_some(number));

        let mut weighed = |of_depth: f32, of_look: f32| {
            ((of_depth * depth as f32 + of_look * self.graph.look(number)) * PARTS_OF_A_MOVE) as i32
        };
        let rank = match order {
            Order::Exact => (bound, 0),
            Order::Eager(weight) => (0, weighed(1.0, weight)),
            Order::Around(win) if win.contains(&number) => (0, 0),
            Order::Around(_) => (rank_of_parent + 1, weighed(1.0, 1.0)),
            Order::Novel(ties) => {
                let among_equals = weighed(if matches!(ties, Ties::Deep) { -1.0 } else { 1.0 }, 2.0);
                (self.novelty.meet(number, &mut self.graph.space), among_equals)
            }
        };
        self.waiting.push(Waiting { rank: Reverse(rank), depth, number: Reverse(number) });
        false
    }

    fn lower_bound(&self) -> u32 {
        let bounds = self.waiting.iter().map(|it| it.depth + self.graph.chart.sight(it.number.0).at_least);
        match bounds.fold(self.least_set_aside, u32::min) {
            NEVER => NEVER,
            _ if matches!(self.quest.order, Order::Novel(_)) => 0,
            least => least.max(self.proven),
        }
    }
}
