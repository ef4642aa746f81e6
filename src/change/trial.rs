//! A changed level, solved and played.

use serde_json::Value;

use crate::audit::{self, Effort, Outcome};
use crate::config::PackSettings;
use crate::pack::Sketch;
use crate::players::{DEFAULT_PLAYOUTS, Sampling};
use crate::puzzle::Puzzle;

/// A search tries many levels, each on so many deals.
const FEW_DEALS: u32 = 10;
const FRESH_PLAYOUTS: u32 = 4 * DEFAULT_PLAYOUTS;

/// What the trials of one level's changes share.
#[derive(Clone, Copy)]
pub struct Tester<'a> {
    pub sketch: &'a Sketch,
    pub settings: &'a PackSettings,
    pub effort: Effort,
}

pub struct Trial {
    pub native: Value,
    pub puzzle: Box<dyn Puzzle>,
    pub outcome: Outcome,
}

impl Tester<'_> {
    pub fn max_nodes(&self) -> u64 {
        self.sketch.game.id.nodes(self.effort.max_nodes)
    }

    /// What the first looks at one round of changes may take: a small part of a solve, but enough for many of them.
    pub fn screening_nodes(&self) -> u64 {
        const PART_OF_BUDGET: u64 = 16;
        const LEAST_NODES: u64 = 80_000;
        (self.max_nodes() / PART_OF_BUDGET).max(LEAST_NODES.min(self.max_nodes().saturating_mul(8)))
    }

    /// Unsolved as yet. `None` if it is invalid.
    pub fn read(&self, native: Value) -> Option<Trial> {
        Some(Trial { puzzle: self.sketch.read(&native, self.settings)?, native, outcome: Outcome::default() })
    }

    pub fn can_hold(&self, native: &Value) -> bool {
        self.sketch.can_hold(native, self.settings)
    }

    pub fn solve_quickly(&self, trial: &mut Trial) {
        let nodes = self.sketch.game.id.quick_nodes(self.effort.max_nodes);
        trial.outcome = audit::solve(&*trial.puzzle, self.effort.deals.min(FEW_DEALS), nodes);
    }

    /// Gives it the verdict and the difficulty that an audit will.
    pub fn solve_fully(&self, trial: &mut Trial) {
        trial.outcome = audit::solve(&*trial.puzzle, self.effort.deals, self.max_nodes());
        trial.play();
    }
}

impl Trial {
    pub fn play(&mut self) {
        self.outcome.rating = self.outcome.play(&*self.puzzle, Sampling::default()).map(Box::new);
        self.puzzle.rest();
    }

    pub fn difficulty(&self) -> Option<f64> {
        self.outcome.rating.as_ref().map(|rating| rating.difficulty)
    }

    /// By players that had no say in picking it. Of many trials, the one that looks best is often only lucky.
    pub fn fresh_difficulty(&self, seed: u64) -> Option<f64> {
        let sampling = Sampling::of(FRESH_PLAYOUTS, seed.max(1));
        let rating = self.outcome.play(&*self.puzzle, sampling);
        self.puzzle.rest();
        rating.map(|rating| rating.difficulty)
    }

    pub fn nodes(&self) -> u64 {
        self.outcome.solves.first().map_or(0, |solve| solve.nodes)
    }

    /// The share of its deals that are proven lost.
    pub fn lost_deals(&self) -> f64 {
        self.outcome.luck.map_or(0.0, |luck| luck.share(luck.lost))
    }
}
