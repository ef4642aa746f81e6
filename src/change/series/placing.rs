//! Puts new levels into files, in memory. Each starts as a copy of an old one, its model.

use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::Series;
use crate::Error;
use crate::change::counting::{Seat, value_like};
use crate::change::numbering::Numbering;
use crate::change::revision::Revision;
use crate::config::PackSettings;
use crate::doc::{Edit, Kind, Node};
use crate::pack::{Extra, Extras, LevelFile, Sketch, Source, stem};

pub struct Newcomer {
    pub id: String,
    /// From the pack's folder.
    pub file: String,
    pub seat: Seat,
    /// An index into the pack.
    pub model: usize,
    pub own: Value,
    pub extras: Extras,
}

impl Newcomer {
    /// Only the labels that the model has are set. Its hash and its lessons aren't the new level's, and it is a draft
    /// only if the last level is one too.
    pub fn label(&mut self, series: &Series, numbering: &Numbering, sketch: &Sketch) {
        let old_id = sketch.label("id").and_then(|pointer| self.own.pointer(pointer));
        let labels = [
            ("id", old_id.map(|old| value_like(old, self.id.clone())).unwrap_or_default()),
            ("version", 1.into()),
            ("chapter", self.seat.place.chapter.into()),
            ("index", self.seat.place.index.into()),
        ];
        for (key, value) in labels.into_iter().filter(|(key, _)| sketch.label(key).is_some()) {
            sketch.set_label(&mut self.own, key, value);
        }
        if let Some(own) = self.own.as_object_mut() {
            let is_draft = series.entry(series.last()).is_draft;
            own.retain(|key, _| !["hash", "teaches"].contains(&key.as_str()) || sketch.label(key).is_none());
            own.retain(|key, mark| key != "draft" || *mark != true || is_draft);
        }
        let file_name = self.file.rsplit('/').next().unwrap_or(&self.file);
        let name = if series.has_a_file_each() { stem(file_name) } else { &self.id };
        self.extras = numbering.at(self.seat, name, sketch);
        // An ID may count along with the files too, but only the one that was chosen is sure to be free.
        let is_id = |extra: &Extra| sketch.label("id") == Some(&format!("/{}", extra.path.join("/")));
        self.extras.0.retain(|extra, _| extra.is_outside || !is_id(extra));
    }
}

/// Which of the revised files has a level, and at what ordinal.
pub type Seating = (usize, usize);

pub fn place<'a>(
    series: &Series<'a>,
    levels: &[Newcomer],
) -> Result<(Vec<Revision<'a>>, Vec<Seating>), Error> {
    if series.has_a_file_each() {
        let revisions = levels.iter().map(|level| in_new_file(series, level)).collect::<Result<_, _>>()?;
        return Ok((revisions, (0..levels.len()).map(|revision| (revision, 0)).collect()));
    }
    let (revision, first) = in_last_file(series, levels)?;
    Ok((vec![revision], (0..levels.len()).map(|index| (0, first + index)).collect()))
}

/// `file` is from the pack's folder.
pub fn new_source(settings: &PackSettings, file: &str) -> Result<Arc<Source>, Error> {
    let source = Source::in_pack(settings, Path::new(file), true);
    if source.path.symlink_metadata().is_ok() {
        return Err(Error::cannot("write", &source.path)("it exists already. Move it away."));
    }
    Ok(Arc::new(source))
}

fn in_new_file<'a>(series: &Series<'a>, level: &Newcomer) -> Result<Revision<'a>, Error> {
    let settings = &series.pack.pack.settings;
    let mut revision = Revision::open(&series.entry(level.model).source, settings)?;
    revision.edit(&|file| level.extras.edits(file, 0, level.own.clone()))?;
    revision.source = new_source(settings, &level.file)?;
    Ok(revision)
}

/// Each is laid out like its neighbors, since its model's text is copied. Returns the ordinal of the first too.
fn in_last_file<'a>(series: &Series<'a>, levels: &[Newcomer]) -> Result<(Revision<'a>, usize), Error> {
    let source = &series.entry(series.last()).source;
    let mut revision = Revision::open(source, &series.pack.pack.settings)?;
    let (count, holder) =
        revision.view(|file| (file.split.levels.len(), holder_of_last(file).map(|it| it.kind())))?;
    let ordinal = |level: &Newcomer| {
        Some(series.entry(level.model)).filter(|it| it.source.path == source.path).map(|it| it.ordinal)
    };
    match holder {
        Some(Kind::List) => {
            revision.edit(&|file| {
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
            revision.edit(&|file| {
                let placed = (count..file.split.levels.len()).zip(levels);
                placed
                    .flat_map(|(ordinal, level)| level.extras.edits(file, ordinal, level.own.clone()))
                    .collect()
            })?;
        }
        Some(_) if count > 1 => revision.edit(&|file| {
            let member = |level: &Newcomer| (level.id.clone(), level.extras.applied_to(level.own.clone()));
            let grown = |old| {
                let mut new = serde_json::to_value(old).ok()?;
                new.as_object_mut()?.extend(levels.iter().map(member));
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
    Ok((revision, count))
}

fn holder_of_last<'a>(file: &LevelFile<'a, '_>) -> Option<Node<'a>> {
    file.root.parent_of(*file.split.levels.last()?)
}
