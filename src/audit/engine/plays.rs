//! The plays of a level that an engine is asked about.

use crate::Level;
use crate::audit::examine::with_helpers;
use crate::rules::Move;

pub const ADVICE: &str = "Bring the two sets of rules back in line.";

pub struct Play {
    pub name: String,
    pub helpers: usize,
    pub deal: Option<u32>,
    pub moves: Vec<Move>,
}

/// Each distinct list of moves.
pub fn plays(level: &Level) -> Vec<Play> {
    let witness = level.entry.witness.iter().map(|witness| Play {
        name: "the witness".into(),
        helpers: 0,
        deal: witness.deal,
        moves: witness.moves(),
    });
    let mut plays: Vec<Play> = witness.collect();
    let deal = level.outcome.deal();
    for helpers in 0..level.outcome.solves.len() {
        let name = format!("our solution{}", with_helpers(helpers));
        let is_new = |moves: &&[Move]| plays.iter().all(|known| known.moves != *moves || known.deal != deal);
        plays.extend(level.outcome.solution(helpers).filter(is_new).map(|moves| Play {
            name,
            helpers,
            deal,
            moves: moves.to_vec(),
        }));
    }
    plays.retain(|play| !play.moves.is_empty());
    plays
}
