//! The commands that write levels and locks.

pub mod by_hand;
mod counting;
mod deal;
pub mod extend;
pub mod fix;
pub mod generate;
mod in_place;
mod numbering;
pub mod reorder;
pub mod revision;
pub mod seal;
mod series;
pub mod trial;
pub mod tune;
mod upkeep;
mod verbatim;
pub mod work;
pub mod write;
