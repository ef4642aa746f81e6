//! What the tests of any game share.

use super::{AnyGame, Puzzle};
use crate::doc::Document;
use crate::fields::{Field, FromFields, Given, PackRules, Remarks, Scope};
use crate::finding::Problem;
use crate::rules::{Game, Move, Random};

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

/// `json` has the rules of its pack too.
pub fn read<G: Game + FromFields>(json: &str) -> Result<G, Problem> {
    let document = Document::parse(json)?;
    let fields = AnyGame::of::<G>().fields;
    let of_pack: Vec<Field> = fields.iter().copied().filter(|field| field.scope == Scope::Pack).collect();
    let rules = PackRules::default().with(&of_pack, document.root())?;
    G::from_fields(&mut Given::new(document.root(), &fields, &rules, &mut Remarks::default()))
}
