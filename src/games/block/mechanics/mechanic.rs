//! What a mechanic may do. Each method has a default that does nothing.

use std::fmt::Debug;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::fields::Field;
use crate::games::block::cells::{Cells, Spot};
use crate::games::block::level::Level;
use crate::games::block::piece::Held;
use crate::games::block::rules::Board;

#[derive(Debug)]
pub struct Kind {
    pub field: Field,
    /// If only this word of the field brings the mechanic. The field is then declared among the game's own.
    pub word: Option<&'static str>,
    pub ways: Option<Ways>,
    pub build: fn(Value) -> serde_json::Result<Arc<dyn Mechanic>>,
}

impl Kind {
    /// The mechanic is made from its field's value, if a level has one that isn't the default.
    pub const fn of<M: Mechanic + DeserializeOwned + 'static>(field: Field) -> Kind {
        Kind {
            field: field.mechanic(),
            word: None,
            ways: None,
            build: |value| Ok(Arc::new(M::deserialize(value)?)),
        }
    }
}

/// The ways in which any piece may be played, numbered from 0 for the way that it was dealt.
#[derive(Debug)]
pub struct Ways {
    pub count: u8,
    /// The key of a move that says which.
    pub key: &'static str,
    /// What follows a move that is played in a way other than 0.
    pub words: fn(u8) -> String,
    /// The piece keeps its number of cells, and each item stays on its own cell.
    pub apply: fn(&Held, u8) -> Held,
}

/// A mechanic as one level uses it.
#[derive(Clone, Debug)]
pub struct InUse {
    pub kind: &'static Kind,
    pub value: Value,
    pub rules: Arc<dyn Mechanic>,
}

/// What the fast solver has to be told of a level's mechanics. It sees their ways, and what they set up, by itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct Terms {
    /// The cells that are filled for the whole game.
    pub fixed: Cells,
}

/// Each `memory` is a word of the position that is the mechanic's own, and starts as 0.
pub trait Mechanic: Debug + Send + Sync {
    /// Changes or checks a level that has all but its goals. The error is a cell, and words that say what is wrong there.
    fn set_up(&self, _level: &mut Level) -> Result<(), (Spot, &'static str)> {
        Ok(())
    }

    /// Refuses to let a piece cover a cell, with words for what is there.
    fn forbids(&self, _at: Spot, _memory: u64) -> Option<&'static str> {
        None
    }

    /// Called at the start, and after each move once its lines have cleared.
    fn settle(&self, _board: &mut Board, _memory: &mut u64) {}

    /// Whether the level is won once every goal is met.
    fn allows_win(&self, _memory: u64) -> bool {
        true
    }

    /// Writes all that it does into the terms, and returns whether they can hold that. If not, only the plain rules
    /// are searched, which costs speed and never a verdict.
    fn state(&self, _terms: &mut Terms) -> bool {
        false
    }

    /// A sentence to go with the level's picture.
    fn note(&self) -> String;
}
