//! Long stretches in which the difficulty neither rises nor varies.

use std::ops::Range;

use super::curve::{Curve, Point};
use super::faults::Fault;
use crate::finding::Code;

/// The lowest and the highest difficulty, leaving out the most extreme tenth at each end.
fn band(points: &[Point], low: fn(&Point) -> f64, high: fn(&Point) -> f64) -> (f64, f64) {
    let nth_lowest = |end: fn(&Point) -> f64, index: usize| {
        let mut values: Vec<f64> = points.iter().map(end).collect();
        let (_, value, _) = values.select_nth_unstable_by(index, f64::total_cmp);
        *value
    };
    let left_out = points.len() / 10;
    (nth_lowest(low, left_out), nth_lowest(high, points.len() - 1 - left_out))
}

pub fn stretches(curve: &Curve) -> Vec<Fault> {
    let shortest = curve.settings.flat_length.get();
    let mut stretches: Vec<Range<usize>> = Vec::new();
    for (start, window) in curve.points.windows(shortest).enumerate() {
        let (low, high) = band(window, |it| it.low, |it| it.high);
        if high - low > curve.settings.flat_range {
            continue;
        }
        match stretches.last_mut() {
            Some(last) if start < last.end => last.end = start + shortest,
            _ => stretches.push(start..start + shortest),
        }
    }
    stretches.into_iter().filter_map(|stretch| fault(curve, stretch)).collect()
}

fn fault(curve: &Curve, stretch: Range<usize>) -> Option<Fault> {
    // Its ends may be the outliers that the band left out.
    let (low, high) = band(&curve.points[stretch.clone()], |it| it.difficulty, |it| it.difficulty);
    let is_inside = |at: &usize| (low..=high).contains(&curve.points[*at].difficulty);
    let first = stretch.clone().find(is_inside)?;
    let last = stretch.clone().rfind(is_inside)?;
    // Twice the shortest flat stretch ranks with a spike that is a quarter over its threshold.
    let excess = curve.settings.spike / 8.0 * stretch.len() as f64 / curve.settings.flat_length.get() as f64;
    Some(Fault::of_stretch(Code::Flat, first..last + 1, excess, low.midpoint(high)))
}
