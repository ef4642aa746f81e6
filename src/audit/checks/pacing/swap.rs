//! Looks for two levels whose swap mends a fault.

use super::curve::Curve;
use super::faults::{Fault, TAG_REACH};
use crate::finding::Code;

const SWAP_REACH: usize = 60;

impl Curve<'_> {
    /// The nearest level that, swapped with the one at fault, mends it and makes no new fault.
    pub fn mending_swap(&mut self, fault: &Fault, taken: &[usize]) -> Option<usize> {
        if !matches!(fault.code, Code::Spike | Code::NoBreather | Code::WeakFinale) {
            return None;
        }
        let nearest_first =
            (1..=SWAP_REACH).flat_map(|step| [fault.at.checked_add(step), fault.at.checked_sub(step)]);
        for other in nearest_first.flatten() {
            let is_free =
                other < self.points.len() && !taken.contains(&other) && !self.seats[other].is_lesson;
            if is_free && self.swap_mends(fault, other) {
                return Some(other);
            }
        }
        None
    }

    /// Tries the swap and takes it back.
    fn swap_mends(&mut self, fault: &Fault, other: usize) -> bool {
        let mended = (fault.code, self.points[fault.at].level);
        let before = self.faults_near([fault.at, other]);
        self.points.swap(fault.at, other);
        let after = self.faults_near([fault.at, other]);
        let is_still_felt = fault.code == Code::Spike && self.stands_out(other);
        self.points.swap(fault.at, other);
        !is_still_felt && !after.contains(&mended) && after.iter().all(|it| before.contains(it))
    }

    /// The code and the level of each fault around these points.
    fn faults_near(&self, centers: [usize; 2]) -> Vec<(Code, usize)> {
        let near = |at: usize| at.saturating_sub(TAG_REACH)..self.points.len().min(at + TAG_REACH + 1);
        let faults = centers.into_iter().flat_map(near).flat_map(|at| self.faults_at(at));
        faults.map(|fault| (fault.code, self.points[fault.at].level)).collect()
    }

    /// A spike that only just hides behind two others is still felt.
    fn stands_out(&self, at: usize) -> bool {
        self.spike(at)
            .is_some_and(|spike| self.points[at].difficulty > spike.reference + self.settings.spike / 2.0)
    }
}
