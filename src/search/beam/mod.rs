//! A search that goes through a game in *stages*, and keeps only the best-ranked positions of each. In the plainest
//! case a stage is a number of moves played.
//!
//! It yields a proof as well as a solution. Every win that it misses passes through a position that it dropped, so the
//! least `moves + at_least` over those is a lower bound, and a sweep that drops nothing is exhaustive.
//!
//! A wide sweep splits each stage by hash into a fixed number of lanes, which idle threads pick up. What a lane does
//! never depends on which thread runs it, so neither do the result and the node count.

mod lane;
mod outlook;
mod pool;

use super::probe::{Threshold, note, note_if};
use super::{Budget, OutOfNodes};
use crate::rules::NEVER;
use crate::threads::in_parallel;
use lane::Lane;
use outlook::Outlook;
use pool::{Entry, Link, Pools};

pub use lane::Outbox;

/// A wide sweep splits its work this many ways, whatever the number of threads, so that it always counts the same.
const LANES: usize = 8;
/// In positions of all kinds to a stage.
const NARROWEST_IN_LANES: Threshold = Threshold::new(512, &[8, 32]);
/// Bounds the children that wait between two merges.
const PARENTS_PER_ROUND: Threshold = Threshold::new(512, &[1, 3]);
/// With fewer parents, waking other threads costs more than it saves.
const PARENTS_WORTH_THREADS: usize = 64;
/// What a sweep may keep of its positions and their trail.
const MOST_BYTES: Threshold = Threshold::new(128 << 20, &[500, 10_000, 1 << 30]);

/// A move, in the unit of a rank.
pub const MOVE: u32 = 256;

/// A game's positions, each a fixed number of words. Equal positions must have equal words.
pub trait Space: Sync {
    type Word: Copy + Eq + Send + Sync;
    /// Working memory, one to a lane.
    type Scratch: Send;

    /// Positions compete only with others of their kind, so that one that pays now for a later gain can survive.
    const KINDS: usize = 1;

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
    /// The way here, in the space's own code.
    pub step: u32,
    /// The moves that the step takes. Only one to a later stage may take none.
    pub moves: u32,
    /// How many stages later than its parent it is. It may stay in the same.
    pub stages: usize,
    pub kind: usize,
    pub hash: u32,
    /// Lower is kept first, after [`MOVE`] is added for each move played. It must depend on the position alone.
    pub rank: u32,
    /// A lower bound on the moves left, which is 0 only for a win.
    pub at_least: u32,
}

pub struct Sweep {
    pub steps: Option<Vec<u32>>,
    pub lower_bound: u32,
    /// Every line of play ended before the moves did, with nothing dropped.
    pub is_exhausted: bool,
}

/// Which positions of each stage and kind a sweep keeps.
#[derive(Clone, Copy)]
pub enum Width {
    Best(usize),
    /// It gives up at a stage that would take a large part of the nodes, since the others would take more than the rest.
    All,
    /// It also gives up while the stages are still on their way to that size. That is a fair guess where there are so
    /// many moves to spare that no bound will cut the growth short.
    AllUnlessSwelling,
}

/// Looks for the shortest win of at most `most_moves`. Running out of memory counts as running out of nodes, and
/// neither is an error once there is a win.
pub fn sweep<S: Space>(
    space: &S,
    start: &[S::Word],
    most_moves: u32,
    width: Width,
    budget: &mut Budget,
) -> Result<Sweep, OutOfNodes> {
    let kept = if let Width::Best(kept) = width { kept } else { usize::MAX };
    let is_wide = kept >= LANES && kept.saturating_mul(S::KINDS) >= NARROWEST_IN_LANES.get() as usize;
    let count = if is_wide { LANES } else { 1 };
    note_if(count > 1, "a sweep in lanes");
    let mut front = Front {
        space,
        lanes: (0..count).map(|_| Lane::new(space.scratch(), count)).collect(),
        pools: (0..count).map(|_| Pools::new(start.len(), S::KINDS, kept / count)).collect(),
        trail: Vec::new(),
        most_moves,
        win: None,
    };
    front.pools[0].begin_with(start);
    let ended = budget.share(u64::MAX, |budget| front.run(Outlook::new(width, budget), budget));
    let steps = front.win.map(|win| front.retrace(win.link));
    if ended.is_err() {
        return steps
            .map(|steps| Sweep { steps: Some(steps), lower_bound: 0, is_exhausted: false })
            .ok_or(OutOfNodes);
    }
    let dropped = front.lanes.iter().map(|lane| lane.least_dropped);
    let least_dropped = dropped.chain(front.pools.iter().map(Pools::least_dropped)).fold(NEVER, u32::min);
    Ok(Sweep {
        is_exhausted: steps.is_none() && least_dropped == NEVER,
        lower_bound: least_dropped.min(front.most_moves.saturating_add(1)),
        steps,
    })
}

/// One sweep under way.
struct Front<'a, S: Space> {
    space: &'a S,
    lanes: Vec<Lane<S>>,
    /// For each lane, the positions whose hashes belong to it.
    pools: Vec<Pools<S::Word>>,
    /// How each expanded position was reached, from the start on.
    trail: Vec<Link>,
    /// The longest win that would be news.
    most_moves: u32,
    win: Option<Entry>,
}

impl<S: Space> Front<'_, S> {
    fn run(&mut self, mut outlook: Outlook, budget: &mut Budget) -> Result<(), OutOfNodes> {
        while !self.pools.iter().all(Pools::is_empty) {
            while self.pools.iter().any(Pools::has_parents) {
                let in_stage: usize = self.pools.iter().map(Pools::in_stage).sum();
                let nodes_each = budget.spent() / self.trail.len().max(1) as u64;
                outlook.before_stage(in_stage as u64 * nodes_each)?;
                self.take_parents(in_stage >= PARENTS_WORTH_THREADS);
                let longest = self.lanes.iter().map(|lane| lane.parents.len()).max().unwrap_or(0);
                for first in (0..longest).step_by(PARENTS_PER_ROUND.get() as usize) {
                    self.round(first, budget)?;
                }
            }
            self.pools.iter_mut().for_each(Pools::next_stage);
            outlook.after_stage(budget.spent())?;
        }
        Ok(())
    }

    fn take_parents(&mut self, is_busy: bool) {
        let mut pairs: Vec<_> = self.lanes.iter_mut().zip(&mut self.pools).collect();
        for_each(&mut pairs, is_busy, |_, (lane, pools)| {
            pools.take_parents(self.most_moves, &mut lane.parents)
        });
        for lane in &mut self.lanes {
            lane.first = self.trail.len();
            self.trail.extend(lane.parents.entries.iter().map(|entry| entry.link));
        }
    }

    /// Expands each lane's next parents, from `first` on, and merges their children into the pools.
    fn round(&mut self, first: usize, budget: &mut Budget) -> Result<(), OutOfNodes> {
        let Front { space, lanes, pools, most_moves, .. } = self;
        let allowance = budget.left() / lanes.len() as u64;
        let waiting: usize = lanes.iter().map(|lane| lane.parents.len().saturating_sub(first)).sum();
        let is_busy = waiting >= PARENTS_WORTH_THREADS;
        let parents = first..first + PARENTS_PER_ROUND.get() as usize;
        for_each(lanes, is_busy, |_, lane| {
            lane.expand(space, parents.clone(), *most_moves, pools, allowance)
        });
        budget.spent += lanes.iter().map(|lane| lane.budget.spent).sum::<u64>();
        if let Some(win) = lanes.iter_mut().filter_map(|lane| lane.win.take()).min_by_key(|win| win.moves) {
            note_if(self.win.is_some(), "a shorter win later in a sweep");
            (self.win, *most_moves) = (Some(win), win.moves - 1);
        }
        lanes.iter().try_for_each(|lane| lane.result)?;

        let posts: Vec<_> = lanes.iter().map(|lane| &lane.children).collect();
        for_each(pools, is_busy, |index, pools| posts.iter().for_each(|post| pools.absorb(&post[index])));
        let bytes = size_of_val(&self.trail[..]) + pools.iter().map(Pools::bytes).sum::<usize>();
        if bytes > MOST_BYTES.get() as usize {
            note("a sweep out of memory");
            return Err(OutOfNodes);
        }
        Ok(())
    }

    fn retrace(&self, last: Link) -> Vec<u32> {
        let before = |link: &Link| (link.parent != 0).then(|| self.trail[link.parent as usize]);
        let mut steps: Vec<u32> = std::iter::successors(Some(last), before).map(|link| link.step).collect();
        steps.reverse();
        steps
    }
}

fn for_each<T: Send>(items: &mut [T], is_shared: bool, work: impl Fn(usize, &mut T) + Sync) {
    if is_shared && items.len() > 1 {
        in_parallel(items.iter_mut().enumerate(), |(index, item)| work(index, item));
    } else {
        items.iter_mut().enumerate().for_each(|(index, item)| work(index, item));
    }
}
