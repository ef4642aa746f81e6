//! The positions that wait for their stage, each once, and only as many as the beam is wide.

use std::collections::VecDeque;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry::{Occupied, Vacant};

use crate::rules::NEVER;
use crate::search::probe::note;

/// How a position was reached.
#[derive(Clone, Copy, Default)]
pub struct Link {
    /// An index into the trail.
    pub parent: u32,
    pub step: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub link: Link,
    pub rank: u32,
    pub hash: u32,
    /// Those played to reach it.
    pub moves: u32,
    /// No win that goes this way is shorter.
    pub least: u32,
    /// Where it is bound, as [`Pools::index`] gave it.
    pub pool: u16,
    pub is_expanded: bool,
}

impl Entry {
    /// By rank, and then by hash.
    fn order(&self) -> u64 {
        u64::from(self.rank) << u32::BITS | u64::from(self.hash)
    }

    /// The hashes in one lane share their low bits, which a table would index by.
    fn spread_hash(&self) -> u64 {
        u64::from(self.hash).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
    }
}

/// Entries, and the words of their positions in the same order. Lanes that write to two never share a cache line.
#[repr(align(128))]
pub struct Batch<W> {
    pub entries: Vec<Entry>,
    pub words: Vec<W>,
}

impl<W: Copy> Batch<W> {
    pub fn new() -> Self {
        Batch { entries: Vec::new(), words: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn get(&self, index: usize) -> (&Entry, &[W]) {
        let words = self.words.len() / self.len();
        (&self.entries[index], &self.words[index * words..][..words])
    }

    fn push(&mut self, entry: Entry, position: &[W]) {
        self.entries.push(entry);
        self.words.extend_from_slice(position);
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.words.clear();
    }
}

/// One lane's pools: one for each kind in the present stage, then the same for each later stage.
pub struct Pools<W> {
    pools: VecDeque<Pool<W>>,
    words: usize,
    kinds: usize,
    width: usize,
    least_dropped: u32,
}

impl<W: Copy + Eq> Pools<W> {
    pub fn new(words: usize, kinds: usize, width: usize) -> Self {
        Pools { pools: VecDeque::new(), words, kinds, width, least_dropped: NEVER }
    }

    pub fn begin_with(&mut self, start: &[W]) {
        self.absorb(&Batch { entries: vec![Entry { least: 1, ..Entry::default() }], words: start.to_vec() });
    }

    #[inline]
    pub fn index(&self, stages: usize, kind: usize) -> u16 {
        (stages * self.kinds + kind) as u16
    }

    /// Whether it could still make the cut.
    #[inline]
    pub fn admits(&self, entry: &Entry) -> bool {
        self.pools.get(entry.pool.into()).is_none_or(|pool| entry.order() <= pool.cutoff)
    }

    pub fn absorb(&mut self, batch: &Batch<W>) {
        for (entry, position) in batch.entries.iter().zip(batch.words.chunks_exact(self.words)) {
            if !self.admits(entry) {
                note("a child dropped in a merge");
                self.least_dropped = self.least_dropped.min(entry.least);
                continue;
            }
            if self.pools.len() <= entry.pool.into() {
                self.pools.resize_with(usize::from(entry.pool) + 1, Pool::new);
            }
            let pool = &mut self.pools[entry.pool.into()];
            pool.add(entry, position);
            if pool.kept.len() / 2 >= self.width {
                self.least_dropped = self.least_dropped.min(pool.trim(self.width, self.words));
            }
        }
    }

    fn of_stage(&self) -> impl Iterator<Item = &Pool<W>> {
        self.pools.iter().take(self.kinds)
    }

    pub fn in_stage(&self) -> usize {
        self.of_stage().map(|pool| pool.kept.len()).sum()
    }

    pub fn has_parents(&self) -> bool {
        self.of_stage().any(|pool| pool.has_news)
    }

    /// Those of the present stage that make the cut and are yet to be expanded. They stay, so that a position that
    /// comes up again in this stage is known.
    pub fn take_parents(&mut self, most_moves: u32, parents: &mut Batch<W>) {
        parents.clear();
        for pool in self.pools.iter_mut().take(self.kinds).filter(|pool| pool.has_news) {
            self.least_dropped = self.least_dropped.min(pool.trim(self.width, self.words));
            pool.has_news = false;
            for (entry, position) in
                pool.kept.entries.iter_mut().zip(pool.kept.words.chunks_exact(self.words))
            {
                if entry.least > most_moves {
                    self.least_dropped = self.least_dropped.min(entry.least);
                } else if !std::mem::replace(&mut entry.is_expanded, true) {
                    parents.push(*entry, position);
                }
            }
        }
    }

    pub fn next_stage(&mut self) {
        self.pools.drain(..self.kinds.min(self.pools.len()));
    }

    pub fn is_empty(&self) -> bool {
        self.pools.is_empty()
    }

    pub fn least_dropped(&self) -> u32 {
        self.least_dropped
    }

    /// With room for the index.
    pub fn bytes(&self) -> usize {
        let each = size_of::<Entry>() + self.words * size_of::<W>() + size_of::<u64>();
        each * self.pools.iter().map(|pool| pool.kept.len()).sum::<usize>()
    }
}

struct Pool<W> {
    kept: Batch<W>,
    index: HashTable<u32>,
    /// Entries that order after this can no longer make the cut.
    cutoff: u64,
    /// Some entry may not have been expanded.
    has_news: bool,
}

impl<W: Copy + Eq> Pool<W> {
    fn new() -> Self {
        Pool { kept: Batch::new(), index: HashTable::new(), cutoff: u64::MAX, has_news: false }
    }

    #[inline]
    fn add(&mut self, entry: &Entry, position: &[W]) {
        let Pool { kept, index, .. } = self;
        let same = |&at: &u32| &kept.words[at as usize * position.len()..][..position.len()] == position;
        match index.entry(entry.spread_hash(), same, |&at| kept.entries[at as usize].spread_hash()) {
            Vacant(slot) => {
                slot.insert(kept.len() as u32);
                kept.push(*entry, position);
            }
            Occupied(slot) if entry.moves < kept.entries[*slot.get() as usize].moves => {
                note("a shorter way to a kept position");
                kept.entries[*slot.get() as usize] = *entry;
            }
            Occupied(_) => return,
        }
        self.has_news = true;
    }

    /// Returns the least `least` of those that it drops.
    fn trim(&mut self, width: usize, words_each: usize) -> u32 {
        if self.kept.len() <= width {
            return NEVER;
        }
        let mut orders: Vec<u64> = self.kept.entries.iter().map(Entry::order).collect();
        self.cutoff = *orders.select_nth_unstable(width - 1).1;
        self.index.clear();
        let Batch { entries, words } = &mut self.kept;
        let mut least_dropped = NEVER;
        let mut length = 0;
        for at in 0..entries.len() {
            let entry = entries[at];
            if entry.order() > self.cutoff {
                note("a child dropped in a trim");
                least_dropped = least_dropped.min(entry.least);
                continue;
            }
            entries[length] = entry;
            words.copy_within(at * words_each..(at + 1) * words_each, length * words_each);
            self.index
                .insert_unique(entry.spread_hash(), length as u32, |&at| entries[at as usize].spread_hash());
            length += 1;
        }
        entries.truncate(length);
        words.truncate(length * words_each);
        least_dropped
    }
}
