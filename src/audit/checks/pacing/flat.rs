//! Long stretches in which the difficulty neither rises nor varies.

use std::ops::Range;

use super::curve::{Curve, Point};
use super::faults::Fault;
use crate::finding::Code;

/// The lowest and the highest difficulty, leaving out the most extreme tenth at each end.
fn band(points: &[Point], low: fn(&Point) -> f64, high: fn(&Point) -> f64) -> (f64, f64) {
    let nth = |end: fn(&Point) -> f64, index: usize| {
        *points.iter().map(end).collect::<Vec<f64>>().select_nth_unstable_by(index, f64::total_cmp).1
    };
    (nth(low, points.len() / 10), nth(high, points.len() - 1 - points.len() / 10))
}

pub fn stretches(curve: &Curve) -> Vec<Fault> {
    let (points, length, range) =
        (&curve.points, curve.settings.flat_length.get(), curve.settings.flat_range);
    let mut stretches: Vec<Range<usize>> = Vec::new();
    for (start, window) in points.windows(length).enumerate() {
        let (low, high) = band(window, |it| it.low, |it| it.high);
        match stretches.last_mut() {
            _ if high - low > range => {}
            Some(last) if start < last.end => last.end = start + length,
            _ => stretches.push(start..start + length),
        }
    }
    let fault = |stretch: Range<usize>| {
        // Its ends may be the outliers that the band left out.
        let (low, high) = band(&points[stretch.clone()], |it| it.difficulty, |it| it.difficulty);
        let is_inside = |at: &usize| (low..=high).contains(&points[*at].difficulty);
        let (at, last) = (stretch.clone().find(is_inside)?, stretch.clone().rfind(is_inside)?);
        // Twice the shortest flat stretch ranks with a spike that is a quarter over its threshold.
        let excess = curve.settings.spike / 8.0 * stretch.len() as f64 / length as f64;
        Some(Fault {
            code: Code::Flat,
            at,
            excess,
            reference: low.midpoint(high),
            length: last + 1 - at,
            is_by_tags: false,
        })
    };
    stretches.into_iter().filter_map(fault).collect()
}
