//! What a level may add to the plain pour. Each mechanic is one file, and a line in [`KINDS`].

mod bombs;
mod finished;
mod mechanic;
mod only;
mod onto;
mod opens;
mod role;
mod uncover;

pub use mechanic::{InUse, Kind, Mechanic, Note, Stated};

/// Of two things that could happen by themselves, the earlier here happens first.
pub const KINDS: &[Kind] = &[
    only::KIND,
    role::KIND,
    opens::KIND,
    bombs::KIND,
    // What waits for a finished bottle goes above, so that it sees the bottle before that empties.
    finished::KIND,
    onto::KIND,
    uncover::KIND,
];
