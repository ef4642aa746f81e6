//! The library, as a game's own tests use it.

mod conformance;
mod generic;
mod levels;
#[path = "../../examples/sokoban/sokoban.rs"]
mod sokoban;
