//! What every game's property tests share.

use rand::SeedableRng;

use super::Random;

/// The same random cases on every run. `LEVELAUDIT_CASES` asks for another number than the usual one.
pub fn cases<T>(seed: u64, usual: usize, mut make: impl FnMut(&mut Random) -> T) -> impl Iterator<Item = T> {
    let count = std::env::var("LEVELAUDIT_CASES").map_or(usual, |count| count.parse().unwrap());
    let mut random = Random::seed_from_u64(seed);
    (0..count).map(move |_| make(&mut random))
}
