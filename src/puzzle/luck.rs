//! Levels that the game deals differently each time.

use std::ops::Deref;

use super::Puzzle;
use crate::statistics::{Z_95, wilson};

pub use super::Deals;

pub const DEFAULT_DEALS: u32 = 32;
pub const MOST_DEALS: u32 = 100_000;

/// How the deals went, for a solver that knows all the pieces to come.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize, serde::Serialize)]
pub struct Luck {
    pub deals: u32,
    /// Each win was replayed.
    pub won: u32,
    /// Each loss is proven.
    pub lost: u32,
    /// The deal that the level's solution is for.
    pub first_won: Option<u32>,
    pub first_lost: Option<u32>,
}

impl Luck {
    pub fn undecided(&self) -> u32 {
        self.deals - self.won - self.lost
    }

    pub fn share(&self, deals: u32) -> f64 {
        f64::from(deals) / f64::from(self.deals)
    }

    /// A 95% interval for the share of all deals that can be won, whichever way the undecided ones go.
    pub fn winnable(&self) -> (f64, f64) {
        let deals = f64::from(self.deals);
        (wilson(self.won.into(), deals, Z_95).0, wilson((self.deals - self.lost).into(), deals, Z_95).1)
    }

    /// What is behind most losses of players who win so often. `None` if they don't lose, or the undecided deals
    /// could tip it.
    pub fn blame(&self, win_rate: f64) -> Option<Blame> {
        let half_of_losses = (1.0 - win_rate) / 2.0;
        if half_of_losses <= 0.0 {
            None
        } else if self.share(self.lost) >= half_of_losses {
            Some(Blame::Luck)
        } else {
            (self.share(self.deals - self.won) < half_of_losses).then_some(Blame::Skill)
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blame {
    /// The deal couldn't be won.
    Luck,
    /// It could have been.
    Skill,
}

impl Blame {
    pub fn name(self) -> &'static str {
        match self {
            Blame::Luck => "luck",
            Blame::Skill => "skill",
        }
    }
}

/// The puzzle that some moves are played in.
pub enum InPlay<'a> {
    AsItIs(&'a dyn Puzzle),
    Dealt(Box<dyn Puzzle + 'a>),
}

impl<'a> InPlay<'a> {
    pub fn of(puzzle: &'a dyn Puzzle, deal: Option<u32>) -> Self {
        match puzzle.deals().zip(deal) {
            Some((deals, number)) => InPlay::Dealt(deals.deal(number)),
            None => InPlay::AsItIs(puzzle),
        }
    }
}

impl<'a> Deref for InPlay<'a> {
    type Target = dyn Puzzle + 'a;

    fn deref(&self) -> &Self::Target {
        match self {
            InPlay::AsItIs(puzzle) => *puzzle,
            InPlay::Dealt(puzzle) => &**puzzle,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn undecided_deals_widen_the_interval_and_may_leave_the_blame_open() {
        let luck = |won, lost| Luck { deals: 32, won, lost, ..Luck::default() };
        assert_eq!(luck(16, 0).winnable(), (luck(16, 16).winnable().0, luck(32, 0).winnable().1));
        assert_eq!(luck(16, 16).blame(0.3), Some(Blame::Luck));
        assert_eq!(luck(30, 0).blame(0.3), Some(Blame::Skill));
        assert_eq!(luck(16, 0).blame(0.3), None);
        assert_eq!(luck(32, 0).blame(1.0), None);
    }
}
