//! Makes a change to several files whole or not at all, wherever the process stops.
//!
//! Before the first file is replaced, the pack's folder gets a journal with all that the files held. Removing the
//! journal is the last step, and is what makes the change count. A command that finds one puts the files back, so
//! running the stopped command again gives what it would have given.
//!
//! ```text
//! levels/.levelaudit-undo    the journal
//! bonus/.levelaudit-undo     a signpost to it, in each other pack of the change and wherever a link leads
//! ```
//!
//! A command keeps its turn while its journal exists, so a journal whose turn is free has been left behind.

mod reach;
mod record;
mod recover;
mod turn;
mod undo;

pub use reach::is_plainly_in;
pub use record::{FILE_NAME, Journal, Step};
pub use recover::{recover, while_unchanged};
pub use turn::{Turn, folder_of, place_of};
