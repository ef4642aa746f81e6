//! A simulated player of any game. It picks the move that looks best by the game's estimate, give or take a whim.

use std::collections::HashSet;

use rand::RngExt;

use super::{Player, Playout, Skill, choice_bits};
use crate::game::{Move, Random, Rules};

/// Where a level has no limit, a player gives up after this many moves.
const PATIENCE: u32 = 300;

pub struct PlainPlayer<'a, R> {
    rules: &'a R,
    most_moves: u32,
}

/// The most that a whim adds to a move's estimate.
fn carelessness(skill: Skill) -> f64 {
    match skill {
        Skill::Novice => 6.0,
        Skill::Regular => 4.0,
        Skill::Expert => 2.5,
    }
}

impl<'a, R: Rules> PlainPlayer<'a, R> {
    pub fn new(rules: &'a R, move_limit: Option<u32>) -> Self {
        PlainPlayer { rules, most_moves: move_limit.unwrap_or(PATIENCE).min(PATIENCE) }
    }

    /// The moves that aren't plainly fatal, judged on what shows and with the most appealing first.
    fn ideas(&self, position: &R::Position, skill: Skill, random: &mut Random) -> Vec<Move> {
        let seen = self.rules.seen(position);
        let mut rated = Vec::new();
        for step in self.rules.moves(position) {
            let mut next = seen.clone();
            self.rules.play(&mut next, step);
            if self.rules.is_won(&next) {
                rated.push((-1.0, step));
            } else if self.rules.lower_bound(&next).is_some() {
                let whim = random.random::<f64>() * carelessness(skill);
                rated.push((f64::from(self.rules.estimate(&next)) + whim, step));
            }
        }
        rated.sort_by(|a, b| a.0.total_cmp(&b.0));
        rated.into_iter().map(|(_, step)| step).collect()
    }
}

impl<R: Rules> Player for PlainPlayer<'_, R> {
    fn play(&mut self, skill: Skill, random: &mut Random) -> Playout {
        let mut position = self.rules.start();
        let at_start = f64::from(self.rules.estimate(&position));
        let mut nearest = at_start;
        let mut visited = HashSet::from([position.clone()]);
        let mut thought = 0;
        for _ in 0..self.most_moves {
            let ideas = self.ideas(&position, skill, random);
            thought += choice_bits(ideas.len());
            // Nobody goes in circles.
            let after = |step| {
                let mut next = position.clone();
                self.rules.play(&mut next, step);
                next
            };
            let Some(next) = ideas.into_iter().map(after).find(|next| !visited.contains(next)) else { break };
            if self.rules.is_won(&next) {
                return Playout { won: true, progress: 1.0, thought };
            }
            nearest = nearest.min(self.rules.estimate(&next).into());
            visited.insert(next.clone());
            position = next;
        }
        Playout { won: false, progress: (at_start - nearest + 0.5) / (at_start + 1.0), thought }
    }
}
