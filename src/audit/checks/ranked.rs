//! Lists the worst few findings of one kind: those that cost the most players.

use super::{Inspection, Raised, Subject};
use crate::audit::live::Cost;
use crate::finding::Problem;
use crate::sorting::Sorting;
use crate::words::count;

pub struct Ranked {
    /// An index into the pack's levels.
    pub level: usize,
    pub problem: Problem,
    pub cost: Option<Cost>,
    /// It ranks those that cost alike, once it is multiplied by the attempts at the level where those are known.
    pub size: f64,
    /// Whether that size is in points of the level's own difficulty.
    pub ranks_level: bool,
}

impl Inspection<'_> {
    /// `advise` gets the index of each one that is listed, worst first. Exempted ones are raised too, so that their
    /// exemptions count as used, but they take no place in the list. Returns the indexes of the others, and whether each
    /// is left out of the list.
    pub(super) fn raise_worst(
        &mut self,
        found: Vec<Ranked>,
        mut advise: impl FnMut(usize, Problem) -> Problem,
    ) -> Vec<(usize, bool)> {
        let (pack, policy) = (self.pack, self.policy);
        let is_allowed = |(_, it): &(usize, Ranked)| {
            policy.allows(it.problem.code, pack.name(), Some(pack.levels[it.level].id()))
        };
        let (allowed, mut counted): (Vec<_>, Vec<_>) = found.into_iter().enumerate().partition(is_allowed);
        allowed.into_iter().for_each(|(_, it)| self.flag(it.level, it.problem));

        let rank = |it: &Ranked| {
            let attempts = pack.levels[it.level].results().map_or(0, |results| results.tally.attempts);
            (it.cost.map_or(0.0, |cost| cost.players), it.size * (1.0 + attempts as f64))
        };
        counted.order_by(|(_, a), (_, b)| rank(b).partial_cmp(&rank(a)).unwrap_or(std::cmp::Ordering::Equal));
        let shown = counted.len().min(pack.pack.settings.pacing.most_findings);
        let milder = counted.len() - shown;
        let mut listing = Vec::new();
        for (place, (index, Ranked { level, mut problem, cost, size, ranks_level })) in
            counted.into_iter().enumerate()
        {
            let is_unlisted = place >= shown;
            if let Some(players @ 1..) = cost.and_then(Cost::shown) {
                problem.facts += &format!(" That costs about {}.", count(players, "player"));
            }
            if !is_unlisted {
                problem = advise(index, problem);
            }
            if place + 1 == shown && milder > 0 {
                problem.others =
                    Some(format!("The pack has {} like it.", count(milder, "milder one")).into());
            }
            let weight = ranks_level.then_some(size);
            self.raised.push(Raised { subject: Subject::Level(level), problem, weight, cost, is_unlisted });
            listing.push((index, is_unlisted));
        }
        listing
    }
}
