//! The library, as a game's own tests use it.

mod conformance;
mod generic;
mod interface;
mod levels;
mod released_game;
#[path = "../../examples/sokoban/sokoban.rs"]
mod sokoban;
