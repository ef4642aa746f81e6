//! Compares the arms of A/B tests, level by level.
//!
//! Among hundreds of comparisons, some would differ by chance alone. So each interval is widened until all of a pack's
//! hold together 19 times in 20 (Bonferroni).

use crate::audit::Level;
use crate::audit::fit::FEWEST_ATTEMPTS;
use crate::statistics::{Share, deviations};
use crate::telemetry::Results;

const FALSE_ALARMS: f64 = 0.05;
/// A smaller difference isn't worth a finding, however sure it is.
const LEAST_IN_WINS: f64 = 0.02;
const LEAST_IN_CHURN: f64 = 0.005;
/// The names of the arm that the others are compared with. With none of them, it is the first that has a name.
const CONTROLS: [&str; 3] = ["control", "baseline", "default"];

/// An arm's share less the control's.
#[derive(Clone, Copy)]
pub struct Difference {
    pub value: f64,
    pub low: f64,
    pub high: f64,
    pub is_real: bool,
}

/// How one arm stands to its level's control. Either is `None` for the control itself, and with too few plays.
#[derive(Clone, Copy, Default)]
pub struct Comparison {
    pub win_rate: Option<Difference>,
    pub churn: Option<Difference>,
}

impl Comparison {
    pub fn differs(&self) -> bool {
        [self.win_rate, self.churn].iter().flatten().any(|it| it.is_real)
    }
}

/// One level's A/B test.
pub struct Test {
    /// An index into its arms.
    pub control: usize,
    /// One for each of them.
    pub comparisons: Vec<Comparison>,
}

impl Test {
    pub fn differs(&self) -> bool {
        self.comparisons.iter().any(Comparison::differs)
    }
}

/// Players outside the test are the control only where there is no other.
fn control(arms: &[(String, Results)]) -> usize {
    let named: Vec<usize> = (0..arms.len()).filter(|&arm| !arms[arm].0.is_empty()).collect();
    let by_name = named.iter().find(|&&arm| CONTROLS.contains(&arms[arm].0.to_lowercase().as_str()));
    by_name.or(named.first().filter(|_| named.len() > 1)).copied().unwrap_or(0)
}

/// An arm's share and the control's, if both have enough tries.
type Pair = Option<[Share; 2]>;

/// For each arm, in wins and in churn.
fn pairs(arms: &[(String, Results)]) -> Vec<[Pair; 2]> {
    let wins = |it: &Results| {
        Some(Share::new(it.tally.wins, it.tally.attempts).thinned(it.clustering.unwrap_or(1.0)))
    };
    let churn = |it: &Results| it.reach.map(|reach| Share::new(reach.churned, reach.reached));
    let control = control(arms);
    let pair = |arm: usize, share: &dyn Fn(&Results) -> Option<Share>| {
        let pair = [share(&arms[arm].1)?, share(&arms[control].1)?];
        let is_compared = arm != control && !arms[arm].0.is_empty();
        (is_compared && pair.iter().all(|it| it.tries >= FEWEST_ATTEMPTS as f64)).then_some(pair)
    };
    (0..arms.len()).map(|arm| [pair(arm, &wins), pair(arm, &churn)]).collect()
}

/// Where the export doesn't tell who played, how alike one player's attempts are shows only in how much the arms differ
/// at a typical level.
fn hidden_clustering(pairs: impl Iterator<Item = [Share; 2]>) -> f64 {
    const MEDIAN_SQUARE_OF_CHANCE: f64 = 0.455;
    const FEWEST_PAIRS: usize = 30;
    /// More is a real difference at most levels.
    const MOST: f64 = 3.0;
    let mut squares: Vec<f64> = pairs.map(|[own, control]| own.above(control).powi(2)).collect();
    squares.sort_unstable_by(f64::total_cmp);
    let median = squares.get(squares.len() / 2).filter(|_| squares.len() >= FEWEST_PAIRS);
    median.map_or(1.0, |median| (median / MEDIAN_SQUARE_OF_CHANCE).clamp(1.0, MOST))
}

pub fn compare(levels: &mut [Level]) {
    let all: Vec<Vec<[Pair; 2]>> = levels.iter().map(|level| pairs(level.arms())).collect();
    let z = deviations(FALSE_ALARMS / 2.0 / all.iter().flatten().flatten().flatten().count().max(1) as f64);
    let has_players = levels.iter().filter_map(Level::results).any(|it| it.reach.is_some());
    let clustering =
        if has_players { 1.0 } else { hidden_clustering(all.iter().flatten().filter_map(|it| it[0])) };
    let difference = |[own, control]: [Share; 2], least: f64| {
        let (low, high) = own.thinned(clustering).difference(control.thinned(clustering), z);
        let value = own.rate() - control.rate();
        Difference { value, low, high, is_real: (low > 0.0 || high < 0.0) && value.abs() >= least }
    };
    let comparison = |[wins, churn]: [Pair; 2]| Comparison {
        win_rate: wins.map(|pair| difference(pair, LEAST_IN_WINS)),
        churn: churn.map(|pair| difference(pair, LEAST_IN_CHURN)),
    };
    for (level, pairs) in levels.iter_mut().zip(all).filter(|(_, pairs)| !pairs.is_empty()) {
        let test =
            Test { control: control(level.arms()), comparisons: pairs.into_iter().map(comparison).collect() };
        level.test = Some(test.into());
    }
}
