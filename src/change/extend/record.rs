//! Puts new levels into files, in memory, and reads them back.

use std::collections::{BTreeSet, HashMap};

use serde_json::{Value, json};

use super::plan::Slot;
use super::variations::Lesson;
use super::{Extension, NewLevel};
use crate::change::revision::Revision;
use crate::change::series::placing::{self, Newcomer};
use crate::change::series::{Series, naming};
use crate::change::trial::Trial;
use crate::change::upkeep::{Upkeep, no_place_for, reads_as};
use crate::lineage::Lineage;
use crate::pack::{Entry, Extra, Extras, Sketch, Tag};
use crate::{Error, words};

pub fn revise<'a>(
    series: &Series<'a>,
    slots: &[Slot],
    trials: Vec<Trial>,
    sketches: &HashMap<usize, Sketch>,
) -> Result<(Extension<'a>, Vec<Revision<'a>>), Error> {
    let (pack, settings) = (series.pack, &series.pack.pack.settings);
    let seats: Vec<_> = slots.iter().map(|slot| slot.seat).collect();
    let (ids, files) = (naming::ids(series, &seats), naming::files(series, &seats));
    let numbering = series.numbering(sketches);
    let mut extension =
        Extension { pack, levels: Vec::new(), copied: Vec::new(), counted: Vec::new(), guids: Vec::new() };
    for ((slot, trial), id) in slots.iter().zip(trials).zip(ids) {
        let file = settings.shown.clone();
        extension.levels.push(NewLevel {
            id,
            file,
            place: slot.seat.place,
            model: slot.model,
            aim: slot.aim,
            trial,
        });
    }
    if settings.reader.is_some() {
        return Ok((extension, Vec::new()));
    }

    let mut newcomers = Vec::new();
    for ((level, seat), file) in extension.levels.iter().zip(seats).zip(files) {
        let (model, sketch) = (level.model, &sketches[&level.model]);
        let own = in_own_shape(series, level, sketch)?;
        let mut newcomer =
            Newcomer { id: level.id.clone(), file, seat, model, own, extras: Extras::default() };
        newcomer.label(series, &numbering, sketch);
        if let Some(lesson) = slots[newcomers.len()].lesson {
            teach(&mut newcomer, sketch, lesson, newcomers.is_empty());
        }
        newcomers.push(newcomer);
    }
    let (revisions, places) = placing::place(series, &newcomers)?;
    let read: Vec<Vec<Entry>> = revisions.iter().map(Revision::levels).collect::<Result<_, _>>()?;
    for (level, (revision, ordinal)) in extension.levels.iter_mut().zip(places) {
        confirm(series, level, read[revision].get(ordinal)).ok_or_else(|| revisions[revision].misread())?;
    }

    let models = || slots.iter().map(|slot| &sketches[&slot.model]);
    let outside = models()
        .flat_map(|sketch| sketch.extras.0.keys())
        .filter(|extra| extra.is_outside)
        .map(Extra::to_string);
    let mut keys: BTreeSet<String> = models().flat_map(Sketch::unread_keys).cloned().chain(outside).collect();
    let is_named = |key: &String| {
        models().all(|it| {
            !it.bookkeeping.contains(&key.split('.').next().unwrap_or(key))
                && it.label("id") != Some(&format!("/{key}"))
        })
    };
    extension.counted = numbering.fields().map(Extra::to_string).filter(is_named).collect();
    extension.guids = numbering.guids.iter().map(Extra::to_string).filter(is_named).collect();
    keys.retain(|key| is_named(key) && !extension.counted.contains(key) && !extension.guids.contains(key));
    extension.copied = keys.into_iter().collect();
    Ok((extension, revisions))
}

/// The first level says what it teaches. A tag changes only where the file has it in the tool's own words.
fn teach(level: &mut Newcomer, sketch: &Sketch, lesson: Lesson, is_first: bool) {
    if is_first && sketch.is_native {
        level.own["teaches"] = json!([lesson.mechanic.name]);
    }
    let written = sketch.label("difficulty").and_then(|pointer| level.own.pointer(pointer)?.as_str());
    let is_plain = Tag::NAMED.iter().any(|(name, _)| written == Some(name));
    if let Some(tag) = lesson.tag.filter(|_| is_plain) {
        sketch.set_label(&mut level.own, "difficulty", tag.name().into());
    }
}

fn in_own_shape(series: &Series, level: &NewLevel, sketch: &Sketch) -> Result<Value, Error> {
    let (before, settings) = (&series.pack.levels[level.model], &series.pack.pack.settings);
    let refuse = |why: String| Error::usage(format!("can't go on from {}: {why}", words::quote(before.id())));
    let rewritten = sketch
        .rewritten(&level.trial.native, &Lineage::default(), settings)
        .map_err(no_place_for)
        .map_err(refuse)?;
    let (puzzle, outcome) = (&*level.trial.puzzle, &level.trial.outcome);
    let mut upkeep =
        Upkeep { sketch, before: &before.entry, puzzle, outcome, level: rewritten, changes: Vec::new() };
    upkeep.all(before.outcome.shortest_win(), settings).map_err(refuse)?;
    Ok(upkeep.level.own)
}

/// Takes its ID and file from what was read, if that is the level.
fn confirm(series: &Series, level: &mut NewLevel, read: Option<&Entry>) -> Option<()> {
    let entry =
        read.filter(|entry| reads_as(entry, &*level.trial.puzzle, &series.pack.levels[level.model]))?;
    level.id.clone_from(&entry.id);
    level.file.clone_from(&entry.source.shown);
    Some(())
}
