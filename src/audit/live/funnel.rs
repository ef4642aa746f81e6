//! Where a pack loses its players, and how many a troubled level costs.

use std::ops::Range;

use super::neighbors::{Shares, Standout};
use crate::audit::Level;
use crate::sorting::sorted_set;
use crate::statistics::Share;
use crate::telemetry::Results;

/// However sure it is, a share has to be so many times the usual one to matter, and by so many players.
const LEAST_RATIO: f64 = 1.5;
const FEWEST_PLAYERS: f64 = 5.0;
/// And so much more of the wins have to need boosters.
const LEAST_BOOSTER_GAP: f64 = 0.1;
/// For a cost, less will do: in times the usual share, and in standard deviations.
const COSTLY_RATIO: f64 = 1.25;
const COSTLY_HEIGHT: f64 = 2.0;
/// The players who leave for each lost attempt, where the export doesn't tell. It only ranks findings.
const ASSUMED_LEAVING: f64 = 0.02;

/// The players that a finding costs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    pub players: f64,
    /// Whether the export tells who played, so that the figure can be shown.
    pub is_counted: bool,
}

impl Cost {
    pub fn shown(self) -> Option<u64> {
        self.is_counted.then_some(self.players.round() as u64)
    }
}

pub struct Funnel {
    /// Players who left, of those who came.
    leaving: Shares,
    /// The same, of the times that someone lost or gave up.
    leaving_on_a_loss: Shares,
    losses: Shares,
    boosted: Shares,
    /// Over the whole pack, if the export tells who played.
    leavers_per_loss: Option<f64>,
}

fn leaving(results: &Results) -> Option<Share> {
    results.reach.map(|reach| Share::new(reach.left, reach.entered))
}

fn leaving_on_a_loss(results: &Results) -> Option<Share> {
    results.reach.map(|reach| {
        Share::new(reach.left, results.tally.losses().saturating_add(reach.left - reach.churned))
    })
}

impl Funnel {
    pub fn of(levels: &[Level]) -> Funnel {
        let shares = |share: fn(&Results) -> Option<Share>| {
            let of_level = |level: &Level| level.results().and_then(share).unwrap_or_default();
            Shares::of(levels.iter().map(of_level).collect())
        };
        let all = levels.iter().filter_map(Level::results).filter_map(leaving_on_a_loss).reduce(Share::and);
        Funnel {
            leaving: shares(leaving),
            leaving_on_a_loss: shares(leaving_on_a_loss),
            losses: shares(|it| Some(Share::new(it.tally.losses(), it.tally.attempts))),
            boosted: shares(|it| Some(Share::new(it.boosted?, it.tally.wins))),
            leavers_per_loss: all.map(Share::rate),
        }
    }

    /// A level may lose players because it is lost often, or because those who lose it give up. The second varies far
    /// less between levels, so it shows much sooner when it is looked at alone.
    pub fn churn_spikes(&self) -> Vec<Standout> {
        let standouts = [self.leaving.standouts(), self.leaving_on_a_loss.standouts()];
        let levels = sorted_set(standouts.iter().flatten().map(|it| it.level));
        levels
            .into_iter()
            .filter_map(|level| self.leaving.compare(level..level + 1))
            .filter(matters)
            .collect()
    }

    pub fn booster_walls(&self) -> Vec<Standout> {
        let is_wall = |it: &Standout| matters(it) && it.own.rate() - it.usual.rate() >= LEAST_BOOSTER_GAP;
        self.boosted.standouts().into_iter().filter(is_wall).collect()
    }

    /// The players who leave at these levels beyond what is usual around them, or would for the extra losses.
    pub fn cost(&self, levels: Range<usize>) -> Cost {
        self.cost_of(excess(&self.leaving, levels.clone()), excess(&self.losses, levels))
    }

    /// For levels that are dull rather than hard: only the players who leave beyond what their losses explain.
    pub fn cost_of_boredom(&self, levels: Range<usize>) -> Cost {
        let leavers = excess(&self.leaving, levels.clone()).min(excess(&self.leaving_on_a_loss, levels));
        self.cost_of(leavers, 0.0)
    }

    /// The larger of the players who left and those whom so many setbacks usually drive away.
    pub fn cost_of(&self, leavers: f64, setbacks: f64) -> Cost {
        let players = leavers.max(setbacks * self.leavers_per_loss.unwrap_or(ASSUMED_LEAVING)).max(0.0);
        Cost { players, is_counted: self.leavers_per_loss.is_some() }
    }
}

fn excess(shares: &Shares, levels: Range<usize>) -> f64 {
    let is_costly = |it: &Standout| {
        it.own.rate() >= COSTLY_RATIO * it.usual.rate() && it.own.above(it.usual) >= COSTLY_HEIGHT
    };
    shares.compare(levels).filter(is_costly).map_or(0.0, |it| it.excess())
}

fn matters(standout: &Standout) -> bool {
    standout.own.rate() >= LEAST_RATIO * standout.usual.rate() && standout.excess() >= FEWEST_PLAYERS
}
