//! One level as its file gives it: the labels that every game shares, and the game's own puzzle.

use std::sync::Arc;

use super::place::{Place, Placing};
use super::{Hash, Inherited, Source, Tag};
use crate::finding::Problem;
use crate::game::mapping::Usage;
use crate::game::replay::Refusal;
use crate::game::{GameId, Move, Puzzle};

pub struct Witness {
    /// Each step with its line, up to and including the first that can't be read.
    pub steps: Vec<(u32, Result<Move, Refusal>)>,
    pub length: usize,
    /// The deal that it plays, if the level's draw is random.
    pub deal: Option<u32>,
}

impl Witness {
    /// As a level file has it. A deal is named in a step of its own, before the moves.
    pub fn written(puzzle: &dyn Puzzle, deal: Option<u32>, moves: &[Move]) -> serde_json::Value {
        let deal = deal.map(|number| serde_json::json!({"deal": number}));
        deal.into_iter().chain(moves.iter().map(|&step| puzzle.write_move(step))).collect()
    }
}

pub struct Entry {
    pub source: Arc<Source>,
    pub line: u32,
    /// Which of its file's levels it is, from 0.
    pub ordinal: usize,
    /// Whether the file has it in the native form, which `seal` can edit.
    pub is_native: bool,
    pub id: String,
    pub stated_version: Option<u32>,
    pub place: Place,
    pub placing: Placing,
    /// Its place once the drafts are left out, which is what the lock records.
    pub released_place: Place,
    pub is_draft: bool,
    pub tag: Option<Tag>,
    pub teaches: Vec<String>,
    pub game: GameId,
    pub hash: Option<Hash>,
    pub inherited: Inherited,
    /// The line of the `hash` field, and the hash unless it is malformed.
    pub stated_hash: Option<(u32, Option<Hash>)>,
    pub witness: Option<Witness>,
    /// `None` for a level that is invalid.
    pub puzzle: Option<Box<dyn Puzzle>>,
    pub problems: Vec<Problem>,
    /// The line and the number of a stored optimum.
    pub claim: Option<(u32, u32)>,
    /// The moves that earn stars, each with its line.
    pub stars: Vec<(u32, u32)>,
    /// Which of the config's paths it matched. Emptied once the pack is loaded.
    pub usage: Usage,
}
