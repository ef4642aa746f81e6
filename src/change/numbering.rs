//! Which of a studio's own fields go with a level's name or place, rather than with its puzzle.

use std::collections::HashSet;

use super::counting::{Counter, Seat, last_number, text_of, value_like};
use super::verbatim::with_new_guid;
use crate::audit::AuditedPack;
use crate::pack::{Entry, Extra, Extras, Sketch, stem};

pub struct Numbering {
    /// `None` for a field that repeats the name.
    counted: Vec<(Extra, Option<Counter>)>,
    /// The fields that hold a level's own GUID, which no other may have.
    pub guids: Vec<Extra>,
}

/// The keys of such a field end in one of these, and start with one of those.
const GUID_KEYS: [&str; 4] = ["guid", "uuid", "uid", "id"];
const GUID_OWNERS: [&str; 6] = ["", "m", "level", "stage", "puzzle", "unique"];

/// That of its file if it has one to itself, and else its ID.
pub fn name_of(entry: &Entry, has_a_file_each: bool) -> &str {
    if has_a_file_each { stem(entry.source.folder_and_name().1) } else { &entry.id }
}

/// Unity refers to another asset with a `fileID` and a `guid`. A number that is counted on there names nothing.
fn is_reference(extra: &Extra, extras: &Extras) -> bool {
    let mut sibling = extra.clone();
    sibling.path.pop();
    sibling.path.push("fileID".into());
    extras.0.contains_key(&sibling)
}

/// Any other GUID may be that of something which the level uses, such as its picture.
fn is_named_as_own(extra: &Extra) -> bool {
    let Some((key, holders)) = extra.path.split_last() else { return false };
    let key = key.to_lowercase().replace(['_', '-'], "");
    let mut owners = GUID_KEYS.iter().filter_map(|ending| key.strip_suffix(ending));
    holders.iter().all(|holder| holder.starts_with("meta")) && owners.any(|it| GUID_OWNERS.contains(&it))
}

impl Numbering {
    /// By what these levels show. Each is an index into the pack, with its extras.
    pub fn of(pack: &AuditedPack, levels: &[(usize, &Extras)], has_a_file_each: bool) -> Numbering {
        let mut numbering = Numbering { counted: Vec::new(), guids: Vec::new() };
        let Some(&(_, last)) = levels.last() else { return numbering };
        let name = |level: usize| name_of(&pack.levels[level].entry, has_a_file_each);
        for extra in last.0.keys().filter(|extra| !is_reference(extra, last)) {
            let sample = |&(level, extras): &(usize, &Extras)| {
                let place = pack.levels[level].entry.place;
                let seat = Seat { position: level, place, number: last_number(name(level)) };
                (seat, extras.0.get(extra).and_then(text_of).unwrap_or_default())
            };
            let samples: Vec<(Seat, String)> = levels.iter().map(sample).collect();
            let is_name = samples.iter().all(|(seat, text)| text == name(seat.position));
            // A lone 1 may as well be anything.
            if is_name && (samples.len() > 1 || samples[0].1.len() > 1) {
                numbering.counted.push((extra.clone(), None));
            } else if let Some(counter) = Counter::of(&samples) {
                numbering.counted.push((extra.clone(), Some(counter)));
            } else if is_named_as_own(extra) && are_own_guids(&samples) {
                numbering.guids.push(extra.clone());
            }
        }
        numbering
    }

    /// The fields that count, or repeat the name.
    pub fn fields(&self) -> impl Iterator<Item = &Extra> {
        self.counted.iter().map(|(extra, _)| extra)
    }

    /// Their values and the GUIDs in a new level, with the types that its model has.
    pub fn at(&self, seat: Seat, name: &str, model: &Sketch) -> Extras {
        let seat = Seat { number: last_number(name), ..seat };
        let value = |(extra, counter): &(Extra, Option<Counter>)| {
            let text = counter.as_ref().map_or_else(|| name.into(), |counter| counter.at(seat));
            Some((extra.clone(), value_like(model.extras.0.get(extra)?, text)))
        };
        let guid = |extra: &Extra| {
            let old = model.extras.0.get(extra)?.as_str()?;
            Some((extra.clone(), with_new_guid(old, &format!("{name} {}", seat.position))?.into()))
        };
        Extras(self.counted.iter().filter_map(value).chain(self.guids.iter().filter_map(guid)).collect())
    }

    /// Their values in an old level.
    pub fn values_in(&self, extras: &Extras) -> Extras {
        Extras(
            self.fields().filter_map(|extra| Some((extra.clone(), extras.0.get(extra)?.clone()))).collect(),
        )
    }
}

/// One that most levels share is a reference. A few may share one since a level was copied by hand.
fn are_own_guids(samples: &[(Seat, String)]) -> bool {
    let guids = samples.iter().map(|(_, text)| text).filter(|text| with_new_guid(text, "").is_some());
    2 * guids.collect::<HashSet<_>>().len() > samples.len()
}
