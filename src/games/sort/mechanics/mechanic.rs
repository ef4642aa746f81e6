//! What a mechanic may do. Each method has a default that does nothing.

use std::fmt::Debug;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::fields::Field;
use crate::games::sort::bottle::Bottle;
use crate::games::sort::level::{Level, Pour};
use crate::games::sort::terms::Terms;
use crate::picture::stage::Countdown;
use crate::words::clip;

pub use crate::games::sort::terms::Fit;

pub struct Kind {
    pub field: Field,
    pub build: fn(Value) -> serde_json::Result<Arc<dyn Mechanic>>,
}

impl Kind {
    /// The mechanic is made from its field's value, if a level has one that isn't the default. For a field of a
    /// bottle, it gets the index and the value of each bottle that has one. A bottle's label comes as its index.
    pub const fn of<M: Mechanic + DeserializeOwned + 'static>(field: Field) -> Kind {
        Kind { field: field.mechanic(), build: |value| Ok(Arc::new(M::deserialize(value)?)) }
    }
}

/// A field's values in a level, each with the index of its bottle if it has one.
pub type Stated = Vec<(Option<usize>, Value)>;

/// A mechanic as one level uses it.
#[derive(Clone, Debug)]
pub struct InUse {
    pub field: &'static Field,
    pub stated: Stated,
    pub rules: Arc<dyn Mechanic>,
}

/// A color that a mechanic names.
#[derive(Debug, Deserialize, Serialize)]
#[serde(untagged)]
pub enum Color {
    Index(u8),
    /// No layer has it.
    Absent(String),
}

impl Color {
    pub fn is(&self, color: u8) -> bool {
        matches!(*self, Color::Index(index) if index == color)
    }

    pub fn index(&self) -> Option<u8> {
        if let Color::Index(index) = self { Some(*index) } else { None }
    }

    pub fn as_set(&self) -> u64 {
        self.index().map_or(0, |index| 1 << index)
    }

    pub fn name(&self, level: &Level) -> String {
        match self {
            Color::Index(index) => clip(&level.colors[usize::from(*index)]).into(),
            Color::Absent(name) => clip(name).into(),
        }
    }
}

/// What a drawing says of a mechanic.
pub struct Note {
    /// The bottle that it is about and a word to put under that, unless it is about the whole level.
    pub bottle: Option<(usize, &'static str)>,
    /// It follows the bottle's label.
    pub text: String,
    /// The color that the bottle is drawn in.
    pub color: Option<u8>,
}

impl Note {
    pub fn of_level(text: impl Into<String>) -> Note {
        Note { bottle: None, text: text.into(), color: None }
    }
}

/// Each `memory` is a word of the position that is the mechanic's own, and starts as 0.
pub trait Mechanic: Debug + Send + Sync {
    /// Prepares the bottles before anything happens.
    fn set_up(&self, _bottles: &mut [Bottle]) {}

    /// Refuses a pour between two bottles that exist. It gives the bottle at fault, and words to follow its label.
    fn forbids(
        &self,
        _level: &Level,
        _bottles: &[Bottle],
        _memory: u64,
        _pour: Pour,
    ) -> Option<(u8, &'static str)> {
        None
    }

    /// Whether a pour may go onto another color.
    fn lets_colors_mix(&self) -> bool {
        false
    }

    /// Called once after each pour.
    fn after_pour(&self, _memory: &mut u64) {}

    /// Makes what happens by itself happen, at the start and after each pour. Returns whether a bottle changed.
    fn settle(&self, _level: &Level, _bottles: &mut [Bottle], _memory: &mut u64) -> bool {
        false
    }

    /// Whether the bottle at this index may end up full of the color.
    fn allows_end(&self, _bottle: usize, _color: u8) -> bool {
        true
    }

    /// Whether a bottle that is full of such a color is sorted, so that it is finished and a win may leave it.
    fn accepts(&self, _bottle: &Bottle) -> bool {
        true
    }

    /// Whether the level is won once every bottle is sorted.
    fn allows_win(&self, _memory: u64) -> bool {
        true
    }

    /// Say why beside it.
    fn fit(&self) -> Fit {
        Fit::Unknown
    }

    /// Writes what it does into the terms.
    fn state(&self, _terms: &mut Terms) {}

    /// A number of moves that no win from here is shorter than, or `None` if there is no win. Proofs rest on it.
    /// `usual` is such a number already: the pours that bare each bottle's bottom run, and one for each bottom run
    /// that has to go.
    fn lower_bound(&self, _level: &Level, _bottles: &[Bottle], _memory: u64, usual: u32) -> Option<u32> {
        Some(usual)
    }

    /// Whether to draw the bottle as closed.
    fn closes(&self, _level: &Level, _bottles: &[Bottle], _bottle: usize) -> bool {
        false
    }

    fn notes(&self, level: &Level) -> Vec<Note>;

    fn countdowns(&self, _memory: u64) -> Vec<Countdown> {
        Vec::new()
    }

    /// What it adds to the words on what is left to do.
    fn status(&self, _level: &Level, _memory: u64) -> Option<String> {
        None
    }

    /// Its field as it stands once the start has settled, if that isn't as the level states it.
    fn restated(&self, _level: &Level) -> Option<Stated> {
        None
    }
}
