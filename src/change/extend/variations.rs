//! Deals variations of a level until one is winnable and about as hard as it should be.

use std::collections::HashSet;

use rand::Rng;
use rand::seq::IndexedRandom;
use serde_json::Value;

use crate::change::trial::{Tester, Trial};
use crate::rules::Random;
use crate::{Level, Verdict};

/// After so many have been played, or dealt at all, the nearest will do.
const MOST_PLAYED: usize = 150;
const MOST_DEALT: usize = 3000;
/// While none is winnable, each variation keeps this much more of its model.
const WEAKENING: f64 = 0.997;
/// In points of difficulty, for a share of lost deals past what the config allows.
const OF_LOST_DEALS: f64 = 1000.0;
/// For a game that has no variations of its own.
const MOST_TWEAKS: f64 = 6.0;

pub fn deal(
    tester: Tester,
    model: &Level,
    aim: f64,
    tolerance: f64,
    taken: &HashSet<blake3::Hash>,
    mut random: Random,
) -> Option<Trial> {
    let mut nearest: Option<(f64, Trial)> = None;
    let (mut strength, mut played, mut nodes) = (1.0, 0, 0);
    for _ in 0..MOST_DEALT {
        if played == MOST_PLAYED
            || nodes > 4 * tester.max_nodes()
            || nearest.as_ref().is_some_and(|(miss, _)| *miss <= tolerance)
        {
            break;
        }
        if nearest.is_none() {
            strength *= WEAKENING;
        }
        let varied = vary(tester, strength, &mut random).filter(|native| tester.can_hold(native));
        let Some(mut trial) = varied.and_then(|native| tester.read(native)) else { continue };
        if taken.contains(&trial.puzzle.fingerprint()) {
            continue;
        }
        tester.solve_quickly(&mut trial);
        nodes += trial.nodes();
        let mut trial = with_slack_of(model, trial, tester);
        if trial.outcome.verdict != Verdict::Solvable {
            continue;
        }
        trial.play();
        played += 1;
        let is_nearer = |miss: f64| nearest.as_ref().is_none_or(|(least, _)| miss < *least);
        if !is_nearer((trial.difficulty()? - aim).abs()) {
            continue;
        }
        tester.solve_fully(&mut trial);
        let Some((audited, fresh)) = trial.difficulty().zip(trial.fresh_difficulty(random.next_u64())) else {
            continue;
        };
        let unlucky = (trial.lost_deals() - tester.settings.pacing.lost_deals).max(0.0);
        let miss = (audited - aim).abs().max((fresh - aim).abs()) + OF_LOST_DEALS * unlucky;
        if is_nearer(miss) && !taken.contains(&trial.puzzle.fingerprint()) {
            nearest = Some((miss, trial));
        }
    }
    nearest.map(|(_, trial)| trial)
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
