//! What a finished bottle sets off on the packed position: shut bottles open, and finished ones empty.
//!
//! Neither changes the usual bound, so a pour's waste is the same with its effects as without.

use super::board::Board;
use super::fills::{Id, SHUT};
use crate::search::bits;
use crate::search::probe::note;

impl Board<'_> {
    #[cold]
    pub(super) fn settle(&mut self) {
        self.unsettled.push(self.ids);
        // A bottle that opens may be finished itself.
        while self.open_what_can() {}
        if !self.fills.empties {
            return;
        }
        let finished = self.finished();
        for bottle in bits(finished) {
            note("a bottle that empties");
            self.set(bottle, self.fills.emptied(self.id(bottle)));
        }
        for bottle in bits(self.tops(SHUT)) {
            if self.fills.shut(self.id(bottle)).is_some_and(|shut| shut.gate.finished.is_some()) {
                note("a count that goes down");
                self.set(bottle, self.id(bottle) + finished.count_ones() as Id);
            }
        }
    }

    #[cold]
    pub(super) fn unsettle(&mut self) {
        if let Some(ids) = self.unsettled.pop() {
            self.load(&ids[..self.ids().len()]);
        }
    }

    fn finished(&self) -> u64 {
        let full = bits(self.pure & !self.roomy);
        full.filter(|&bottle| self.fill(bottle).has_effects).fold(0, |set, bottle| set | 1 << bottle)
    }

    /// Returns whether any bottle opened.
    fn open_what_can(&mut self) -> bool {
        let finished = self.finished();
        let (mut colors, mut watchers) = (0_u64, 0_u64);
        for fill in bits(finished).map(|bottle| self.fill(bottle)) {
            colors |= 1 << fill.color;
            watchers |= self.fills.class(fill).watchers;
        }
        let were_shut = self.tops(SHUT);
        for bottle in bits(were_shut) {
            let Some(shut) = self.fills.shut(self.id(bottle)) else { continue };
            let has_enough = shut.gate.finished.is_some_and(|needed| finished.count_ones() >= needed);
            if has_enough || shut.gate.colors & colors != 0 || shut.bit & watchers != 0 {
                note("a bottle that opens");
                self.set(bottle, shut.opened);
            }
        }
        self.tops(SHUT) != were_shut
    }
}
