//! Finds the levels at which some share is higher than their neighbors and chance explain.
//!
//! Levels differ by design, and with thousands of players every such difference is beyond chance. So a level has to stand
//! out from how much the pack's levels usually differ from their neighbors, too.

use std::ops::Range;

use crate::sorting::Sorting;
use crate::statistics::{Share, bisect, deviations};

/// On each side.
const NEIGHBORS: usize = 8;
/// A side with fewer can't stand alone.
const FEWEST_NEIGHBORS: usize = 3;
/// The chance that a pack in which nothing is wrong has any level stand out.
const FALSE_ALARMS: f64 = 0.05;
/// Levels are taken to differ by at least this much, as a standard deviation of the log odds.
const LEAST_SPREAD: f64 = 0.15;
/// The spread is measured on the levels where so many hits are usual, and on at least so many levels.
const WELL_MEASURED: f64 = 10.0;
const FEWEST_MEASURED: usize = 20;

#[derive(Clone, Copy)]
pub struct Standout {
    /// An index into the pack's levels.
    pub level: usize,
    pub own: Share,
    pub usual: Share,
}

impl Standout {
    /// The hits beyond the usual.
    pub fn excess(&self) -> f64 {
        self.own.hits - self.own.tries * self.usual.rate()
    }

    /// In standard deviations of chance and of a spread between levels together.
    fn height(&self, spread: f64) -> f64 {
        let by_chance = self.own.above(self.usual);
        let gap = (self.own.log_odds() - self.usual.log_odds()).abs().max(f64::EPSILON);
        by_chance / libm::hypot(1.0, spread * by_chance / gap)
    }
}

/// One share for each level of a pack.
pub struct Shares {
    all: Vec<Share>,
    /// The indexes of those with any tries.
    played: Vec<usize>,
}

impl Shares {
    pub fn of(all: Vec<Share>) -> Shares {
        Shares { played: (0..all.len()).filter(|&level| all[level].tries > 0.0).collect(), all }
    }

    /// Some levels together, beside the higher of their two sides. So a slope raises nothing.
    pub fn compare(&self, levels: Range<usize>) -> Option<Standout> {
        let [first, end] =
            [levels.start, levels.end].map(|level| self.played.partition_point(|&it| it < level));
        let before = &self.played[first.saturating_sub(NEIGHBORS)..first];
        let after = &self.played[end..self.played.len().min(end + NEIGHBORS)];
        let sides = [before, after].into_iter().filter(|side| side.len() >= FEWEST_NEIGHBORS);
        let higher = sides.map(|side| self.middle(side)).max_by(|a, b| a.rate().total_cmp(&b.rate()));
        let usual = higher.unwrap_or_else(|| self.middle(&[before, after].concat()));
        let tries: f64 = self.all[levels.clone()].iter().map(|it| it.tries).sum();
        // One troubled level is no fault of the stretch that it is in.
        let typical = self.middle(&self.played[first..end]);
        let own = typical.thinned(typical.tries / tries);
        (tries > 0.0 && usual.tries > 0.0).then_some(Standout { level: levels.start, own, usual })
    }

    /// Without the highest and the lowest, so that one troubled level doesn't hide the next.
    fn middle(&self, levels: &[usize]) -> Share {
        let mut shares: Vec<Share> = levels.iter().map(|&level| self.all[level]).collect();
        shares.order_by(|a, b| a.rate().total_cmp(&b.rate()));
        let left_out = usize::from(shares.len() > FEWEST_NEIGHBORS);
        shares[left_out..shares.len() - left_out].iter().copied().fold(Share::default(), Share::and)
    }

    pub fn standouts(&self) -> Vec<Standout> {
        let mut all: Vec<Standout> =
            self.played.iter().filter_map(|&level| self.compare(level..level + 1)).collect();
        let spread = spread(all.clone());
        let threshold = deviations(FALSE_ALARMS / all.len() as f64);
        all.retain(|it| it.height(spread) > threshold);
        all
    }
}

/// The spread at which the levels that are high, but not the few highest, are as high as they would be by chance.
fn spread(mut levels: Vec<Standout>) -> f64 {
    let usual_hits = |it: &Standout| it.own.tries * it.usual.rate();
    levels.order_by(|a, b| usual_hits(b).total_cmp(&usual_hits(a)));
    levels.truncate(levels.partition_point(|it| usual_hits(it) >= WELL_MEASURED).max(FEWEST_MEASURED));
    let highest = (levels.len() / 25).max(3).min(levels.len() / 3);
    let expected = deviations((highest as f64 + 0.5) / levels.len() as f64);
    let is_too_small = |spread| levels.iter().filter(|it| it.height(spread) > expected).count() > highest;
    bisect(LEAST_SPREAD, 5.0, is_too_small)
}
