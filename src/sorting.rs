//! Stable sorting and grouping, for everything outside the hot loops.
//!
//! Each type and closure that the standard library sorts, or keeps in a B-tree, compiles a whole copy of that code,
//! which slows the build. These all share one.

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

/// From the least to the greatest.
pub fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.order_by(T::cmp);
    items
}

/// The same, with each only once.
pub fn sorted_set<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = sorted(items);
    items.dedup();
    items
}

/// The items that share a key, in the order of the keys. Each group keeps its own order.
pub fn grouped<T, K: Ord>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let mut keyed: Vec<(K, T)> = items.into_iter().map(|item| (key(&item), item)).collect();
    keyed.order_by(|a, b| a.0.cmp(&b.0));
    let mut groups: Vec<Vec<T>> = Vec::new();
    let mut last_key = None;
    for (key, item) in keyed {
        match groups.last_mut() {
            Some(group) if last_key.as_ref() == Some(&key) => group.push(item),
            _ => groups.push(vec![item]),
        }
        last_key = Some(key);
    }
    groups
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

    #[test]
    fn groups_are_in_the_order_of_their_keys_and_keep_their_own() {
        let groups = grouped(["pink", "tan", "blue", "red", "green"], |name| name.len());
        assert_eq!(groups, [vec!["tan", "red"], vec!["pink", "blue"], vec!["green"]]);
    }
}
