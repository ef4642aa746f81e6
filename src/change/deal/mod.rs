//! Deals new levels for `generate` and `extend`: each winnable, unlike any other, and about as hard as planned.

mod nearest;
mod reach;

use std::collections::{HashMap, HashSet};

use super::trial::{Tester, Trial};
use super::work;
use crate::audit::Progress;
use crate::rules::Random;
use reach::Reach;

/// A level that turns out like another is dealt again, so many times.
const MOST_ROUNDS: usize = 5;
/// So many are dealt at once, and know nothing of each other. Those that come out alike grow with its square.
const WAVE: usize = 64;

/// Offers the candidates for one new level.
pub trait Dealer: Clone + Sync {
    /// After so many, the nearest will do.
    const MOST_DEALT: usize;

    /// The next, with a win. `None` for one that came to nothing. `nodes` counts what its solves take.
    fn deal(&mut self, tester: Tester, random: &mut Random, nodes: &mut u64) -> Option<Trial>;

    /// Hears how much harder than planned the last one was.
    fn learn(&mut self, _excess: f64) {}
}

/// One new level.
pub struct Wanted<'a, D> {
    pub tester: Tester<'a>,
    pub dealer: D,
    /// Dealers of one kind reach the same difficulties.
    pub kind: usize,
    pub difficulty: f64,
    pub may_be_easier: bool,
}

/// `taken` has the fingerprints of the levels that there are. The error is the index of one that nothing was found for.
pub fn all<D: Dealer>(
    wanted: &[Wanted<D>],
    mut taken: HashSet<blake3::Hash>,
    seed: u64,
    progress: &dyn Progress,
) -> Result<Vec<Trial>, usize> {
    let mut reaches: HashMap<usize, Reach> = HashMap::new();
    let mut trials = Vec::new();
    progress.start(wanted.len());
    for wave in wanted.chunks(WAVE) {
        let deal = |index: usize, round: usize, reaches: &HashMap<usize, Reach>, taken: &HashSet<_>| {
            let level = &wanted[index];
            let tolerance = reaches.get(&level.kind).copied().unwrap_or_default().tolerance(level.difficulty);
            level.nearest(tolerance, taken, work::random(seed, index * MOST_ROUNDS + round))
        };
        let indexes: Vec<usize> = (trials.len()..).take(wave.len()).collect();
        let dealt = work::in_parallel(&indexes, |&index| {
            let trial = deal(index, 0, &reaches, &taken);
            progress.advance();
            trial
        });
        for ((index, first), level) in indexes.into_iter().zip(dealt).zip(wave) {
            let again = (1..MOST_ROUNDS).filter_map(|round| deal(index, round, &reaches, &taken));
            let trial = first
                .into_iter()
                .chain(again)
                .find(|trial| !taken.contains(&trial.puzzle.fingerprint()))
                .ok_or(index)?;
            taken.insert(trial.puzzle.fingerprint());
            let excess = trial.difficulty().map_or(0.0, |reached| level.excess(reached));
            reaches.entry(level.kind).or_default().learn(level.difficulty, level.difficulty + excess);
            trials.push(trial);
        }
    }
    Ok(trials)
}
