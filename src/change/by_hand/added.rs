//! A new level goes after the last that was asked for, in that one's shape.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::{Handiwork, Saving, carried};
use crate::Error;
use crate::audit::AuditedPack;
use crate::change::generate::layout;
use crate::change::revision::Revision;
use crate::change::series::placing::{self, Newcomer};
use crate::change::series::{Series, naming};
use crate::change::work::sketches;
use crate::doc::Edit;
use crate::pack::{Entry, Extras, Sketch, Source, stem};
use crate::words::{self, quote};

const FIRST_ID: &str = "level-001";

/// `last` is the index of the level that it is to follow.
pub fn proposed_id(pack: &AuditedPack, last: Option<usize>) -> String {
    let next = Series::of(pack, last).ok().and_then(|series| naming::ids(&series, &series.seats(1)).pop());
    next.unwrap_or_else(|| FIRST_ID.into())
}

impl Handiwork<'_> {
    pub fn add<'p>(&self, pack: &'p AuditedPack, last: Option<usize>, id: &str) -> Result<Saving<'p>, Error> {
        expect_unused(pack, id)?;
        let saving = match last {
            Some(_) => self.add_to_series(&Series::of(pack, last)?, id)?,
            None => self.add_first(pack, id)?,
        };
        if saving.entry.id != id {
            let given = quote(&saving.entry.id);
            return Err(Error::usage(format!("this pack would give it the ID {given}. Use that.")));
        }
        Ok(saving)
    }

    fn add_to_series<'p>(&self, series: &Series<'p>, id: &str) -> Result<Saving<'p>, Error> {
        let (model, seats) = (series.last(), series.seats(1));
        let last = series.entry(model);
        let sketches = sketches(series.pack, &series.levels)?;
        let sketch = sketches.get(&model).ok_or_else(|| {
            Error::usage(format!("a new level takes the shape of {}, which can't be read.", quote(&last.id)))
        })?;
        let numbering = series.numbering(&sketches);
        let mut file = naming::files(series, &seats).concat();
        if series.has_a_file_each() && name_in(&last.id) == stem(last.source.folder_and_name().1) {
            file = renamed(&file, id)?;
        }

        let is_same_game = last.game == self.entry.game;
        let nothing = Entry::blank(last.source.clone(), self.entry.game);
        let mut shaped = self.shaped(if is_same_game { last } else { &nothing }, self.carried)?;
        let mut own = shaped.level.own.clone();
        if !is_same_game {
            own = self.with_labels_of(sketch, own);
        }
        if let Some(own) =
            own.as_object_mut().filter(|_| sketch.is_native && self.outcome.solution(0).is_none())
        {
            own.retain(|key, steps| key != "witness" || steps == self.steps);
        }
        let mut level =
            Newcomer { id: id.into(), file, seat: seats[0], model, own, extras: Extras::default() };
        level.label(series, &numbering, sketch);
        shaped.level.cautions.extend(carried::put(self.carried, &mut level.own, sketch));
        let (mut revisions, places) = placing::place(series, &[level])?;
        let mut saving = self.read_back(revisions.remove(0), places[0].1, shaped)?;
        let is_copied = |key: &&String| {
            let is_its_own = self.carried.contains_key(*key) || sketch.bookkeeping.contains(&key.as_str());
            sketch.own[key] == saving.sketch.own[key] && !is_its_own
        };
        let copied: Vec<String> =
            sketch.unread_keys().filter(is_copied).map(|key| format!("`{key}`")).collect();
        if !copied.is_empty() {
            saving.changes.push(format!("it takes {} from {}", words::list(copied, "and"), quote(&last.id)));
        }
        Ok(saving)
    }

    /// For a level of another game than its model's.
    fn with_labels_of(&self, model: &Sketch, own: Value) -> Value {
        let stated =
            ["id", "version", "chapter", "index"].into_iter().filter(|key| model.label(key).is_some());
        self.after_labels(stated.map(|key| (key.into(), model.own[key].clone())).collect(), own).into()
    }

    fn after_labels(&self, mut labels: Map<String, Value>, own: Value) -> Map<String, Value> {
        labels.insert("game".into(), self.entry.game.name.into());
        labels.extend(own.as_object().cloned().unwrap_or_default());
        labels
    }

    /// A folder gets a native file, and a file's empty list an entry.
    fn add_first<'p>(&self, pack: &'p AuditedPack, id: &str) -> Result<Saving<'p>, Error> {
        let settings = &pack.pack.settings;
        let source: Arc<Source> = match pack.pack.failures.first().filter(|_| !settings.path.is_dir()) {
            Some((source, _)) => source.clone(),
            None => placing::new_source(settings, &renamed("level.json", id)?)?,
        };
        let mut shaped = self.shaped(&Entry::blank(source.clone(), self.entry.game), self.carried)?;
        shaped.level.cautions.extend(carried::put(self.carried, &mut shaped.level.own, self.sketch));
        let fields = self.after_labels(Map::from_iter([("id".into(), id.into())]), shaped.level.own.clone());
        if settings.path.is_dir() {
            return self.read_back(Revision::of_text(&source, layout(&fields).into(), settings), 0, shaped);
        }
        let mut revision = Revision::open(&source, settings)?;
        revision.edit(&|file| {
            let into = file.root.get("levels").unwrap_or(file.root);
            vec![Edit::Insert { into, before: None, key: None, value: fields.clone().into() }]
        })?;
        self.read_back(revision, 0, shaped)
    }
}

fn expect_unused(pack: &AuditedPack, id: &str) -> Result<(), Error> {
    let is_locked = pack.pack.sound_lock().is_some_and(|lock| lock.knows(id));
    if id.is_empty() {
        Err(Error::usage("it needs an ID."))
    } else if is_locked || pack.levels.iter().any(|level| level.id() == id) {
        Err(Error::usage(format!("a level has, or once had, the ID {}. Give this one its own.", quote(id))))
    } else {
        Ok(())
    }
}

/// An ID that comes from a file has that file's folders before its name.
fn name_in(id: &str) -> &str {
    id.rsplit('/').next().unwrap_or(id)
}

/// The file in the same folder that is named after this ID.
fn renamed(file: &str, id: &str) -> Result<String, Error> {
    let name = name_in(id);
    let is_plain = |c: char| c.is_alphanumeric() || "-_. ".contains(c);
    if !name.starts_with(char::is_alphanumeric) || !name.chars().all(is_plain) || id.contains("..") {
        return Err(Error::usage(format!(
            "the ID {} is to name a file. Use letters and digits, with - or _ between them.",
            quote(id)
        )));
    }
    let folder = &file[..file.len() - name_in(file).len()];
    Ok(format!("{folder}{name}{}", &file[stem(file).len()..]))
}
