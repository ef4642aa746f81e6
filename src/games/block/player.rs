//! A simulated player. It sees the board and the batch in hand, and never the batches to come.

use rand::Rng;

use super::fast::course::{CELL, Course};
use super::level::Level;
use crate::game::Random;
use crate::game::players::{Player, Playout, Skill, choice_bits};

/// Where a level has no limit, a player gives up after this many moves.
const PATIENCE: u32 = 90;
/// How many of its best ideas an expert checks against the rest of the batch.
const SHORTLIST: usize = 3;
const DEAD_END: u64 = 1000 * CELL as u64;

pub struct BlockPlayer<'a, C: Course> {
    level: &'a Level,
    course: C,
    limit: u32,
    /// The best moves on offer, best first, each with how bad it looks.
    ideas: Vec<(u32, C::State)>,
}

impl<'a, C: Course> BlockPlayer<'a, C> {
    pub fn new(level: &'a Level) -> Self {
        let limit = level.settings.move_limit.unwrap_or(PATIENCE).min(PATIENCE);
        BlockPlayer { level, course: C::of(level, limit), limit, ideas: Vec::new() }
    }

    /// Returns how many moves there are to choose from.
    fn consider(&mut self, state: &C::State, skill: Skill, random: &mut Random) -> usize {
        let carelessness = [4 * CELL, 2 * CELL, CELL][skill as usize];
        let kept = if skill == Skill::Novice { 1 } else { SHORTLIST };
        let ideas = &mut self.ideas;
        ideas.clear();
        let mut options = 0;
        self.course.each_child(state, |_, next, cost| {
            options += 1;
            let whim = ((random.next_u32() >> 16) * carelessness) >> 16;
            let look = if C::is_won(next) { 0 } else { cost + whim + 1 };
            if ideas.get(kept - 1).is_none_or(|&(worst, _)| look < worst) {
                ideas.truncate(kept - 1);
                ideas.insert(ideas.partition_point(|&(other, _)| other <= look), (look, *next));
            }
        });
        options
    }

    /// The cost after the best next move, while that is a piece of the same batch.
    fn foresee(&self, &(cost, ref state): &(u32, C::State), skill: Skill) -> u64 {
        let cost = u64::from(cost);
        match skill {
            _ if C::starts_batch(state) || C::is_won(state) => cost,
            Skill::Expert => {
                let mut best = None;
                self.course.each_child(state, |_, _, next| best = Some(best.unwrap_or(next).min(next)));
                best.map_or(cost + DEAD_END, |best| (cost + 3 * u64::from(best)) / 4)
            }
            _ if self.course.is_stuck(state) => cost + DEAD_END,
            _ => cost,
        }
    }

    fn choose(&self, skill: Skill) -> Option<C::State> {
        self.ideas.iter().min_by_key(|idea| self.foresee(idea, skill)).map(|&(_, state)| state)
    }
}

impl<C: Course> Player for BlockPlayer<'_, C> {
    fn play(&mut self, skill: Skill, random: &mut Random) -> Playout {
        if self.level.settings.is_random {
            self.course = C::of(&self.level.dealt(random.next_u64()), self.limit);
        }
        let mut state = self.course.start();
        let mut thought = 0;
        for _ in 0..self.limit {
            thought += choice_bits(self.consider(&state, skill, random));
            let Some(next) = self.choose(skill) else { break };
            if C::is_won(&next) {
                return Playout { won: true, progress: 1.0, thought };
            }
            state = next;
        }
        let (before, after) = (self.course.left_to_do(&self.course.start()), self.course.left_to_do(&state));
        Playout { won: false, progress: (before - after + 0.5) / (before + 1.0), thought }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::super::fast::eight::Eight;
    use super::super::fast::general::General;
    use super::super::testing::{fewest_moves, random_level, varied_level};
    use super::*;

    /// How the moves that an expert makes with the first batch look, with one piece for all the later ones.
    fn after_first_batch<C: Course>(level: &Level, later: usize) -> Option<f64> {
        let mut level = level.clone();
        level.batches = vec![level.shapes(0).map(Into::into)];
        level.batches.extend(
            (0..3).map(|_| [(); 3].map(|()| level.settings.catalog()[later].clone())).collect::<Vec<_>>(),
        );
        let mut player = BlockPlayer::<C>::new(&level);
        let mut random = Random::seed_from_u64(2);
        let mut state = player.course.start();
        let mut looks = 0.0;
        for _ in 0..3.min(player.limit) {
            player.consider(&state, Skill::Expert, &mut random);
            state = player.choose(Skill::Expert)?;
            looks += f64::from(player.ideas.iter().find(|idea| idea.1 == state)?.0);
        }
        Some(looks)
    }

    #[test]
    fn the_batches_to_come_never_affect_a_choice() {
        let mut random = Random::seed_from_u64(1);
        for _ in 0..100 {
            let level = random_level(&mut random);
            assert_eq!(after_first_batch::<Eight>(&level, 0), after_first_batch::<Eight>(&level, 3));
            let level = varied_level(&mut random);
            assert_eq!(after_first_batch::<General>(&level, 0), after_first_batch::<General>(&level, 3));
        }
    }

    #[test]
    fn no_player_wins_what_cannot_be_won() {
        let (mut random, mut wins) = (Random::seed_from_u64(3), 0);
        for make in [random_level, varied_level].repeat(60) {
            let level = make(&mut random);
            let won = crate::game::Puzzle::player(&level).play(Skill::Expert, &mut random).won;
            assert!(!won || fewest_moves(&level) != u32::MAX);
            wins += u32::from(won);
        }
        assert!(wins > 20);
    }
}
