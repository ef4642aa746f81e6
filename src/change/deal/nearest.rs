//! Picks, among one dealer's candidates, the one nearest to the planned difficulty.

use std::collections::HashSet;

use rand::Rng;

use super::{Dealer, Wanted};
use crate::change::trial::Trial;
use crate::players::Sampling;
use crate::rules::Random;

/// After so many have been played, the nearest will do.
const MOST_PLAYED: usize = 500;
/// A few games are enough to throw out most candidates, and are off by up to so many points.
const SCREENING: Sampling = Sampling::of(48, 0);
const SCREENING_ERROR: f64 = 3.0;
/// In points of difficulty, for a share of lost deals past what the config allows.
const OF_LOST_DEALS: f64 = 1000.0;

/// With how far it is from the plan.
type Judged = (f64, Trial);

impl<D: Dealer> Wanted<'_, D> {
    /// How much harder than planned a level with this difficulty is.
    pub(super) fn excess(&self, difficulty: f64) -> f64 {
        let excess = difficulty - self.difficulty;
        if self.may_be_easier { excess.max(0.0) } else { excess }
    }

    pub(super) fn nearest(
        &self,
        tolerance: f64,
        taken: &HashSet<blake3::Hash>,
        mut random: Random,
    ) -> Option<Trial> {
        let mut dealer = self.dealer.clone();
        let (mut judged, mut screened_out) = (None, None);
        let (mut played, mut nodes) = (0, 0);
        for _ in 0..D::MOST_DEALT {
            if played == MOST_PLAYED || nodes > 4 * self.tester.max_nodes() {
                break;
            }
            let is_new = |trial: &Trial| !taken.contains(&trial.puzzle.fingerprint());
            let Some(trial) = dealer.deal(self.tester, &mut random, &mut nodes).filter(is_new) else {
                continue;
            };
            let Some(rough) = trial.outcome.play(&*trial.puzzle, SCREENING) else { continue };
            played += 1;
            let excess = self.excess(rough.difficulty);
            dealer.learn(excess);
            if excess.abs() > tolerance + SCREENING_ERROR {
                screened_out = nearer(screened_out, Some((excess.abs(), trial)));
                continue;
            }
            judged = nearer(judged, self.judge(trial, tolerance, &mut random));
            if let Some((_, trial)) = judged.take_if(|(miss, _)| *miss <= tolerance) {
                return Some(trial);
            }
        }
        let runner_up = screened_out.and_then(|(_, trial)| self.judge(trial, tolerance, &mut random));
        nearer(judged, runner_up).map(|(_, trial)| trial)
    }

    /// As an audit will. One that is near enough by that has to be so for fresh players too.
    fn judge(&self, mut trial: Trial, tolerance: f64, random: &mut Random) -> Option<Judged> {
        self.tester.solve_fully(&mut trial);
        let mut miss = self.excess(trial.difficulty()?).abs();
        if miss <= tolerance {
            miss = miss.max(self.excess(trial.fresh_difficulty(random.next_u64())?).abs());
        }
        let unlucky = (trial.lost_deals() - self.tester.settings.pacing.lost_deals).max(0.0);
        Some((miss + OF_LOST_DEALS * unlucky, trial))
    }
}

fn nearer(one: Option<Judged>, other: Option<Judged>) -> Option<Judged> {
    one.into_iter().chain(other).min_by(|a, b| a.0.total_cmp(&b.0))
}
