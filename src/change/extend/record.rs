//! Puts new levels into files, in memory, and reads them back.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::naming;
use super::plan::{Series, Slot};
use super::{Extension, NewLevel};
use crate::change::counting::value_like;
use crate::change::numbering::Numbering;
use crate::change::revision::Revision;
use crate::change::trial::Trial;
use crate::change::upkeep::{Upkeep, reads_as};
use crate::doc::{Edit, Kind, Node};
use crate::pack::{Entry, Extra, Extras, LevelFile, SHARED_FIELDS, Sketch, Source, stem};
use crate::{Error, words};

pub fn revise<'a>(
    series: &Series<'a>,
    slots: &[Slot],
    trials: Vec<Trial>,
    sketches: &HashMap<usize, Sketch>,
) -> Result<(Extension<'a>, Vec<Revision<'a>>), Error> {
    let (pack, settings) = (series.pack, &series.pack.pack.settings);
    let (ids, files) = (naming::ids(series, slots), naming::files(series, slots));
    let numbering = Numbering::of(pack, &series.levels, sketches, series.has_a_file_each());
    let mut extension = Extension { pack, levels: Vec::new(), copied: Vec::new(), counted: Vec::new() };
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

    let mut shapes = Vec::new();
    for ((level, slot), file) in extension.levels.iter().zip(slots).zip(&files) {
        let mut own = in_own_shape(series, level, &sketches[&slot.model])?;
        label(&mut own, level, &sketches[&slot.model], series.entry(series.last()).is_draft);
        let name =
            if series.has_a_file_each() { stem(file.rsplit('/').next().unwrap_or(file)) } else { &level.id };
        shapes.push((own, numbering.at(slot.seat, name, &sketches[&slot.model])));
    }
    let revisions = match series.has_a_file_each() {
        true => in_new_files(series, &mut extension.levels, shapes, &files)?,
        false => vec![in_last_file(series, &mut extension.levels, shapes)?],
    };

    let models = || slots.iter().map(|slot| &sketches[&slot.model]);
    let outside = models()
        .flat_map(|sketch| sketch.extras.0.keys())
        .filter(|extra| extra.is_outside)
        .map(Extra::to_string);
    let mut keys: BTreeSet<String> = models().flat_map(unread_keys).cloned().chain(outside).collect();
    let is_named = |key: &String| {
        models().all(|it| {
            !it.bookkeeping.contains(&key.split('.').next().unwrap_or(key))
                && it.label("id") != Some(&format!("/{key}"))
        })
    };
    extension.counted = numbering.fields().map(Extra::to_string).filter(is_named).collect();
    keys.retain(|key| is_named(key) && !extension.counted.contains(key));
    extension.copied = keys.into_iter().collect();
    Ok((extension, revisions))
}

fn unread_keys(sketch: &Sketch) -> impl Iterator<Item = &String> {
    let is_label = |key: &str| {
        SHARED_FIELDS.iter().any(|&it| it != "meta" && sketch.label(it) == Some(&format!("/{key}")))
    };
    sketch
        .own
        .as_object()
        .into_iter()
        .flat_map(|own| own.keys())
        .filter(move |key| !sketch.reads(key) && !is_label(key))
}

fn in_own_shape(series: &Series, level: &NewLevel, sketch: &Sketch) -> Result<Value, Error> {
    let before = &series.pack.levels[level.model];
    let refuse = |why: String| Error::usage(format!("can't go on from {}: {why}", words::quote(before.id())));
    let own = sketch
        .carry(&level.trial.native)
        .ok_or_else(|| refuse("its file has no place for a change.".into()))?;
    let (puzzle, outcome) = (&*level.trial.puzzle, &level.trial.outcome);
    let mut upkeep = Upkeep { sketch, before, puzzle, outcome, own, changes: Vec::new() };
    upkeep.all(&series.pack.pack.settings).map_err(refuse)?;
    Ok(upkeep.own)
}

/// Only the labels that the model has are set. Its hash and its lessons aren't the new level's, and it is a draft
/// only if the last level is one too.
fn label(own: &mut Value, level: &NewLevel, sketch: &Sketch, is_draft: bool) {
    let id = sketch
        .label("id")
        .and_then(|pointer| own.pointer(pointer))
        .map(|old| value_like(old, level.id.clone()));
    let labels = [
        ("id", id.unwrap_or_default()),
        ("version", 1.into()),
        ("chapter", level.place.chapter.into()),
        ("index", level.place.index.into()),
    ];
    for (key, value) in labels.into_iter().filter(|(key, _)| sketch.label(key).is_some()) {
        sketch.set_label(own, key, value);
    }
    if let Some(own) = own.as_object_mut() {
        own.retain(|key, _| !["hash", "teaches"].contains(&key.as_str()) || sketch.label(key).is_none());
        own.retain(|key, mark| key != "draft" || *mark != true || is_draft);
    }
}

/// Takes its ID and file from what was read, if that is the level.
fn confirm(series: &Series, level: &mut NewLevel, read: Option<&Entry>) -> Option<()> {
    let entry =
        read.filter(|entry| reads_as(entry, &*level.trial.puzzle, &series.pack.levels[level.model]))?;
    level.id.clone_from(&entry.id);
    level.file.clone_from(&entry.source.shown);
    Some(())
}

/// Each file starts as a copy of its model's.
fn in_new_files<'a>(
    series: &Series<'a>,
    levels: &mut [NewLevel],
    shapes: Vec<(Value, Extras)>,
    files: &[String],
) -> Result<Vec<Revision<'a>>, Error> {
    let settings = &series.pack.pack.settings;
    let mut revisions = Vec::new();
    for ((level, (own, extras)), file) in levels.iter_mut().zip(shapes).zip(files) {
        let mut revision = Revision::open(&series.entry(level.model).source, settings)?;
        revision.edit(|file| extras.edits(file, 0, own))?;
        revision.source = Arc::new(Source::in_pack(settings, Path::new(file), true));
        if revision.source.path.symlink_metadata().is_ok() {
            return Err(Error::cannot("write", &revision.source.path)("it exists already. Move it away."));
        }
        confirm(series, level, revision.levels()?.first()).ok_or_else(|| revision.misread())?;
        revisions.push(revision);
    }
    Ok(revisions)
}

/// Each level starts as a copy of its model's text, so that it is laid out like its neighbors.
fn in_last_file<'a>(
    series: &Series<'a>,
    levels: &mut [NewLevel],
    shapes: Vec<(Value, Extras)>,
) -> Result<Revision<'a>, Error> {
    let source = &series.entry(series.last()).source;
    let mut revision = Revision::open(source, &series.pack.pack.settings)?;
    let (count, holder) =
        revision.view(|file| (file.split.levels.len(), holder_of_last(file).map(|it| it.kind())))?;
    let ordinal = |level: &NewLevel| {
        Some(series.entry(level.model)).filter(|it| it.source.path == source.path).map(|it| it.ordinal)
    };
    match holder {
        Some(Kind::List) => {
            revision.edit(|file| {
                let (Some(within), Some(&last)) = (holder_of_last(file), file.split.levels.last()) else {
                    return Vec::new();
                };
                let model = |level| {
                    ordinal(level)
                        .map(|it| file.split.levels[it])
                        .filter(|it| within.holds(*it))
                        .unwrap_or(last)
                };
                levels.iter().map(|level| Edit::Repeat { within, value: model(level) }).collect()
            })?;
            revision.edit(|file| {
                let ordinals = count..file.split.levels.len();
                ordinals
                    .zip(shapes)
                    .flat_map(|(ordinal, (own, extras))| extras.edits(file, ordinal, own))
                    .collect()
            })?;
        }
        Some(_) if count > 1 => revision.edit(|file| {
            let grown = |old| {
                let mut new = serde_json::to_value(old).ok()?;
                new.as_object_mut()?.extend(
                    levels
                        .iter()
                        .map(|level| level.id.clone())
                        .zip(shapes.into_iter().map(|(own, extras)| extras.applied_to(own))),
                );
                Some(Edit::Reshape { old, new })
            };
            holder_of_last(file).and_then(grown).into_iter().collect()
        })?,
        _ => {
            return Err(Error::cannot("add levels to", &source.path)(
                "it holds one level and no list. Give the path of its folder.",
            ));
        }
    }
    let read = revision.levels()?;
    for (level, ordinal) in levels.iter_mut().zip(count..) {
        confirm(series, level, read.get(ordinal)).ok_or_else(|| revision.misread())?;
    }
    Ok(revision)
}

fn holder_of_last<'a>(file: &LevelFile<'a, '_>) -> Option<Node<'a>> {
    file.root.parent_of(*file.split.levels.last()?)
}
