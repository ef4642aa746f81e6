//! What a game is. It names no game.

mod asset;
pub mod deal;
mod plain;
mod solve;
pub mod tweak;

pub use asset::Asset;
pub(crate) use asset::assets;
pub use plain::{Move, Rules};
pub use solve::{NEVER, Solve};

pub const MOST_HELPERS: usize = 2;

pub type Random = rand_pcg::Pcg64Mcg;
