//! The commands that write levels and locks.

pub mod generate;
mod revision;
pub mod seal;
mod turn;
pub mod work;
mod write;
