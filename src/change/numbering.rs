//! Which of a studio's own fields go with a level's name or place, rather than with its puzzle.

use std::collections::HashMap;

use super::counting::{Counter, Seat, last_number, text_of, value_like};
use crate::audit::AuditedPack;
use crate::pack::{Entry, Extra, Extras, Sketch, stem};

/// `None` for a field that repeats the name.
pub struct Numbering(Vec<(Extra, Option<Counter>)>);

/// That of its file if it has one to itself, and else its ID.
pub fn name_of(entry: &Entry, has_a_file_each: bool) -> &str {
    if has_a_file_each { stem(entry.source.folder_and_name().1) } else { &entry.id }
}

impl Numbering {
    /// By what these levels show.
    pub fn of(
        pack: &AuditedPack,
        levels: &[usize],
        sketches: &HashMap<usize, Sketch>,
        has_a_file_each: bool,
    ) -> Numbering {
        let levels: Vec<usize> =
            levels.iter().copied().filter(|level| sketches.contains_key(level)).collect();
        let name = |level: usize| name_of(&pack.levels[level].entry, has_a_file_each);
        let rule = |extra: &Extra| {
            let sample = |&level: &usize| {
                let seat = Seat {
                    position: level,
                    place: pack.levels[level].entry.place,
                    number: last_number(name(level)),
                };
                (seat, sketches[&level].extras.0.get(extra).and_then(text_of).unwrap_or_default())
            };
            let samples: Vec<(Seat, String)> = levels.iter().map(sample).collect();
            let is_name = samples.iter().all(|(seat, text)| text == name(seat.position));
            // One level shows no count, and a lone 1 may as well be anything.
            if is_name && (samples.len() > 1 || samples[0].1.len() > 1) {
                return Some((extra.clone(), None));
            }
            Some((extra.clone(), Some(Counter::of(&samples).filter(|_| samples.len() > 1)?)))
        };
        Numbering(
            levels
                .last()
                .into_iter()
                .flat_map(|last| sketches[last].extras.0.keys())
                .filter_map(rule)
                .collect(),
        )
    }

    pub fn fields(&self) -> impl Iterator<Item = &Extra> {
        self.0.iter().map(|(extra, _)| extra)
    }

    /// Their values in a new level, with the types that its model has.
    pub fn at(&self, seat: Seat, name: &str, model: &Sketch) -> Extras {
        let seat = Seat { number: last_number(name), ..seat };
        let value = |(extra, counter): &(Extra, Option<Counter>)| {
            let text = counter.as_ref().map_or_else(|| name.into(), |counter| counter.at(seat));
            Some((extra.clone(), value_like(model.extras.0.get(extra)?, text)))
        };
        Extras(self.0.iter().filter_map(value).collect())
    }

    /// Their values in an old level.
    pub fn values_in(&self, sketch: &Sketch) -> Extras {
        Extras(
            self.fields()
                .filter_map(|extra| Some((extra.clone(), sketch.extras.0.get(extra)?.clone())))
                .collect(),
        )
    }
}
