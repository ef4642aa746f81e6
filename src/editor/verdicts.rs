//! Examines a draft, quickly or on the whole budget, and remembers the last outcomes that are final.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::draft::Draft;
use super::reply::Reply;
use crate::audit::{Effort, Outcome, examine};
use crate::mutex::locked;

/// Enough that undoing a few changes needs no new search.
const REMEMBERED: usize = 32;

#[derive(Default)]
pub struct Verdicts(Mutex<VecDeque<(blake3::Hash, Judged)>>);

#[derive(Clone)]
pub struct Judged {
    pub outcome: Arc<Outcome>,
    /// Whether the whole budget could add nothing.
    pub is_final: bool,
    /// Whether a longer search may find more traps.
    pub is_counting: bool,
}

fn has_unproven_moves(outcome: &Outcome) -> bool {
    outcome.pressure.as_ref().is_some_and(|pressure| pressure.unproven() > 0)
}

impl Verdicts {
    pub fn quickly(&self, draft: &Draft) -> Judged {
        let known = locked(&self.0).iter().find(|(key, _)| *key == draft.key).map(|(_, it)| it.clone());
        if let Some(known) = known {
            return known;
        }
        let nodes = draft.entry.game.quick_nodes(draft.effort.max_nodes);
        let outcome = examine(&draft.entry, &Effort { max_nodes: Some(nodes), ..draft.effort });
        let is_decided = |helpers: usize| {
            outcome.solves[helpers].is_settled()
                || (outcome.move_limit.is_none() && outcome.is_proven_lost(helpers))
        };
        let is_final = outcome.luck.is_none() && (0..outcome.solves.len()).all(is_decided);
        Judged {
            is_final: is_final || nodes == draft.entry.game.nodes(draft.effort.max_nodes),
            is_counting: has_unproven_moves(&outcome),
            outcome: outcome.into(),
        }
    }

    /// First the verdict is settled, and then the traps are counted. `None` if both are done, or if it was called off.
    pub fn further(&self, draft: &Draft, so_far: &Judged, reply: &Reply) -> Option<Judged> {
        if (so_far.is_final && !so_far.is_counting) || reply.is_called_off() {
            return None;
        }
        let effort = if so_far.is_final { draft.effort.with_all_traps() } else { draft.effort };
        let outcome = Arc::new(examine(&draft.entry, &effort));
        if reply.is_called_off() {
            return None;
        }
        let judged =
            Judged { is_counting: !so_far.is_final && has_unproven_moves(&outcome), outcome, is_final: true };
        let mut known = locked(&self.0);
        known.push_front((draft.key, judged.clone()));
        known.truncate(REMEMBERED);
        Some(judged)
    }
}
