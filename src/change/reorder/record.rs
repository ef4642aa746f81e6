//! Puts a new order into the files, in memory, and reads it back.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use serde_json::Value;

use super::means::Means;
use crate::Error;
use crate::audit::AuditedPack;
use crate::change::numbering::Numbering;
use crate::change::revision::Revision;
use crate::change::work::{self, by_file, is_released};
use crate::doc::{Edit, Kind, Node};
use crate::fields::mapping::set_like;
use crate::fields::mapping::typed_like;
use crate::pack::{Entry, Extra, Extras, LevelFile, Place, Sketch, name_pattern};
use crate::words::{self, count};

#[derive(Default)]
pub struct Pending<'a> {
    pub revisions: Vec<Revision<'a>>,
    /// The ID that each level has afterward, where that changes.
    pub new_ids: HashMap<usize, String>,
    /// The studio's fields that count the levels.
    counting: BTreeSet<String>,
}

/// `moves` has each level, and the one whose place it takes.
pub fn prepare<'a>(
    pack: &'a AuditedPack,
    means: Means,
    moves: &[(usize, usize)],
) -> Result<Pending<'a>, Error> {
    let mut pending = Pending::default();
    let entry = |level: usize| &pack.levels[level].entry;
    if moves.is_empty() || pack.pack.settings.reader.is_some() {
        let is_by_position =
            |level: usize| entry(level).id.ends_with(&format!("#{}", entry(level).ordinal + 1));
        let renamed = moves.iter().filter(|&&(level, seat)| is_by_position(level) && is_by_position(seat));
        pending.new_ids = renamed.map(|&(level, seat)| (level, entry(seat).id.clone())).collect();
        return Ok(pending);
    }
    let mut seats: BTreeMap<usize, usize> = moves.iter().copied().collect();
    if means == Means::Labels {
        // A level that states no place is counted on from those that do.
        let is_unplaced =
            |level: &usize| entry(*level).is_native && entry(*level).placing.stated != entry(*level).place;
        (0..pack.levels.len()).filter(is_unplaced).for_each(|level| _ = seats.entry(level).or_insert(level));
    }
    let (all, mut outlines) = (Vec::from_iter(0..pack.levels.len()), HashMap::new());
    work::each_sketch(pack, &all, &mut |level, sketch| _ = outlines.insert(level, Outline::of(sketch)))?;
    let numberings = numberings(pack, means, &outlines);
    let numbering = |level: usize| &numberings[&name_pattern(&entry(level).source)];

    for levels in by_file(pack, seats.keys().copied()) {
        let mut revision = Revision::open(&entry(levels[0]).source, &pack.pack.settings)?;
        let mut moved = Vec::new();
        for &level in &levels {
            let seat = seats[&level];
            let (outline, of_seat) =
                outlines.get(&level).zip(outlines.get(&seat)).ok_or_else(|| revision.misread())?;
            let is_id = |key: &String| outline.id == Some(format!("/{}", key.replace('.', "/")));
            let counting = numbering(seat).fields().map(Extra::to_string);
            pending.counting.extend(counting.filter(|key| means == Means::Names || !is_id(key)));
            moved.push(Moved {
                from: entry(level).ordinal,
                to: entry(if means == Means::Lists { seat } else { level }).ordinal,
                place: entry(seat).place,
                outline,
                extras: if means == Means::Names {
                    numbering(seat).values_in(&of_seat.extras)
                } else {
                    Extras::default()
                },
            });
        }
        revision.edit(&|file| edits(file, &moved, means))?;

        if means == Means::Names {
            revision.source = entry(seats[&levels[0]]).source.clone();
        }
        let read = revision.levels()?;
        for (&level, moved) in levels.iter().zip(&moved) {
            let after =
                read.get(moved.to).filter(|after| is_same(after, entry(level), entry(seats[&level]).place));
            let id = &after.ok_or_else(|| revision.misread())?.id;
            pending.new_ids.extend((*id != entry(level).id).then(|| (level, id.clone())));
        }
        pending.revisions.push(revision);
    }
    Ok(pending)
}

/// For each pattern of file names.
fn numberings(
    pack: &AuditedPack,
    means: Means,
    outlines: &HashMap<usize, Outline>,
) -> HashMap<String, Numbering> {
    let mut series: HashMap<String, Vec<(usize, &Extras)>> = HashMap::new();
    for (index, level) in pack.levels.iter().enumerate() {
        let extras = outlines.get(&index).map(|outline| (index, &outline.extras));
        series.entry(name_pattern(&level.entry.source)).or_default().extend(extras);
    }
    let numbering =
        |(pattern, levels): (String, Vec<_>)| (pattern, Numbering::of(pack, &levels, means == Means::Names));
    series.into_iter().map(numbering).collect()
}

/// As much of a level's sketch as it takes to move it.
struct Outline {
    /// Each of these is the pointer to a label that it states.
    id: Option<String>,
    chapter: Option<String>,
    index: Option<String>,
    is_native: bool,
    extras: Extras,
}

impl Outline {
    fn of(sketch: Sketch) -> Outline {
        let [id, chapter, index] = ["id", "chapter", "index"].map(|key| sketch.label(key).map(String::from));
        Outline { id, chapter, index, is_native: sketch.is_native, extras: sketch.extras }
    }
}

/// A level, by its ordinals in its file.
struct Moved<'o> {
    from: usize,
    to: usize,
    place: Place,
    outline: &'o Outline,
    extras: Extras,
}

impl Moved<'_> {
    /// Each label of its new place: its key, where the level states it, and its number.
    fn labels(&self) -> [(&'static str, Option<&str>, u32); 2] {
        let Outline { chapter, index, .. } = self.outline;
        [("chapter", chapter.as_deref(), self.place.chapter), ("index", index.as_deref(), self.place.index)]
    }

    /// Gives it those labels and its extras where it stands.
    fn edits_in_place<'a>(&self, file: &LevelFile<'a, '_>, means: Means) -> Vec<Edit<'a>> {
        let level = file.split.levels[self.from];
        if !self.extras.0.is_empty() {
            return self.extras.edits(file, self.from, self.placed(level));
        }
        let edit = |(key, pointer, number): (&'static str, Option<&str>, u32)| match pointer {
            Some(pointer) => {
                let old = level.at_pointer(pointer)?;
                Some(Edit::Reshape { old, new: typed_like(&value_of(old), number.into()) })
            }
            None => (means == Means::Labels && self.outline.is_native)
                .then(|| Edit::put(level, key, number.into())),
        };
        self.labels().into_iter().filter_map(edit).collect()
    }

    /// Its value, with those of the labels that it states.
    fn placed(&self, level: Node) -> Value {
        let mut own = value_of(level);
        for (_, pointer, number) in self.labels() {
            if let Some(pointer) = pointer {
                set_like(&mut own, pointer, number.into());
            }
        }
        own
    }
}

fn value_of(node: Node) -> Value {
    serde_json::to_value(node).unwrap_or_default()
}

fn is_same(after: &Entry, before: &Entry, place: Place) -> bool {
    let puzzle = |entry: &Entry| entry.puzzle.as_ref().map(|puzzle| puzzle.export());
    let stated = after.placing.stated;
    let is_placed = [(stated.chapter, place.chapter), (stated.index, place.index)]
        .iter()
        .all(|&(has, wanted)| has == 0 || has == wanted);
    is_placed && puzzle(after) == puzzle(before)
}

/// Levels of one list move with their comments. Any others trade their values.
fn edits<'a>(file: &LevelFile<'a, '_>, moved: &[Moved], means: Means) -> Vec<Edit<'a>> {
    let levels = &file.split.levels;
    let in_place = || moved.iter().flat_map(|it| it.edits_in_place(file, means)).collect();
    if moved.iter().all(|it| it.from == it.to) {
        return in_place();
    }
    let list = file
        .root
        .parent_of(levels[0])
        .filter(|list| list.kind() == Kind::List && list.elements().count() == levels.len());
    let Some(within) = list.filter(|list| list.elements().zip(levels).all(|(entry, level)| entry.is(*level)))
    else {
        return moved
            .iter()
            .flat_map(|it| it.extras.edits(file, it.to, it.placed(levels[it.from])))
            .collect();
    };
    let mut edits: Vec<Edit> = in_place();
    let arriving: HashMap<usize, Node> =
        moved.iter().filter(|it| it.from != it.to).map(|it| (it.to, levels[it.from])).collect();
    let mut waiting = Vec::new();
    for seat in 0..=levels.len() {
        match arriving.get(&seat) {
            Some(&value) => waiting.push(value),
            None => edits.extend(waiting.drain(..).map(|value| Edit::Move {
                within,
                value,
                before: levels.get(seat).copied(),
            })),
        }
    }
    edits
}

pub fn cautions(
    pack: &AuditedPack,
    means: Means,
    moves: &[(usize, usize)],
    pending: &Pending,
) -> Vec<String> {
    let mut cautions = Vec::new();
    let released = |level: &usize| is_released(pack, &pack.levels[*level]);
    if !pending.new_ids.is_empty() {
        let source = if means == Means::Names { "file names" } else { "positions" };
        let sealing = match pending.new_ids.keys().any(released) {
            true => " Then accept that with `levelaudit seal --bump --renumber`.",
            false => "",
        };
        cautions.push(format!(
            "IDs here come from {source}, so {} will get another's ID. A player's save keeps its IDs, and will show \
             those levels as won or not by what was there before.{sealing}",
            count(pending.new_ids.len(), "level")
        ));
    } else if moves.iter().any(|(level, _)| released(level)) {
        cautions.push("Released levels will move. Then accept that with `levelaudit seal`.".into());
    }
    let keys = words::list(pending.counting.iter().map(|key| words::quote(key)), "and");
    match means {
        _ if pending.counting.is_empty() => {}
        Means::Names => {
            cautions.push(format!("The files trade names. These fields stay with the names: {keys}."))
        }
        _ => cautions
            .push(format!("These fields seem to count the levels, and move with them unchanged: {keys}.")),
    }
    let is_placed_anew =
        |&(level, _): &(usize, usize)| pack.levels[level].entry.placing.stated.index == Place::UNSTATED.index;
    if means == Means::Labels && moves.iter().any(is_placed_anew) {
        cautions.push(
            "The files keep their names, and each level gets a chapter and an index for your game to go by."
                .into(),
        );
    }
    let files: HashSet<_> = pack.levels.iter().map(|level| &level.entry.source.path).collect();
    if means == Means::Lists && files.len() > 1 {
        cautions.push("Levels move only within their files. To move them across, map index and chapter under [pack.fields].".into());
    }
    cautions
}
