//! How well predictions match what was observed.

use crate::audit::fit::regression::dot;

#[derive(Clone, Copy, Debug)]
pub struct Score {
    /// Spearman's. `None` if either side is the same for every level.
    pub rank_correlation: Option<f64>,
    /// Between win rates, without its sign.
    pub mean_error: f64,
}

impl Score {
    /// Each pair is a predicted and an observed win rate. There must be at least one.
    pub fn of(pairs: &[(f64, f64)]) -> Score {
        let rounded = |value: f64| (value * 1000.0).round() / 1000.0;
        let (predicted, observed): (Vec<f64>, Vec<f64>) = pairs.iter().copied().unzip();
        let errors: f64 = pairs.iter().map(|(predicted, observed)| (predicted - observed).abs()).sum();
        Score {
            rank_correlation: rank_correlation(&predicted, &observed).map(rounded),
            mean_error: rounded(errors / pairs.len() as f64),
        }
    }
}

pub fn rank_correlation(a: &[f64], b: &[f64]) -> Option<f64> {
    let (a, b) = (centered_ranks(a), centered_ranks(b));
    let spread = (dot(&a, &a) * dot(&b, &b)).sqrt();
    (spread > 0.0).then(|| dot(&a, &b) / spread)
}

/// Equal values share the mean of their ranks.
fn centered_ranks(values: &[f64]) -> Vec<f64> {
    let mut ordered = values.to_vec();
    ordered.sort_unstable_by(f64::total_cmp);
    let rank = |value: &f64| {
        let below = ordered.partition_point(|other| other < value);
        let above = values.len() - ordered.partition_point(|other| other <= value);
        (below as f64 - above as f64) / 2.0
    };
    values.iter().map(rank).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_share_a_rank() {
        let score = Score::of(&[(0.1, 0.5), (0.2, 0.6), (0.3, 0.7), (0.4, 0.8), (0.5, 0.7)]);
        assert_eq!((score.rank_correlation, score.mean_error), (Some(0.821), 0.36));
        assert_eq!(Score::of(&[(0.1, 0.5), (0.2, 0.5)]).rank_correlation, None);
    }
}
