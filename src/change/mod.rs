//! The commands that write levels and locks.

pub mod generate;
pub mod seal;
mod turn;
mod write;
