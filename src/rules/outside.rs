//! Rules that are another program, which can fail, and is slow to ask.

use serde_json::Value;

use crate::finding::Problem;

/// The problems are on line 1, since a game doesn't know where its level stands.
pub trait Outside {
    /// Why nothing that it has said of this level counts.
    fn failure(&self) -> Option<Problem>;

    /// Why it proves nothing about this level. A win that was replayed still counts.
    fn doubt(&self) -> Option<Problem>;

    /// Lets go of all but the plays that were replayed.
    fn rest(&self);

    /// Those plays, for another run to show without the program.
    fn plays(&self) -> Value;

    fn recall(&self, plays: Value) -> Result<(), serde_json::Error>;
}
