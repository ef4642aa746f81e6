//! `[pack.pacing]`. The thresholds are in points of difficulty.

use std::num::NonZeroUsize;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use super::StatedCurve;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Pacing {
    /// How many of a pack's first levels teach.
    pub tutorial_length: usize,
    /// Points above the nearby peaks.
    #[serde(deserialize_with = "threshold")]
    #[schemars(range(min = 0))]
    pub spike: f64,
    /// Points above the nearby median.
    #[serde(deserialize_with = "threshold")]
    #[schemars(range(min = 0))]
    pub breather: f64,
    /// Points below the chapter's median.
    #[serde(deserialize_with = "threshold")]
    #[schemars(range(min = 0))]
    pub finale: f64,
    /// Points past the levels of another tag.
    #[serde(deserialize_with = "threshold")]
    #[schemars(range(min = 0))]
    pub tag_mismatch: f64,
    /// Levels in a flat stretch.
    pub flat_length: NonZeroUsize,
    /// Points within which they lie.
    #[serde(deserialize_with = "threshold")]
    #[schemars(range(min = 0))]
    pub flat_range: f64,
    /// Levels in a wall.
    pub wall_length: NonZeroUsize,
    /// The win rate that they stay under.
    #[serde(deserialize_with = "share")]
    #[schemars(range(min = 0, max = 1))]
    pub wall_win_rate: f64,
    /// The fewest levels in a plateau.
    pub plateau_length: NonZeroUsize,
    /// The difficulty that you want: pairs of a position, from 1, and a difficulty.
    #[schemars(with = "Option<Vec<(u32, f64)>>")]
    pub curve: Option<StatedCurve>,
    /// Points that a stretch may lie off that curve. One level may lie twice as far.
    #[serde(deserialize_with = "threshold")]
    #[schemars(range(min = 0))]
    pub off_curve: f64,
    /// The share of a random level's deals that may be unwinnable.
    #[serde(deserialize_with = "share")]
    #[schemars(range(min = 0, max = 1))]
    pub lost_deals: f64,
    /// The share of simulated players that a proposed move limit lets win.
    #[serde(deserialize_with = "share")]
    #[schemars(range(min = 0, max = 1))]
    pub target_win_rate: f64,
    /// Of each measured kind, in one pack.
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
