//! `[pack.pacing]`. The thresholds are in points of difficulty.

use std::num::NonZeroUsize;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use super::StatedCurve;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Pacing {
    /// Whether the levels are played in order. With `false`, as for daily levels, there are no findings about the campaign.
    pub ordered: bool,
    /// How many of a pack's first levels are its tutorial.
    pub tutorial_length: usize,
    /// A `spike` is more than this many points of difficulty above the hard levels around it.
    #[serde(deserialize_with = "threshold")]
    #[schemars(range(min = 0))]
    pub spike: f64,
    /// `no-breather` is about two levels in a row that are this many points above a typical level nearby.
    #[serde(deserialize_with = "threshold")]
    #[schemars(range(min = 0))]
    pub breather: f64,
    /// A `weak-finale` is more than this many points below a typical level of its chapter.
    #[serde(deserialize_with = "threshold")]
    #[schemars(range(min = 0))]
    pub finale: f64,
    /// A `tag-mismatch` is an easy level that is this many points above a typical hard one nearby.
    #[serde(deserialize_with = "threshold")]
    #[schemars(range(min = 0))]
    pub tag_mismatch: f64,
    /// How many levels in a row make a `flat` stretch.
    pub flat_length: NonZeroUsize,
    /// The levels of a `flat` stretch are within this many points of each other.
    #[serde(deserialize_with = "threshold")]
    #[schemars(range(min = 0))]
    pub flat_range: f64,
    /// How many levels in a row make a `wall`.
    pub wall_length: NonZeroUsize,
    /// The levels of a `wall` have a win rate below this.
    #[serde(deserialize_with = "share")]
    #[schemars(range(min = 0, max = 1))]
    pub wall_win_rate: f64,
    /// The fewest levels that make a `plateau`.
    pub plateau_length: NonZeroUsize,
    /// The difficulty that you want: pairs of a position, from 1, and a difficulty.
    #[schemars(with = "Option<Vec<(u32, f64)>>")]
    pub curve: Option<StatedCurve>,
    /// How many points a run of levels may lie from your `curve`. A single level may lie twice as far.
    #[serde(deserialize_with = "threshold")]
    #[schemars(range(min = 0))]
    pub off_curve: f64,
    /// For a level with random pieces: the share of its deals that may be impossible.
    #[serde(deserialize_with = "share")]
    #[schemars(range(min = 0, max = 1))]
    pub lost_deals: f64,
    /// The share of players that a proposed move limit lets win.
    #[serde(deserialize_with = "share")]
    #[schemars(range(min = 0, max = 1))]
    pub target_win_rate: f64,
    /// How many pacing findings of each kind are listed for one pack.
    pub most_findings: usize,
}

fn threshold<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    let points = Some(f64::deserialize(deserializer)?).filter(|&points| points >= 0.0);
    points.ok_or_else(|| serde::de::Error::custom("a threshold is a number from 0"))
}

fn share<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    let share = Some(f64::deserialize(deserializer)?).filter(|share| (0.0..=1.0).contains(share));
    share.ok_or_else(|| serde::de::Error::custom("a share is a number from 0 to 1"))
}

impl Default for Pacing {
    fn default() -> Self {
        Pacing {
            ordered: true,
            tutorial_length: 10,
            spike: 10.0,
            breather: 10.0,
            finale: 2.0,
            tag_mismatch: 4.0,
            flat_length: const { NonZeroUsize::new(12).unwrap() },
            flat_range: 7.0,
            wall_length: const { NonZeroUsize::new(8).unwrap() },
            wall_win_rate: 0.05,
            plateau_length: const { NonZeroUsize::new(30).unwrap() },
            curve: None,
            off_curve: 8.0,
            lost_deals: 0.1,
            target_win_rate: 0.5,
            most_findings: 5,
        }
    }
}
