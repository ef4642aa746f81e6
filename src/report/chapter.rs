//! A chapter in figures.

use crate::{Audit, Level, Verdict};

#[derive(Clone, Copy)]
pub struct Spread {
    pub min: f64,
    pub mean: f64,
    pub max: f64,
}

impl Spread {
    pub fn of(values: impl Iterator<Item = f64>) -> Option<Spread> {
        let values: Vec<f64> = values.collect();
        let (min, max) = (values.iter().copied().reduce(f64::min)?, values.iter().copied().reduce(f64::max)?);
        Some(Spread { min, mean: values.iter().sum::<f64>() / values.len() as f64, max })
    }
}

pub struct Chapter {
    pub pack: String,
    pub number: u32,
    pub levels: usize,
    verdicts: [usize; Verdict::ALL.len()],
    pub errors: usize,
    pub warnings: usize,
    pub moves: Option<Spread>,
    pub nodes: u64,
    /// Of the solvable levels.
    pub difficulty: Option<Spread>,
    pub win_rate: Option<Spread>,
}

impl Chapter {
    /// There must be at least one level.
    pub fn of(levels: &[Level]) -> Chapter {
        Chapter {
            pack: levels[0].pack().into(),
            number: levels[0].entry.place.chapter,
            levels: levels.len(),
            verdicts: Verdict::ALL
                .map(|verdict| levels.iter().filter(|level| level.verdict() == verdict).count()),
            errors: levels.iter().map(|level| level.errors).sum(),
            warnings: levels.iter().map(|level| level.warnings).sum(),
            moves: Spread::of(levels.iter().filter_map(Level::moves).map(|moves| moves as f64)),
            difficulty: Spread::of(levels.iter().filter_map(Level::difficulty)),
            win_rate: Spread::of(levels.iter().filter_map(Level::rating).map(|rating| rating.win_rate)),
            nodes: levels
                .iter()
                .filter_map(|level| level.outcome.solves.first())
                .map(|solve| solve.nodes)
                .sum(),
        }
    }

    pub fn all(audit: &Audit) -> Vec<Chapter> {
        audit.packs.iter().flat_map(|pack| pack.chapters()).map(Chapter::of).collect()
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.verdicts[verdict as usize]
    }
}
