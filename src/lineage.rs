//! Which entry of a changed list was which before, so that what goes with an entry can follow it.
//!
//! ```text
//! old  [a] [b] [c] [d]
//! new  [b] [c'] [a] [e]     sources: 1, 2, 0, none
//! ```

use std::collections::{BTreeMap, HashSet};

use serde::Deserialize;
use serde_json::Value;

/// For each entry of the new list, the index that it had. No index is there twice.
pub type Sources = Vec<Option<usize>>;

/// By the JSON pointer of each list in the old value.
#[derive(Clone, Default, Deserialize)]
pub struct Lineage(pub BTreeMap<String, Sources>);

/// Longer lists aren't compared entry by entry.
const MOST_PAIRS: usize = 1 << 18;

pub fn escaped(key: &str) -> String {
    key.replace('~', "~0").replace('/', "~1")
}

pub fn in_place(old_length: usize, new_length: usize) -> Sources {
    (0..new_length).map(|index| (index < old_length).then_some(index)).collect()
}

/// Whether an entry has gone, or has another index.
pub fn is_rearranged(sources: &[Option<usize>], old_length: usize) -> bool {
    sources.len() < old_length || sources != in_place(old_length, sources.len())
}

impl Lineage {
    /// Of each list that differs. What is `known` holds, and the rest is told by what the entries hold.
    pub fn between(old: &Value, new: &Value, known: &Lineage) -> Lineage {
        let mut lineage = Lineage::default();
        lineage.add(String::new(), old, new, known);
        lineage
    }

    fn add(&mut self, at: String, old: &Value, new: &Value, known: &Lineage) {
        match (old, new) {
            _ if old == new => {}
            (Value::Object(old), Value::Object(new)) => {
                for (key, old) in old {
                    self.add(format!("{at}/{}", escaped(key)), old, new.get(key).unwrap_or(old), known);
                }
            }
            (Value::Array(old), Value::Array(new)) => {
                // Plain values that trade places in a part of a level are only written over, as colors are.
                let is_in_part = at.matches('/').count() > 1;
                let is_plain = !old.iter().any(|entry| entry.is_array() || entry.is_object());
                let sources = match known.0.get(&at) {
                    Some(known) => trace(old, new, known),
                    None if is_in_part && is_plain && old.len() == new.len() => {
                        in_place(old.len(), new.len())
                    }
                    None => trace(old, new, &[]),
                };
                for (new, source) in new.iter().zip(&sources) {
                    source
                        .iter()
                        .for_each(|&index| self.add(format!("{at}/{index}"), &old[index], new, known));
                }
                self.0.insert(at, sources);
            }
            _ => {}
        }
    }

    /// A list that it says nothing of has its entries in place.
    pub fn of(&self, at: &str, old_length: usize, new_length: usize) -> Sources {
        self.0.get(at).cloned().unwrap_or_else(|| in_place(old_length, new_length))
    }
}

/// First those that are `known`, then those that are unchanged and in order, then those that have moved, and last
/// those that have changed.
pub fn trace(old: &[Value], new: &[Value], known: &[Option<usize>]) -> Sources {
    if old.len() * new.len() > MOST_PAIRS {
        return in_place(old.len(), new.len());
    }
    let mut taken = HashSet::new();
    let mut sources: Sources = (0..new.len())
        .map(|index| (*known.get(index)?).filter(|&source| source < old.len() && taken.insert(source)))
        .collect();

    pair_in_order(&mut sources, old.len(), |from, to| usize::from(old[from] == new[to]));
    for to in 0..new.len() {
        let is_it = |from: &usize| old[*from] == new[to] && !sources.contains(&Some(*from));
        sources[to] = sources[to].or_else(|| (0..old.len()).find(is_it));
    }

    let [old_leaves, new_leaves] = [old, new].map(|list| list.iter().map(leaves).collect::<Vec<_>>());
    let paired = sources.clone();
    // Two entries are in one gap if as many paired ones come before each.
    let old_gaps: Vec<usize> =
        (0..old.len()).map(|from| paired.iter().flatten().filter(|&&other| other < from).count()).collect();
    let new_gaps: Vec<usize> = (0..new.len()).map(|to| paired[..to].iter().flatten().count()).collect();
    pair_in_order(&mut sources, old.len(), |from, to| {
        let (before, after) = (&old_leaves[from], &new_leaves[to]);
        let percent_shared = 200 * before.intersection(after).count() / (before.len() + after.len()).max(1);
        if old_gaps[from] == new_gaps[to] || percent_shared >= 50 { 100 + percent_shared } else { 0 }
    });
    sources
}

/// Pairs entries that are still free, in order, for the most `worth` in all. A pair that is worth 0 isn't made. Of
/// equal ways, the one that leaves the most at their indexes holds.
fn pair_in_order(sources: &mut Sources, old_length: usize, worth: impl Fn(usize, usize) -> usize) {
    let old: Vec<usize> = (0..old_length).filter(|&from| !sources.contains(&Some(from))).collect();
    let new: Vec<usize> = (0..sources.len()).filter(|&to| sources[to].is_none()).collect();
    // What can be had of the entries from each two on.
    let mut best = vec![vec![(0, 0); new.len() + 1]; old.len() + 1];
    let with_pair = |best: &[Vec<(usize, usize)>], i: usize, j: usize| {
        let (total, stayed) = best[i + 1][j + 1];
        let worth = Some(worth(old[i], new[j])).filter(|&worth| worth > 0)?;
        Some((total + worth, stayed + usize::from(old[i] == new[j])))
    };
    for i in (0..old.len()).rev() {
        for j in (0..new.len()).rev() {
            best[i][j] = with_pair(&best, i, j).unwrap_or_default().max(best[i + 1][j]).max(best[i][j + 1]);
        }
    }
    let (mut i, mut j) = (0, 0);
    while i < old.len() && j < new.len() {
        if with_pair(&best, i, j) == Some(best[i][j]) {
            sources[new[j]] = Some(old[i]);
            (i, j) = (i + 1, j + 1);
        } else if best[i + 1][j] == best[i][j] {
            i += 1;
        } else {
            j += 1;
        }
    }
}

/// Each plain value in it, with its own key or index.
fn leaves(value: &Value) -> HashSet<String> {
    let of_entry = |key: &str, entry: &Value| match entry {
        Value::Array(_) | Value::Object(_) => leaves(entry),
        plain => [format!("{key} {plain}")].into(),
    };
    match value {
        Value::Array(list) => {
            list.iter().zip(0..).flat_map(|(it, at)| of_entry(&at.to_string(), it)).collect()
        }
        Value::Object(members) => members.iter().flat_map(|(key, member)| of_entry(key, member)).collect(),
        plain => of_entry("", plain),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each word is a list of its letters, and `_` an empty one. A `-` in the result is a new entry.
    fn traced(old: &str, new: &str, known: &[Option<usize>]) -> String {
        let list = |word: &str| word.chars().filter(|&letter| letter != '_').map(String::from).collect();
        let [old, new]: [Vec<Value>; 2] = [old, new].map(|text| text.split(' ').map(list).collect());
        trace(&old, &new, known).iter().map(|source| source.map_or("-".into(), |it| it.to_string())).collect()
    }

    #[test]
    fn entries_are_told_by_what_they_hold() {
        for (new, sources) in [
            ("bca cab _ _", "1234"),
            ("abc abc bca cab _ _", "0-1234"),
            ("abc xyz bca cab _ _", "0-1234"),
            ("_ bca cab _ abc", "41230"),
            ("abc _ cab _ _", "01234"),
            ("bcb cab _ _", "1234"),
            ("cab bca abb _ _", "21034"),
            ("bca cab _ _ _", "12-34"),
        ] {
            assert_eq!(traced("abc bca cab _ _", new, &[]), sources, "{new}");
        }
    }

    #[test]
    fn what_is_known_holds_unless_it_is_impossible() {
        assert_eq!(traced("ab _ _", "ab _", &[None, Some(2)]), "02");
        assert_eq!(traced("ab _ _", "ab _ _", &[Some(9), Some(1), Some(1)]), "012");
    }
}
