//! Gives a chapter and an index to the levels that don't state theirs.

use std::collections::HashMap;

use super::place::{Place, Placing};
use super::{Entry, Source};

/// Takes the levels in file order. Each folder starts a chapter, and so does each `chapter_size` levels.
#[derive(Default)]
pub struct Placer {
    chapter_size: Option<u32>,
    folder: Option<String>,
    chapter: u32,
    counted: u32,
    last_index: HashMap<u32, u32>,
    placed: usize,
    has_skipped: bool,
}

impl Placer {
    pub fn new(chapter_size: Option<u32>) -> Self {
        Placer { chapter_size, ..Placer::default() }
    }

    pub fn place(&mut self, entry: &mut Entry) {
        let stated = entry.placing.stated;
        let is_counted = stated.chapter == Place::UNSTATED.chapter || stated.index == Place::UNSTATED.index;
        entry.placing = Placing { stated, sequence: self.placed, is_guessed: self.has_skipped && is_counted };
        entry.place = self.next(&entry.source, stated);
        self.placed += 1;
    }

    /// A file that can't be read most likely held one level, and those after it shouldn't seem to move.
    pub fn skip(&mut self, source: &Source) {
        self.has_skipped = true;
        if source.path.is_file() {
            self.next(source, Place::UNSTATED);
        }
    }

    pub fn next(&mut self, source: &Source, stated: Place) -> Place {
        let (folder, _) = source.folder_and_name();
        if self.folder.as_deref() != Some(folder) || Some(self.counted) == self.chapter_size {
            (self.folder, self.chapter, self.counted) = (Some(folder.into()), self.chapter + 1, 0);
        }
        self.counted += 1;
        let chapter = if stated.chapter == Place::UNSTATED.chapter { self.chapter } else { stated.chapter };
        let last = self.last_index.entry(chapter).or_default();
        let index = if stated.index == Place::UNSTATED.index { *last + 1 } else { stated.index };
        *last = index.max(*last);
        Place { chapter, index }
    }
}
