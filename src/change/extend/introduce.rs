//! Plans levels that teach a new mechanic: an easy one, then a ramp, and then levels that mix it with the others.

use std::collections::HashMap;

use super::plan::Slot;
use super::variations::{Lesson, Variations};
use crate::audit::{AuditedPack, Effort};
use crate::change::deal::Dealer;
use crate::change::series::Series;
use crate::change::trial::Tester;
use crate::change::work;
use crate::fields::Field;
use crate::pack::{Sketch, Tag};
use crate::rules::Random;
use crate::sorting::Sorting;
use crate::words::{self, quote};
use crate::{Error, Level};

/// Of the pack's first levels, so many are looked at as models too, since its last ones may all be hard.
const EARLY_MODELS: usize = 60;
/// Of all the models, about so many of each kind are tried, each with so many variations.
const MOST_TRIED: usize = 12;
const VARIATIONS: usize = 200;
/// That ends once the mechanic has mattered in so many of them, or with this part of a solve's budget.
const SUCCESSES: usize = 2;
const PART_OF_BUDGET: u64 = 4;
/// The ramp goes on from at least this difficulty, below which levels are won in a move or two.
const FOOT_OF_THE_RAMP: f64 = 28.0;
/// In points. A model that is further from a level's aim gives way to a nearer one.
const NEAR: f64 = 8.0;
/// After the ramp, only the last level is planned further above the usual, or it would be a spike.
const HIGHEST_PEAK: f64 = 5.0;
/// This part of the ramp is tagged as easy.
const EASY_PART: f64 = 0.75;
/// The mechanic is on its own in two thirds of the new levels, and in no more than so many.
const MOST_RAMP: usize = 8;

struct Model {
    level: usize,
    difficulty: f64,
    /// Whether it has a mechanic that not all of the pack has.
    is_mixed: bool,
}

/// The levels that could be models: the series, and early ones of its game that are written in the same way.
pub fn candidates(series: &Series) -> Vec<usize> {
    let last = series.entry(series.last());
    let is_alike = |&level: &usize| {
        let entry = series.entry(level);
        let is_placed_alike = if series.has_a_file_each() {
            entry.source.path.extension() == last.source.path.extension()
        } else {
            entry.source.path == last.source.path
        };
        entry.game == last.game
            && entry.is_native == last.is_native
            && entry.ordinal.min(1) <= last.ordinal
            && is_placed_alike
    };
    (0..series.levels[0]).take(EARLY_MODELS).filter(is_alike).chain(series.levels.iter().copied()).collect()
}

fn mechanic(pack: &AuditedPack, sketch: &Sketch, name: &str) -> Result<Field, Error> {
    let names: Vec<&str> = sketch.game.mechanics().map(|field| field.name).collect();
    let Some(&field) = sketch.game.mechanics().find(|field| field.name == name) else {
        let advice =
            if names.is_empty() { "Its game declares none.".into() } else { words::suggest(name, &names) };
        return Err(Error::usage(format!(
            "{} is no mechanic that these levels can have. {advice}",
            quote(name)
        )));
    };
    match pack.levels.iter().find(|level| level.entry.mechanics().contains(name)) {
        Some(level) => Err(Error::usage(format!(
            "the pack has {} already, from {} on. Leave out --introduce.",
            quote(name),
            quote(level.id())
        ))),
        None => Ok(field),
    }
}

/// Gives the slots of an ordinary extension their models, aims and lessons.
pub fn plan(
    series: &Series,
    slots: &mut [Slot],
    name: &str,
    sketches: &HashMap<usize, Sketch>,
    (effort, seed): (Effort, u64),
) -> Result<(), Error> {
    let pack = series.pack;
    let mechanic = mechanic(pack, &sketches[&slots[0].model], name)?;
    let tried = work::in_parallel(&models(pack, slots, sketches), |&Model { level, is_mixed, .. }| {
        let tester = Tester { sketch: &sketches[&level], settings: &pack.pack.settings, effort };
        let dealer = Variations::of(&pack.levels[level], Some(Lesson { mechanic, strength: 0.0, tag: None }));
        let difficulty = usual_difficulty(dealer, tester, work::random(seed, level))?;
        Some(Model { level, difficulty, is_mixed })
    });
    let models: Vec<Model> = tried.into_iter().flatten().collect();
    let nearest = |aim: f64, is_mixed: bool| {
        let rank = |it: &&Model| (it.is_mixed != is_mixed, (it.difficulty - aim).abs());
        models.iter().min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal))
    };
    let easiest =
        nearest(0.0, false).ok_or_else(|| never_matters(pack, &sketches[&slots[0].model], mechanic))?;

    let (count, ramp) = (slots.len(), (slots.len() * 2).div_ceil(3).min(MOST_RAMP));
    let height = slots.iter().map(|slot| slot.aim).sum::<f64>() / count as f64;
    let first = (easiest.difficulty - NEAR).max(0.0);
    let foot = first.max(FOOT_OF_THE_RAMP.min(height));
    for (number, slot) in slots.iter_mut().enumerate() {
        let strength = (number as f64 / ramp as f64).min(1.0);
        let usual_tag = pack.levels[slot.model].entry.tag;
        let (aim, tag) = match number {
            0 => (first, Some(Tag::Easy)),
            _ if number < ramp => {
                let tag = if strength < EASY_PART { Tag::Easy } else { Tag::Medium };
                (foot + (height - foot).max(0.0) * strength, Some(tag))
            }
            _ if number + 1 < count => (slot.aim.min(height + HIGHEST_PEAK), usual_tag),
            _ => (slot.aim, usual_tag),
        };
        slot.aim = aim;
        let keeps_model = |it: &&Model| {
            let is_mixed_in_time = number >= ramp && (it.is_mixed || number > ramp + 1);
            it.level == slot.model && is_mixed_in_time && (it.difficulty - slot.aim).abs() <= NEAR
        };
        slot.model =
            models.iter().find(keeps_model).or(nearest(slot.aim, number >= ramp)).unwrap_or(easiest).level;
        slot.lesson = Some(Lesson { mechanic, strength, tag });
    }
    Ok(())
}

/// Of the easier of the dealer's first levels. `None` if the mechanic hardly ever matters in them.
fn usual_difficulty(mut dealer: Variations, tester: Tester, mut random: Random) -> Option<f64> {
    let (mut nodes, mut difficulties) = (0, Vec::new());
    for _ in 0..VARIATIONS {
        if let Some(mut trial) = dealer.deal(tester, &mut random, &mut nodes) {
            trial.play();
            difficulties.extend(trial.difficulty());
        }
        if difficulties.len() == SUCCESSES || nodes >= tester.max_nodes() / PART_OF_BUDGET {
            break;
        }
    }
    difficulties.into_iter().reduce(f64::min)
}

/// A spread of plain levels and of mixed ones, from the easiest to the hardest, and those that the slots have.
fn models(pack: &AuditedPack, slots: &[Slot], sketches: &HashMap<usize, Sketch>) -> Vec<Model> {
    let rated = || pack.levels.iter().enumerate().filter(|(_, level)| level.rating().is_some());
    let everywhere =
        rated().map(|(_, level)| level.entry.mechanics()).reduce(|a, b| &a & &b).unwrap_or_default();
    let model = |(level, it): (usize, &Level)| {
        let is_mixed = it.entry.mechanics() != everywhere;
        Some(Model { level, difficulty: it.simulated_difficulty()?, is_mixed })
    };
    let mut all: Vec<Model> =
        rated().filter(|(level, _)| sketches.contains_key(level)).filter_map(model).collect();
    all.order_by(|a, b| a.difficulty.total_cmp(&b.difficulty));
    let (mixed, plain): (Vec<Model>, Vec<Model>) = all.into_iter().partition(|it| it.is_mixed);
    let spread = |kind: Vec<Model>| {
        let step = kind.len().div_ceil(MOST_TRIED).max(1);
        let is_tried = move |(rank, it): &(usize, Model)| {
            rank % step == 0 || *rank < MOST_TRIED / 2 || slots.iter().any(|slot| slot.model == it.level)
        };
        kind.into_iter().enumerate().filter(is_tried).map(|(_, it)| it)
    };
    spread(plain).chain(spread(mixed)).collect()
}

fn never_matters(pack: &AuditedPack, sketch: &Sketch, mechanic: Field) -> Error {
    let example = (sketch.game.with_mechanic)(&sketch.native, &mechanic, 1.0, &mut work::random(0, 0));
    let name = mechanic.name;
    Error::usage(match example {
        Some(example) if !sketch.can_hold(&example.with, &pack.pack.settings) => format!(
            "the pack's files have no place for `{name}`, so nothing was written. Say where it goes, with {name} under [pack.fields]."
        ),
        _ => format!(
            "found no variation of the pack's levels in which `{name}` changes the shortest win, so nothing was written. Add the \
             first such level by hand, and then extend the pack."
        ),
    })
}
