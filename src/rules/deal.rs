//! What `generate` asks of a game, and what it gets.

use rand::RngExt;
use serde_json::{Map, Value};

use super::Random;

/// What `generate` wants of a level.
pub struct Brief<'a> {
    /// From 0 for the game's easiest levels to 1 for its hardest.
    pub intensity: f64,
    /// The one of [`Game::LESSONS`](super::Game::LESSONS) that it is to teach.
    pub lesson: Option<&'static str>,
    /// The one of [`Game::EXTRAS`](super::Game::EXTRAS) that it is to have.
    pub extra: Option<&'static str>,
    /// Take every chance from this, so that a seed always gives the same pack.
    pub random: &'a mut Random,
}

impl Brief<'_> {
    /// A random number from 0 to just below `end`, which is at least 1.
    pub fn below(&mut self, end: usize) -> usize {
        self.random.random_range(0..end)
    }
}

/// A generated level.
#[derive(Default)]
pub struct Draft {
    /// As its file is to have them.
    pub fields: Map<String, Value>,
    /// Its `teaches`.
    pub teaches: Vec<&'static str>,
    /// A level with a shorter win is too slight for the brief.
    pub least_moves: u32,
    /// If the level is to have a move limit, how far above its best solution that lies.
    pub spare_moves: Option<u32>,
    /// What its proof may take, if not the usual.
    pub nodes: Option<u64>,
}

/// From an object of its fields.
impl From<Value> for Draft {
    fn from(fields: Value) -> Draft {
        let Value::Object(fields) = fields else { return Draft::default() };
        Draft { fields, ..Draft::default() }
    }
}
