//! Sorts a level's bottles into classes, and works out where each color can end.
//!
//! Bottles of one class are interchangeable: they have one size and one manner, and the same gates watch them.

use super::super::canonical::Canonical;
use super::super::level::can_fill;
use super::sets::{SLOTS, has, only_if};
use crate::games::sort::bottle::Bottle;
use crate::rules::MOST_HELPERS;

/// What a bottle is like once it is open. The smallest sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Class {
    pub capacity: u8,
    pub takes: u64,
    pub ends_with: u64,
    pub gives: bool,
    /// The shut bottles that open when it is finished.
    pub watchers: u64,
}

impl Class {
    /// One for each bottle, with all the helpers.
    pub fn of_each(level: &Canonical) -> Vec<Class> {
        let has_gates = level.terms.has_gates();
        let class = |(at, bottle): (usize, &Bottle)| {
            let manner = level.terms.bottles[at];
            Class {
                capacity: bottle.capacity,
                takes: manner.takes,
                ends_with: manner.ends_with,
                gives: manner.gives,
                watchers: if has_gates { level.terms.watchers(at) } else { 0 },
            }
        };
        level.bottles(MOST_HELPERS).iter().enumerate().map(class).collect()
    }
}

/// What the searches may assume about each color.
pub struct Prospects {
    /// For each color, the most bottles that it can fill.
    pub quota: [u8; SLOTS],
    /// For each color, a bit for each size of bottle that it can fill.
    sizes: [u32; SLOTS],
    /// The colors that fill exactly one bottle, and can only ever be alone in bottles of one class, which are
    /// open, can be poured from and are the level's largest.
    pub simple: u64,
}

impl Prospects {
    /// It takes the class of each bottle twice: in the bottles' order, and sorted.
    pub fn of(level: &Canonical, classes: &[Class], by_size: &[Class]) -> Prospects {
        let bottles = level.bottles(MOST_HELPERS);
        let largest = by_size.last().map_or(0, |class| class.capacity);
        let mut totals = [0; SLOTS];
        for &color in bottles.iter().flat_map(Bottle::layers) {
            totals[usize::from(color)] += 1;
        }
        let mut prospects = Prospects { quota: [0; SLOTS], sizes: [0; SLOTS], simple: 0 };
        let mut sizes = Vec::with_capacity(classes.len());
        for (color, &total) in totals.iter().enumerate().take(level.colors) {
            sizes.clear();
            for class in by_size {
                if has(class.ends_with, color) {
                    sizes.push(class.capacity);
                }
            }
            if level.terms.empties {
                prospects.fill_over_and_over(color, total, &sizes);
            } else {
                prospects.fill_each_once(color, total, &sizes);
            }
            prospects.simple |=
                only_if(total == usize::from(largest) && is_simple(color, largest, bottles, classes), color);
        }
        prospects
    }

    pub fn can_end(&self, color: usize, class: &Class) -> bool {
        has(class.ends_with, color) && has(self.sizes[color].into(), class.capacity.into())
    }

    fn fill_each_once(&mut self, color: usize, total: usize, sizes: &[u8]) {
        let mut unclaimed = total;
        let mut first = 0;
        for group in sizes.chunk_by(|a, b| a == b) {
            let size = usize::from(group[0]);
            let others = sizes[..first].iter().chain(&sizes[first + 1..]).copied();
            if total == size || (total > size && can_fill(others, total - size)) {
                // The smallest bottles come first, so this counts the most that the color can fill.
                let claimed = group.len().min(unclaimed / size);
                unclaimed -= claimed * size;
                self.quota[color] += claimed as u8;
                self.sizes[color] |= 1 << size;
            }
            first += group.len();
        }
    }

    /// Where finished bottles empty, a color that more than fills one has no quota. Every bottom run of it then counts
    /// as staying, so the bound is the same after a bottle has emptied as before.
    fn fill_over_and_over(&mut self, color: usize, total: usize, sizes: &[u8]) {
        let fills_several = sizes.first().is_some_and(|&least| total > usize::from(least));
        self.quota[color] = if fills_several { SLOTS as u8 } else { 1 };
        for size in sizes.iter().map(|&size| usize::from(size)) {
            self.sizes[color] |= u32::from(total >= size) << size;
        }
    }
}

fn is_simple(color: usize, size: u8, bottles: &[Bottle], classes: &[Class]) -> bool {
    let is_at_bottom = |bottle: &Bottle| bottle.layers().first() == Some(&(color as u8));
    let is_shut_in = |bottle: &Bottle| bottle.is_shut && is_at_bottom(bottle) && bottle.is_pure();
    let mut hosts =
        bottles.iter().zip(classes).filter(|(it, class)| has(class.takes, color) || is_at_bottom(it));
    let Some((_, first)) = hosts.next() else { return false };
    first.capacity == size
        && first.gives
        && has(first.ends_with, color)
        && hosts.all(|(_, class)| class == first)
        && !bottles.iter().any(is_shut_in)
}
