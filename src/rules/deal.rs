//! What a game offers so that packs can be generated for it.

use serde_json::{Map, Value};

use super::Random;

pub trait Dealer: Sync {
    /// The ideas that a generated pack teaches, one to a level.
    fn lessons(&self) -> &'static [&'static str];

    /// What a generated pack has only if it is asked for.
    fn extras(&self) -> &'static [&'static str] {
        &[]
    }

    /// Deals a random level, which may turn out unwinnable.
    fn deal(&self, brief: Brief, random: &mut Random) -> Draft;
}

/// What the generator wants of a level.
#[derive(Clone, Copy, Debug)]
pub enum Brief {
    /// Teach the idea with this index in [`Dealer::lessons`].
    Lesson(usize),
    /// From 0 for the game's easiest levels to 1 for its hardest.
    Intensity(f64),
    /// The same, with the extra that has this index in [`Dealer::extras`].
    Extra(usize, f64),
}

#[derive(Default)]
pub struct Draft {
    pub fields: Map<String, Value>,
    pub teaches: Vec<&'static str>,
    /// A level with a shorter win is too slight for the brief.
    pub least_moves: u32,
    /// If the level is to have a move limit, how far above its best solution that lies.
    pub spare_moves: Option<u32>,
    /// What its proof may take, if not the usual.
    pub nodes: Option<u64>,
}
