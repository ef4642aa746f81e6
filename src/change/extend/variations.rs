//! The candidates for a level that continues a pack: variations of an old one.

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::Value;

use crate::change::deal::Dealer;
use crate::change::trial::{Tester, Trial};
use crate::fields::Field;
use crate::pack::Tag;
use crate::rules::tweak::Contrast;
use crate::rules::{Random, Solve};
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
    lesson: Option<Lesson>,
}

/// A mechanic that each variation gets, and that has to matter in it.
#[derive(Clone, Copy)]
pub struct Lesson {
    pub mechanic: Field,
    /// The most that a variation gets, from 0 to 1.
    pub strength: f64,
    /// For the new level, in place of its model's.
    pub tag: Option<Tag>,
}

impl<'a> Variations<'a> {
    pub fn of(model: &'a Level, lesson: Option<Lesson>) -> Self {
        Variations { model, strength: 1.0, has_won: false, lesson }
    }
}

impl Dealer for Variations<'_> {
    const MOST_DEALT: usize = 3000;

    fn deal(&mut self, tester: Tester, random: &mut Random, nodes: &mut u64) -> Option<Trial> {
        if !self.has_won {
            self.strength *= WEAKENING;
        }
        let varied = vary(tester, self.strength, random)?;
        let (native, without) = match self.lesson {
            Some(Lesson { mechanic, strength, .. }) => {
                let strength = strength * random.random::<f64>();
                let Contrast { with, without } =
                    (tester.sketch.game.with_mechanic)(&varied, &mechanic, strength, random)?;
                (with, Some(without))
            }
            None => (varied, None),
        };
        let mut trial = tester.read(native).filter(|it| tester.can_hold(&it.native))?;
        tester.solve_quickly(&mut trial);
        *nodes += trial.nodes();
        let trial = with_slack_of(self.model, trial, tester);
        let is_won = trial.outcome.verdict == Verdict::Solvable;
        self.has_won |= is_won;
        let is_wanted = is_won && without.is_none_or(|it| matters(&trial, it, tester, nodes));
        is_wanted.then_some(trial)
    }
}

/// Whether it is proven that the level `without` its mechanic has another shortest win, or none.
fn matters(trial: &Trial, mut without: Value, tester: Tester, nodes: &mut u64) -> bool {
    if let Some(limit) = trial.native.get("move_limit") {
        without["move_limit"] = limit.clone();
    }
    let Some(mut plain) = tester.read(without) else { return false };
    tester.solve_quickly(&mut plain);
    *nodes += plain.nodes();
    let [with, without] = [trial, &plain].map(|it| &it.outcome.solves[0]);
    let is_longer =
        |one: &Solve, other: &Solve| other.best.is_some() && one.lower_bound > other.best_length();
    plain.outcome.luck.is_none() && (is_longer(with, without) || is_longer(without, with))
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
