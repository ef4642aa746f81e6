//! The shape of a campaign: lessons first, then chapters that rise as a sawtooth and end on a challenge.

use super::Order;
use crate::pack::{Place, Tag};

/// In points of difficulty: where the easy levels start, how far they rise in all and at most in one
/// chapter, and how far above them each tag lies.
const START: f64 = 49.0;
const WHOLE_RISE: f64 = 11.0;
const STEEPEST_RISE: f64 = 3.0;
const LIFT: [f64; 5] = [0.0, 0.0, 7.0, 14.0, 20.0];

pub struct Slot {
    pub place: Place,
    pub tag: Tag,
    pub lesson: Option<&'static str>,
    pub extra: Option<&'static str>,
    /// The difficulty to aim at, or for a lesson to stay below.
    pub difficulty: f64,
}

/// The levels after the lessons take turns at the extras.
pub fn plan(order: &Order, taught: &[&'static str], extras: &[&'static str]) -> Vec<Slot> {
    let lessons = taught.len();
    let size = order.levels_per_chapter;
    let places =
        (1..=order.chapters).flat_map(|chapter| (1..=size).map(move |index| Place { chapter, index }));
    let rise = STEEPEST_RISE.min(WHOLE_RISE / f64::from(order.chapters.max(2) - 1));
    let slot = |(number, place): (usize, Place)| {
        if number < lessons {
            return Slot {
                place,
                tag: Tag::Tutorial,
                lesson: Some(taught[number]),
                extra: None,
                difficulty: START + 1.0,
            };
        }
        let since_start = (place.index as usize - 1).min(number - lessons);
        let tag = match (size - place.index, since_start % 3) {
            (0, _) if size > 1 || number % 2 == 1 => Tag::Challenge,
            (0 | 1, _) | (_, 0) => Tag::Easy,
            (_, 1) => Tag::Medium,
            _ => Tag::Hard,
        };
        // The rise starts with the first chapter that isn't all lessons.
        let chapters_in = place.chapter - 1 - lessons as u32 / size;
        Slot {
            place,
            tag,
            lesson: None,
            extra: (number - lessons).checked_rem(extras.len()).map(|turn| extras[turn]),
            difficulty: START + rise * f64::from(chapters_in) + LIFT[tag as usize],
        }
    };
    places.enumerate().map(slot).collect()
}

impl Slot {
    /// Lessons, levels with an extra and plain ones each reach their own difficulties.
    pub fn kind(&self) -> usize {
        if self.lesson.is_some() {
            0
        } else if self.extra.is_some() {
            1
        } else {
            2
        }
    }
}
