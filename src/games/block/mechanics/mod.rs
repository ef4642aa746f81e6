//! What a level may add to the plain game. Each mechanic is one file, and a line in [`KINDS`].

mod holes;
mod mechanic;
mod no_draw;
mod rotate;

pub use mechanic::{InUse, Kind, Mechanic, Terms, Ways};

pub const KINDS: &[Kind] = &[holes::KIND, rotate::KIND, no_draw::KIND];
