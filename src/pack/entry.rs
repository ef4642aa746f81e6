//! One level as its file gives it: the labels that every game shares, and the game's own puzzle.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::json;

use super::place::{Place, Placing};
use super::{Hash, Inherited, Source, Tag, Understudy, Witness};
use crate::fields::mapping::Usage;
use crate::finding::{Area, Code, Problem};
use crate::picture::Picture;
use crate::puzzle::{GameId, Puzzle};
use crate::words;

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
    /// Whose rules it is played by.
    pub game: GameId,
    /// The name of that game, unless the engine plays it in another's place.
    pub own_game: &'static str,
    /// Only if the pack's engine is to check our rules.
    pub understudy: Option<Box<Understudy>>,
    pub hash: Option<Hash>,
    pub inherited: Inherited,
    /// The line of the `hash` field, and the hash unless it is malformed.
    pub stated_hash: Option<(u32, Option<Hash>)>,
    pub witness: Option<Witness>,
    /// `None` for a level that is invalid.
    pub puzzle: Option<Box<dyn Puzzle>>,
    /// As it is written. A level from a file has one only if it is invalid.
    pub portrait: Option<Box<Picture>>,
    pub problems: Vec<Problem>,
    /// The line and the number of a stored optimum.
    pub claim: Option<(u32, u32)>,
    /// The moves that earn stars, each with its line.
    pub stars: Vec<(u32, u32)>,
    /// Which of the config's paths it matched. Emptied once the pack is loaded.
    pub usage: Usage,
}

impl Entry {
    /// The first level of a file, of which nothing is read yet.
    pub fn blank(source: Arc<Source>, game: GameId) -> Entry {
        Entry {
            source,
            line: 1,
            ordinal: 0,
            is_native: true,
            id: String::new(),
            stated_version: None,
            place: Place::UNSTATED,
            placing: Placing { stated: Place::UNSTATED, sequence: 0, is_guessed: false },
            released_place: Place::UNSTATED,
            is_draft: false,
            tag: None,
            teaches: Vec::new(),
            game,
            own_game: game.name,
            understudy: None,
            hash: None,
            inherited: Inherited::default(),
            stated_hash: None,
            witness: None,
            puzzle: None,
            portrait: None,
            problems: Vec::new(),
            claim: None,
            stars: Vec::new(),
            usage: Usage::default(),
        }
    }

    /// The numbers of moves that earn its stars.
    pub fn star_moves(&self) -> Vec<u32> {
        self.stars.iter().map(|&(_, moves)| moves).collect()
    }

    pub fn mechanics(&self) -> BTreeSet<&'static str> {
        self.puzzle.iter().flat_map(|puzzle| puzzle.mechanics()).collect()
    }

    /// Stands for the puzzle as it is played, however its file spells it.
    pub fn puzzle_digest(&self) -> Option<String> {
        let puzzle = self.puzzle.as_deref().filter(|_| !self.game.is_engine)?;
        let played = json!([puzzle.export(), puzzle.deals().is_some(), puzzle.helpers_allowed()]);
        serde_json_canonicalizer::to_string(&played).ok().map(|text| words::digest(&text))
    }

    /// Whether it has a mechanic that the tool lacks. It has a hash then, but no puzzle.
    pub fn is_unsupported(&self) -> bool {
        self.problems.first().is_some_and(|problem| problem.code == Code::Unsupported)
    }

    /// The portrait of an invalid level, with where its problems are.
    pub fn faults(&self) -> Option<(&Picture, Vec<Area>)> {
        let portrait = self.portrait.as_deref()?;
        Some((portrait, portrait.areas(self.problems.iter().flat_map(|problem| &problem.marks))))
    }
}
