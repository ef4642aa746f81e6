//! Shares a list of searches among idle threads, with the result and the node count of making them one after another.

use std::sync::Mutex;

use rayon::prelude::*;

use super::{Budget, OutOfNodes};
use crate::mutex::locked;
use crate::sorting::Sorting;

struct Done<T> {
    index: usize,
    nodes: u64,
    found: Result<Option<T>, OutOfNodes>,
}

/// What the finished searches mean for those that are yet to start, which all come later in the list.
struct Progress<T> {
    done: Vec<Done<T>>,
    nodes_left: u64,
    is_over: bool,
}

impl Budget {
    /// The first thing that `search` finds. It may be given more nodes than turn out to be left, so it must not plan
    /// by them.
    pub fn find_in_order<I: Sync, T: Send>(
        &mut self,
        items: &[I],
        search: impl Fn(&I, &mut Budget) -> Result<Option<T>, OutOfNodes> + Sync,
    ) -> Result<Option<T>, OutOfNodes> {
        let shared = Mutex::new(Progress { done: Vec::new(), nodes_left: self.left(), is_over: false });
        let progress = || locked(&shared);
        let starts = items.iter().enumerate().map_while(|(index, item)| {
            let progress = progress();
            (!progress.is_over).then(|| (index, item, Budget::new(progress.nodes_left)))
        });
        starts.fuse().par_bridge().for_each(|(index, item, mut budget)| {
            let found = search(item, &mut budget);
            let mut progress = progress();
            progress.is_over |= !matches!(found, Ok(None));
            progress.nodes_left = progress.nodes_left.saturating_sub(budget.spent);
            progress.done.push(Done { index, nodes: budget.spent, found });
        });

        let mut done = std::mem::take(&mut progress().done);
        done.order_by_key(|done| done.index);
        for Done { nodes, found, .. } in done {
            if found.is_err() || nodes > self.left() {
                self.spent = self.limit;
                return Err(OutOfNodes);
            }
            self.spent += nodes;
            if let Ok(Some(_)) = found {
                return found;
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::rules::Random;

    #[test]
    fn threads_change_neither_what_is_found_nor_the_nodes() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
        let mut random = Random::seed_from_u64(1);
        let search = |&nodes: &u32, budget: &mut Budget| {
            std::thread::yield_now();
            budget.spend_many(nodes).map(|()| (nodes % 20 == 0).then_some(nodes))
        };
        for _ in 0..500 {
            let items: Vec<u32> = (0..20).map(|_| random.random_range(1..200)).collect();
            let limit = random.random_range(0..2500);
            let (mut plain, mut shared) = (Budget::new(limit), Budget::new(limit));
            let expected = items.iter().find_map(|item| search(item, &mut plain).transpose()).transpose();
            assert_eq!(pool.install(|| shared.find_in_order(&items, search)), expected);
            assert_eq!(shared.spent(), plain.spent());
        }
    }
}
