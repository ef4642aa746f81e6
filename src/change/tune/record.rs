//! Puts the plans into the levels' files, in memory, and reads them back.

use std::collections::HashMap;

use super::{Plan, Tuning};
use crate::audit::{self, AuditedPack, Verdict};
use crate::change::in_place;
use crate::change::revision::Revision;
use crate::change::trial::Tester;
use crate::change::upkeep::{Upkeep, reads_as};
use crate::fields::MOVE_LIMIT;
use crate::lineage::Lineage;
use crate::pack::{Entry, Rewritten};
use crate::puzzle::Puzzle;
use crate::{Error, Level};

/// A level in its own shape, and the puzzle that it then is.
type Change = (Rewritten, Box<dyn Puzzle>);

pub struct Planned<'a> {
    /// Into the pack's levels.
    pub index: usize,
    pub tuning: Tuning<'a>,
    pub change: Option<Change>,
}

/// Makes the change that the plan asks for, or notes why it can't be made.
pub fn shape(tuning: &mut Tuning, tester: Tester) -> Option<Change> {
    let is_wanted = tuning.changes_level() && tester.settings.reader.is_none();
    let plan = tuning.plan.as_ref().ok().filter(|_| is_wanted)?;
    change(tuning.level, plan, tester).map_err(|why| tuning.failure = Some(why)).ok()
}

fn change(level: &Level, plan: &Plan, tester: Tester) -> Result<Change, String> {
    let Tester { sketch, settings, effort } = tester;
    let mut native = sketch.native.clone();
    if level.outcome.move_limit != Some(plan.limit) {
        native[MOVE_LIMIT.name] = plan.limit.into();
    }
    let rewritten = sketch.rewritten(&native, &Lineage::default(), settings).map_err(|_| {
        "its file has no place for a move limit. Say where that goes, with move_limit under [pack.fields]."
    })?;
    let puzzle = sketch.read(&native, settings).ok_or("it would be invalid with that limit.")?;
    // A stored solution is replayed by the next audit. Without one, the solver has to find a win in time.
    let outcome = audit::solve(&*puzzle, effort.deals, tester.max_nodes());
    puzzle.rest();
    let is_witnessed = matches!(level.outcome.witness, Some(audit::WitnessState::Ok(_)));
    if outcome.verdict != Verdict::Solvable && !is_witnessed {
        return Err("with that limit, the solver finds no win.".into());
    }
    if outcome.luck_bound(level.line(), settings.pacing.lost_deals).is_some_and(|problem| problem.is_grave) {
        return Err("with that limit, half of its deals couldn't be won.".into());
    }
    let mut upkeep = Upkeep {
        sketch,
        before: &level.entry,
        puzzle: &*puzzle,
        outcome: &outcome,
        level: rewritten,
        changes: Vec::new(),
    };
    upkeep.set_stars(&plan.stars)?;
    upkeep.witness_if_broken(settings)?;
    Ok((upkeep.level, puzzle))
}

pub fn revise<'a>(
    pack: &'a AuditedPack,
    planned: Vec<Planned<'a>>,
) -> Result<(Vec<Tuning<'a>>, Vec<Revision<'a>>), Error> {
    let (mut tunings, mut shaped, mut puzzles) = (Vec::new(), HashMap::new(), HashMap::new());
    for Planned { index, tuning, change } in planned {
        if let Some((own, puzzle)) = change {
            shaped.insert(index, own);
            puzzles.insert(index, (tunings.len(), puzzle));
        }
        tunings.push(tuning);
    }
    let revisions = in_place::revise(pack, &shaped, &mut |index, after| {
        let (place, puzzle) = &puzzles[&index];
        let tuning = &mut tunings[*place];
        let has_stars =
            |after: &&Entry| tuning.plan.as_ref().is_ok_and(|plan| plan.stars == after.star_moves());
        match after.filter(has_stars).filter(|after| reads_as(after, &**puzzle, tuning.level)) {
            Some(after) => tuning.needs_bump = in_place::needs_bump(pack, tuning.level, after),
            None => tuning.failure = Some(in_place::MISWRITTEN.into()),
        }
        tuning.failure.is_none()
    })?;
    Ok((tunings, revisions))
}
