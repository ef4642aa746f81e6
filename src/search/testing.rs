//! What every game's property tests share: seeded cases, an oracle, and the other end of `search::probe`.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::hash::Hash;

use rand::SeedableRng;

use super::mix;
use crate::rules::{NEVER, Random, Rules};

/// The same random cases on every run. `LEVELAUDIT_CASES` asks for another number than the usual one.
pub fn cases<T>(seed: u64, usual: usize, mut make: impl FnMut(&mut Random) -> T) -> impl Iterator<Item = T> {
    let count = std::env::var("LEVELAUDIT_CASES").map_or(usual, |count| count.parse().unwrap());
    let mut random = Random::seed_from_u64(seed);
    (0..count).map(move |_| make(&mut random))
}

/// The fewest moves that win, or `NEVER` if that is more than `most`. It tries every legal move, breadth first.
/// Positions with one key must be equally far from a win.
pub fn breadth_first<R: Rules, K: Eq + Hash>(
    rules: &R,
    start: &R::Position,
    most: u32,
    key: impl Fn(&R::Position) -> K,
) -> u32 {
    if rules.is_won(start) {
        return 0;
    }
    let mut seen = HashSet::from([key(start)]);
    let mut layer = vec![start.clone()];
    for moves in 1..=most {
        let mut next_layer = Vec::new();
        for position in &layer {
            for step in rules.moves(position) {
                let mut next = position.clone();
                rules.play(&mut next, step);
                if rules.is_won(&next) {
                    return moves;
                }
                if moves < most && seen.insert(key(&next)) {
                    next_layer.push(next);
                }
            }
        }
        if next_layer.is_empty() {
            break;
        }
        layer = next_layer;
    }
    NEVER
}

thread_local! {
    /// The events that this thread's test has yet to see, each with how many more times.
    static AWAITED: RefCell<Vec<(&'static str, u32)>> = const { RefCell::new(Vec::new()) };
    static TINY_SEED: Cell<Option<u64>> = const { Cell::new(None) };
}

/// Runs a test, and fails unless the searches note each of the events several times.
pub fn expecting(events: &[&'static str], test: impl FnOnce() + Send) {
    const SEVERAL: u32 = 3;
    // A pool of one keeps the test's lanes on its own thread, and other tests' off it.
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
        AWAITED.set(events.iter().map(|&event| (event, SEVERAL)).collect());
        test();
        let missed = AWAITED.take();
        assert!(missed.is_empty(), "the cases need to reach these so many more times: {missed:?}");
    });
}

pub fn count(event: &'static str) {
    AWAITED.with_borrow_mut(|awaited| {
        let Some(at) = awaited.iter().position(|&(name, _)| name == event) else { return };
        awaited[at].1 -= 1;
        if awaited[at].1 == 0 {
            awaited.remove(at);
        }
    });
}

/// Gives each threshold one of its tiny values, in a mix that depends on the seed. Call it within [`expecting`].
pub fn with_tiny_thresholds<T>(seed: u64, work: impl FnOnce() -> T) -> T {
    assert!(
        rayon::current_thread_index().is_some(),
        "lanes on other threads would keep the usual thresholds"
    );
    TINY_SEED.set(Some(seed));
    let result = work();
    TINY_SEED.set(None);
    result
}

/// The usual value only serves to make thresholds choose apart from each other.
pub fn choose_tiny(usual: u64, tiny: &[u64]) -> Option<u64> {
    let choice = mix(TINY_SEED.get()? ^ mix(usual));
    Some(tiny[(choice % tiny.len() as u64) as usize])
}
