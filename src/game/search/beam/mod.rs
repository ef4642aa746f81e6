//! A breadth-first search that keeps only the best-ranked positions of each depth.
//!
//! It yields a proof as well as a solution. Every win that it misses passes through a position that it
//! dropped, so the least `depth + at_least` over those is a lower bound, and a sweep that drops nothing is
//! exhaustive.
//!
//! A wide sweep splits each depth by hash into a fixed number of lanes, which idle threads pick up. What a
//! lane does never depends on which thread runs it, so neither do the result and the node count.

use hashbrown::HashTable;
use rayon::prelude::*;

use super::probe::{Threshold, note, note_if};
use super::{Budget, LANES, NEVER, OutOfNodes};

/// At least `LANES`, so that each keeps a position.
const NARROWEST_IN_LANES: Threshold = Threshold::new(4096, &[8, 32]);
/// Bounds the children that wait between two merges.
const PARENTS_PER_ROUND: Threshold = Threshold::new(512, &[1, 3]);
/// With fewer parents to a lane, waking other threads costs more than it saves.
const PARENTS_WORTH_THREADS: usize = 32;

/// A game's positions, each a fixed number of words. Equal positions must have equal words.
pub trait Space: Sync {
    type Word: Copy + Eq + Send + Sync;
    /// Working memory, one to a lane.
    type Scratch: Send;

    fn scratch(&self) -> Self::Scratch;

    /// Offers at least the children through which a shortest win of at most `moves_left` could pass.
    fn expand(
        &self,
        position: &[Self::Word],
        moves_left: u32,
        scratch: &mut Self::Scratch,
        budget: &mut Budget,
        out: &mut Outbox<Self::Word>,
    ) -> Result<(), OutOfNodes>;
}

#[derive(Clone, Copy)]
pub struct Child {
    /// The move that leads here, in the space's own code.
    pub step: u32,
    pub hash: u32,
    /// Lower is kept first. It must depend on the position alone.
    pub rank: u32,
    /// A lower bound on the moves left, which is 0 only for a win.
    pub at_least: u32,
}

#[derive(Clone, Copy)]
struct Entry {
    child: Child,
    /// An index into the previous depth's trail.
    parent: u32,
}

impl Entry {
    /// By rank, and then by hash.
    fn order(&self) -> u64 {
        u64::from(self.child.rank) << u32::BITS | u64::from(self.child.hash)
    }
}

/// How a kept position was reached. A depth's *trail* has one for each.
#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    step: u32,
}

#[derive(Clone)]
struct Batch<W> {
    entries: Vec<Entry>,
    words: Vec<W>,
}

impl<W: Copy> Batch<W> {
    fn new() -> Self {
        Batch { entries: Vec::new(), words: Vec::new() }
    }

    fn push(&mut self, entry: Entry, position: &[W]) {
        self.entries.push(entry);
        self.words.extend_from_slice(position);
    }

    fn clear(&mut self) {
        self.entries.clear();
        self.words.clear();
    }
}

/// Collects one lane's children, sorted by the lane that they belong to.
pub struct Outbox<W> {
    batches: Vec<Batch<W>>,
    cutoffs: Vec<u64>,
    parent: u32,
    least_dropped: u32,
    win: Option<Entry>,
}

impl<W: Copy> Outbox<W> {
    #[inline]
    pub fn offer(&mut self, child: Child, position: &[W]) {
        let entry = Entry { child, parent: self.parent };
        // The number of lanes is a power of two.
        let lane = child.hash as usize & (self.batches.len() - 1);
        if child.at_least == 0 {
            self.win.get_or_insert(entry);
        } else if entry.order() > self.cutoffs[lane] {
            note("a child dropped as it is offered");
            self.least_dropped = self.least_dropped.min(child.at_least);
        } else {
            self.batches[lane].push(entry, position);
        }
    }
}

/// One lane's share of the depth being built.
struct Pool<W> {
    kept: Batch<W>,
    index: HashTable<u32>,
    words: usize,
    width: usize,
    /// Entries that order after this can no longer make the cut.
    cutoff: u64,
    least_dropped: u32,
}

/// The hashes in one lane share their low bits, which the table would index by.
fn spread(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
}

impl<W: Copy + Eq> Pool<W> {
    fn absorb(&mut self, batch: &Batch<W>) {
        for (entry, position) in batch.entries.iter().zip(batch.words.chunks_exact(self.words)) {
            if entry.order() > self.cutoff {
                note("a child dropped in a merge");
                self.least_dropped = self.least_dropped.min(entry.child.at_least);
                continue;
            }
            let Pool { kept, index, words, .. } = self;
            let same = |&at: &u32| &kept.words[at as usize * *words..][..*words] == position;
            let hash_of = |&at: &u32| spread(kept.entries[at as usize].child.hash);
            if let hashbrown::hash_table::Entry::Vacant(slot) =
                index.entry(spread(entry.child.hash), same, hash_of)
            {
                slot.insert(kept.entries.len() as u32);
                kept.push(*entry, position);
            }
            if self.kept.entries.len() >= 2 * self.width {
                self.trim();
            }
        }
    }

    fn trim(&mut self) {
        if self.kept.entries.len() <= self.width {
            return;
        }
        let mut orders: Vec<u64> = self.kept.entries.iter().map(Entry::order).collect();
        self.cutoff = *orders.select_nth_unstable(self.width - 1).1;
        self.index.clear();
        let Batch { entries, words } = &mut self.kept;
        let mut length = 0;
        for at in 0..entries.len() {
            let entry = entries[at];
            if entry.order() > self.cutoff {
                note("a child dropped in a trim");
                self.least_dropped = self.least_dropped.min(entry.child.at_least);
                continue;
            }
            entries[length] = entry;
            words.copy_within(at * self.words..(at + 1) * self.words, length * self.words);
            let hash_of = |&at: &u32| spread(entries[at as usize].child.hash);
            self.index.insert_unique(spread(entry.child.hash), length as u32, hash_of);
            length += 1;
        }
        entries.truncate(length);
        words.truncate(length * self.words);
    }
}

struct Lane<'a, S: Space> {
    parents: Batch<S::Word>,
    /// Where the parents start in their depth's trail.
    first: usize,
    scratch: &'a mut S::Scratch,
    out: Outbox<S::Word>,
    budget: Budget,
    result: Result<(), OutOfNodes>,
}

pub struct Sweep {
    pub steps: Option<Vec<u32>>,
    pub lower_bound: u32,
    /// Every line of play ended before the last depth, with nothing dropped.
    pub is_exhausted: bool,
}

/// Sweeps one space at any width, keeping each lane's scratch from one sweep to the next.
pub struct Beam<'a, S: Space> {
    space: &'a S,
    scratches: Vec<S::Scratch>,
}

impl<'a, S: Space> Beam<'a, S> {
    pub fn new(space: &'a S) -> Self {
        Beam { space, scratches: Vec::new() }
    }

    /// Looks for a win of at most `most_moves`, keeping `width` positions of each depth.
    pub fn sweep(
        &mut self,
        start: &[S::Word],
        most_moves: u32,
        width: usize,
        budget: &mut Budget,
    ) -> Result<Sweep, OutOfNodes> {
        let count = if width < NARROWEST_IN_LANES.get() as usize { 1 } else { LANES };
        note_if(count > 1, "a sweep in lanes");
        self.scratches.resize_with(count.max(self.scratches.len()), || self.space.scratch());
        let mut lanes: Vec<Lane<S>> =
            self.scratches[..count].iter_mut().map(|scratch| Lane::new(scratch, count)).collect();
        let mut pools: Vec<Pool<S::Word>> = (0..count)
            .map(|_| Pool {
                kept: Batch::new(),
                index: HashTable::new(),
                words: start.len(),
                width: width / count,
                cutoff: u64::MAX,
                least_dropped: NEVER,
            })
            .collect();
        lanes[0]
            .parents
            .push(Entry { child: Child { step: 0, hash: 0, rank: 0, at_least: 1 }, parent: 0 }, start);

        let mut trails: Vec<Vec<Link>> = Vec::new();
        let mut lower_bound = most_moves.saturating_add(1);
        let mut has_dropped = false;
        for depth in 1..=most_moves {
            let longest = lanes.iter().map(|lane| lane.parents.entries.len()).max().unwrap_or(0);
            if longest == 0 {
                return Ok(Sweep { steps: None, lower_bound, is_exhausted: !has_dropped });
            }
            for first in (0..longest).step_by(PARENTS_PER_ROUND.get() as usize) {
                round(self.space, &mut lanes, &mut pools, first, most_moves - depth + 1, budget)?;
                if let Some(win) = lanes.iter().find_map(|lane| lane.out.win) {
                    return Ok(Sweep {
                        steps: Some(retrace(&trails, win)),
                        lower_bound: lower_bound.min(depth),
                        is_exhausted: false,
                    });
                }
            }
            let (trail, least_dropped) = advance(&mut lanes, &mut pools);
            lower_bound = lower_bound.min(least_dropped.saturating_add(depth));
            has_dropped |= least_dropped != NEVER;
            trails.push(trail);
        }
        Ok(Sweep { steps: None, lower_bound, is_exhausted: false })
    }
}

impl<'a, S: Space> Lane<'a, S> {
    fn new(scratch: &'a mut S::Scratch, lanes: usize) -> Self {
        let batches = vec![Batch::new(); lanes];
        let out = Outbox { batches, cutoffs: Vec::new(), parent: 0, least_dropped: NEVER, win: None };
        Lane { parents: Batch::new(), first: 0, scratch, out, budget: Budget::new(0), result: Ok(()) }
    }
}

fn for_each<T: Send>(items: &mut [T], in_parallel: bool, work: impl Fn(usize, &mut T) + Sync) {
    if in_parallel {
        items.par_iter_mut().enumerate().for_each(|(index, item)| work(index, item));
    } else {
        items.iter_mut().enumerate().for_each(|(index, item)| work(index, item));
    }
}

/// Expands each lane's next parents, from `first` on, and merges their children into the pools.
fn round<S: Space>(
    space: &S,
    lanes: &mut [Lane<S>],
    pools: &mut [Pool<S::Word>],
    first: usize,
    moves_left: u32,
    budget: &mut Budget,
) -> Result<(), OutOfNodes> {
    let words = pools[0].words;
    let allowance = budget.left() / lanes.len() as u64;
    let is_busy = lanes.len() > 1 && lanes[0].parents.entries.len() >= first + PARENTS_WORTH_THREADS;
    for lane in lanes.iter_mut() {
        lane.out.cutoffs.clear();
        lane.out.cutoffs.extend(pools.iter().map(|pool| pool.cutoff));
    }
    for_each(lanes, is_busy, |_, lane| {
        lane.budget = Budget::new(allowance);
        lane.out.batches.iter_mut().for_each(Batch::clear);
        let mut parents = lane
            .parents
            .words
            .chunks_exact(words)
            .enumerate()
            .skip(first)
            .take(PARENTS_PER_ROUND.get() as usize);
        lane.result = parents.try_for_each(|(index, position)| {
            lane.budget.spend()?;
            lane.out.parent = (lane.first + index) as u32;
            space.expand(position, moves_left, lane.scratch, &mut lane.budget, &mut lane.out)
        });
    });
    budget.spent += lanes.iter().map(|lane| lane.budget.spent).sum::<u64>();
    lanes.iter().try_for_each(|lane| lane.result)?;

    let outboxes: Vec<&Outbox<S::Word>> = lanes.iter().map(|lane| &lane.out).collect();
    for_each(pools, is_busy, |index, pool| outboxes.iter().for_each(|out| pool.absorb(&out.batches[index])));
    Ok(())
}

/// Makes the pools the next parents. Returns their trail and the least `at_least` that was dropped.
fn advance<S: Space>(lanes: &mut [Lane<S>], pools: &mut [Pool<S::Word>]) -> (Vec<Link>, u32) {
    for_each(pools, lanes.len() > 1, |_, pool| pool.trim());
    let mut trail = Vec::with_capacity(pools.iter().map(|pool| pool.kept.entries.len()).sum());
    let mut least_dropped = NEVER;
    for (lane, pool) in lanes.iter_mut().zip(pools) {
        least_dropped = least_dropped.min(lane.out.least_dropped).min(pool.least_dropped);
        lane.out.least_dropped = NEVER;
        pool.least_dropped = NEVER;
        pool.cutoff = u64::MAX;
        lane.first = trail.len();
        trail.extend(
            pool.kept.entries.iter().map(|entry| Link { parent: entry.parent, step: entry.child.step }),
        );
        std::mem::swap(&mut lane.parents, &mut pool.kept);
        pool.kept.clear();
        pool.index.clear();
    }
    (trail, least_dropped)
}

fn retrace(trails: &[Vec<Link>], win: Entry) -> Vec<u32> {
    let mut steps = vec![win.child.step];
    let mut at = win.parent;
    for trail in trails.iter().rev() {
        let Link { parent, step } = trail[at as usize];
        steps.push(step);
        at = parent;
    }
    steps.reverse();
    steps
}
