//! The commands that write levels and locks.

pub mod fix;
pub mod generate;
mod revision;
pub mod seal;
mod trial;
mod turn;
mod upkeep;
pub mod work;
mod write;
