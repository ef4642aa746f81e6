//! The beam searches keep a position as its bottles in ascending order, so that their own order doesn't count.

use super::super::level::Pour;
use super::fills::Id;
use crate::rules::Move;
use crate::search::beam::Space;

/// A space of such positions.
pub trait SortSpace: Space<Word = Id> {
    /// The start, in the level's order.
    fn bottles(&self) -> &[Id];

    /// Makes a step. Returns its pours, or none if it can't be made, which the audit then reports.
    fn replay(&self, position: &mut [Id], step: u32) -> Vec<Pour>;

    /// Lets a known win steer the next sweeps. One that drops nothing has no use for that.
    fn follow(&mut self, _win: Option<&[Move]>) {}

    fn start(&self) -> Vec<Id> {
        let mut words = Vec::new();
        append_sorted(&mut words, self.bottles());
        words
    }

    /// Between the level's bottles.
    fn pours(&self, steps: &[u32]) -> Vec<Pour> {
        let mut bottles: Vec<(Id, u8)> = self.bottles().iter().copied().zip(0..).collect();
        let mut pours = Vec::new();
        for &step in steps {
            bottles.sort_unstable();
            let (mut position, places): (Vec<Id>, Vec<u8>) = bottles.into_iter().unzip();
            let own =
                |pour: Pour| Pour { from: places[usize::from(pour.from)], to: places[usize::from(pour.to)] };
            pours.extend(self.replay(&mut position, step).into_iter().map(own));
            bottles = position.into_iter().zip(places).collect();
        }
        pours
    }
}

#[inline]
pub fn append_sorted(words: &mut Vec<Id>, bottles: &[Id]) {
    let first = words.len();
    words.extend_from_slice(bottles);
    words[first..].sort_unstable();
}
