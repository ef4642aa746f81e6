//! Stable sorting, for everything outside the hot loops.
//!
//! Each closure that is given to the standard library's sorting methods compiles a whole copy of their code, and
//! together those were a twelfth of the program. These methods all share one.

use std::cmp::Ordering;

pub trait Sorting<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> Sorting<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = swaps(self.len(), &|a, b| compare(&self[a], &self[b]));
        for (place, source) in swaps.into_iter().enumerate() {
            self.swap(place, source);
        }
    }
}

/// For each place in turn, where the item that belongs there stands by then.
fn swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources = Vec::from_iter(0..length);
    sources.sort_by(|&a, &b| compare(a, b));
    for place in 0..length {
        // An item that stood in an earlier place has been swapped away from there.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::rules::Random;

    #[test]
    fn it_gives_what_the_standard_stable_sort_gives() {
        let mut random = Random::seed_from_u64(1);
        for length in 0..200 {
            let mut ours: Vec<(u8, u32)> = (0..length).map(|at| (random.random_range(0..20), at)).collect();
            let mut standard = ours.clone();
            ours.order_by_key(|&(key, _)| key);
            standard.sort_by_key(|&(key, _)| key);
            assert_eq!(ours, standard);
        }
    }
}
