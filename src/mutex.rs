//! Shares state between threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// For state that a thread which panics doesn't leave half changed.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
