//! What a player makes of a whole position: the pours that they consider, and how each would leave it looking.

use std::hint::select_unpredictable;

use super::bottle::PourRule;
use super::glance::{BOTTLE_IN_USE, Glance, Glances, LAYER_ASTRAY, NO_COLOR, NO_NUMBER, Number, RUN};
use super::level::Pour;
use crate::players::Offer;
use crate::rules::Move;
use crate::search::bits;

/// A position looks worse by so much for each. The fewer colors there are on top, the more of them match.
const COLOR_ON_TOP: i32 = 5;

/// For at most `N` bottles, and fewer colors. Its sets of bottles go by their places in the position.
pub struct View<'a, const N: usize> {
    glances: &'a Glances<'a>,
    numbers: &'a [Number],
    /// For each color the bottles that it tops, and for [`NO_COLOR`] the empty ones.
    tops: [u64; N],
    /// The colors that top a bottle, and those that top several.
    shown: u64,
    shown_twice: u64,
    roomy: u64,
    look: i32,
    pub unsorted: usize,
}

impl<'a, const N: usize> View<'a, N> {
    #[inline(always)]
    pub fn of(glances: &'a Glances<'a>, numbers: &'a [Number]) -> Self {
        let mut view =
            View { glances, numbers, tops: [0; N], shown: 0, shown_twice: 0, roomy: 0, look: 0, unsorted: 0 };
        let mut bottle = 1;
        for &number in numbers {
            let glance = glances.get(number);
            view.tops[Self::entry(glance.top)] |= bottle;
            view.shown_twice |= view.shown & glance.shows;
            view.shown |= glance.shows;
            view.roomy |= select_unpredictable(glance.room > 0, bottle, 0);
            view.look += glance.look;
            view.unsorted += usize::from(!glance.is_sorted);
            bottle <<= 1;
        }
        view.look += COLOR_ON_TOP * view.shown.count_ones() as i32;
        view
    }

    /// In `tops`.
    #[inline(always)]
    fn entry(color: u8) -> usize {
        usize::from(color).min(N - 1)
    }

    /// Adds each pour that fits and isn't pointless. Of bottles that are just alike, the first stands for all.
    #[inline(always)]
    pub fn offer(&self, rule: PourRule, lets_colors_mix: bool, offers: &mut Vec<Offer>) {
        let empties = self.tops[Self::entry(NO_COLOR)];
        let open_to_all = if lets_colors_mix { self.roomy } else { empties };
        let sources =
            if open_to_all == 0 { self.matched() } else { ((1 << self.numbers.len()) - 1) & !empties };
        let mut last_source = NO_NUMBER;
        for from in bits(sources) {
            if std::mem::replace(&mut last_source, self.numbers[from]) == self.numbers[from] {
                continue;
            }
            let source = self.glances.get(self.numbers[from]);
            let targets = self.tops[Self::entry(source.top)] & self.roomy | open_to_all;
            let mut last_target = NO_NUMBER;
            for to in bits(targets & !(1 << from | empties & source.no_better)) {
                if std::mem::replace(&mut last_target, self.numbers[to]) == self.numbers[to] {
                    continue;
                }
                let target = self.glances.get(self.numbers[to]);
                if let Some(layers) = rule.amount(source.run, target.room) {
                    let Move(step) = Pour { from: from as u8, to: to as u8 }.into();
                    offers
                        .push(Offer { step, look: (self.look + self.change(source, target, layers)) as f32 });
                }
            }
        }
    }

    /// The bottles that have the same color on top as another one with room.
    #[inline(always)]
    fn matched(&self) -> u64 {
        let mut matched = 0;
        for tops in bits(self.shown_twice).map(|color| self.tops[Self::entry(color as u8)]) {
            let roomy = tops & self.roomy;
            let only_target = select_unpredictable(roomy.count_ones() == 1, roomy, 0);
            matched |= select_unpredictable(roomy == 0, 0, tops ^ only_target);
        }
        matched
    }

    /// How much worse a pour of so many layers makes the position look.
    #[inline(always)]
    fn change(&self, source: &Glance, target: &Glance, layers: u8) -> i32 {
        let of_baring = match source.under {
            NO_COLOR => -RUN - BOTTLE_IN_USE,
            under => -RUN + COLOR_ON_TOP * i32::from(self.shown >> under & 1 == 0),
        };
        let led_astray = if target.is_home_of & source.shows == 0 { layers } else { 0 };
        of_baring * i32::from(layers == source.run)
            + RUN * i32::from(target.top != source.top)
            + BOTTLE_IN_USE * i32::from(target.top == NO_COLOR)
            + LAYER_ASTRAY * (i32::from(led_astray) - i32::from(source.astray.min(layers)))
    }
}
