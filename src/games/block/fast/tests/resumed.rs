//! Solves that start in the middle of a play.

use rand::SeedableRng;

use super::super::*;
use super::wins;
use crate::games::block::testing::{cramped_level, fewest_moves_from, puzzle, varied_level};
use crate::puzzle::Puzzle;
use crate::puzzle::testing::random_play;
use crate::rules::Random;
use crate::search::testing::cases;

#[test]
fn they_are_exact_within_the_limit() {
    let mut random = Random::seed_from_u64(1);
    let (mut won, mut lost) = (0, 0);
    for (index, level) in cases(31, 150, cramped_level).chain(cases(32, 150, varied_level)).enumerate() {
        let played = random_play(&puzzle(&level), 0, 1 + index % 3, &mut random);
        let left = puzzle(&level).moves_left(played.len()).unwrap_or(LONGEST_PLAY);
        let truth = fewest_moves_from(&level, &Table::after(&level, 0, &played).position, left);
        let solve = puzzle(&level).solve_after(0, &played, DEFAULT_NODES);
        if truth <= left {
            won += 1;
            assert_eq!((solve.best_length(), solve.lower_bound), (truth, truth), "{level:?} {played:?}");
            assert!(wins(&level, &[played, solve.best.unwrap()].concat()), "{level:?}");
        } else {
            lost += 1;
            assert!(solve.lower_bound > left, "{level:?} {played:?}");
        }
    }
    assert!(won > 30 && lost > 30, "{won} won and {lost} lost");
}
