//! The inner loops, opened up for `benches/inner.rs`. Only built for that.

use std::path::Path;
use std::sync::Arc;

use crate::config::PackSettings;
use crate::pack::{self, Source};
use crate::players::Sampling;
use crate::puzzle::{Puzzle, replay};
use crate::rules::Move;

pub struct Specimen {
    puzzle: Box<dyn Puzzle>,
    solution: Vec<Move>,
}

/// Parses, checks, hashes and canonicalizes one level.
fn read(text: &str) -> Box<dyn Puzzle> {
    let settings =
        PackSettings::plain(Path::new("level.json"), &Default::default()).expect("the defaults are sound");
    let source = Arc::new(Source::in_pack(&settings, Path::new(""), true));
    pack::read(text, &source, &settings)
        .ok()
        .and_then(|mut entries| entries.pop()?.puzzle)
        .expect("a valid level")
}

impl Specimen {
    pub fn new(text: &str) -> Self {
        let puzzle = read(text);
        Specimen { solution: puzzle.solve(0, 1_000_000).remove(0).best.expect("a winnable level"), puzzle }
    }

    pub fn read(text: &str) -> impl Sized {
        read(text)
    }

    /// Returns the nodes expanded.
    pub fn solve(&self) -> u64 {
        self.puzzle.solve(0, 1_000_000)[0].nodes
    }

    pub fn replay(&self) -> bool {
        replay::wins(&*self.puzzle, 0, &self.solution)
    }

    pub fn play(&self, playouts: u32) -> impl Sized {
        self.puzzle.rating(Some(self.solution.len() as u32), Sampling::of(playouts, 0))
    }

    pub fn find_traps(&self) -> usize {
        self.puzzle.pressure(0, &self.solution, 1).traps()
    }
}
