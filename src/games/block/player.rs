//! A simulated player. It sees the board and the batch in hand, and never the batches to come.

use rand::Rng;

use super::fast::eight::estimate::{CELL, Estimator};
use super::fast::eight::{Course, State};
use super::level::Level;
use crate::game::Random;
use crate::game::players::{Player, Playout, Skill, choice_bits};

/// Where a level has no limit, a player gives up after this many moves.
const PATIENCE: u32 = 90;
/// How many of its best ideas an expert checks against the rest of the batch.
const SHORTLIST: usize = 3;
const DEAD_END: u32 = 1000 * CELL;

pub struct BlockPlayer {
    course: Course,
    limit: u32,
    /// Each move on offer, with how bad it looks.
    options: Vec<(u32, State)>,
}

impl BlockPlayer {
    pub fn new(level: &Level) -> Self {
        let limit = level.settings.move_limit.unwrap_or(PATIENCE).min(PATIENCE);
        BlockPlayer { course: Course::of(level, limit), limit, options: Vec::new() }
    }

    fn consider(&mut self, state: &State, skill: Skill, random: &mut Random) {
        let carelessness = [4 * CELL, 2 * CELL, CELL][skill as usize];
        let estimator = Estimator::new(&self.course, state.targets);
        self.options.clear();
        for next in self.course.successors(state) {
            let whim = ((random.next_u32() >> 16) * carelessness) >> 16;
            self.options.push((if next.targets == 0 { 0 } else { estimator.cost(&next) + whim + 1 }, next));
        }
    }

    /// The cost after the best next move, while that is a piece of the same batch.
    fn foresee(&self, &(cost, state): &(u32, State), skill: Skill) -> u32 {
        let is_stuck = || self.course.choices(&state).all(|(_, piece)| piece.anchors(state.board) == 0);
        match skill {
            _ if state.used == 0 || state.targets == 0 => cost,
            Skill::Expert => {
                let estimator = Estimator::new(&self.course, state.targets);
                let best = self.course.successors(&state).map(|next| estimator.cost(&next)).min();
                (cost + 3 * best.unwrap_or(DEAD_END)) / 4
            }
            _ => cost + DEAD_END * u32::from(is_stuck()),
        }
    }

    fn choose(&mut self, skill: Skill) -> Option<State> {
        let kept = self.options.len().min(if skill == Skill::Novice { 1 } else { SHORTLIST });
        // The place in the list breaks ties, so that the choice is the same with any sorting algorithm.
        let mut shortlist = [(u32::MAX, 0); SHORTLIST];
        for (at, &(cost, _)) in self.options.iter().enumerate() {
            if cost < shortlist[SHORTLIST - 1].0 {
                shortlist[SHORTLIST - 1] = (cost, at);
                shortlist.sort_unstable();
            }
        }
        let ideas = shortlist[..kept].iter().map(|&(_, at)| &self.options[at]);
        ideas.min_by_key(|idea| self.foresee(idea, skill)).map(|&(_, state)| state)
    }

    fn left_to_do(&self, state: &State) -> f64 {
        self.course.goals.iter().map(|goal| goal.missing(state.targets)).sum::<u32>().into()
    }
}

impl Player for BlockPlayer {
    fn play(&mut self, skill: Skill, random: &mut Random) -> Playout {
        let (mut state, mut thought) = (self.course.start, 0);
        for _ in 0..self.limit {
            self.consider(&state, skill, random);
            thought += choice_bits(self.options.len());
            let Some(next) = self.choose(skill) else { break };
            if next.targets == 0 {
                return Playout { won: true, progress: 1.0, thought };
            }
            state = next;
        }
        let (before, after) = (self.left_to_do(&self.course.start), self.left_to_do(&state));
        Playout { won: false, progress: (before - after + 0.5) / (before + 1.0), thought }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::super::testing::{fewest_moves, random_level};
    use super::*;

    #[test]
    fn the_batches_to_come_never_affect_a_choice() {
        let mut random = Random::seed_from_u64(1);
        for level in (0..100).map(|_| random_level(&mut random)) {
            let first_batch = |later: usize| {
                let mut player = BlockPlayer::new(&level);
                player.course.batches.splice(1.., [[level.catalog()[later]; 3]]);
                let (mut state, mut random) = (Some(player.course.start), Random::seed_from_u64(2));
                for _ in 0..3 {
                    player.consider(&state?, Skill::Expert, &mut random);
                    state = player.choose(Skill::Expert);
                }
                state
            };
            assert_eq!(first_batch(0), first_batch(level.catalog().len() - 1));
        }
    }

    #[test]
    fn no_player_wins_what_cannot_be_won() {
        let (mut random, mut wins) = (Random::seed_from_u64(3), 0);
        for _ in 0..100 {
            let level = random_level(&mut random);
            let won = BlockPlayer::new(&level).play(Skill::Expert, &mut random).won;
            assert!(!won || fewest_moves(&level) != u32::MAX);
            wins += u32::from(won);
        }
        assert!(wins > 0);
    }
}
