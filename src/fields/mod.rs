//! The fields of a level, and all that follows from them.

pub mod inference;
pub mod mapping;
pub mod remarks;
pub mod schema;

pub use remarks::Remarks;

/// The most moves in a move limit or a witness.
pub const LONGEST_PLAY: u32 = 10_000;
