//! What real players' results show: where they leave, where they need boosters, and which arm of a test they do better in.

pub mod arms;
mod funnel;
mod neighbors;

pub use funnel::{Cost, Funnel};
pub use neighbors::Standout;
