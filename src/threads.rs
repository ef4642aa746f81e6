//! Threads.

use std::sync::Mutex;

use rayon::prelude::*;

use crate::Error;

/// The searches recurse once for each move of a solution.
pub const STACK_BYTES: usize = 8 << 20;

/// Work goes to the threads as these, since each other type would compile its own copy of the thread library.
type Task<'a> = Box<dyn FnOnce() + Send + 'a>;

/// Runs `work` with a pool of its own, so that a program that embeds the library keeps its global one.
pub fn with_threads<T: Send>(jobs: usize, work: impl FnOnce() -> T + Send) -> Result<T, Error> {
    let mut result = None;
    run_in_new_pool(jobs, Box::new(|| result = Some(work())))?;
    Ok(result.expect("the pool ran it"))
}

fn run_in_new_pool(jobs: usize, task: Task) -> Result<(), Error> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).stack_size(STACK_BYTES).build();
    pool.map_err(|error| Error::io(format!("can't start the threads: {error}. Lower --jobs.")))?
        .install(task);
    Ok(())
}

/// What `work` makes of each item, in their order.
pub fn in_parallel<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let (items, work) = (Vec::from_iter(items), &work);
    let mut results: Vec<Option<R>> = items.iter().map(|_| None).collect();
    let mut tasks: Vec<Task> = Vec::new();
    for (item, result) in items.into_iter().zip(&mut results) {
        tasks.push(Box::new(move || *result = Some(work(item))));
    }
    run_all(tasks);
    results.into_iter().map(|result| result.expect("every task ran")).collect()
}

fn run_all(tasks: Vec<Task>) {
    tasks.into_par_iter().with_max_len(1).for_each(|task| task());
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
