//! The games that come with the tool. Each is a folder, and a line here.

mod block;
mod sort;

use crate::puzzle::Games;

impl Default for Games {
    fn default() -> Self {
        Games::none().with::<sort::Level>().with::<block::Level>()
    }
}
