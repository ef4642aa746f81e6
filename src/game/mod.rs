//! What a game is, and what every game gets from its rules alone. It names no game.

mod any;
mod asset;
mod conformance;
pub mod deal;
pub mod engine;
pub mod inference;
pub mod luck;
pub mod mapping;
mod own;
pub mod picture;
pub mod players;
pub mod pressure;
mod puzzle;
mod registry;
pub mod remarks;
pub mod replay;
mod rules;
pub mod schema;
pub mod search;
pub mod stage;
#[cfg(test)]
pub mod testing;
mod traps;
pub mod tweak;

pub use any::{AnyGame, GameId, read_move_limit, unlike_defaults};
pub use asset::Asset;
pub(crate) use asset::assets;
pub use engine::Position;
pub use own::Game;
pub use puzzle::{Planning, Puzzle};
pub use registry::{Games, find};
pub use remarks::Remarks;
pub use rules::{Move, Rules};

pub const MOST_HELPERS: usize = 2;
pub const LONGEST_PLAY: u32 = 10_000;

pub type Random = rand_pcg::Pcg64Mcg;
