//! Long runs of levels that almost nobody wins.

use std::ops::Range;

use super::curve::Curve;
use super::faults::Fault;
use crate::finding::Code;

/// Whose win rate a level is judged by.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    People,
    Prediction,
    Simulation,
}

/// So many levels of a wall may be winnable, as one in this many.
const GAPS: usize = 8;

impl Curve<'_> {
    /// The best evidence there is. A simulated rate is the high end of its range.
    pub fn win_rate(&self, at: usize) -> (f64, Source) {
        let level = self.level(at);
        let is_calibrated = self.pack.calibration.as_ref().is_some_and(|it| it.has_enough_data());
        match (level.well_played(), level.forecast().filter(|_| is_calibrated)) {
            (Some(tally), _) => (tally.win_rate(), Source::People),
            (None, Some(forecast)) => (forecast.win_rate, Source::Prediction),
            (None, None) => {
                (level.rating().map_or(0.0, |rating| rating.win_rate_range().1), Source::Simulation)
            }
        }
    }
}

pub fn walls(curve: &Curve) -> Vec<Fault> {
    let shortest = curve.settings.wall_length.get();
    let is_steep: Vec<bool> =
        (0..curve.points.len()).map(|at| curve.win_rate(at).0 < curve.settings.wall_win_rate).collect();
    let mut runs: Vec<Range<usize>> = Vec::new();
    for (start, window) in is_steep.windows(shortest).enumerate() {
        let gaps = window.iter().filter(|&&is_steep| !is_steep).count();
        if gaps > shortest / GAPS || !window[0] || !window[shortest - 1] {
            continue;
        }
        match runs.last_mut() {
            Some(last) if start <= last.end + 1 => last.end = start + shortest,
            _ => runs.push(start..start + shortest),
        }
    }
    let fault = |run: Range<usize>| {
        let steep = is_steep[run.clone()].iter().filter(|&&is_steep| is_steep).count() as f64;
        Fault::of_stretch(Code::Wall, run, steep, steep)
    };
    runs.into_iter().map(fault).collect()
}
