//! What a game is. It names no game.

mod asset;
pub mod deal;
mod game;
mod outside;
mod plain;
pub mod pressure;
mod refusal;
mod shortcut;
mod solve;
mod step;
mod table;
pub mod tiles;
pub mod tweak;

pub use asset::Asset;
pub(crate) use asset::assets;
pub use game::{Game, Planning};
pub use outside::Outside;
pub use plain::Rules;
pub use refusal::Refusal;
pub use shortcut::{Playouts, Sampling, Shortcut, Solver};
pub use solve::{NEVER, Solve};
pub use step::Move;
pub use table::{Position, Table};

pub const MOST_HELPERS: usize = 2;

/// Seeded, so that a run repeats.
pub type Random = rand_pcg::Pcg64Mcg;
