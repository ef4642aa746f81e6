//! One player's go at a level.
//!
//! The player picks each move by chance, favors those that look nearer to a win, and never walks back into a position
//! of their own line. When they are stuck they undo some moves, and when they have no undos left they restart.

use std::ops::Range;

use rand::{RngExt, SeedableRng};

use super::atlas::Atlas;
use super::scene::Scene;
use super::taste::Taste;
use crate::rules::Random;
use crate::search::mix;

/// No line of play is longer.
pub const MOST_MOVES: u32 = 1000;
/// After so many choices that bring them no nearer to a win than they have been, a player is stuck.
const PATIENCE: u32 = 40;
const RESTARTS: u32 = 1;

/// Each of these goes from the most careless player to the most careful.
const KEENNESS: [f64; 2] = [0.0, 0.8];
const LAPSES: [f64; 2] = [0.15, 0.02];
const UNDOS: [f64; 2] = [3.0, 8.0];

/// How a go ended.
#[derive(Clone, Copy, Default)]
pub struct Go {
    /// For a win, the lowest move limit that would have allowed it. An undo gives its moves back, and so does a restart.
    pub needs: Option<u32>,
    /// How often the player was stuck.
    pub setbacks: u32,
    /// The moves that they had made when they were first stuck.
    pub first_stuck: Option<u32>,
}

/// One player after another. It keeps its lists to spare allocating them.
pub struct Player {
    taste: Taste,
    taste_in_a_lapse: Taste,
    /// The share of moves that are picked with no regard to looks.
    lapses: f32,
    random: Random,
    /// The places from the start to where the player is.
    line: Vec<u32>,
    /// By the kin of a place, the last run in which it was in the line, or a dead end. A run lasts until a restart.
    known_in: Vec<u32>,
    run: u32,
    /// For each way from one place, and then left over from others.
    appeals: Vec<f32>,
}

enum Ending {
    Won,
    Stuck,
    OutOfMoves,
}

impl Player {
    pub fn new() -> Self {
        let random = Random::seed_from_u64(0);
        Player {
            taste: Taste::new(0.0),
            taste_in_a_lapse: Taste::new(0.0),
            lapses: 0.0,
            random,
            line: Vec::new(),
            known_in: Vec::new(),
            run: 0,
            appeals: Vec::new(),
        }
    }

    /// `care` is from 0 to 1. A go that would need more than `most_moves` is left as lost.
    pub fn go<S: Scene>(&mut self, atlas: &mut Atlas<S>, care: f64, seed: u64, most_moves: u32) -> Go {
        let by_care = |[careless, careful]: [f64; 2]| careless + care * (careful - careless);
        self.taste = Taste::new(by_care(KEENNESS) as f32);
        self.lapses = by_care(LAPSES) as f32;
        self.random = Random::seed_from_u64(seed);
        let start = atlas.start(mix(seed));
        let mut go = Go::default();
        let mut needs = 0;
        for _ in 0..=RESTARTS {
            self.run += 1;
            self.line.clear();
            self.line.push(start);
            self.learn(atlas.kin(start));
            for _ in 0..=by_care(UNDOS).round() as u32 {
                let ending = self.play_on(atlas, most_moves);
                // A level is lost once its last allowed move hasn't won, so even a dead end takes one move more.
                needs = needs.max(self.line.len() as u32);
                match ending {
                    Ending::Won => return Go { needs: Some(needs), ..go },
                    Ending::OutOfMoves => return go,
                    Ending::Stuck => {
                        go.setbacks += 1;
                        go.first_stuck.get_or_insert(self.line.len() as u32 - 1);
                        self.undo(atlas);
                    }
                }
            }
        }
        go
    }

    fn play_on<S: Scene>(&mut self, atlas: &mut Atlas<S>, most_moves: u32) -> Ending {
        let (mut best_look, mut fruitless) = (f32::INFINITY, 0);
        while self.line.len() as u32 <= most_moves {
            let here = self.line[self.line.len() - 1];
            // Nobody passes up a win.
            let Some(ways) = atlas.ways_from(here) else { return Ending::Won };
            if fruitless > PATIENCE {
                return Ending::Stuck;
            }
            let Some((next, look)) = self.choose(atlas, here, ways.clone()) else { return Ending::Stuck };
            self.line.push(next);
            fruitless = if look < best_look { 0 } else { fruitless + u32::from(ways.len() > 1) };
            best_look = best_look.min(look);
        }
        Ending::OutOfMoves
    }

    /// A place that is new to the player, with its look.
    fn choose<S: Scene>(
        &mut self,
        atlas: &mut Atlas<S>,
        here: u32,
        ways: Range<usize>,
    ) -> Option<(u32, f32)> {
        let taste =
            if self.random.random::<f32>() < self.lapses { &self.taste_in_a_lapse } else { &self.taste };
        if self.appeals.len() < ways.len() {
            self.appeals.resize(ways.len(), 0.0);
        }
        let (offered, appeals) = (&atlas.ways()[ways.clone()], &mut self.appeals[..ways.len()]);
        let mut total = 0.0;
        for index in 0..offered.len() {
            appeals[index] = taste.appeal(offered[index].shortfall);
            total += appeals[index];
        }
        for _ in 0..ways.len() {
            let index = covering(&self.appeals[..ways.len()], self.random.random::<f32>() * total);
            let next = atlas.follow(here, ways.start + index);
            if self.learn(atlas.kin(next)) {
                return Some((next, atlas.ways()[ways.start + index].offer.look));
            }
            self.appeals[index] = 0.0;
            total = self.appeals[..ways.len()].iter().sum();
        }
        None
    }

    /// Returns whether the place is new to the player.
    #[inline]
    fn learn(&mut self, kin: usize) -> bool {
        if kin >= self.known_in.len() {
            self.known_in.resize(2 * kin + 1, 0);
        }
        std::mem::replace(&mut self.known_in[kin], self.run) != self.run
    }

    /// The player can't tell where they went wrong, so they go back to any earlier place of their line.
    fn undo<S: Scene>(&mut self, atlas: &Atlas<S>) {
        if self.line.len() > 1 {
            self.line.pop();
            let kept = self.random.random_range(1..=self.line.len() as u32);
            for place in self.line.drain(kept as usize..) {
                self.known_in[atlas.kin(place)] = 0;
            }
        }
    }
}

/// With the appeals laid end to end, the index of the one that covers a point. Some appeal must be above 0.
#[inline]
fn covering(appeals: &[f32], mut point: f32) -> usize {
    for (index, appeal) in appeals.iter().enumerate() {
        point -= appeal;
        if point < 0.0 {
            return index;
        }
    }
    // Rounding has put it past the end.
    appeals.iter().rposition(|&appeal| appeal > 0.0).unwrap_or(0)
}
