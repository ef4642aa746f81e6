//! Puts the chosen mends into their files, in memory, and reads them back.

use std::collections::HashMap;

use super::needs::is_witness;
use super::{Mend, UNREADABLE};
use crate::Error;
use crate::audit::AuditedPack;
use crate::change::in_place;
use crate::change::revision::Revision;
use crate::change::upkeep::{Upkeep, no_place_for, reads_as};
use crate::change::work::each_sketch;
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
    let mut shaped = HashMap::new();
    each_sketch(pack, &levels, &mut |level, sketch| {
        shaped.extend(mends.get_mut(&level).map(|mend| (level, in_own_shape(pack, mend, &sketch))));
    })?;
    let mut planned = HashMap::new();
    for (&level, mend) in &mut mends {
        match shaped.remove(&level).unwrap_or_else(|| Err(UNREADABLE.into())) {
            Ok(own) if mend.changes_file() => _ = planned.insert(level, own),
            Ok(_) => {}
            Err(why) => _ = mend.failure.get_or_insert(why),
        }
    }
    in_place::revise(pack, &planned, &mut |level, after| {
        let (Some(mend), before) = (mends.get_mut(&level), &pack.levels[level]) else { return false };
        match after.filter(|after| puzzle(pack, mend).is_some_and(|it| reads_as(after, it, before))) {
            Some(after) => mend.needs_bump = in_place::needs_bump(pack, before, after),
            None => {
                mend.failure = Some(in_place::MISWRITTEN.into());
                mend.upkeep.clear();
            }
        }
        mend.changes_file()
    })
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
