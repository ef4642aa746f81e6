//! Levels and stretches that lie off the curve that the designer states.

use super::curve::Curve;
use super::faults::{Fault, Measure};
use crate::audit::trend::running_means;
use crate::finding::Code;

/// A sawtooth swings around its curve by design, so stretches go by the mean of so many levels on each side.
const REACH: usize = 5;

impl Curve<'_> {
    pub fn stated(&self, at: usize) -> Option<f64> {
        Some(self.settings.curve.as_ref()?.at(self.seats[at].index))
    }

    /// How far above the curve the level surely lies, or below. A lesson may be as easy as it likes.
    fn offset(&self, at: usize) -> Option<f64> {
        let (point, stated) = (self.points[at], self.stated(at)?);
        let offset = stated.clamp(point.low, point.high) - stated;
        Some(if self.seats[at].is_lesson { offset.max(0.0) } else { offset })
    }

    pub fn off_curve(&self, at: usize) -> Option<Measure> {
        Some(Measure {
            excess: self.offset(at)?.abs() - 2.0 * self.settings.off_curve,
            reference: self.stated(at)?,
        })
    }
}

/// Each one's reference is the curve's mean there.
pub fn stretches(curve: &Curve) -> Vec<Fault> {
    let offsets: Vec<f64> = (0..curve.points.len()).filter_map(|at| curve.offset(at)).collect();
    let tolerance = curve.settings.off_curve;
    // One level that is far off has a finding of its own, and mustn't drag its neighbors along.
    let bounded: Vec<f64> =
        offsets.iter().map(|offset| offset.clamp(-3.0 * tolerance, 3.0 * tolerance)).collect();
    let side = |mean: f64| (mean.abs() > tolerance / 2.0).then_some(mean > 0.0);
    let sides: Vec<Option<bool>> = running_means(&bounded, REACH).into_iter().map(side).collect();
    let mut faults = Vec::new();
    let mut end = 0;
    for run in sides.chunk_by(|a, b| a == b) {
        let stretch = end..end + run.len();
        end = stretch.end;
        let is_off = |at: &usize| Some(offsets[*at] > 0.0) == run[0] && offsets[*at].abs() > tolerance;
        let Some((first, last)) = stretch.clone().find(is_off).zip(stretch.clone().rfind(is_off)) else {
            continue;
        };
        let length = (last + 1 - first) as f64;
        let distance = (bounded[first..=last].iter().sum::<f64>() / length).abs();
        if last - first >= REACH && distance >= tolerance {
            let stated = (first..=last).filter_map(|at| curve.stated(at)).sum::<f64>() / length;
            faults.push(Fault::of_stretch(Code::OffCurve, first..last + 1, distance * length.sqrt(), stated));
        }
    }
    faults
}

/// Drops the faults of single levels that a stretch on their side of the curve reports already.
pub fn drop_covered(curve: &Curve, faults: &mut Vec<Fault>, stretches: &[Fault]) {
    let is_covered = |fault: &Fault| {
        let before = stretches[..stretches.partition_point(|stretch| stretch.at <= fault.at)].last();
        before.is_some_and(|stretch| {
            let is_above = |at: usize| curve.offset(at) > Some(0.0);
            stretch.points().contains(&fault.at) && is_above(stretch.at) == is_above(fault.at)
        })
    };
    faults.retain(|fault| fault.code != Code::OffCurve || !is_covered(fault));
}
