//! Which legal moves along a solution lose the level, in any game.

use super::Budget;
use super::best_first::{Order, Quest, search};
use super::chart::Edge;
use super::graph::{AnyGraph, START};
use super::local::Local;
use crate::rules::pressure::{Choice, Safety};
use crate::rules::{Game, Move, NEVER, Rules, Table};

/// Times the thoroughness.
const NODES: u64 = 30_000;
/// One move may take one part in this many of the nodes.
const SHARE: u64 = 10;

/// The choice before each move of a solution that is within the limit. `searched` plays as the table's rules do, and
/// judges where each move leads.
pub fn along<R: Game>(
    mut table: Table<R>,
    searched: &impl Rules<Position = R::Position>,
    move_limit: Option<u32>,
    solution: &[Move],
    thoroughness: u64,
) -> Vec<Choice> {
    let mut graph = Local::graph(searched, table.position.clone());
    let (mut offers, mut win) = (Vec::new(), vec![START]);
    for &step in solution {
        let edge = |(step, next): (Move, Table<R>)| Edge { step, to: graph.number_of(next.position) };
        offers.push(table.successors().map(edge).collect());
        table.rules.play(&mut table.position, step);
        win.push(graph.number_of(table.position.clone()));
    }
    let graph: &mut AnyGraph = &mut graph;
    graph.learn_from(&win);
    judge(graph, &offers, solution, move_limit, NODES * thoroughness)
}

/// `offers` has the legal moves before each move of the solution.
pub fn judge(
    graph: &mut AnyGraph,
    offers: &[Vec<Edge>],
    solution: &[Move],
    move_limit: Option<u32>,
    nodes: u64,
) -> Vec<Choice> {
    let known_wins = graph.chart.distances();
    let mut judge = Judge { graph, known_wins };
    for (played, (edges, &own)) in offers.iter().zip(solution).enumerate() {
        let to_go = (solution.len() - played - 1) as u32;
        edges.iter().filter(|edge| edge.step == own).for_each(|edge| judge.note_win(edge.to, to_go));
    }
    let mut budget = Budget::new(nodes);
    let mut choices = vec![Choice::default(); solution.len()];
    // The last steps are the cheapest to judge, and what is learned there serves the earlier ones.
    for (played, edges) in offers.iter().enumerate().rev() {
        let moves_left = move_limit.map_or(NEVER - 1, |limit| limit - played as u32 - 1);
        for edge in edges {
            let mut share = Budget::new(budget.left().min(nodes / SHARE));
            choices[played].add(edge.step, judge.safety(edge.to, moves_left, nodes / SHARE, &mut share));
            budget.charge(&share);
        }
    }
    choices
}

struct Judge<'a, 'g> {
    graph: &'a mut AnyGraph<'g>,
    known_wins: Vec<u32>,
}

impl Judge<'_, '_> {
    fn note_win(&mut self, number: u32, moves: u32) {
        self.known_wins.resize(self.graph.chart.positions(), NEVER);
        let known = &mut self.known_wins[number as usize];
        *known = moves.min(*known);
    }

    fn safety(&mut self, from: u32, most_moves: u32, reach: u64, budget: &mut Budget) -> Safety {
        let quest =
            Quest { from, order: Order::Eager(10.0), most_moves, known_wins: &self.known_wins, reach };
        let found = search(self.graph, quest, budget);
        if let Some(line) = found.line {
            let end = line[line.len() - 1];
            let rest = if self.graph.chart.is_won(end) { 0 } else { self.known_wins[end as usize] };
            line.iter().rev().zip(rest..).for_each(|(&number, moves)| self.note_win(number, moves));
            return Safety::Safe;
        }
        if found.lower_bound <= most_moves {
            return Safety::Unproven;
        }
        // A shorter win from a position that was reached would be a shorter one from the first.
        for number in found.reached {
            let depth = if found.lower_bound == NEVER { 0 } else { self.graph.visits[number as usize].depth };
            self.graph.chart.raise(number, found.lower_bound - depth);
        }
        Safety::Trap
    }
}
