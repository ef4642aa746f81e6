//! Deals levels for the plan's slots until each has one that is winnable and new.

use std::collections::HashSet;

use rand::SeedableRng;
use rayon::prelude::*;
use serde_json::{Map, Value};

use super::plan::Slot;
use crate::Error;
use crate::audit::Progress;
use crate::game::search::{Solve, mix};
use crate::game::{Game, LONGEST_PLAY, Puzzle, Random};
use crate::json::Document;

const MOST_DEALS: usize = 2000;
/// A level that takes more than this to solve would slow every audit of the pack.
const NODES: u64 = 100_000;

struct Candidate {
    fields: Map<String, Value>,
    fingerprint: blake3::Hash,
}

/// Each slot has its own stream of random numbers, so the pack is the same on any number of threads.
pub fn fill(
    game: &dyn Game,
    slots: &[Slot],
    seed: u64,
    progress: &dyn Progress,
) -> Result<Vec<Map<String, Value>>, Error> {
    let dealer = |(number, slot): (usize, &Slot)| {
        let mut random = Random::seed_from_u64(mix(seed) ^ mix(!(number as u64)));
        let first = (0..MOST_DEALS).find_map(|_| candidate(game, slot, &mut random));
        progress.advance();
        (first, random)
    };
    let firsts: Vec<_> = slots.par_iter().enumerate().map(dealer).collect();
    let mut seen = HashSet::new();
    let unique = |(slot, (first, mut random)): (&Slot, (Option<Candidate>, Random))| {
        let mut candidates =
            first.into_iter().chain((0..MOST_DEALS).filter_map(|_| candidate(game, slot, &mut random)));
        let new = candidates.find(|candidate| seen.insert(candidate.fingerprint));
        new.map(|candidate| candidate.fields).ok_or_else(|| {
            Error::new(format!("no new level could be dealt for {}. Ask for fewer.", slot.place))
        })
    };
    slots.iter().zip(firsts).map(unique).collect()
}

fn read(game: &dyn Game, fields: &Map<String, Value>) -> Option<Box<dyn Puzzle>> {
    let (json, mut remarks) = (serde_json::to_string(fields).ok()?, Vec::new());
    let puzzle = game.read(Document::parse(&json).ok()?.root(), &mut remarks).ok();
    puzzle.filter(|_| remarks.is_empty())
}

fn candidate(game: &dyn Game, slot: &Slot, random: &mut Random) -> Option<Candidate> {
    let draft = game.deal(slot.brief, random);
    let mut fields =
        Map::from_iter((!draft.teaches.is_empty()).then(|| ("teaches".into(), draft.teaches.into())));
    fields.extend(draft.fields);
    let puzzle = read(game, &fields)?;
    let solve = puzzle.solve(0, NODES).pop().filter(Solve::is_settled)?;
    let lengths = draft.least_moves..=puzzle.move_limit().unwrap_or(LONGEST_PLAY);
    let solution = solve.best.filter(|moves| lengths.contains(&(moves.len() as u32)))?;
    if let Some(spare) = draft.spare_moves {
        fields.insert("move_limit".into(), (solution.len() as u32 + spare).into());
    }
    let puzzle = read(game, &fields)?;
    fields.insert("witness".into(), solution.iter().map(|&step| puzzle.write_move(step)).collect());
    Some(Candidate { fields, fingerprint: puzzle.fingerprint() })
}
