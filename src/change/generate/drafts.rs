//! Deals levels for the plan's slots until each has one that is winnable, new and as hard as planned.

use std::collections::HashSet;

use rand::SeedableRng;
use rayon::prelude::*;
use serde_json::{Map, Value};

use super::plan::Slot;
use crate::Error;
use crate::audit::Progress;
use crate::doc::Document;
use crate::fields::{LONGEST_PLAY, Remarks};
use crate::players::{DEFAULT_PLAYOUTS, Sampling};
use crate::puzzle::{AnyGame, Puzzle};
use crate::rules::deal::Brief;
use crate::rules::{Random, Solve};
use crate::search::mix;

const MOST_DEALS: usize = 20_000;
/// Past this, an extra doesn't give the planned difficulty, and the level goes without.
const MOST_DEALS_WITH_EXTRA: usize = 300;
/// A level that takes more than this to prove would slow every audit of the pack.
const NODES: u64 = 3_000;
/// How far from the plan a level's difficulty may be.
const TOLERANCE: f64 = 2.0;
/// A few games are enough to throw out most deals.
const SCREENING_PLAYOUTS: u32 = 48;
const SCREENING_TOLERANCE: f64 = 5.0;

struct Candidate {
    fields: Map<String, Value>,
    fingerprint: blake3::Hash,
}

/// Each slot has its own stream of random numbers, so the pack is the same on any number of threads.
pub fn fill(
    game: &AnyGame,

    slots: &[Slot],
    seed: u64,
    progress: &dyn Progress,
) -> Result<Vec<Map<String, Value>>, Error> {
    let first_deal = |(number, slot)| {
        let random = Random::seed_from_u64(mix(seed) ^ mix(!(number as u64)));
        let mut candidates = Candidates { game, slot, random, intensity: 0.3, deals: 0 };
        let first = candidates.next();
        progress.advance();
        (first, candidates)
    };
    let firsts: Vec<_> = slots.par_iter().enumerate().map(first_deal).collect();
    let mut seen = HashSet::new();
    let unique = |(first, candidates): (Option<Candidate>, Candidates)| {
        let place = candidates.slot.place;
        let new = first.into_iter().chain(candidates).find(|candidate| seen.insert(candidate.fingerprint));
        new.map(|it| it.fields)
            .ok_or_else(|| Error::usage(format!("no new level could be dealt for {place}. Ask for fewer.")))
    };
    firsts.into_iter().map(unique).collect()
}

struct Candidates<'a> {
    game: &'a AnyGame,

    slot: &'a Slot,
    random: Random,
    /// Drifts toward whatever gives the planned difficulty.
    intensity: f64,
    deals: usize,
}

impl Iterator for Candidates<'_> {
    type Item = Candidate;

    fn next(&mut self) -> Option<Candidate> {
        (self.deals..MOST_DEALS).find_map(|_| self.deal())
    }
}

impl Candidates<'_> {
    fn read(&self, fields: &Map<String, Value>) -> Option<Box<dyn Puzzle>> {
        let (json, mut remarks) = (serde_json::to_string(fields).ok()?, Remarks::default());
        let puzzle = self.game.read(Document::parse(&json).ok()?.root(), &mut remarks).ok();
        puzzle.filter(|_| remarks.problems.is_empty())
    }

    /// How much harder than planned a level is.
    fn error(&self, puzzle: &dyn Puzzle, shortest: usize, playouts: u32) -> f64 {
        let rating = puzzle.rating(Some(shortest as u32), Sampling { playouts, seed: 0 });
        let error = rating.difficulty - self.slot.difficulty;
        if self.slot.lesson.is_some() { error.max(0.0) } else { error }
    }

    fn deal(&mut self) -> Option<Candidate> {
        self.deals += 1;
        let extra = self.slot.extra.filter(|_| self.deals <= MOST_DEALS_WITH_EXTRA);
        let draft = (self.game.generate)(&mut Brief {
            intensity: self.intensity,
            lesson: self.slot.lesson,
            extra,
            random: &mut self.random,
        })?;
        let mut fields =
            Map::from_iter((!draft.teaches.is_empty()).then(|| ("teaches".into(), draft.teaches.into())));
        fields.extend(draft.fields);

        let puzzle = self.read(&fields)?;
        let lengths = draft.least_moves..=puzzle.move_limit().unwrap_or(LONGEST_PLAY);
        let best = puzzle
            .solve(0, draft.nodes.unwrap_or(NODES))
            .pop()
            .filter(Solve::is_settled)
            .and_then(|solve| solve.best);
        let Some(solution) = best.filter(|moves| lengths.contains(&(moves.len() as u32))) else {
            self.intensity *= 0.97;
            return None;
        };
        fields.extend(
            draft.spare_moves.map(|spare| ("move_limit".into(), (solution.len() as u32 + spare).into())),
        );

        let puzzle = self.read(&fields)?;
        let error = self.error(&*puzzle, solution.len(), SCREENING_PLAYOUTS);
        self.intensity = (self.intensity - error / 120.0).clamp(0.0, 1.0);
        if error.abs() > SCREENING_TOLERANCE
            || self.error(&*puzzle, solution.len(), DEFAULT_PLAYOUTS).abs() > TOLERANCE
        {
            return None;
        }
        fields.insert("witness".into(), solution.iter().map(|&step| puzzle.write_move(step)).collect());
        Some(Candidate { fields, fingerprint: puzzle.fingerprint() })
    }
}
