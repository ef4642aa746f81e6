//! The positions of a game whose rules run in this program.

use std::hash::{Hash, Hasher};

use super::Budget;
use super::chart::{Chart, Edge, Sight};
use super::graph::Graph;
use super::parts::{Parts, Place};
use super::positions::Positions;
use super::space::{Halt, Space};
use crate::rules::Rules;

/// With the graph's own limits, this keeps a search to about 300 MB.
const MOST_KEPT_BYTES: usize = 128 << 20;

pub struct Local<'a, R: Rules> {
    rules: &'a R,
    positions: Positions<'a, R>,
}

fn sight<R: Rules>(rules: &R, position: &R::Position) -> Sight {
    if rules.is_won(position) {
        return Sight::WON;
    }
    rules
        .lower_bound(position)
        .map_or(Sight::LOST, |bound| Sight::open(bound, rules.estimate(position) as f32))
}

impl<'a, R: Rules> Local<'a, R> {
    pub fn graph(rules: &'a R, start: R::Position) -> Graph<Self> {
        let sight = sight(rules, &start);
        Graph::new(Local { rules, positions: Positions::new(rules, start) }, sight)
    }
}

impl<R: Rules> Graph<Local<'_, R>> {
    /// It is added if it is new.
    pub fn number_of(&mut self, position: R::Position) -> u32 {
        let Local { rules, positions, .. } = &mut self.space;
        positions.find(&position).unwrap_or_else(|unmet| {
            self.chart.add(sight(*rules, &position));
            positions.keep(unmet, position)
        })
    }
}

impl<R: Rules> Space for Local<'_, R> {
    fn expand(&mut self, numbers: &[u32], chart: &mut Chart, budget: &mut Budget) -> Result<(), Halt> {
        for &number in numbers {
            if self.positions.kept_bytes() >= MOST_KEPT_BYTES {
                return Err(Halt::AtItsLimit);
            }
            let opened = self.positions.open(number);
            let moves = self.rules.moves(&opened.position);
            budget.spend_many(opened.nodes(moves.len())).map_err(|_| Halt::OutOfNodes)?;
            let mut edges = Vec::with_capacity(moves.len());
            for step in moves {
                let mut next = opened.position.clone();
                self.rules.play(&mut next, step);
                let to = self.positions.find(&next).unwrap_or_else(|unmet| {
                    chart.add(sight(self.rules, &next));
                    self.positions.add(unmet, &opened, step)
                });
                edges.push(Edge { step, to });
            }
            chart.link(number, &edges);
        }
        Ok(())
    }

    fn describe(&mut self, number: u32, parts: &mut Parts) {
        self.positions.get(number).hash(&mut Describer { parts, pieces: 0 });
    }

    fn veiled_estimates(&mut self, number: u32) -> Option<Vec<f32>> {
        let position = self.positions.get(number);
        let seen = self.rules.seen(&position);
        let after = |step| {
            let mut next = seen.clone();
            self.rules.play(&mut next, step);
            self.rules.lower_bound(&next).map_or(f32::INFINITY, |_| self.rules.estimate(&next) as f32)
        };
        (seen != position).then(|| self.rules.moves(&position).into_iter().map(after).collect())
    }
}

/// Takes a position apart by what it feeds to a hash, so that no game has to say what its parts are.
struct Describer<'a> {
    parts: &'a mut Parts,
    pieces: usize,
}

impl Hasher for Describer<'_> {
    fn write(&mut self, bytes: &[u8]) {
        const MOST_BYTES: usize = 4096;
        let room = MOST_BYTES.saturating_sub(self.parts.facts.len());
        self.parts
            .put_all(Place::default().entry(self.pieces), bytes.iter().take(room).map(|&byte| byte.into()));
        self.pieces += 1;
    }

    /// The same on every machine, so that node counts are.
    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }

    fn finish(&self) -> u64 {
        0
    }
}
