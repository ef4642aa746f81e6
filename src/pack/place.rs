//! Where a level stands in its pack.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub chapter: u32,
    pub index: u32,
}

impl Place {
    pub const UNSTATED: Place = Place { chapter: 0, index: 0 };
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "chapter {}, level {}", self.chapter, self.index)
    }
}

/// What a level's place comes from.
#[derive(Clone, Copy)]
pub struct Placing {
    pub stated: Place,
    /// Which of the pack's levels it is, in the order of the files.
    pub sequence: usize,
    /// It was counted past a file that can't be read, which may hold any number of levels.
    pub is_guessed: bool,
}
