//! The games that come with the tool. Each is a folder, and a line here.

mod block;
mod engine;
mod sort;

use crate::puzzle::Games;

impl Default for Games {
    fn default() -> Self {
        Games::of_engine::<engine::Level>().with::<sort::Level>().with::<block::Level>()
    }
}
