//! Lets whoever waits for a search follow it, and call it off.
//!
//! A budget that is called off counts as spent. So the search ends as if it had run out of nodes, and what it claims
//! stays true.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

/// Told of so many more nodes. It returns whether to go on.
pub type Watcher = Arc<dyn Fn(u64) -> bool + Send + Sync>;

const STRIDE: u32 = 1024;

thread_local! {
    static WATCHER: OnceCell<Watcher> = const { OnceCell::new() };
    static NODES: Cell<u32> = const { Cell::new(0) };
}

/// For all the searches of the current pool of threads, for as long as it lives.
pub fn attach(watcher: &Watcher) {
    rayon::broadcast(|_| WATCHER.with(|own| _ = own.set(watcher.clone())));
}

/// Counts some nodes.
#[inline]
pub(super) fn goes_on(nodes: u32) -> bool {
    // Unlike `with`, this is inlined.
    let untold = NODES.try_with(|counted| {
        let untold = counted.get() + nodes;
        counted.set(if untold < STRIDE { untold } else { 0 });
        untold
    });
    untold.is_ok_and(|untold| untold < STRIDE || ask(untold))
}

/// For work that makes many short searches.
pub fn is_called_off() -> bool {
    !ask(0)
}

#[cold]
fn ask(nodes: u32) -> bool {
    WATCHER.with(|own| own.get().is_none_or(|watcher| watcher(nodes.into())))
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering};

    use super::super::Budget;
    use super::*;

    #[test]
    fn a_search_that_is_called_off_has_spent_its_budget() {
        let seen = Arc::new(AtomicU64::new(0));
        let counter = seen.clone();
        let watcher: Watcher = Arc::new(move |nodes| counter.fetch_add(nodes, Ordering::Relaxed) < 4000);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let left = pool.install(|| {
            attach(&watcher);
            let mut budget = Budget::new(u64::MAX);
            while budget.spend().is_ok() {}
            budget.left()
        });
        assert_eq!((left, seen.load(Ordering::Relaxed)), (0, 5 * 1024));
    }
}
