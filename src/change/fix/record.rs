//! Puts the chosen mends into their files, in memory, and reads them back.

use std::collections::HashMap;

use super::needs::is_witness;
use super::{Mend, UNREADABLE};
use crate::Error;
use crate::audit::AuditedPack;
use crate::change::revision::Revision;
use crate::change::upkeep::{Upkeep, no_place_for, reads_as};
use crate::change::work::{by_file, from_sketches, is_released};
use crate::finding::Code;
use crate::lineage::Lineage;
use crate::pack::{Rewritten, Sketch};
use crate::puzzle::Puzzle;

/// A mend that can't be written gets its failure, and the others go ahead.
pub fn revise<'p>(pack: &'p AuditedPack, mends: &mut [Mend]) -> Result<Vec<Revision<'p>>, Error> {
    if pack.pack.settings.reader.is_some() {
        return Ok(Vec::new());
    }
    let levels: Vec<usize> = mends.iter().map(|mend| mend.level).collect();
    let mut mends: HashMap<usize, &mut Mend> = mends.iter_mut().map(|mend| (mend.level, mend)).collect();
    let mut shaped = from_sketches(pack, levels.into_iter(), |level, sketch| {
        mends.get_mut(&level).map(|mend| in_own_shape(pack, mend, &sketch))
    })?;
    let mut planned: HashMap<usize, (&mut Mend, Rewritten)> = HashMap::new();
    for (level, mend) in mends {
        match shaped.remove(&level).flatten().unwrap_or_else(|| Err(UNREADABLE.into())) {
            Ok(own) if mend.changes_file() => _ = planned.insert(level, (mend, own)),
            Ok(_) => {}
            Err(why) => _ = mend.failure.get_or_insert(why),
        }
    }
    let mut revisions = Vec::new();
    for mut levels in by_file(pack, planned.keys().copied()) {
        let entry = |level: usize| &pack.levels[level].entry;
        while let Some(&first) = levels.first() {
            let mut revision = Revision::open(&entry(first).source, &pack.pack.settings)?;
            let edited = revision.edit(|file| {
                let edits = |&level: &usize| planned[&level].1.edits(file.split.levels[entry(level).ordinal]);
                levels.iter().flat_map(edits).collect()
            });
            let read = edited.and_then(|()| revision.levels()).unwrap_or_default();
            let count = levels.len();
            levels.retain(|level| {
                let Some((mend, _)) = planned.get_mut(level) else { return false };
                let before = &pack.levels[*level];
                let after = read.get(before.entry.ordinal).filter(|after| after.id == before.id());
                match after.filter(|after| puzzle(pack, mend).is_some_and(|it| reads_as(after, it, before))) {
                    Some(after) => {
                        let is_sealed = is_released(pack, before) || after.stated_hash.is_some();
                        mend.needs_bump = is_sealed && !after.is_draft && after.hash != before.entry.hash;
                    }
                    None => {
                        mend.failure = Some(
                            "the change can't be written correctly in its file's format. Make it by hand."
                                .into(),
                        );
                        mend.upkeep.clear();
                    }
                }
                mend.changes_file()
            });
            if levels.len() == count {
                revisions.push(revision);
                break;
            }
        }
    }
    Ok(revisions)
}

fn puzzle<'a>(pack: &'a AuditedPack, mend: &'a Mend) -> Option<&'a dyn Puzzle> {
    mend.choice().map(|choice| &*choice.trial.puzzle).or(pack.levels[mend.level].entry.puzzle.as_deref())
}

fn in_own_shape(pack: &AuditedPack, mend: &mut Mend, sketch: &Sketch) -> Result<Rewritten, String> {
    let (before, settings) = (&pack.levels[mend.level], &pack.pack.settings);
    let trial = mend.choice().map(|choice| &choice.trial);
    let native = trial.map_or(&sketch.native, |trial| &trial.native);
    let mut upkeep = Upkeep {
        sketch,
        before: &before.entry,
        puzzle: puzzle(pack, mend).ok_or("it is invalid.")?,
        outcome: trial.map_or(&before.outcome, |trial| &trial.outcome),
        level: sketch.rewritten(native, &Lineage::default(), settings).map_err(no_place_for)?,
        changes: Vec::new(),
    };
    if trial.is_some() {
        upkeep.all(before.outcome.shortest_win(), settings)?;
    } else {
        for &code in &mend.codes {
            match code {
                Code::WrongClaim => upkeep.claim()?,
                Code::UnreachableStars => upkeep.stars(None)?,
                _ if is_witness(code) => upkeep.witness(settings)?,
                _ => {}
            }
        }
    }
    let Upkeep { mut level, changes, .. } = upkeep;
    mend.upkeep = changes;
    mend.cautions.append(&mut level.cautions);
    Ok(level)
}
