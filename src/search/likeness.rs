//! An estimate for a game that gives none, learned from one win.
//!
//! Whatever there is more or less of at the end of the win than at its start is taken for progress: crates on
//! targets, say, or equal colors side by side. If nothing is, it goes by the facts that the end has and the start
//! lacks. The start is as far from the end as the win is long.

use hashbrown::HashMap;

use super::parts::Parts;
use super::space::Space;

pub struct Likeness {
    is_by_facts: bool,
    /// Each thing that marks progress, with its index in `wanted`.
    marks: HashMap<u64, usize>,
    /// How many of each the end has.
    wanted: Vec<u32>,
    moves_for_each: f32,
    /// By the number of the position.
    estimates: Vec<Option<f32>>,
    parts: Parts,
}

fn counts(parts: &mut Parts, is_by_facts: bool) -> Vec<(u64, u32)> {
    if is_by_facts { parts.facts.iter().map(|&fact| (fact, 1)).collect() } else { parts.tallies().collect() }
}

impl Likeness {
    pub fn to(win: &[u32], space: &mut dyn Space) -> Likeness {
        let [mut start, mut end] = [win[0], win[win.len() - 1]].map(|number| {
            let mut parts = Parts::default();
            space.describe(number, &mut parts);
            parts
        });
        let is_by_facts = start.tallies().eq(end.tallies());
        let [start, end] =
            [&mut start, &mut end].map(|parts| HashMap::<_, _>::from_iter(counts(parts, is_by_facts)));
        let (mut marks, mut wanted, mut distance) = (HashMap::new(), Vec::new(), 0);
        for &thing in end.keys().chain(start.keys().filter(|&thing| !end.contains_key(thing))) {
            let [before, after] = [&start, &end].map(|counts| counts.get(&thing).copied().unwrap_or(0));
            if before != after {
                marks.insert(thing, wanted.len());
                wanted.push(after);
                distance += before.abs_diff(after);
            }
        }
        let moves_for_each = (win.len() - 1) as f32 / distance.max(1) as f32;
        Likeness {
            is_by_facts,
            marks,
            wanted,
            moves_for_each,
            estimates: Vec::new(),
            parts: Parts::default(),
        }
    }

    pub fn estimate(&mut self, number: u32, space: &mut dyn Space) -> f32 {
        let index = number as usize;
        if self.estimates.len() <= index {
            self.estimates.resize(index + 1, None);
        }
        let estimate =
            self.estimates[index].unwrap_or_else(|| self.distance(number, space) * self.moves_for_each);
        self.estimates[index] = Some(estimate);
        estimate
    }

    fn distance(&mut self, number: u32, space: &mut dyn Space) -> f32 {
        self.parts.clear();
        space.describe(number, &mut self.parts);
        let mut had = vec![0; self.wanted.len()];
        for (thing, count) in counts(&mut self.parts, self.is_by_facts) {
            if let Some(&mark) = self.marks.get(&thing) {
                had[mark] = count;
            }
        }
        had.iter().zip(&self.wanted).map(|(had, &wanted)| had.abs_diff(wanted)).sum::<u32>() as f32
    }
}
