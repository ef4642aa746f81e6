//! The scene of any game, from its rules alone. A position looks as its estimate says.

use hashbrown::HashSet;

use super::crowd::play;
use super::scene::{Offer, Scene};
use crate::rules::{Playouts, Rules, Sampling};
use crate::search::graph::{AnyGraph, START};
use crate::search::local::Local;
use crate::search::{Budget, mix};

/// Only very large positions, which count as several nodes, use this up.
const SURCHARGE_FOR_A_PLAYER: u64 = 100;
const POSITIONS_FOR_A_PLAYER: usize = 1000;
/// Among more moves than this, a small difference in looks has to count for more, or the good ones would drown.
const USUAL_CHOICES: f32 = 3.0;

/// The players of a game whose rules run in this program.
pub fn by_rules<R: Rules>(rules: &R, sampling: Sampling) -> Playouts {
    on_graph(&mut Local::graph(rules, rules.start()), sampling, POSITIONS_FOR_A_PLAYER)
}

/// No further player starts once they have looked at so many positions for each of the usual number.
pub fn on_graph(graph: &mut AnyGraph, sampling: Sampling, positions_for_a_player: usize) -> Playouts {
    let mut scene = PlainScene {
        graph,
        opened: HashSet::new(),
        most_positions: positions_for_a_player * sampling.playouts as usize,
        budget: Budget::new(u64::MAX),
        most_surcharge: SURCHARGE_FOR_A_PLAYER * u64::from(sampling.playouts),
        is_at_its_limit: false,
        sharpness: 1.0,
    };
    let mut first_moves = Vec::new();
    scene.offer(&START, &mut first_moves);
    scene.sharpness = (first_moves.len() as f32 / USUAL_CHOICES).sqrt().max(1.0);
    play(scene, sampling)
}

/// It counts its work as if the graph were empty. So what other searches have left there saves time, but changes nothing.
struct PlainScene<'a, 'g> {
    graph: &'a mut AnyGraph<'g>,
    /// The positions whose moves have been looked at.
    opened: HashSet<u32>,
    most_positions: usize,
    /// It only counts.
    budget: Budget,
    most_surcharge: u64,
    is_at_its_limit: bool,
    sharpness: f32,
}

impl Scene for PlainScene<'_, '_> {
    /// Its number in the graph, which is also the step that leads to it.
    type Position = u32;

    fn start(&mut self, _: u64) -> u32 {
        START
    }

    fn apparent_moves(&mut self) -> f64 {
        self.graph.chart.sight(START).estimate.into()
    }

    fn offer(&mut self, &number: &u32, offers: &mut Vec<Offer>) {
        self.opened.insert(number);
        self.is_at_its_limit |= self.graph.expand(&[number], &mut self.budget).is_err();
        let children: Vec<u32> = self.graph.chart.edges(number).iter().map(|edge| edge.to).collect();
        let veiled = self.graph.space.veiled_estimates(number);
        let looks = veiled.unwrap_or_else(|| children.iter().map(|&child| self.graph.look(child)).collect());
        for (step, look) in children.into_iter().zip(looks) {
            if self.graph.chart.is_won(step) {
                offers.push(Offer::winning(step));
            } else if look.is_finite() && step != number {
                offers.push(Offer { step, look: self.sharpness * look });
            }
        }
    }

    fn after(&mut self, _: &u32, step: u32) -> u32 {
        step
    }

    fn face(&self, &number: &u32) -> u64 {
        mix(number.into())
    }

    fn is_spent(&self) -> bool {
        let surcharge = self.budget.spent().saturating_sub(self.opened.len() as u64);
        self.is_at_its_limit || surcharge >= self.most_surcharge || self.opened.len() >= self.most_positions
    }
}
