//! A level of any game, as the rest of the tool holds it.

mod any;
mod conformance;
pub mod engine;
mod erased;
pub mod luck;
mod own;
pub mod pressure;
mod registry;
pub mod replay;
#[cfg(test)]
pub mod testing;
mod traps;

pub use any::{AnyGame, GameId, read_move_limit, unlike_defaults};
pub use engine::Position;
pub use erased::{Planning, Puzzle};
pub use own::Game;
pub use registry::{Games, find};
