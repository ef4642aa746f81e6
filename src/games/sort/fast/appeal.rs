//! How much each pour appeals to a person, who likes to merge, to finish a bottle and to keep one empty.

use super::board::Board;
use super::fills::{Fill, SHUT};
use super::sets::{has, only_if};
use crate::games::sort::bottle::PourRule;
use crate::search::bits;

/// What a person can't see of a position.
pub struct View {
    /// The bottles that have a hidden layer.
    veiled: u64,
    /// Those in which one lies directly under the top run.
    blind: u64,
}

impl View {
    /// `hidden` is as at the start. It still holds under the top run, where nothing has ever been uncovered.
    pub fn of(board: &Board, hidden: &[u16]) -> View {
        let mut view = View { veiled: 0, blind: 0 };
        for (bottle, &layers) in hidden.iter().enumerate().filter(|(_, layers)| **layers != 0) {
            let fill = board.fill(bottle);
            let buried = fill.height() - fill.run;
            let still_hidden = u32::from(layers) & ((1 << buried) - 1);
            view.veiled |= only_if(still_hidden != 0, bottle);
            view.blind |= only_if(still_hidden != 0 && still_hidden.ilog2() + 1 == u32::from(buried), bottle);
        }
        view
    }

    pub fn is_veiled(&self) -> bool {
        self.veiled != 0
    }

    /// The bottles that are seen to be empty or of one color.
    fn pure(&self, board: &Board) -> u64 {
        board.pure & !self.veiled
    }

    /// The bottles that a person would think of pouring from.
    #[inline]
    pub fn sources(&self, board: &Board) -> u64 {
        let finished = bits(board.pure & !board.roomy).filter(|&bottle| board.fill(bottle).is_sorted);
        finished.fold(board.all() & !board.empties() & !board.tops(SHUT), |set, bottle| set & !(1 << bottle))
    }

    /// The fill that shows once the top run is gone, if the person can tell and it isn't empty.
    #[inline]
    fn under<'a>(&self, board: &Board<'a>, bottle: usize) -> Option<&'a Fill> {
        Some(&board.fills[board.fill(bottle).below]).filter(|under| under.run > 0 && !has(self.blind, bottle))
    }

    /// Whether taking off the top run is seen to leave one color.
    #[inline]
    fn is_nearly_pure(&self, board: &Board, bottle: usize) -> bool {
        !has(self.veiled, bottle) && self.under(board, bottle).is_some_and(|under| under.pure)
    }

    /// In points, or `None` if the pour is illegal or plainly pointless.
    #[inline]
    pub fn appeal(&self, board: &Board, from: usize, to: usize) -> Option<i32> {
        let (source, target) = (board.fill(from), board.fill(to));
        if board.fills.flow(source, target) == 0 {
            return None;
        }
        let mut appeal = if target.run == 0 {
            self.of_spilling(board, from, to)?
        } else {
            self.of_merging(board, from, to)
        };
        if source.run > target.room {
            appeal -= 60;
        } else if let Some(under) = self.under(board, from) {
            appeal += self.of_uncovering(board, from, under);
        }
        Some(appeal)
    }

    /// Into an empty bottle.
    #[inline]
    fn of_spilling(&self, board: &Board, from: usize, to: usize) -> Option<i32> {
        let (source, target) = (board.fill(from), board.fill(to));
        let pure = self.pure(board);
        // A bottle that is meant for this color costs nothing to use.
        let meant = if board.fills.class(target).takes == 1 << source.color { 50 } else { 0 };
        if has(pure, from) {
            return (source.class != target.class)
                .then_some(meant + if source.weight == 0 { 10 } else { -20 });
        }
        let others = board.tops(source.color) & !(1 << from);
        if others & board.roomy & pure != 0 {
            return Some(meant - 55);
        }
        let follower = |other: usize| {
            let has_sequel = self.under(board, other).is_some_and(|under| board.tops(under.color) != 0);
            12 + 20 * i32::from(self.is_nearly_pure(board, other)) + 8 * i32::from(has_sequel)
        };
        Some(meant + bits(others).map(follower).sum::<i32>() + 4 * i32::from(source.run) - 25)
    }

    /// Onto its own color.
    #[inline]
    fn of_merging(&self, board: &Board, from: usize, to: usize) -> i32 {
        let (source, target) = (board.fill(from), board.fill(to));
        let pure = self.pure(board);
        // Single balls that go to the shorter run would only come back.
        let is_backward = board.fills.rule == PourRule::Unit && source.run > target.run;
        match (has(pure, from), has(pure, to)) {
            // A weight of 0 means that the color can't end there.
            (true, _) if source.weight == 0 => 60,
            (true, true) if target.weight == 0 => -40,
            (true, true) if is_backward => 0,
            (_, true) => 60,
            (true, false) if board.empties() != 0 => -30,
            (true, false) => 15,
            (false, false) if is_backward => 10,
            (false, false) => 35,
        }
    }

    /// Whether there is a good pour to follow, and a way to get an empty bottle back.
    #[inline]
    fn of_uncovering(&self, board: &Board, from: usize, under: &Fill) -> i32 {
        let matches = board.tops(under.color);
        let is_nearly_pure = self.is_nearly_pure(board, from);
        let next_goes_home = matches & board.roomy & self.pure(board) != 0;
        let frees_a_bottle = is_nearly_pure && matches & board.roomy != 0;
        let points = [(is_nearly_pure, 25), (matches != 0, 12), (next_goes_home, 12), (frees_a_bottle, 25)];
        points.iter().filter(|(holds, _)| *holds).map(|(_, points)| points).sum()
    }
}
