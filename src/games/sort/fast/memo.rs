//! What a search knows about the positions it has met. Positions are stored whole and compared as sets of
//! bottles, so a clash of hashes can never turn into a wrong proof.

use hashbrown::hash_table::{Entry as Slot, HashTable};

use super::fills::Id;
use super::sets::only_if;
use crate::search::bits;
use crate::search::probe::{Threshold, note, note_if};

const MOST_BYTES: Threshold = Threshold::new(64 << 20, &[200, 1000, 20_000]);
const FIRST_ENTRIES: Threshold = Threshold::new(1500, &[2]);

struct Entry<V> {
    hash: u64,
    /// Where its bottles start in `Memo::ids`.
    start: u32,
    value: V,
}

pub struct Memo<V> {
    entries: HashTable<Entry<V>>,
    ids: Vec<Id>,
    most_bytes: u64,
    /// What a value took to find. A full memo keeps the dearer ones.
    cost: fn(&V) -> u32,
    /// Whether it has had to drop what it knew to stay within its memory.
    pub has_forgotten: bool,
}

impl<V: Default> Memo<V> {
    /// It forgets everything when it is full.
    pub fn new() -> Self {
        Memo::keeping_dearest(&MOST_BYTES, |_| 0)
    }

    pub fn keeping_dearest(most_bytes: &Threshold, cost: fn(&V) -> u32) -> Self {
        Memo {
            entries: HashTable::new(),
            ids: Vec::new(),
            most_bytes: most_bytes.get(),
            cost,
            has_forgotten: false,
        }
    }

    /// The value for a position, which starts as the default. All positions must have one length.
    #[inline(always)]
    pub fn entry(&mut self, hash: u64, position: &[Id]) -> &mut V {
        if self.entries.len() == self.entries.capacity() {
            self.make_room(position.len());
        }
        let Memo { entries, ids, .. } = self;
        let is_it = |entry: &Entry<V>| {
            entry.hash == hash && same_bottles(&ids[entry.start as usize..][..position.len()], position)
        };
        let entry = match entries.entry(hash, is_it, |entry| entry.hash) {
            Slot::Occupied(known) => known,
            Slot::Vacant(new) => {
                let start = ids.len() as u32;
                ids.extend_from_slice(position);
                new.insert(Entry { hash, start, value: V::default() })
            }
        };
        &mut entry.into_mut().value
    }

    #[cold]
    fn make_room(&mut self, bottles: usize) {
        let half = self.most_bytes as usize / (size_of::<Entry<V>>() + bottles * size_of::<Id>()) / 2;
        let more = self.entries.len().max(half.min(FIRST_ENTRIES.get() as usize));
        if more > half {
            self.forget_cheapest(bottles);
        } else {
            self.entries.reserve(more, |entry| entry.hash);
            self.ids.reserve_exact(self.entries.capacity() * bottles - self.ids.len());
        }
    }

    /// At least a quarter goes.
    fn forget_cheapest(&mut self, bottles: usize) {
        note("a memo that forgets");
        self.has_forgotten = true;
        let mut costs: Vec<u32> = self.entries.iter().map(|entry| (self.cost)(&entry.value)).collect();
        costs.sort_unstable();
        let too_cheap = costs.get(costs.len() / 4).copied().unwrap_or(0);
        let mut kept: Vec<_> =
            self.entries.drain().filter(|entry| (self.cost)(&entry.value) > too_cheap).collect();
        note_if(!kept.is_empty(), "a memo that keeps its dearest");
        // In this order each moves towards the front, over none that has yet to move.
        kept.sort_unstable_by_key(|entry| entry.start);
        for entry in kept {
            let start = self.entries.len() * bottles;
            self.ids.copy_within(entry.start as usize..entry.start as usize + bottles, start);
            self.entries
                .insert_unique(entry.hash, Entry { start: start as u32, ..entry }, |entry| entry.hash);
        }
        self.ids.truncate(self.entries.len() * bottles);
    }
}

/// Whether one is the other in some order. Most bottles stand in the same place in both.
#[inline]
fn same_bottles(stored: &[Id], position: &[Id]) -> bool {
    if stored == position {
        return true;
    }
    let differing = (0..stored.len()).fold(0, |set, at| set | only_if(stored[at] != position[at], at));
    let mut unmatched = differing;
    for at in bits(differing) {
        let Some(twin) = bits(unmatched).find(|&other| position[other] == stored[at]) else { return false };
        unmatched ^= 1 << twin;
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::mix;

    #[test]
    fn order_is_ignored_and_equal_hashes_are_not_trusted() {
        let mut memo = Memo::<u8>::new();
        *memo.entry(7, &[1, 2, 2, 3]) = 9;
        assert_eq!(*memo.entry(7, &[2, 3, 2, 1]), 9);
        assert_eq!(*memo.entry(7, &[1, 2, 3, 3]), 0);
    }

    #[test]
    fn a_full_memo_keeps_its_dearest_values_with_their_positions() {
        let mut memo = Memo::<u32>::keeping_dearest(&Threshold::new(20_000, &[]), |&value| value);
        let value_of = |number: Id| if number.is_multiple_of(100) { u32::from(number) } else { 1 };
        for number in 1..=10_000 {
            *memo.entry(mix(number.into()), &[number, 0, number]) = value_of(number);
        }
        assert!(memo.has_forgotten && memo.entries.len() < 1000);
        for number in (100..=10_000).step_by(100) {
            assert_eq!(*memo.entry(mix(number.into()), &[0, number, number]), value_of(number));
        }
    }

    #[test]
    fn how_often_a_bottle_occurs_counts() {
        assert!(same_bottles(&[3, 1, 1, 2, 2], &[3, 2, 2, 1, 1]));
        assert!(!same_bottles(&[3, 1, 1, 2], &[3, 2, 2, 1]));
    }
}
