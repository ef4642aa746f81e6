//! The scene of any game, from its rules alone. Positions look as their estimate says, and a search tells which are lost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashSet;

use super::{Fate, Idea, Ideas, Scene};
use crate::rules::{Random, Rules};
use crate::search::positions::{Opened, Positions};

const PATIENCE: u32 = 300;
/// The moves that the searches may play, for one position and in all. Past that, a position counts as open.
const PLAYS_FOR_ONE: usize = 20_000;
const PLAYS: usize = 150_000;
/// A move counts once more for each so many bytes of its position.
const BYTES_OF_A_PLAY: usize = 1024;
/// The moves on offer in the game that the model was chosen on. Among more, a player has to go more by looks.
const USUAL_CHOICES: f32 = 3.0;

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

struct Node {
    estimate: u32,
    known: Option<Known>,
    /// What each legal move leads to, once that has been asked.
    children: Option<Box<[u32]>>,
}

impl Node {
    fn of<R: Rules>(rules: &R, position: &R::Position) -> Node {
        let (known, estimate) = match rules.lower_bound(position) {
            _ if rules.is_won(position) => (Some(Known::Won), 0),
            None => (Some(Known::PlainlyLost), 0),
            Some(_) => (None, rules.estimate(position)),
        };
        Node { estimate, known, children: None }
    }
}

pub struct PlainScene<'a, R: Rules> {
    rules: &'a R,
    positions: Positions<'a, R>,
    /// By the number of the position.
    nodes: Vec<Node>,
    plays: usize,
    /// For the moves on offer: one node for each move of each player's longest game, which ordinary levels never need.
    nodes_left: u64,
    /// Whether anything is hidden at the position whose moves are on offer.
    is_veiled: bool,
}

impl<'a, R: Rules> PlainScene<'a, R> {
    pub fn new(rules: &'a R) -> Self {
        let start = rules.start();
        let nodes = vec![Node::of(rules, &start)];
        let positions = Positions::new(rules, start);
        PlainScene { rules, positions, nodes, plays: 0, nodes_left: 0, is_veiled: false }
    }

    fn children(&mut self, number: usize, opened: &Opened<R::Position>) -> Vec<usize> {
        if self.nodes[number].children.is_none() {
            let mut children = Vec::new();
            for step in self.rules.moves(&opened.position) {
                let mut next = opened.position.clone();
                self.rules.play(&mut next, step);
                children.push(self.positions.find(&next).unwrap_or_else(|unmet| {
                    self.nodes.push(Node::of(self.rules, &next));
                    self.positions.add(unmet, opened, step)
                }));
            }
            self.nodes[number].children = Some(children.into());
        }
        self.nodes[number].children.iter().flatten().map(|&child| child as usize).collect()
    }

    /// Searches for any win, best-looking position first. With none, all that it has met is lost.
    fn judge(&mut self, root: usize) -> Known {
        let most_plays = PLAYS.min(self.plays + PLAYS_FOR_ONE);
        // Each with the index of the one before it.
        let mut trail = vec![(root, None)];
        let mut met: HashSet<usize> = HashSet::from([root]);
        let mut waiting = BinaryHeap::from([(Reverse(0), 0)]);
        while let Some((_, index)) = waiting.pop() {
            if self.plays >= most_plays {
                return Known::Undecided;
            }
            let opened = self.positions.open(trail[index].0 as u32);
            for child in self.children(trail[index].0, &opened) {
                self.plays += 1 + opened.bytes / BYTES_OF_A_PLAY;
                match self.nodes[child].known {
                    Some(Known::Won | Known::Winnable) => {
                        for on_path in std::iter::successors(Some(index), |&at| trail[at].1) {
                            self.nodes[trail[on_path].0].known = Some(Known::Winnable);
                        }
                        return Known::Winnable;
                    }
                    None | Some(Known::Undecided) if met.insert(child) => {
                        waiting.push((Reverse(self.nodes[child].estimate), trail.len()));
                        trail.push((child, Some(index)));
                    }
                    _ => {}
                }
            }
        }
        for (number, _) in trail {
            self.nodes[number].known = Some(Known::Lost);
        }
        Known::Lost
    }

    /// The estimate after each legal move as the player sees it, or `None` for one that plainly loses.
    fn estimates(&mut self, position: &R::Position, children: &[usize]) -> Vec<Option<u32>> {
        let seen = self.rules.seen(position);
        self.is_veiled = seen != *position;
        if !self.is_veiled {
            let estimate = |node: &Node| (node.known != Some(Known::PlainlyLost)).then_some(node.estimate);
            return children.iter().map(|&child| estimate(&self.nodes[child])).collect();
        }
        let after = |step| {
            let mut next = seen.clone();
            self.rules.play(&mut next, step);
            self.rules.lower_bound(&next).map(|_| self.rules.estimate(&next))
        };
        self.rules.moves(position).into_iter().map(after).collect()
    }
}

impl<R: Rules> Scene for PlainScene<'_, R> {
    /// An index into the nodes.
    type Position = usize;

    fn stride(&self) -> u32 {
        (self.rules.moves(&self.rules.start()).len() as u32 / 2).clamp(2, 12)
    }

    fn patience(&self) -> u32 {
        PATIENCE
    }

    fn starts(&mut self, players: usize, _: &mut Random) -> Vec<usize> {
        self.nodes_left = players as u64 * u64::from(PATIENCE);
        vec![0]
    }

    fn is_out_of_nodes(&self) -> bool {
        self.nodes_left == 0
    }

    fn offer(&mut self, &number: &usize, ideas: &mut Ideas<usize>) {
        let opened = self.positions.open(number as u32);
        let children = self.children(number, &opened);
        self.nodes_left = self.nodes_left.saturating_sub(opened.nodes(children.len()).into());
        let estimates = self.estimates(&opened.position, &children);
        let choices = estimates.iter().flatten().count() as f32;
        let sharpness = (choices / USUAL_CHOICES).sqrt().max(1.0);
        for (&child, estimate) in children.iter().zip(estimates) {
            let node = &self.nodes[child];
            let estimate = if node.known == Some(Known::Won) { Some(0) } else { estimate };
            let Some(estimate) = estimate else { continue };
            let idea = Idea { next: child, key: child as u64, to_go: node.estimate as f32 };
            ideas.offer(sharpness * estimate as f32, || Some(idea));
        }
    }

    fn fate(&mut self, &number: &usize) -> Fate {
        let known = self.nodes[number].known.unwrap_or_else(|| self.judge(number));
        self.nodes[number].known = Some(known);
        match known {
            Known::Won => Fate::Won,
            Known::Winnable | Known::Undecided => Fate::Open,
            Known::Lost | Known::PlainlyLost if self.is_veiled => Fate::LostUnseen,
            Known::Lost | Known::PlainlyLost => Fate::Lost,
        }
    }

    fn lost_share(&self) -> Option<f64> {
        let number = |known| self.nodes.iter().filter(|node| node.known == Some(known)).count() as f64;
        Some(number(Known::Lost) / (number(Known::Lost) + number(Known::Winnable) + 1.0))
    }
}
