//! The games that come with the tool.

pub mod block;
pub mod sort;
