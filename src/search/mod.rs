//! The searches that name no game, with their results and their budget of nodes.

pub mod beam;
mod best_first;
pub mod chart;
pub mod generic;
pub mod graph;
mod in_order;
mod likeness;
pub mod local;
mod novelty;
pub mod parts;
mod popcnt;
mod positions;
pub(crate) mod probe;
pub mod space;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
pub mod traps;
pub mod watch;

use crate::rules::{NEVER, Solve};
pub use popcnt::with_popcnt;

/// Solves with no helper, then with each count up to `most`. `solve` gets the count and its nodes. A win with fewer
/// helpers is one with more.
pub fn with_more_and_more_help(
    most: usize,
    move_limit: Option<u32>,
    max_nodes: u64,
    mut solve: impl FnMut(usize, u64) -> Solve,
) -> Vec<Solve> {
    let mut solves: Vec<Solve> = Vec::new();
    for helpers in 0..=most {
        let mut solve = solve(helpers, nodes_with_more_help(&solves, move_limit, max_nodes));
        if let Some(with_fewer) = solves.last().and_then(|fewer| fewer.best.clone()) {
            solve.offer(with_fewer);
        }
        solves.push(solve);
    }
    solves
}

/// The nodes for the solve that follows these, which had fewer helpers.
///
/// Once a level is won, a helper can only shorten the win. That is worth about what the win cost, and at most a
/// fifth of the budget, however much more a proof would take. A long win that came by luck counts as a usual one of its
/// length. The least share still proves ordinary levels, and grows with a raised budget.
pub fn nodes_with_more_help(fewer: &[Solve], move_limit: Option<u32>, max_nodes: u64) -> u64 {
    const LEAST_NODES: u64 = 200_000;
    const NODES_TO_A_SQUARED_MOVE: u64 = 120;
    let wins_in_time = |solve: &&Solve| solve.best_length() <= move_limit.unwrap_or(NEVER - 1);
    let Some(won) = fewer.iter().find(wins_in_time) else { return max_nodes };
    let cost = won.nodes.max(NODES_TO_A_SQUARED_MOVE * u64::from(won.best_length()).pow(2));
    cost.saturating_mul(2).min(max_nodes / 5).max(LEAST_NODES).max(max_nodes / 100).min(max_nodes)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfNodes;

/// Counts expanded positions. Budgets are in nodes, never seconds, so that results repeat.
#[derive(Debug)]
pub struct Budget {
    spent: u64,
    limit: u64,
}

impl Budget {
    pub fn new(limit: u64) -> Self {
        Budget { spent: 0, limit }
    }

    #[inline]
    pub fn spend(&mut self) -> Result<(), OutOfNodes> {
        self.spend_many(1)
    }

    /// For work that is worth several nodes.
    #[inline]
    pub fn spend_many(&mut self, nodes: u32) -> Result<(), OutOfNodes> {
        if u64::from(nodes) > self.left() || !watch::goes_on(nodes) {
            self.spent = self.limit;
            return Err(OutOfNodes);
        }
        self.spent += u64::from(nodes);
        Ok(())
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn left(&self) -> u64 {
        self.limit - self.spent
    }

    /// Counts what was spent of a budget that had been set aside from this one.
    pub fn charge(&mut self, part: &Budget) {
        self.spent += part.spent;
    }

    /// Lets `work` spend up to `nodes` of what is left.
    pub fn share<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Budget) -> T) -> T {
        let mut share = Budget::new(nodes.min(self.left()));
        let result = work(&mut share);
        self.spent += share.spent;
        result
    }
}

/// The output function of SplitMix64: spreads any change of input over all 64 bits.
#[inline]
pub fn mix(mut value: u64) -> u64 {
    value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

/// The indexes of a mask's set bits, lowest first.
#[inline]
pub fn bits(mut mask: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}
