//! The scene of any game, from its rules alone. Positions look as their estimate says, and a search tells which are lost.
//!
//! It counts its work as if the graph were empty. So what other searches have left there saves time, but changes
//! nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashSet;

use super::{Fate, Idea, Ideas, Playouts, Sampling, Scene, follow};
use crate::rules::{Random, Rules};
use crate::search::Budget;
use crate::search::graph::{AnyGraph, START};
use crate::search::local::Local;

const PATIENCE: u32 = 300;
/// The moves that the searches may play, for one position and in all. Past that, a position counts as open.
const PLAYS_FOR_ONE: usize = 20_000;
const PLAYS: usize = 150_000;
/// A move counts once more for each so many bytes of its position.
const BYTES_OF_A_PLAY: usize = 1024;
/// The moves on offer in the game that the model was chosen on. Among more, a player has to go more by looks.
const USUAL_CHOICES: f32 = 3.0;

/// The players of a game whose rules run in this program.
pub fn by_rules<R: Rules>(rules: &R, sampling: Sampling) -> Playouts {
    on_graph(&mut Local::graph(rules, rules.start()), sampling, usize::MAX)
}

/// Once it has looked into `most_positions`, only the fewest groups are followed. Its searches get half of them.
pub fn on_graph(graph: &mut AnyGraph, sampling: Sampling, most_positions: usize) -> Playouts {
    let mut scene = PlainScene {
        graph,
        known: Vec::new(),
        opened: HashSet::new(),
        most_positions,
        plays: 0,
        budget: Budget::new(u64::MAX),
        most_nodes: 0,
        choices: 0,
        is_veiled: false,
    };
    scene.choices = scene.children(START).len() as u32;
    follow(scene, sampling)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Known {
    Won,
    Winnable,
    Lost,
    /// By the game's lower bound.
    PlainlyLost,
    /// The search gave up.
    Undecided,
}

struct PlainScene<'a, 'g> {
    graph: &'a mut AnyGraph<'g>,
    /// What the searches have found, by the number of the position.
    known: Vec<Option<Known>>,
    /// The positions whose moves have been looked at.
    opened: HashSet<u32>,
    most_positions: usize,
    plays: usize,
    /// It only counts.
    budget: Budget,
    /// One for each move of each player's longest game, which only very large positions use up.
    most_nodes: u64,
    /// At the start.
    choices: u32,
    /// Whether anything is hidden at the position whose moves are on offer.
    is_veiled: bool,
}

impl PlainScene<'_, '_> {
    /// A position that can't be expanded has none.
    fn children(&mut self, number: u32) -> Vec<u32> {
        self.opened.insert(number);
        _ = self.graph.expand(&[number], &mut self.budget);
        self.graph.chart.edges(number).iter().map(|edge| edge.to).collect()
    }

    fn known(&self, number: u32) -> Option<Known> {
        match self.graph.chart.sight(number) {
            sight if sight.at_least == 0 => Some(Known::Won),
            sight if sight.estimate.is_infinite() => Some(Known::PlainlyLost),
            _ => self.known.get(number as usize).copied().flatten(),
        }
    }

    fn note(&mut self, number: u32, known: Known) {
        self.known.resize(self.graph.chart.positions(), None);
        self.known[number as usize] = Some(known);
    }

    /// Searches for any win, best-looking position first. With none, all that it has met is lost.
    fn judge(&mut self, root: u32) -> Known {
        let most_plays = PLAYS.min(self.plays + PLAYS_FOR_ONE);
        let most_opened = (self.most_positions / 2).min(self.opened.len() + self.most_positions / 20);
        let weight = 1 + self.graph.space.bytes() / BYTES_OF_A_PLAY;
        // Each with the index of the one before it.
        let mut trail = vec![(root, None)];
        let mut met = HashSet::<u32>::from([root]);
        let mut waiting = BinaryHeap::from([(Reverse(0), 0)]);
        while let Some((_, index)) = waiting.pop() {
            let number = trail[index].0;
            if self.plays >= most_plays
                || (self.opened.len() >= most_opened && !self.opened.contains(&number))
            {
                return Known::Undecided;
            }
            let children = self.children(number);
            if !self.graph.chart.is_expanded(number) {
                return Known::Undecided;
            }
            for child in children {
                self.plays += weight;
                match self.known(child) {
                    Some(Known::Won | Known::Winnable) => {
                        for on_path in std::iter::successors(Some(index), |&at| trail[at].1) {
                            self.note(trail[on_path].0, Known::Winnable);
                        }
                        return Known::Winnable;
                    }
                    None | Some(Known::Undecided) if met.insert(child) => {
                        waiting.push((Reverse(self.graph.look(child) as i64), trail.len()));
                        trail.push((child, Some(index)));
                    }
                    _ => {}
                }
            }
        }
        trail.into_iter().for_each(|(number, _)| self.note(number, Known::Lost));
        Known::Lost
    }
}

impl Scene for PlainScene<'_, '_> {
    /// Its number in the graph.
    type Position = u32;

    fn stride(&self) -> u32 {
        (self.choices / 2).clamp(2, 12)
    }

    fn patience(&self) -> u32 {
        PATIENCE
    }

    fn starts(&mut self, players: usize, _: &mut Random) -> Vec<u32> {
        self.most_nodes = players as u64 * u64::from(PATIENCE);
        vec![START]
    }

    fn is_out_of_nodes(&self) -> bool {
        let surcharge = self.budget.spent().saturating_sub(self.opened.len() as u64);
        surcharge >= self.most_nodes || self.opened.len() >= self.most_positions
    }

    fn prepare(&mut self, positions: &mut dyn Iterator<Item = &u32>) {
        if self.graph.space.batch() > 1 {
            _ = self.graph.expand(&Vec::from_iter(positions.copied()), &mut self.budget);
        }
    }

    fn offer(&mut self, &number: &u32, ideas: &mut Ideas<u32>) {
        let children = self.children(number);
        let veiled = self.graph.space.veiled_estimates(number);
        self.is_veiled = veiled.is_some();
        let looks = veiled.unwrap_or_else(|| children.iter().map(|&child| self.graph.look(child)).collect());
        let choices = looks.iter().filter(|look| look.is_finite()).count() as f32;
        let sharpness = (choices / USUAL_CHOICES).sqrt().max(1.0);
        for (&child, look) in children.iter().zip(looks) {
            let look = if self.graph.chart.is_won(child) { 0.0 } else { look };
            if look.is_finite() {
                let to_go = Some(self.graph.look(child)).filter(|it| it.is_finite()).unwrap_or(0.0);
                ideas.offer(sharpness * look, || Some(Idea { next: child, key: child.into(), to_go }));
            }
        }
    }

    fn fate(&mut self, &number: &u32) -> Fate {
        let known = self.known(number).unwrap_or_else(|| self.judge(number));
        self.note(number, known);
        match known {
            Known::Won => Fate::Won,
            Known::Winnable | Known::Undecided => Fate::Open,
            Known::Lost | Known::PlainlyLost if self.is_veiled => Fate::LostUnseen,
            Known::Lost | Known::PlainlyLost => Fate::Lost,
        }
    }

    fn lost_share(&self) -> Option<f64> {
        let number = |known| self.known.iter().filter(|&&it| it == Some(known)).count() as f64;
        Some(number(Known::Lost) / (number(Known::Lost) + number(Known::Winnable) + 1.0))
    }
}
