//! Long stretches in which the difficulty neither rises nor varies.

use std::ops::Range;

use super::curve::{Curve, Point};
use super::faults::Fault;
use crate::config::Pacing;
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
    let faults = alike(&curve.points, curve.settings).into_iter().filter_map(|stretch| fault(curve, stretch));
    faults.filter(|fault| is_dull(curve, fault.points())).collect()
}

/// People may win evenly on levels that are far from alike: a studio tunes its limits for that. So their results make a
/// stretch dull only if the simulated players find it flat too, or if more of them leave there.
fn is_dull(curve: &Curve, stretch: Range<usize>) -> bool {
    let Some(funnel) = &curve.pack.funnel else { return true };
    let points = curve.part(stretch).simulated().points;
    let levels = points[0].level..points[points.len() - 1].level + 1;
    let shortest = curve.settings.flat_length.get().min(points.len());
    points.windows(shortest).any(|window| is_narrow(window, curve.settings))
        || funnel.cost_of_boredom(levels).players > 0.0
}

fn is_narrow(points: &[Point], settings: &Pacing) -> bool {
    let (low, high) = band(points, |it| it.low, |it| it.high);
    high - low <= settings.flat_range
}

fn alike(points: &[Point], settings: &Pacing) -> Vec<Range<usize>> {
    let shortest = settings.flat_length.get();
    let mut stretches: Vec<Range<usize>> = Vec::new();
    for (start, window) in points.windows(shortest).enumerate() {
        if !is_narrow(window, settings) {
            continue;
        }
        match stretches.last_mut() {
            Some(last) if start < last.end => last.end = start + shortest,
            _ => stretches.push(start..start + shortest),
        }
    }
    stretches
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
