//! Threads.

use std::sync::Mutex;

use crate::Error;

/// The searches recurse once for each move of a solution.
pub const STACK_BYTES: usize = 8 << 20;

/// Runs `work` with a pool of its own, so that a program that embeds the library keeps its global one.
pub fn with_threads<T: Send>(jobs: usize, work: impl FnOnce() -> T + Send) -> Result<T, Error> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).stack_size(STACK_BYTES).build();
    Ok(pool
        .map_err(|error| Error::io(format!("can't start the threads: {error}. Lower --jobs.")))?
        .install(work))
}

/// Each thread takes one item at a time, and once none is left it helps with the others' beam searches.
///
/// A parallel iterator would let a thread that waits inside one hard level start on another, and memory
/// would no longer be bounded by the number of threads.
pub fn share_out<T: Send>(items: Vec<T>, work: impl Fn(T) + Sync) {
    let queue = Mutex::new(items.into_iter());
    let next = || queue.lock().ok()?.next();
    rayon::broadcast(|_| std::iter::from_fn(next).for_each(&work));
}
