//! Ball sort in larger steps. A *lift* takes a whole run off a bottle, and shares it out among the *places* of its
//! color: the bottles that it tops, and empty ones. A bottle of one color is declared, as it gets its first ball, to be
//! a *home* that keeps its balls, or a *stop* that will give them up.
//!
//! Some shortest win is made of lifts. Copy any win, but move balls only when the original takes the last one from a
//! place, and then to places where the copy has fewer than the original. The copy's surplus over the original grows
//! by at most 1 with each move of the original, and falls by 1 with each of its own. So it is no longer.
//!
//! Among those wins:
//!
//! | Rule | Why |
//! |---|---|
//! | A lift fills one place to the brim before it turns to the next, and a home first. | A ball does best in the place that lasts longest. If it takes another ball's room there, that one can have its place. |
//! | A bottle of one color is never lifted into an empty one of its class. | The balls could have stayed. |
//! | Once a color's homes can hold all of it, each of its runs goes there as soon as it shows. | It needs no other place, and the rest are uncovered no later. |
//!
//! The copy finishes bottles at other times, so none of this holds where finishing one has effects.

use super::super::super::level::Pour;
use super::super::fills::{Fill, Fills, GONE, Id, NO_COLOR};
use super::super::sets::{has, only_if};
use crate::games::sort::fast::sets::SLOTS;
use crate::search::bits;
use crate::search::probe::{note, note_if};

/// A bottle's fill, with one of the marks below if it has been declared.
pub type Word = Id;
pub const HOME: Word = 1 << 15;
pub const STOP: Word = 1 << 14;

#[inline]
pub fn id_of(word: Word) -> Id {
    word & (STOP - 1)
}

#[derive(Clone)]
pub struct Yard<'a> {
    pub fills: &'a Fills,
    words: [Word; SLOTS],
    /// What each of `words` stands for, which spares the hot loops a look-up.
    contents: [&'a Fill; SLOTS],
    count: usize,
    /// For each color, the bottles that it tops.
    tops: [u64; SLOTS],
    homes: u64,
    /// For each color, the balls that its homes have no room for.
    homeless: [u8; SLOTS],
    totals: [u8; SLOTS],
    /// What has been moved since the position was loaded, with how many balls.
    pub moved: Vec<(Pour, u8)>,
    /// The words that were replaced since then.
    replaced: Vec<(usize, Word)>,
}

/// A point to come back to.
#[derive(Clone, Copy)]
struct Mark {
    moved: usize,
    replaced: usize,
}

impl<'a> Yard<'a> {
    /// `None` if a color has more balls than a byte counts.
    pub fn new(fills: &'a Fills, start: &[Id]) -> Option<Self> {
        let mut totals = [0_u8; SLOTS];
        for run in start.iter().flat_map(|&id| fills.runs(id)) {
            totals[usize::from(run.color)] = totals[usize::from(run.color)].checked_add(run.run)?;
        }
        Some(Yard {
            fills,
            words: [0; SLOTS],
            contents: [&fills[GONE]; SLOTS],
            count: start.len(),
            tops: [0; SLOTS],
            homes: 0,
            homeless: totals,
            totals,
            moved: Vec::new(),
            replaced: Vec::new(),
        })
    }

    pub fn load(&mut self, words: &[Word]) {
        (self.tops, self.homes, self.homeless) = ([0; SLOTS], 0, self.totals);
        for (bottle, &word) in words.iter().enumerate() {
            let fill = self.write(bottle, word);
            self.tops[usize::from(fill.color) % SLOTS] |= 1 << bottle;
            if word & HOME != 0 {
                self.homes |= 1 << bottle;
                self.homeless[usize::from(fill.color) % SLOTS] -= fill.capacity;
            }
        }
    }

    #[inline]
    pub fn words(&self) -> &[Word] {
        &self.words[..self.count]
    }

    /// The bottles touched since the position was loaded, and the moves that it took.
    #[inline]
    pub fn changes(&self) -> (u64, u32) {
        self.moved.iter().fold((0, 0), |(bottles, moves), &(pour, balls)| {
            (bottles | 1 << pour.from | 1 << pour.to, moves + u32::from(balls))
        })
    }

    #[inline]
    fn fill(&self, bottle: usize) -> &'a Fill {
        self.contents[bottle % SLOTS]
    }

    #[inline(always)]
    fn write(&mut self, bottle: usize, word: Word) -> &'a Fill {
        let fill = &self.fills[id_of(word)];
        self.words[bottle % SLOTS] = word;
        self.contents[bottle % SLOTS] = fill;
        fill
    }

    #[inline]
    fn tops(&self, color: u8) -> u64 {
        self.tops[usize::from(color) % SLOTS]
    }

    /// Returns the word that it had.
    #[inline]
    fn exchange(&mut self, bottle: usize, word: Word) -> Word {
        let (old, before) = (self.words[bottle % SLOTS], self.fill(bottle));
        let after = self.write(bottle, word);
        self.tops[usize::from(before.color) % SLOTS] ^= 1 << bottle;
        self.tops[usize::from(after.color) % SLOTS] ^= 1 << bottle;
        if (old ^ word) & HOME != 0 {
            self.homes ^= 1 << bottle;
            match word & HOME {
                0 => self.homeless[usize::from(before.color) % SLOTS] += before.capacity,
                _ => self.homeless[usize::from(after.color) % SLOTS] -= after.capacity,
            }
        }
        old
    }

    #[inline]
    fn set(&mut self, bottle: usize, word: Word) {
        let old = self.exchange(bottle, word);
        self.replaced.push((bottle, old));
    }

    #[inline]
    fn mark(&self) -> Mark {
        Mark { moved: self.moved.len(), replaced: self.replaced.len() }
    }

    #[inline]
    fn back_to(&mut self, mark: Mark) {
        self.moved.truncate(mark.moved);
        while self.replaced.len() > mark.replaced {
            let Some((bottle, word)) = self.replaced.pop() else { break };
            self.exchange(bottle, word);
        }
    }

    /// Puts as many of so many balls as fit into a bottle, and returns the rest. Their source is left as it is.
    #[inline]
    fn put(&mut self, from: usize, to: usize, balls: u8, declared: Word) -> u8 {
        let (word, fitting) = (self.words[to % SLOTS], balls.min(self.fill(to).room));
        let id = self.fill(to).poured_onto(id_of(word), self.fill(from).color, fitting);
        self.set(to, id | word & (HOME | STOP) | declared);
        self.moved.push((Pour { from: from as u8, to: to as u8 }, fitting));
        balls - fitting
    }

    /// Shows `visit` the position after each lift, and after all that then goes home.
    #[inline]
    pub fn each_lift(&mut self, visit: &mut impl FnMut(&Yard)) {
        for from in 0..self.count {
            let source = self.fill(from);
            if source.run > 0 && source.gives && !has(self.homes, from) && !self.is_repeat(from, u64::MAX) {
                self.share_out(from, source.run, visit);
            }
        }
    }

    /// Whether an earlier one of these bottles is the same.
    #[inline]
    fn is_repeat(&self, bottle: usize, among: u64) -> bool {
        let earlier = self.tops(self.fill(bottle).color) & among & ((1 << bottle) - 1);
        bits(earlier).any(|other| self.words[other] == self.words[bottle % SLOTS])
    }

    fn share_out(&mut self, from: usize, balls: u8, visit: &mut impl FnMut(&Yard)) {
        let (fills, source, mark) = (self.fills, self.fill(from), self.mark());
        if balls == 0 {
            self.set(from, source.below);
            self.send_home();
            visit(self);
            return self.back_to(mark);
        }
        let places = (self.tops(source.color) | self.tops(NO_COLOR)) & !(1 << from);
        let mut places =
            bits(places).fold(0, |set, to| set | only_if(fills.flow(source, self.fill(to)) > 0, to));
        if places & self.homes != 0 {
            note_if(places & !self.homes != 0, "a home before other places");
            places &= self.homes;
        }
        for to in bits(places) {
            let (word, target) = (self.words[to], self.fill(to));
            if self.is_repeat(to, places) || (source.pure && target.run == 0 && target.class == source.class)
            {
                continue;
            }
            let choices: &[Word] = match target.pure && word & (HOME | STOP) == 0 {
                false => &[0],
                true if self.can_be_home(to, source.color) => &[HOME, STOP],
                true => &[STOP],
            };
            for &declared in choices {
                let rest = self.put(from, to, balls, declared);
                note_if(rest > 0, "a run shared among places");
                self.share_out(from, rest, visit);
                self.back_to(mark);
            }
        }
    }

    #[inline]
    fn can_be_home(&self, bottle: usize, color: u8) -> bool {
        let id = id_of(self.words[bottle % SLOTS]);
        let with_a_ball = &self.fills[self.fill(bottle).poured_onto(id, color, 1)];
        with_a_ball.weight > 0 && with_a_ball.capacity <= self.homeless[usize::from(color) % SLOTS]
    }

    /// Homes are filled one after another, so at most one of a color's has room.
    #[inline]
    fn send_home(&mut self) {
        let mut has_moved = true;
        while std::mem::take(&mut has_moved) {
            for home in bits(self.homes) {
                let color = self.fill(home).color;
                if self.homeless[usize::from(color) % SLOTS] > 0 {
                    continue;
                }
                for from in bits(self.tops(color) & !self.homes) {
                    let source = self.fill(from);
                    if source.gives && source.run <= self.fill(home).room {
                        note("a run sent home");
                        self.put(from, home, source.run, 0);
                        self.set(from, source.below);
                        has_moved = true;
                    }
                }
            }
        }
    }
}
