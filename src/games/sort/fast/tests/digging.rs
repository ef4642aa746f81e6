//! The search for an order of digging, against one with no shortcuts. Its faults show only with more colors than
//! the oracle can take.

use std::collections::HashSet;

use super::super::board::Board;
use super::super::dead_end::Digger;
use super::super::fills::Fills;
use crate::games::sort::bottle::Bottle;
use crate::games::sort::canonical::Canonical;
use crate::games::sort::level::Level;
use crate::games::sort::rules::borders;
use crate::games::sort::testing::partly_filled;
use crate::search::Budget;
use crate::search::testing::cases;

/// For a level in which each color fills one bottle, and all are of one size.
struct PlainDigger<'a> {
    level: &'a Level,
    seen: HashSet<Vec<Bottle>>,
}

impl PlainDigger<'_> {
    fn can_dig_out(&mut self, mut mixed: Vec<Bottle>) -> bool {
        mixed.retain(|&bottle| borders(&[bottle]) > 0);
        if mixed.is_empty() {
            return true;
        }
        if !self.seen.insert(mixed.clone()) {
            return false;
        }
        let other_bottles = self.level.bottles.len() - mixed.len();
        (0..mixed.len()).any(|dug| {
            let mut next = mixed.clone();
            next[dug].take(mixed[dug].run());
            self.overflowing_colors(&mixed, dug) <= other_bottles && self.can_dig_out(next)
        })
    }

    /// How many colors don't fit in the mixed bottles while one of those has its top run off.
    fn overflowing_colors(&self, mixed: &[Bottle], dug: usize) -> usize {
        let mut places = vec![0; self.level.colors.len()];
        for (index, bottle) in mixed.iter().enumerate() {
            let buried = bottle.height - bottle.run();
            for &color in &bottle.layers()[..buried.into()] {
                places[usize::from(color)] += 1;
            }
            if index != dug {
                places[usize::from(bottle.top().unwrap())] += bottle.capacity - buried;
            }
        }
        places.iter().filter(|&&count| count < self.level.settings.capacity).count()
    }
}

#[test]
fn the_digger_finds_an_order_exactly_where_there_is_one() {
    for level in cases(7, 4000, partly_filled) {
        let (fills, ids) = Fills::new(&Canonical::of(&level), &level.settings);
        let ids = &ids[..level.bottles.len()];
        let found = Digger::new(&fills).can_dig_out(&Board::new(&fills, ids), &mut Budget::new(u64::MAX));
        let mut plain = PlainDigger { level: &level, seen: HashSet::new() };
        assert_eq!(found, Ok(plain.can_dig_out(level.bottles.to_vec())), "{level:?}");
    }
}
