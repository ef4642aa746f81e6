//! The shape of a campaign: lessons first, then chapters that rise as a sawtooth and end on a challenge.

use super::Order;
use crate::game::Brief;
use crate::pack::{Place, Tag};

pub struct Slot {
    pub place: Place,
    pub tag: Tag,
    pub brief: Brief,
}

pub fn plan(order: &Order, lessons: usize) -> Vec<Slot> {
    let size = order.levels_per_chapter;
    let places =
        (1..=order.chapters).flat_map(|chapter| (1..=size).map(move |index| Place { chapter, index }));
    let total = f64::from(order.chapters * size);
    let slot = |(number, place): (usize, Place)| {
        if number < lessons {
            return Slot { place, tag: Tag::Tutorial, brief: Brief::Lesson(number) };
        }
        let since_start = (place.index as usize - 1).min(number - lessons);
        let tag = match (size - place.index, since_start % 3) {
            (0, _) if size > 1 || number % 2 == 1 => Tag::Challenge,
            (0 | 1, _) | (_, 0) => Tag::Easy,
            (_, 1) => Tag::Medium,
            _ => Tag::Hard,
        };
        let lift = [0.0, 0.0, 0.15, 0.3, 0.45][tag as usize];
        Slot { place, tag, brief: Brief::Intensity(0.1 + 0.45 * number as f64 / total + lift) }
    };
    places.enumerate().map(slot).collect()
}
