//! Looks for two levels whose swap mends a fault and improves the whole campaign.
//!
//! Each seat has an aim: the stated curve, or else the campaign's own trend, never falling and higher at a finale.
//! A swap must bring the harder level to a seat with a clearly higher aim, which lowers the sum of squared
//! distances from the aims. On a plateau no swap does, and moving a hard level would only hide it.

use super::curve::Curve;
use super::faults::{Fault, TAG_REACH};
use crate::audit::trend::{never_falling, running_means};
use crate::finding::Code;

/// In points of difficulty: between two seats' aims, and of a finale's above its chapter's.
const CLEARLY_HIGHER: f64 = 5.0;
const FINALE_LIFT: f64 = 8.0;
const TREND_REACH: usize = 15;
const MOST_TRIES: usize = 120;

/// What the swaps that are suggested for a pack share.
pub struct Swaps {
    /// By seat.
    aims: Vec<f64>,
    /// The points that a suggestion moves already. No other moves them, so that all can be followed.
    taken: Vec<usize>,
}

impl Swaps {
    pub fn of(curve: &Curve) -> Swaps {
        let difficulties: Vec<f64> = curve.points.iter().map(|point| point.difficulty).collect();
        let trend = never_falling(&running_means(&difficulties, TREND_REACH));
        let lift = |at: usize| if curve.seats[at].is_finale { FINALE_LIFT } else { 0.0 };
        let aims = (0..trend.len()).map(|at| curve.stated(at).unwrap_or(trend[at]) + lift(at)).collect();
        Swaps { aims, taken: Vec::new() }
    }

    /// The nearest level that, swapped with the one at fault, mends it and makes no new fault.
    pub fn partner(&mut self, curve: &mut Curve, fault: &Fault) -> Option<usize> {
        let is_about_place =
            matches!(fault.code, Code::Spike | Code::NoBreather | Code::WeakFinale | Code::OffCurve);
        if !is_about_place || fault.length > 1 || self.taken.contains(&fault.at) {
            return None;
        }
        let length = curve.points.len();
        let nearest_first = (1..length).flat_map(|step| [Some(fault.at + step), fault.at.checked_sub(step)]);
        let mut tries = 0;
        for other in nearest_first.flatten().filter(|&other| other < length) {
            if curve.seats[other].is_lesson
                || self.taken.contains(&other)
                || !self.improves(curve, fault, other)
            {
                continue;
            }
            if fault.code == Code::Spike
                && (curve.would_stand_out(fault.at, other) || curve.would_stand_out(other, fault.at))
            {
                continue;
            }
            if curve.swap_mends(fault, other) {
                self.taken.extend([fault.at, other]);
                return Some(other);
            }
            tries += 1;
            if tries == MOST_TRIES {
                break;
            }
        }
        None
    }

    /// For a spike that no swap mends, the first seat from which the campaign is hard enough for it.
    pub fn later_seat(&self, curve: &Curve, fault: &Fault) -> Option<usize> {
        let least_aim = curve.points[fault.at].difficulty - curve.settings.spike;
        let fits = |&at: &usize| {
            !curve.seats[at].is_finale && self.aims[at] >= least_aim.max(self.aims[fault.at] + CLEARLY_HIGHER)
        };
        (fault.at + 1..self.aims.len()).find(fits).filter(|_| fault.code == Code::Spike)
    }

    fn improves(&self, curve: &Curve, fault: &Fault, other: usize) -> bool {
        let is_harder = curve.points[fault.at].difficulty > curve.points[other].difficulty;
        let (harder, easier) = if is_harder { (fault.at, other) } else { (other, fault.at) };
        // A finale would hide any spike, since it may stand twice as high.
        let lift =
            if curve.seats[easier].is_finale && fault.code != Code::WeakFinale { FINALE_LIFT } else { 0.0 };
        let is_in_order = harder < easier || curve.settings.curve.is_some();
        is_in_order && self.aims[easier] - lift - self.aims[harder] >= CLEARLY_HIGHER
    }
}

impl Curve<'_> {
    /// Tries the swap and takes it back.
    fn swap_mends(&mut self, fault: &Fault, other: usize) -> bool {
        let mended = (fault.code, self.points[fault.at].level);
        let before = self.faults_near([fault.at, other]);
        self.points.swap(fault.at, other);
        let after = self.faults_near([fault.at, other]);
        self.points.swap(fault.at, other);
        !after.contains(&mended) && after.iter().all(|it| before.contains(it))
    }

    /// The code and the level of each fault around these points.
    fn faults_near(&self, centers: [usize; 2]) -> Vec<(Code, usize)> {
        let near = |at: usize| at.saturating_sub(TAG_REACH)..self.points.len().min(at + TAG_REACH + 1);
        let faults = centers.into_iter().flat_map(near).flat_map(|at| self.faults_at(at));
        faults.map(|fault| (fault.code, self.points[fault.at].level)).collect()
    }

    /// A spike that only just hides behind two others is still felt.
    fn would_stand_out(&mut self, spike: usize, seat: usize) -> bool {
        self.points.swap(spike, seat);
        let measure = self.spike(seat);
        self.points.swap(spike, seat);
        measure.is_some_and(|it| self.points[spike].difficulty > it.reference + self.settings.spike / 2.0)
    }
}
