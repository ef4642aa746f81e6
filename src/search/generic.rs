//! Solves a level of any game. This file is the strategy: which search runs when, and on how many nodes.
//!
//! It finds a win, then shortens it, then proves what the budget allows. The stages share one graph, so what one has
//! expanded is free to the next.

use hashbrown::HashSet;

use super::Budget;
use super::best_first::{Order, Quest, Ties, search};
use super::graph::{AnyGraph, START};
use super::local::Local;
use super::space::Halt;
use crate::rules::{NEVER, Rules, Solve};

/// Each weight of the estimate, with the part of the nodes left that it gets. A search around the win follows each.
const SHORTENING: [(f32, u64); 3] = [(4.0, 8), (2.0, 4), (1.5, 2)];
const PARTS_AROUND: u64 = 6;
/// With lower bounds a proof is often within reach, so shortening gets this many times less.
const THRIFT_WITH_BOUNDS: u64 = 3;

pub fn solve<R: Rules>(rules: &R, start: &R::Position, move_limit: Option<u32>, max_nodes: u64) -> Solve {
    improve(&mut Local::graph(rules, start.clone()), START, Solve::default(), move_limit, max_nodes)
}

/// Goes on from what another search has found. A shorter win than that has the graph's moves.
pub fn improve(
    graph: &mut AnyGraph,
    from: u32,
    known: Solve,
    move_limit: Option<u32>,
    max_nodes: u64,
) -> Solve {
    let mut solving = Solving {
        graph,
        from,
        solve: Solve { is_at_its_limit: false, ..known },
        win: None,
        move_limit: move_limit.unwrap_or(NEVER),
        budget: Budget::new(max_nodes),
    };
    solving.take_shortest_known();
    // Small levels end here.
    solving.look(Order::Exact, NEVER, 16);
    solving.find();
    solving.shorten();
    solving.look(Order::Exact, NEVER, 1);
    let Solving { solve, budget, .. } = solving;
    Solve { nodes: solve.nodes + budget.spent(), ..solve }
}

struct Solving<'a, 'g> {
    graph: &'a mut AnyGraph<'g>,
    from: u32,
    solve: Solve,
    /// The positions of the best win, unless another search found that.
    win: Option<Vec<u32>>,
    move_limit: u32,
    budget: Budget,
}

impl Solving<'_, '_> {
    fn find(&mut self) {
        if self.graph.has_estimates() {
            self.look(Order::Eager(10.0), NEVER, 4);
        }
        // Any win shows what progress looks like, and tells the designer what limit would be enough.
        let has_bounds = self.has_bounds();
        if self.solve.best.is_none() {
            self.look(Order::Novel(Ties::Shallow), NEVER, if has_bounds { 4 } else { 2 });
        }
        // Without lower bounds, a proof needs much the same positions in any order, so this may take most or all.
        if self.solve.best.is_none() && !has_bounds {
            self.look(
                Order::Novel(Ties::Deep),
                self.move_limit,
                if self.move_limit == NEVER { 1 } else { 2 },
            );
        }
    }

    fn shorten(&mut self) {
        let thrift = if self.has_bounds() { THRIFT_WITH_BOUNDS } else { 1 };
        for (weight, parts) in SHORTENING {
            self.while_it_gains(parts * thrift, Some(weight));
            self.while_it_gains(PARTS_AROUND * thrift, None);
        }
    }

    /// One part in so many of the nodes that are left, other than those for the replay of the win.
    fn share(&self, parts: u64) -> Budget {
        let moves = self.solve.best.as_ref().map_or(0, Vec::len);
        Budget::new(self.budget.left().saturating_sub(self.graph.space.nodes_to_replay(moves)) / parts)
    }

    fn has_bounds(&self) -> bool {
        self.graph.chart.sight(self.from).at_least > 1
    }

    /// Looks for shorter and shorter wins, on one part in so many of the nodes that are left. With no `weight` for
    /// the estimate, it looks around the best one.
    fn while_it_gains(&mut self, parts: u64, weight: Option<f32>) {
        let mut share = self.share(parts);
        while self.solve.best.is_some() {
            let win: HashSet<u32> = self.win.iter().flatten().copied().collect();
            let order = weight.map_or(Order::Around(&win), Order::Eager);
            if (win.is_empty() && matches!(order, Order::Around(_))) || !self.search(order, NEVER, &mut share)
            {
                break;
            }
        }
        self.budget.charge(&share);
    }

    /// One search, on one part in so many of the nodes that are left.
    fn look(&mut self, order: Order, most_moves: u32, parts: u64) {
        let mut share = self.share(parts);
        if self.search(order, most_moves, &mut share) && matches!(order, Order::Novel(_)) {
            self.take_shortest_known();
        }
        self.budget.charge(&share);
    }

    /// Returns whether it found a better win.
    fn search(&mut self, order: Order, most_moves: u32, budget: &mut Budget) -> bool {
        let is_over_limit = self.solve.lower_bound > self.move_limit && self.solve.best.is_some();
        if self.solve.is_settled() || is_over_limit {
            return false;
        }
        let most_moves = most_moves.min(self.solve.best_length() - 1);
        let reach = self.budget.spent() + budget.spent() + budget.left();
        let quest = Quest { from: self.from, order, most_moves, known_wins: &[], reach };
        let found = search(self.graph, quest, budget);
        self.solve.is_at_its_limit = found.halt != Some(Halt::OutOfNodes);
        self.solve.raise(found.lower_bound.min(self.solve.best_length()));
        found.line.is_some_and(|line| self.take(line))
    }

    fn take_shortest_known(&mut self) {
        if let Some(line) = self.graph.chart.shortest_win(self.from) {
            self.take(line);
        }
    }

    fn take(&mut self, line: Vec<u32>) -> bool {
        let moves = self.graph.chart.moves_along(&line);
        let is_better = (moves.len() as u32) < self.solve.best_length();
        if is_better || self.win.is_none() {
            self.graph.learn_from(&line);
            self.win = Some(line);
        }
        self.solve.offer(moves);
        is_better
    }
}
