//! The place from which a campaign no longer rises.

use super::curve::Curve;
use super::faults::Fault;
use crate::audit::trend::{Line, knee};
use crate::finding::Code;

/// In points of difficulty over the whole tail: as it is measured, and at most, given the noise.
const NO_RISE: f64 = 3.0;
const MOST_HIDDEN_RISE: f64 = 10.0;
/// A plateau is at least one part in this many of its pack.
const LEAST_PART: usize = 4;
/// A campaign may rise steeply, then gently, and then stop. So a tail that still rises is searched for a knee too.
const MOST_KNEES: usize = 8;

pub fn plateau(curve: &Curve) -> Option<Fault> {
    if !curve.pack.is_whole() {
        return None;
    }
    // Those who reach a late level are the better players, so their results can't show whether the campaign rises.
    let curve = &curve.part(0..curve.points.len()).simulated();
    let points: Vec<(f64, f64)> = curve
        .seats
        .iter()
        .zip(&curve.points)
        .map(|(seat, point)| (seat.index as f64, point.difficulty))
        .collect();
    let shortest = curve.settings.plateau_length.get().max(points.len() / LEAST_PART).max(3);
    let after_lessons = curve.seats.iter().position(|seat| !seat.is_lesson)?;
    let mut start = after_lessons;
    for _ in 0..MOST_KNEES {
        start += knee(&points[start..]);
        let tail = Some(&points[start..]).filter(|tail| tail.len() >= shortest)?;
        let (first, last) = (tail[0].0, tail[tail.len() - 1].0);
        let line = Line::through(tail.iter().copied());
        let rise = line.slope() * (last - first);
        if rise > NO_RISE {
            continue;
        }
        let is_sure = rise + 2.0 * line.slope_error() * (last - first) <= MOST_HIDDEN_RISE;
        let is_meant = curve
            .settings
            .curve
            .as_ref()
            .is_some_and(|stated| stated.at(last as usize) - stated.at(first as usize) <= NO_RISE);
        let height = line.at(first.midpoint(last));
        let start = first_near(curve, after_lessons, start, height);
        return (is_sure && !is_meant)
            .then(|| Fault::of_stretch(Code::Plateau, start..points.len(), 1.0, height));
    }
    None
}

/// The knee of a rise in steps lies past the last step. This goes back to where the levels first play at about the
/// plateau's height.
fn first_near(curve: &Curve, earliest: usize, knee: usize, height: f64) -> usize {
    const AHEAD: usize = 10;
    let is_near = |mean: f64| mean >= height - NO_RISE;
    let (mut first, mut sum) = (knee, 0.0);
    for at in (earliest..knee).rev() {
        sum += curve.points[at].difficulty;
        let ahead = curve.mean(at..curve.points.len().min(at + AHEAD));
        if is_near(sum / (knee - at) as f64) && is_near(ahead) {
            first = at;
        }
    }
    first
}
