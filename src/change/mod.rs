//! The commands that write levels and locks.

mod counting;
pub mod extend;
pub mod fix;
pub mod generate;
mod numbering;
pub mod reorder;
mod revision;
pub mod seal;
mod series;
mod trial;
mod turn;
mod upkeep;
pub mod work;
mod write;
