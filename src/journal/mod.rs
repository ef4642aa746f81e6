//! Keeps the commands that change a pack out of each other's way.

mod turn;

pub use turn::Turn;
