//! What people did on one level.

use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub attempts: u64,
    pub wins: u64,
}

impl Tally {
    /// There must be an attempt.
    pub fn win_rate(self) -> f64 {
        self.wins as f64 / self.attempts as f64
    }

    pub fn losses(self) -> u64 {
        self.attempts.saturating_sub(self.wins)
    }

    pub(super) fn add(&mut self, more: Tally) {
        self.attempts = self.attempts.saturating_add(more.attempts);
        self.wins = self.wins.saturating_add(more.wins);
    }
}

/// Counts of players. One who was seen lately hasn't left, whatever they have won.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reach {
    /// Those who have won or lost an attempt.
    pub reached: u64,
    /// Those of them who left without a win.
    pub churned: u64,
    /// The same two, with those who only started the level.
    pub entered: u64,
    pub left: u64,
}

/// Of one arm of an A/B test, or of all who played.
#[derive(Clone, Debug, Default)]
pub struct Results {
    pub tally: Tally,
    /// The wins that used a booster, if the export tells.
    pub boosted: Option<u64>,
    /// The attempts that took each number of moves, of those that tell.
    pub by_moves: BTreeMap<u32, Tally>,
    /// If the export tells who played.
    pub reach: Option<Reach>,
    /// One player's attempts are alike. This is how many times more the win rate varies for that, if it is known.
    pub clustering: Option<f64>,
}

impl Results {
    pub fn churn(&self) -> Option<f64> {
        self.reach.filter(|reach| reach.reached > 0).map(|reach| reach.churned as f64 / reach.reached as f64)
    }

    pub fn booster_rate(&self) -> Option<f64> {
        Some(self.boosted.filter(|_| self.tally.wins > 0)? as f64 / self.tally.wins as f64)
    }

    /// All but what is counted by players, since one player may be in both.
    pub(super) fn add(&mut self, more: &Results) {
        self.tally.add(more.tally);
        self.boosted =
            more.boosted.map(|boosted| boosted.saturating_add(self.boosted.unwrap_or(0))).or(self.boosted);
        more.by_moves.iter().for_each(|(&moves, &tally)| self.by_moves.entry(moves).or_default().add(tally));
    }
}

/// One level's.
#[derive(Clone, Debug, Default)]
pub struct Plays {
    /// On today's version.
    pub all: Results,
    /// The same for each arm, by name. Players outside the test have an empty one. There are none with no test.
    pub arms: Vec<(String, Results)>,
    pub other_versions: Tally,
}
