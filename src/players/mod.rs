//! The simulated players. They play every game in one way, and a game adds only how a position looks: see [`Scene`].

mod atlas;
mod crowd;
mod plain;
mod player;
mod rating;
mod scene;
mod taste;

pub use crate::rules::{Playouts, Sampling};
pub use crowd::play;
pub use plain::{by_rules, on_graph};
pub use player::MOST_MOVES;
pub use rating::{BANDS, Cause, Rating, band};
pub use scene::{Offer, Scene};

/// Scores compare only within one version.
pub const MODEL: &str = "player-3";
pub const DEFAULT_PLAYOUTS: u32 = 100;
