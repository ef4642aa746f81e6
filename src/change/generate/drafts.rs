//! The candidates for a generated level: what its game deals, at an intensity that drifts toward the planned difficulty.

use serde_json::Map;

use super::plan::Slot;
use crate::change::deal::Dealer;
use crate::change::trial::{Tester, Trial};
use crate::fields::MOVE_LIMIT;
use crate::rules::Random;
use crate::rules::deal::Brief;
use crate::{Verdict, audit};

/// Past this, an extra doesn't give the planned difficulty, and the level goes without.
const MOST_DEALT_WITH_EXTRA: usize = 300;
/// A level that takes more than this to prove would slow every audit of the pack.
const NODES: u64 = 3_000;
/// The points of difficulty between the least intensity and the most, roughly, and doubled to damp the drift.
const SPAN: f64 = 120.0;
const EASING_AFTER_A_LOSS: f64 = 0.97;

#[derive(Clone)]
pub struct Drafts<'a> {
    slot: &'a Slot,
    intensity: f64,
    dealt: usize,
}

impl<'a> Drafts<'a> {
    pub fn of(slot: &'a Slot) -> Self {
        Drafts { slot, intensity: 0.3, dealt: 0 }
    }
}

impl Dealer for Drafts<'_> {
    const MOST_DEALT: usize = 20_000;

    /// Its native form has its `teaches` too.
    fn deal(&mut self, tester: Tester, random: &mut Random, nodes: &mut u64) -> Option<Trial> {
        self.dealt += 1;
        let extra = self.slot.extra.filter(|_| self.dealt <= MOST_DEALT_WITH_EXTRA);
        let mut brief = Brief { intensity: self.intensity, lesson: self.slot.lesson, extra, random };
        let draft = (tester.sketch.game.generate)(&mut brief)?;
        let teaches = (!draft.teaches.is_empty()).then(|| ("teaches".into(), draft.teaches.into()));
        let mut trial = tester.read(teaches.into_iter().chain(draft.fields).collect::<Map<_, _>>().into())?;
        trial.outcome = audit::solve(&*trial.puzzle, tester.effort.deals, draft.nodes.unwrap_or(NODES));
        *nodes += trial.nodes();
        let is_proven = trial.outcome.is_optimal(0) == Some(true);
        let Some(shortest) = trial.outcome.shortest_win().filter(|&moves| {
            is_proven && trial.outcome.verdict == Verdict::Solvable && moves >= draft.least_moves
        }) else {
            self.intensity *= EASING_AFTER_A_LOSS;
            return None;
        };
        if let Some(spare) = draft.spare_moves {
            trial.native[MOVE_LIMIT.name] = (shortest + spare).into();
            trial.puzzle = tester.sketch.read(&trial.native, tester.settings)?;
            trial.outcome.move_limit = Some(shortest + spare);
        }
        Some(trial)
    }

    fn learn(&mut self, excess: f64) {
        self.intensity = (self.intensity - excess / SPAN).clamp(0.0, 1.0);
    }
}
