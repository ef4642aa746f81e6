//! Solves a puzzle once, however many levels are that puzzle. Each gets just what its own solve would have given.

use std::collections::HashMap;

use super::Level;
use crate::rules::Solve;
use crate::threads::{in_parallel, share_out};

/// Calls `examine` for every level, in parallel. One that repeats another comes after that, and with its solves.
pub fn examine_each(levels: Vec<&mut Level>, examine: &(dyn Fn(&mut Level, Option<Vec<Solve>>) + Sync)) {
    let fingerprints = in_parallel(&levels, |level| fingerprint(level));
    let mut places = HashMap::new();
    let (mut firsts, mut repeats) = (Vec::new(), Vec::new());
    for (level, fingerprint) in levels.into_iter().zip(fingerprints) {
        match fingerprint.map(|it| *places.entry((level.entry.game, it)).or_insert(firsts.len())) {
            Some(first) if first < firsts.len() => repeats.push((level, first)),
            _ => firsts.push(level),
        }
    }
    share_out(firsts.iter_mut().collect(), |level| examine(level, None));
    share_out(repeats, |(level, first)| examine(level, solves_from(firsts[first], level)));
}

/// An engine may go by a level's ID, and a level with many deals has more to it than its solves.
fn fingerprint(level: &Level) -> Option<blake3::Hash> {
    let puzzle = level.entry.puzzle.as_deref()?;
    (puzzle.outside().is_none() && puzzle.deals().is_none()).then(|| puzzle.fingerprint())
}

fn solves_from(first: &Level, repeat: &Level) -> Option<Vec<Solve>> {
    let (known, own) = first.entry.puzzle.as_deref().zip(repeat.entry.puzzle.as_deref())?;
    if first.outcome.solver_fault.is_some() || known.move_limit() != own.move_limit() {
        return None;
    }
    let solves = first.outcome.solves.clone();
    if known.export() == own.export() {
        return Some(solves);
    }
    own.shortcut()?.adopt(known.shortcut()?.share(solves)?)
}
