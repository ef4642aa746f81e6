//! The block puzzle.

mod cells;
mod deal;
mod draw;
mod edits;
mod fast;
mod fields;
mod game;
mod grid;
mod infer;
mod level;
mod likeness;
mod mapping;
mod mechanics;
mod notation;
mod piece;
mod portrait;
mod read;
mod rules;

mod settings;
mod shown;
#[cfg(test)]
mod testing;

pub use level::Level;
