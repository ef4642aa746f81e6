//! Counting bits takes one instruction on any x86-64 processor since 2008, but a portable build may not assume it.

/// Runs a loop that counts many bits in a copy that has the instruction, if the processor does. That covers only what
/// is inlined into `work`. Where the build assumes the instruction anyway, this is a plain call.
#[multiversion::multiversion(targets("x86_64+popcnt"))]
#[inline]
pub fn with_popcnt<T, W: FnOnce() -> T>(work: W) -> T {
    work()
}
