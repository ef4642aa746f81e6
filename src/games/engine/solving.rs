//! The searches of a level that an engine plays. They share one graph for each number of helpers.

use std::collections::HashMap;
use std::sync::Arc;

use super::link::{Link, State};
use super::states::States;
use super::trails::{Trails, expect_same_start};
use super::trust;
use crate::players;
use crate::rules::pressure::Choice;
use crate::rules::{Move, NEVER, Playouts, Sampling, Solve};
use crate::search::chart::Edge;
use crate::search::graph::{AnyGraph, Graph, START};
use crate::search::{Budget, generic, traps};
use crate::sorting::sorted_set;

/// An expansion may take 15 ms, so all of these are thousands and not millions.
pub const DEFAULT_NODES: u64 = 10_000;
/// Times the thoroughness, up to its most.
const TRAP_NODES: u64 = 2000;
const MOST_THOROUGHNESS: u64 = 5;
const POSITIONS_FOR_A_PLAYER: usize = 20;
/// Once a level is won, a helper can only shorten the win. That gets one part in so many of the budget.
const PART_FOR_A_HELPER: u64 = 4;

pub struct Solving {
    pub link: Arc<Link>,
    pub trails: Trails,
    move_limit: Option<u32>,
    /// By the number of helpers.
    graphs: HashMap<usize, Graph<States>>,
}

/// The part of a budget that is kept for the tests of the engine, and to replay a win that comes at the very end.
fn kept_back(max_nodes: u64) -> u64 {
    (max_nodes / 4).min(30 + max_nodes / 100)
}

fn graph_of<'g>(
    graphs: &'g mut HashMap<usize, Graph<States>>,
    link: &Arc<Link>,
    helpers: usize,
) -> &'g mut Graph<States> {
    graphs.entry(helpers).or_insert_with(|| States::graph(link, helpers))
}

impl Solving {
    pub fn new(link: Arc<Link>, move_limit: Option<u32>) -> Solving {
        Solving { link, trails: Trails::default(), move_limit, graphs: HashMap::new() }
    }

    pub fn rest(&mut self) {
        self.graphs.clear();
        self.trails.rest();
    }

    pub fn solves(&mut self, helpers: usize, max_nodes: u64) -> Vec<Solve> {
        let mut solves: Vec<Solve> = Vec::new();
        for helpers in 0..=helpers.min(self.link.most_helpers()) {
            let with_fewer = solves.last().and_then(|fewer| fewer.best.clone());
            let is_won =
                with_fewer.as_ref().is_some_and(|win| win.len() as u32 <= self.move_limit.unwrap_or(NEVER));
            with_fewer.inspect(|win| _ = self.play(helpers, win));
            solves.push(self.solve(helpers, if is_won { max_nodes / PART_FOR_A_HELPER } else { max_nodes }));
        }
        solves.into_iter().map(|solve| self.as_far_as_trusted(solve)).collect()
    }

    /// It goes on from the shortest win that has been played, which may be the witness.
    fn solve(&mut self, helpers: usize, max_nodes: u64) -> Solve {
        let sent_before = self.link.sent();
        let mut budget = Budget::new(max_nodes - kept_back(max_nodes));
        let known = self.chart_known_win(helpers, &mut budget);
        let graph = graph_of(&mut self.graphs, &self.link, helpers);
        let mut solve = generic::improve(graph, START, known.clone(), self.move_limit, budget.left());
        let is_new = solve.best_length() < known.best_length();
        if is_new || known.best.is_none() {
            let start = self.trails.start_afresh(&self.link, helpers);
            solve.best = solve.best.and_then(|moves| self.replay(start, START, &moves)).or(known.best);
        }
        let start = self.trails.start(&self.link, helpers);
        let graph = graph_of(&mut self.graphs, &self.link, helpers);
        expect_same_start(&self.link, &graph.space.first[START as usize], &self.trails.stops[start].state);

        let is_lost = solve.lower_bound > self.move_limit.unwrap_or(NEVER - 1);
        trust::check(&self.link, graph, is_lost, max_nodes.saturating_sub(self.link.sent() - sent_before));
        Solve { nodes: self.link.sent() - sent_before, ..solve }
    }

    pub fn solve_after(&mut self, helpers: usize, played: &[Move], max_nodes: u64) -> Solve {
        let Some(stop) = self.play(helpers, played) else { return Solve::default() };
        let graph = graph_of(&mut self.graphs, &self.link, helpers);
        let from = graph.space.admit(self.trails.stops[stop].state.clone(), &mut graph.chart);
        let moves_left = self.move_limit.map(|limit| limit.saturating_sub(played.len() as u32));
        let mut solve = generic::improve(graph, from, Solve::default(), moves_left, max_nodes);
        trust::check(
            &self.link,
            graph,
            solve.lower_bound > moves_left.unwrap_or(NEVER - 1),
            kept_back(max_nodes),
        );
        solve.best = solve.best.and_then(|moves| self.replay(stop, from, &moves));
        self.as_far_as_trusted(solve)
    }

    pub fn playouts(&mut self, sampling: Sampling) -> Playouts {
        self.learn_from_shortest_win(0);
        let graph = graph_of(&mut self.graphs, &self.link, 0);
        players::on_graph(graph, sampling, POSITIONS_FOR_A_PLAYER)
    }

    pub fn choices(&mut self, helpers: usize, solution: &[Move], thoroughness: u64) -> Option<Vec<Choice>> {
        self.learn_from_shortest_win(helpers);
        let graph = graph_of(&mut self.graphs, &self.link, helpers);
        let mut stop = self.trails.start(&self.link, helpers);
        let mut offers = Vec::new();
        for &step in solution {
            let edge = |(step, key)| Some(Edge { step, to: graph.space.number(&key)? });
            offers.push(self.trails.offers(&self.link, stop).into_iter().map(edge).collect::<Option<_>>()?);
            stop = self.trails.after(&self.link, stop, step)?;
        }
        let nodes = TRAP_NODES * thoroughness.min(MOST_THOROUGHNESS);
        Some(traps::judge(graph, &offers, solution, self.move_limit, nodes))
    }

    fn as_far_as_trusted(&self, solve: Solve) -> Solve {
        match (self.link.failure.get(), self.link.doubt.get()) {
            (None, None) => solve,
            (None, Some(_)) => Solve::new(solve.best, 0, solve.nodes),
            (Some(_), _) => Solve::new(None, 0, solve.nodes),
        }
    }

    /// The stop that some moves lead to, if they are legal.
    fn play(&mut self, helpers: usize, moves: &[Move]) -> Option<usize> {
        let start = self.trails.start(&self.link, helpers);
        moves.iter().try_fold(start, |stop, &step| match self.trails.stops[stop].state.is_won {
            true => Some(stop),
            false => self.trails.after(&self.link, stop, step),
        })
    }

    /// Puts the shortest win that has been played into the graph, and returns it.
    fn chart_known_win(&mut self, helpers: usize, budget: &mut Budget) -> Solve {
        let graph = graph_of(&mut self.graphs, &self.link, helpers);
        let stops = self.trails.shortest_win(helpers);
        let line: Vec<u32> =
            stops.iter().map(|stop| graph.space.admit(stop.state.clone(), &mut graph.chart)).collect();
        let Some((_, before_end)) = line.split_last() else { return Solve::default() };
        let distinct = sorted_set(before_end.iter().copied());
        _ = (graph as &mut AnyGraph).expand(&distinct, budget);
        for (&number, pair) in
            before_end.iter().zip(stops.windows(2)).filter(|(it, _)| graph.chart.is_expanded(**it))
        {
            trust::expect_move(&self.link, graph, number, &pair[0].state, &pair[1].state);
        }
        (graph as &mut AnyGraph).learn_from(&line);
        Solve::new(Some(stops.iter().filter_map(|stop| Some(stop.before?.1)).collect()), 0, 0)
    }

    /// The players and the traps go by the win that is reported, however the search came to it.
    fn learn_from_shortest_win(&mut self, helpers: usize) {
        self.chart_known_win(helpers, &mut Budget::new(u64::MAX));
    }

    /// Has the engine play a win of the graph from a stop, and returns the moves that it takes there. They may be
    /// others than the graph's: a key may join a position with its mirror image, say.
    fn replay(&mut self, mut stop: usize, mut number: u32, moves: &[Move]) -> Option<Vec<Move>> {
        let graph = &self.graphs[&self.trails.stops[stop].helpers];
        let mut played = Vec::new();
        for &step in moves {
            let next = graph.chart.edges(number).iter().find(|edge| edge.step == step)?.to;
            let state: State = self.trails.stops[stop].state.clone();
            let children = self.trails.children(&self.link, stop);
            trust::compare(&self.link, graph, number, &state, children);
            let arrives = |(_, child): &&(Move, State)| child.key == graph.space.first[next as usize].key;
            let own = children.iter().find(arrives)?.0;
            played.push(own);
            (stop, number) = (self.trails.after(&self.link, stop, own)?, next);
        }
        self.trails.stops[stop].state.is_won.then_some(played)
    }
}
