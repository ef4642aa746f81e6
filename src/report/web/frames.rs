//! The frames of a recording, as one text. That is smaller than lists of numbers, and quicker to write.
//!
//! A frame is its move, its status, and the index and code of each cell that changed. A space ends it. A number is
//! its digits in base 32, the lowest first, where the last is a letter from `?` on and any other from `_` on.

use serde::Serialize;

use crate::picture::stage::Cell;

const BASE: usize = 32;
const LAST_DIGITS: u8 = b'?';
const OTHER_DIGITS: u8 = b'_';
/// The length of a frame in which four cells change.
const USUAL_FRAME: usize = 14;

/// `recording.js` reads them.
#[derive(Default, Serialize)]
pub struct Frames(String);

impl Frames {
    pub fn with_room(moves: usize, cells: usize) -> Frames {
        Frames(String::with_capacity(USUAL_FRAME * moves + 3 * cells))
    }

    /// `texts` are the indexes of the move and the status. `before` has the last frame's cells, and then gets
    /// these. A cell that it lacks was empty.
    pub fn push(&mut self, texts: [usize; 2], before: &mut Vec<Cell>, cells: &[Cell]) {
        texts.into_iter().for_each(|text| self.push_number(text));
        before.resize(cells.len(), Cell::default());
        for (index, (old, new)) in before.iter_mut().zip(cells).enumerate() {
            if old != new {
                self.push_number(index);
                self.push_number(new.0.into());
                *old = *new;
            }
        }
        self.0.push(' ');
    }

    #[inline]
    fn push_number(&mut self, mut number: usize) {
        while number >= BASE {
            self.0.push(char::from(OTHER_DIGITS + (number % BASE) as u8));
            number /= BASE;
        }
        self.0.push(char::from(LAST_DIGITS + number as u8));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// tests/js reads the same text back.
    #[test]
    fn a_frame_has_its_texts_and_the_cells_that_changed() {
        let mut frames = Frames::default();
        frames.push([0, 31], &mut Vec::new(), &[Cell(0), Cell(1)]);
        frames.push([32, 1024], &mut vec![Cell(0), Cell(1)], &[Cell(0x8002), Cell(1)]);
        assert_eq!(frames.0, "?^@@ _@__@?a__@ ");
    }
}
