//! A position taken apart, with no knowledge of its game. Each part is a hash, since no proof rests on it.
//!
//! ```text
//! {"rows": ["#.$", "..$"]}
//!
//! facts     rows[0][0] is #   rows[0][1] is .   …       what is where
//! tallies   rows has 2 of $   rows has 3 of .   …       how many, wherever they are
//!           in rows, 1 value equals the one before it
//! ```

use super::mix;

#[derive(Default)]
pub struct Parts {
    pub facts: Vec<u64>,
    /// One for each thing that is tallied.
    things: Vec<u64>,
}

/// Where a value stands in a position.
#[derive(Clone, Copy, Default)]
pub struct Place {
    exact: u64,
    /// The same without the indexes of lists.
    kind: u64,
}

pub fn joined(one: u64, other: u64) -> u64 {
    mix(one.rotate_left(23) ^ other ^ 0x9e37_79b9_7f4a_7c15)
}

pub fn hash_of(bytes: &[u8]) -> u64 {
    bytes.iter().fold(1, |hash, &byte| hash.wrapping_mul(0x0100_0000_01b3) ^ u64::from(byte))
}

impl Place {
    pub fn member(self, name: u64) -> Place {
        Place { exact: joined(self.exact, name), kind: joined(self.kind, name) }
    }

    pub fn entry(self, index: usize) -> Place {
        Place { exact: joined(self.exact, index as u64), kind: self.kind.wrapping_add(1) }
    }
}

impl Parts {
    pub fn clear(&mut self) {
        self.facts.clear();
        self.things.clear();
    }

    /// A single value.
    pub fn put(&mut self, place: Place, value: u64) {
        self.facts.push(joined(place.exact, value));
        self.things.push(joined(place.kind, value));
    }

    /// An entry of a list, whatever it is.
    pub fn count(&mut self, place: Place) {
        self.things.push(place.kind);
    }

    /// An entry of a list that equals the one before it. Many puzzles are about bringing such things together.
    pub fn repeat(&mut self, place: Place) {
        self.things.push(!place.kind);
    }

    /// A list of single values.
    pub fn put_all(&mut self, place: Place, values: impl IntoIterator<Item = u64>) {
        let mut last = None;
        for (index, value) in values.into_iter().enumerate() {
            self.put(place.entry(index), value);
            if last.replace(value) == Some(value) {
                self.repeat(place.entry(index));
            }
        }
    }

    /// Each kind of thing with its number, in one fixed order.
    pub fn tallies(&mut self) -> impl Iterator<Item = (u64, u32)> {
        self.things.sort_unstable();
        self.things.chunk_by(|a, b| a == b).map(|same| (same[0], same.len() as u32))
    }
}
