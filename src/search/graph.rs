//! All that is known of one level's positions. Every search on a game's own rules walks this and adds to it, so no
//! position is expanded twice.

use super::Budget;
use super::chart::{Chart, Sight};
use super::likeness::Likeness;
use super::space::{Halt, Space};

/// The number of the first position.
pub const START: u32 = 0;

/// Past either of these a search gives up, whatever its budget.
const MOST_POSITIONS: usize = 2_000_000;
const MOST_EDGES: usize = 12_000_000;

/// How the current search has reached a position.
#[derive(Clone, Copy, Default)]
pub(super) struct Visit {
    /// The number of the search, so that none has to clear the last one's visits.
    pub search: u32,
    pub depth: u32,
    pub from: u32,
}

pub struct Graph<S: ?Sized> {
    pub chart: Chart,
    /// It stands in for the estimates of a game that gives none.
    likeness: Option<Likeness>,
    pub(super) visits: Vec<Visit>,
    pub(super) searches: u32,
    pub space: S,
}

/// A graph of any game.
pub type AnyGraph<'a> = Graph<dyn Space + 'a>;

impl<S: Space> Graph<S> {
    /// `space` has the start, and nothing else yet.
    pub fn new(space: S, start: Sight) -> Self {
        let mut chart = Chart::default();
        chart.add(start);
        Graph { chart, likeness: None, visits: Vec::new(), searches: 0, space }
    }
}

impl AnyGraph<'_> {
    /// Expands those of the positions that aren't yet, as far as the budget goes.
    pub fn expand(&mut self, numbers: &[u32], budget: &mut Budget) -> Result<(), Halt> {
        let mut rest = numbers.iter().copied();
        loop {
            let room = self.space.batch().min(budget.left().max(1).try_into().unwrap_or(usize::MAX));
            let batch: Vec<u32> =
                rest.by_ref().filter(|&it| !self.chart.is_expanded(it)).take(room).collect();
            if batch.is_empty() {
                return Ok(());
            }
            if self.chart.positions() >= MOST_POSITIONS || self.chart.moves() >= MOST_EDGES {
                return Err(Halt::AtItsLimit);
            }
            self.space.expand(&batch, &mut self.chart, budget)?;
        }
    }

    pub fn has_estimates(&self) -> bool {
        self.chart.sight(START).estimate != 0.0
    }

    /// In a game without estimates, judges positions from now on by how much they are like the end of this win.
    pub fn learn_from(&mut self, win: &[u32]) {
        if !self.has_estimates() {
            self.likeness = Some(Likeness::to(win, &mut self.space));
        }
    }

    /// How far a position looks from a win, in about moves.
    #[inline]
    pub fn look(&mut self, number: u32) -> f32 {
        let Sight { at_least, estimate } = self.chart.sight(number);
        match &mut self.likeness {
            Some(likeness) if at_least > 0 && estimate.is_finite() => {
                likeness.estimate(number, &mut self.space)
            }
            _ => estimate,
        }
    }
}
