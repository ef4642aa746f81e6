//! The game whose rules are a studio's own program. The tool never understands its levels, states or moves.
//!
//! Its plain rules are `trails`: plays that the engine has made from a fresh start, which judge every win. Its
//! shortcut is `solving`, on one graph of `states` that the solver, the traps and the players share.

mod game;
mod json;
mod link;
mod solving;
mod states;
mod trails;
mod trust;

pub use game::Level;
