//! JSON, with comments and trailing commas.

pub mod edit;
mod parse;
