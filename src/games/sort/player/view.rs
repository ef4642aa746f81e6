//! What a person sees of the bottles, and how much each pour appeals.

use super::super::level::{Bottle, PourRule};
use crate::game::players::Skill;
use crate::game::search::bits;

const SLOTS: usize = 64;
/// In place of a color: there is no layer, or the player can't see it.
pub const NOTHING: u8 = SLOTS as u8 - 1;

/// What a person sees of a bottle. Ratings read only this, so they can't depend on a hidden layer.
#[derive(Clone, Copy, Default)]
pub struct Look {
    pub top: u8,
    pub run: u8,
    pub room: u8,
    capacity: u8,
    /// The color under the top run.
    pub under: u8,
    /// The top run is all there is, or all but one more visible run.
    pub is_pure: bool,
    is_nearly_pure: bool,
}

impl Look {
    fn at(bottle: &Bottle) -> Look {
        let run = bottle.run();
        let rest = &bottle.layers()[..usize::from(bottle.height - run)];
        let under = rest.last().filter(|_| !bottle.is_hidden(rest.len() as u8 - 1));
        Look {
            top: bottle.top().unwrap_or(NOTHING),
            run,
            room: bottle.room(),
            capacity: bottle.capacity,
            under: under.copied().unwrap_or(NOTHING),
            is_pure: rest.is_empty(),
            is_nearly_pure: bottle.hidden == 0
                && !rest.is_empty()
                && rest.iter().all(|&color| color == rest[0]),
        }
    }
}

/// The bottles as they look, indexed by color.
#[derive(Clone, Copy)]
pub struct View {
    pub looks: [Look; SLOTS],
    tops: [u64; SLOTS],
    pub roomy: u64,
    pub unsorted: u64,
    /// Locked or shut.
    pub closed: u64,
    /// Topped by a color that can't end there.
    misplaced: u64,
}

impl View {
    pub fn of(bottles: &[Bottle]) -> View {
        let mut view = View {
            looks: [Look::default(); SLOTS],
            tops: [0; SLOTS],
            roomy: 0,
            unsorted: 0,
            closed: 0,
            misplaced: 0,
        };
        bottles.iter().enumerate().for_each(|(index, bottle)| view.update(index, bottle));
        view
    }

    pub fn update(&mut self, index: usize, bottle: &Bottle) {
        let (look, bit) = (Look::at(bottle), 1 << index);
        self.tops[usize::from(self.looks[index].top) % SLOTS] &= !bit;
        self.tops[usize::from(look.top) % SLOTS] |= bit;
        self.roomy = self.roomy & !bit | u64::from(look.room > 0) << index;
        self.unsorted = self.unsorted & !bit | u64::from(!bottle.is_done()) << index;
        self.looks[index] = look;
    }

    /// Adds what mechanics say of a bottle that has just been updated.
    pub fn qualify(&mut self, index: usize, is_closed: bool, is_sorted: bool, is_misplaced: bool) {
        let put = |set: &mut u64, is_in: bool| *set = *set & !(1 << index) | u64::from(is_in) << index;
        put(&mut self.closed, is_closed);
        put(&mut self.unsorted, !is_sorted);
        put(&mut self.misplaced, is_misplaced);
        put(&mut self.tops[usize::from(self.looks[index].top) % SLOTS], !is_closed);
    }

    #[inline]
    pub fn topped_by(&self, color: u8) -> u64 {
        self.tops[usize::from(color) % SLOTS]
    }

    /// How much a pour appeals, or `None` if it is illegal or plainly pointless.
    #[inline]
    pub fn rate(&self, from: usize, to: usize, rule: PourRule, skill: Skill) -> Option<i32> {
        let (source, target) = (self.looks[from], self.looks[to]);
        let (fits, has_spare) = (source.run <= target.room, self.topped_by(NOTHING) != 0);
        let others = self.topped_by(source.top) & !(1 << from | 1 << to);
        let mut rating = match (target.run > 0, source.is_pure, target.is_pure) {
            _ if rule.amount(source.run, target.room).is_none() => return None,
            (_, true, _) if self.misplaced >> from & 1 == 1 => 10 + 50 * i32::from(target.run > 0),
            (true, true, true) if self.misplaced >> to & 1 == 1 => -40,
            (false, true, _) if source.capacity == target.capacity => return None,
            (false, ..) if bits(others & self.roomy).any(|other| self.looks[other].is_pure) => -40,
            (false, ..) => 12 * others.count_ones() as i32 + 4 * i32::from(source.run) - 10,
            (true, true, true) if source.run > target.run && rule == PourRule::Unit => 0,
            (true, _, true) => 60,
            (true, true, false) if has_spare => -30,
            (true, true, false) => 15,
            (true, false, false) => 35,
        };
        if !fits {
            rating -= 60;
        } else if skill >= Skill::Regular && !source.is_pure {
            let matches = if source.under == NOTHING { 0 } else { self.topped_by(source.under) };
            rating += 25 * i32::from(source.is_nearly_pure) + 12 * i32::from(matches != 0);
            if skill == Skill::Expert {
                rating += self.foresight(from, to, matches);
            }
        }
        Some(rating)
    }

    /// Whether there is a good pour to follow, and a way to get an empty bottle back.
    #[inline]
    fn foresight(&self, from: usize, to: usize, matches: u64) -> i32 {
        let (source, target) = (self.looks[from], self.looks[to]);
        let next_goes_home = bits(matches & self.roomy).any(|other| self.looks[other].is_pure);
        let frees_a_bottle = source.is_nearly_pure && matches & self.roomy != 0;
        let mut rating = 12 * i32::from(next_goes_home) + 25 * i32::from(frees_a_bottle);
        if target.run == 0 {
            let followers = bits(self.topped_by(source.top) & !(1 << from)).map(|other| self.looks[other]);
            let opens = |look: Look| {
                20 * i32::from(look.is_nearly_pure)
                    + 8 * i32::from(look.under != NOTHING && self.topped_by(look.under) != 0)
            };
            rating += followers.map(opens).sum::<i32>() - 15;
        }
        rating
    }
}
