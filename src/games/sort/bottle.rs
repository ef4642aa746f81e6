//! One bottle, and how it is poured from.

use serde::{Deserialize, Serialize};

pub const MOST_LAYERS: usize = 16;

/// How much of the top run one pour moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PourRule {
    /// As much as fits.
    Fit,
    /// All of it or nothing.
    Whole,
    /// One layer.
    Unit,
}

impl PourRule {
    /// How many layers of a run go into a bottle with some room. `None` if the rule forbids the pour.
    #[inline]
    pub fn amount(self, run: u8, room: u8) -> Option<u8> {
        match self {
            PourRule::Fit => Some(run.min(room)),
            PourRule::Whole => (run <= room).then_some(run),
            PourRule::Unit => Some(1),
        }
    }
}

/// What shows when a hidden layer comes to the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Reveal {
    Layer,
    /// That layer, and those of its color directly below.
    Run,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bottle {
    pub height: u8,
    pub capacity: u8,
    /// Colors, bottom first, and zero from `height` up.
    pub slots: [u8; MOST_LAYERS],
    /// A bit for each hidden layer. The top one never is.
    pub hidden: u16,
    pub locked: bool,
    pub is_shut: bool,
    /// How often it was finished and emptied.
    pub emptied: u16,
}

impl Bottle {
    pub fn empty(capacity: u8) -> Self {
        Bottle { capacity, ..Bottle::default() }
    }

    pub fn names<'a>(&self, colors: &'a [String]) -> Vec<&'a str> {
        self.layers().iter().map(|&color| colors[usize::from(color)].as_str()).collect()
    }

    #[inline]
    pub fn layers(&self) -> &[u8] {
        &self.slots[..self.height.into()]
    }

    #[inline]
    pub fn top(&self) -> Option<u8> {
        self.layers().last().copied()
    }

    #[inline]
    pub fn room(&self) -> u8 {
        self.capacity - self.height
    }

    /// The visible layers of one color at the top.
    #[inline]
    pub fn run(&self) -> u8 {
        let Some(top) = self.top() else { return 0 };
        let mut below = self.height;
        while below > 0 && self.slots[usize::from(below - 1)] == top && !self.is_hidden(below - 1) {
            below -= 1;
        }
        self.height - below
    }

    /// Empty, or of one color.
    #[inline]
    pub fn is_pure(&self) -> bool {
        // All slots at once, since every replay asks this of every bottle: a byte is 0 if the next slot has its color.
        let slots = u128::from_le_bytes(self.slots);
        let bottom_run = (slots ^ slots >> u8::BITS).trailing_zeros() / u8::BITS + 1;
        bottom_run >= self.height.into()
    }

    #[inline]
    pub fn is_done(&self) -> bool {
        // `|` and `&`, since branches here can't be predicted.
        (self.height == 0) | ((self.room() == 0) & self.is_pure())
    }

    #[inline]
    pub fn take(&mut self, layers: u8) {
        self.slots[usize::from(self.height - layers)..].fill(0);
        self.height -= layers;
    }

    #[inline]
    pub fn add(&mut self, color: u8, layers: u8) {
        self.slots[self.height.into()..(self.height + layers).into()].fill(color);
        self.height += layers;
    }

    #[inline]
    pub fn is_hidden(&self, layer: u8) -> bool {
        self.hidden >> layer & 1 == 1
    }

    /// Takes layers off, and shows what comes to the top.
    #[inline]
    pub fn remove(&mut self, layers: u8, reveal: Reveal) {
        self.take(layers);
        self.reveal_top(reveal);
    }

    /// The same as [`Bottle::pours_until`] it is pure, without making them.
    #[inline]
    pub fn pours_until_pure(&self, rule: PourRule, reveal: Reveal) -> u32 {
        let borders = || self.layers().windows(2).map(|pair| pair[0] != pair[1]);
        match rule {
            _ if self.hidden != 0 => self.pours_until(rule, reveal, Bottle::is_pure).0,
            PourRule::Unit => borders().skip_while(|is_border| !is_border).count() as u32,
            PourRule::Fit | PourRule::Whole => borders().map(u32::from).sum(),
        }
    }

    /// The fewest pours from it after which `is_enough` holds or it is empty, and the bottle then.
    pub fn pours_until(
        mut self,
        rule: PourRule,
        reveal: Reveal,
        is_enough: impl Fn(&Bottle) -> bool,
    ) -> (u32, Bottle) {
        let mut pours = 0;
        while self.height > 0 && !is_enough(&self) {
            self.remove(if rule == PourRule::Unit { 1 } else { self.run() }, reveal);
            pours += 1;
        }
        (pours, self)
    }

    #[inline]
    pub fn reveal_top(&mut self, reveal: Reveal) {
        if self.height == 0 || !self.is_hidden(self.height - 1) {
            return;
        }
        let shown = match reveal {
            Reveal::Layer => 1,
            Reveal::Run => self.layers().iter().rev().take_while(|&&color| Some(color) == self.top()).count(),
        };
        self.hidden &= lowest(usize::from(self.height) - shown);
    }
}

/// The mask of the lowest layers.
pub fn lowest(layers: usize) -> u16 {
    ((1_u32 << layers) - 1) as u16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bottle_is_pure_unless_some_layer_has_another_color() {
        for height in 0..=MOST_LAYERS {
            // The color 0 looks like an empty slot.
            for (color, other) in [(0, 1), (1, 0), (59, 27)] {
                for odd_one in 0..=height {
                    let mut bottle = Bottle::empty(MOST_LAYERS as u8);
                    (0..height).for_each(|at| bottle.add(if at == odd_one { other } else { color }, 1));
                    let is_pure = bottle.layers().iter().all(|&layer| layer == bottle.slots[0]);
                    assert_eq!(bottle.is_pure(), is_pure, "{bottle:?}");
                }
            }
        }
    }
}
