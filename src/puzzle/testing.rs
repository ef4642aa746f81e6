//! Random play, for the tests of any game.

use super::Puzzle;
use crate::rules::{Move, Random};

/// Up to so many random legal moves, short of a win and of the move limit.
pub fn random_play(puzzle: &dyn Puzzle, helpers: usize, most: usize, random: &mut Random) -> Vec<Move> {
    use rand::seq::IndexedRandom;
    let mut position = puzzle.start(helpers);
    let mut played = Vec::new();
    while played.len() < most && puzzle.moves_left(played.len()) != Some(0) {
        let Some(&step) = position.legal_moves().choose(random) else { break };
        position.play(step).unwrap();
        if position.is_won() {
            break;
        }
        played.push(step);
    }
    played
}
