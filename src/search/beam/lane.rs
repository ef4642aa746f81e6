//! One lane's share of the positions to expand, and their children on the way to the pools.

use std::ops::Range;

use super::pool::{Batch, Entry, Link, Pools};
use super::{Child, MOVE, Space};
use crate::rules::NEVER;
use crate::search::probe::note;
use crate::search::{Budget, OutOfNodes};

/// Lanes that lie side by side never share a cache line.
#[repr(align(128))]
pub struct Lane<S: Space> {
    pub parents: Batch<S::Word>,
    /// Where the parents start in the trail.
    pub first: usize,
    /// The last round's, by the lane that they belong to.
    pub children: Vec<Batch<S::Word>>,
    pub win: Option<Entry>,
    pub least_dropped: u32,
    pub budget: Budget,
    pub result: Result<(), OutOfNodes>,
    scratch: S::Scratch,
}

impl<S: Space> Lane<S> {
    pub fn new(scratch: S::Scratch, lanes: usize) -> Self {
        Lane {
            parents: Batch::new(),
            first: 0,
            children: (0..lanes).map(|_| Batch::new()).collect(),
            win: None,
            least_dropped: NEVER,
            budget: Budget::new(0),
            result: Ok(()),
            scratch,
        }
    }

    pub fn expand(
        &mut self,
        space: &S,
        some: Range<usize>,
        most_moves: u32,
        pools: &[Pools<S::Word>],
        nodes: u64,
    ) {
        self.children.iter_mut().for_each(Batch::clear);
        let mut budget = Budget::new(nodes);
        let mut out = Outbox {
            children: std::mem::take(&mut self.children),
            pools,
            parent: 0,
            moves: 0,
            most_moves,
            least_dropped: self.least_dropped,
            win: None,
        };
        self.result = (some.start..some.end.min(self.parents.len())).try_for_each(|index| {
            let (entry, position) = self.parents.get(index);
            if entry.least > out.most_moves {
                return Ok(());
            }
            budget.spend()?;
            (out.parent, out.moves) = ((self.first + index) as u32, entry.moves);
            space.expand(position, out.most_moves - entry.moves, &mut self.scratch, &mut budget, &mut out)
        });
        (self.children, self.least_dropped, self.win) = (out.children, out.least_dropped, out.win);
        self.budget = budget;
    }
}

/// Takes the children of one position.
pub struct Outbox<'a, W> {
    children: Vec<Batch<W>>,
    pools: &'a [Pools<W>],
    parent: u32,
    /// Those played to reach the parent.
    moves: u32,
    most_moves: u32,
    least_dropped: u32,
    win: Option<Entry>,
}

impl<W: Copy + Eq> Outbox<'_, W> {
    /// `write` appends the position's words. Most children are dropped without them.
    #[inline]
    pub fn offer(&mut self, child: Child, write: impl FnOnce(&mut Vec<W>)) {
        // The number of lanes is a power of two.
        let lane = child.hash as usize & (self.children.len() - 1);
        let moves = self.moves + child.moves;
        let entry = Entry {
            link: Link { parent: self.parent, step: child.step },
            rank: child.rank + moves * MOVE,
            hash: child.hash,
            moves,
            least: moves + child.at_least,
            pool: self.pools[lane].index(child.stages, child.kind),
            is_expanded: false,
        };
        if entry.least > self.most_moves || (child.at_least > 0 && !self.pools[lane].admits(&entry)) {
            note("a child dropped as it is offered");
            self.least_dropped = self.least_dropped.min(entry.least);
        } else if child.at_least == 0 {
            (self.win, self.most_moves) = (Some(entry), moves - 1);
        } else {
            self.children[lane].entries.push(entry);
            write(&mut self.children[lane].words);
        }
    }
}
