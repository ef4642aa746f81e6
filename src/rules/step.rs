//! One move of any game.

/// A move, as a number that only its game reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize, serde::Serialize)]
pub struct Move(pub u32);
