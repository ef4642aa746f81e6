//! Says what is wrong with a level's pacing.

use super::curve::Curve;
use super::faults::Fault;
use crate::finding::Code;
use crate::pack::Tag;
use crate::words::{chance, clip};

impl Curve<'_> {
    /// The facts alone, with no advice.
    pub fn describe(&self, fault: &Fault) -> String {
        let point = self.points[fault.at];
        let own = point.difficulty;
        let reference = fault.reference;
        let id = |at: usize| clip(self.pack.levels[self.points[at].level].id());
        match fault.code {
            Code::Spike => {
                let rate = chance(self.pack.levels[point.level].feel().map_or(0.0, |feel| feel.win_rate));
                format!(
                    "its difficulty is {own:.0} ({rate} wins), where the hard levels around it reach {reference:.0}."
                )
            }
            Code::NoBreather => format!(
                "at difficulty {own:.0} it comes straight after {} at {reference:.0}, and both are far above the levels around them.",
                id(fault.at - 1)
            ),
            Code::WeakFinale => format!(
                "it ends its chapter at difficulty {own:.0}, where the levels before it are typically {reference:.0}."
            ),
            Code::TagMismatch => {
                let tag = point.tag.map_or("", Tag::name);
                let others = if own > reference { "hard" } else { "easy" };
                format!(
                    "it is tagged {tag} but its difficulty is {own:.0}, and the {others} levels nearby are typically {reference:.0}."
                )
            }
            _ => format!(
                "the {} levels from here to {} all play alike, at a difficulty of about {reference:.0}.",
                fault.length,
                id(fault.at + fault.length - 1)
            ),
        }
    }
}
