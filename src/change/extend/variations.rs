//! The candidates for a level that continues a pack: variations of an old one.

use rand::seq::IndexedRandom;
use serde_json::Value;

use crate::change::deal::Dealer;
use crate::change::trial::{Tester, Trial};
use crate::rules::Random;
use crate::{Level, Verdict};

/// While none is winnable, each variation keeps this much more of its model.
const WEAKENING: f64 = 0.997;
/// For a game that has no variations of its own.
const MOST_TWEAKS: f64 = 6.0;

#[derive(Clone)]
pub struct Variations<'a> {
    model: &'a Level,
    strength: f64,
    has_won: bool,
}

impl<'a> Variations<'a> {
    pub fn of(model: &'a Level) -> Self {
        Variations { model, strength: 1.0, has_won: false }
    }
}

impl Dealer for Variations<'_> {
    const MOST_DEALT: usize = 3000;

    fn deal(&mut self, tester: Tester, random: &mut Random, nodes: &mut u64) -> Option<Trial> {
        if !self.has_won {
            self.strength *= WEAKENING;
        }
        let mut trial =
            tester.read(vary(tester, self.strength, random)?).filter(|it| tester.can_hold(&it.native))?;
        tester.solve_quickly(&mut trial);
        *nodes += trial.nodes();
        Some(with_slack_of(self.model, trial, tester))
            .filter(|trial| trial.outcome.verdict == Verdict::Solvable)
    }

    fn learn(&mut self, _: f64) {
        self.has_won = true;
    }
}

fn vary(tester: Tester, strength: f64, random: &mut Random) -> Option<Value> {
    let (sketch, native) = (tester.sketch, &tester.sketch.native);
    (sketch.game.variation)(native, strength, random).or_else(|| {
        let tweak = |level: Value, _| {
            Some(sketch.tweaks(&level, tester.settings, random).choose(random)?.applied_to(&level))
        };
        (0..(MOST_TWEAKS * strength).ceil() as usize).try_fold(native.clone(), tweak)
    })
}

/// Where the model states a move limit, the variation gets as many moves to spare.
fn with_slack_of(model: &Level, trial: Trial, tester: Tester) -> Trial {
    let slack = model
        .outcome
        .slack()
        .filter(|_| model.outcome.luck.is_none() && trial.native["move_limit"].is_number());
    let Some(limit) = slack.zip(trial.outcome.shortest_win()).map(|(slack, shortest)| slack + shortest)
    else {
        return trial;
    };
    let mut native = trial.native.clone();
    native["move_limit"] = limit.into();
    let is_other = trial.outcome.move_limit != Some(limit) && tester.can_hold(&native);
    let Some(mut limited) = tester.read(native).filter(|_| is_other) else { return trial };
    tester.solve_quickly(&mut limited);
    limited
}
