//! Looks for two levels whose swap mends a fault.

use super::curve::Curve;
use super::faults::{Fault, TAG_REACH};
use crate::finding::Code;

const SWAP_REACH: usize = 60;

impl Curve<'_> {
    /// The nearest level that, swapped with the one at fault, mends it and makes no new fault.
    pub fn mending_swap(&mut self, fault: &Fault, taken: &[usize]) -> Option<usize> {
        if matches!(fault.code, Code::Flat | Code::TagMismatch) {
            return None;
        }
        let (at, level) = (fault.at, self.points[fault.at].level);
        let nearest_first =
            (1..=SWAP_REACH).flat_map(|step| [at.checked_add(step), at.checked_sub(step)]).flatten();
        let count = self.points.len();
        nearest_first.filter(|other| *other < count && !taken.contains(other)).find(|&other| {
            let faults = |curve: &Curve| -> Vec<(Code, usize)> {
                let near = [at, other]
                    .into_iter()
                    .flat_map(|it| it.saturating_sub(TAG_REACH)..count.min(it + TAG_REACH + 1));
                near.flat_map(|it| curve.faults_at(it))
                    .map(|fault| (fault.code, curve.points[fault.at].level))
                    .collect()
            };
            if self.seats[other].is_lesson {
                return false;
            }
            let before = faults(self);
            self.points.swap(at, other);
            let after = faults(self);
            // A spike that only just hides behind two others is still felt.
            let fits_in = self
                .spike(other)
                .is_none_or(|(_, peak)| self.points[other].difficulty <= peak + self.settings.spike / 2.0);
            self.points.swap(at, other);
            (fits_in || fault.code != Code::Spike)
                && after.iter().all(|new| before.contains(new) && *new != (fault.code, level))
        })
    }
}
