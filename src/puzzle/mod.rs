//! A level of any game, and a game of any kind, as the rest of the tool holds them.

mod any;
mod conformance;
mod erased;
pub mod luck;
mod playable;
pub mod pressure;
mod registry;
pub mod replay;
#[cfg(test)]
pub mod testing;

pub use crate::rules::Position;
pub use any::{AnyGame, GameId};
pub use erased::{Deals, Puzzle};
#[cfg(test)]
pub use playable::Playable;
pub use registry::{Games, find};

pub type Planning = crate::rules::Planning<Box<dyn Puzzle>>;
