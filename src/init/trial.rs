//! Tries a draft on a sample of the files with the real reader, so that a guess is kept only if it works.

use std::path::Path;
use std::sync::Arc;

use super::draft::Draft;
use crate::doc::Node;
use crate::finding::Code;
use crate::game::replay::{Ending, replay};
use crate::pack::{self, Entry, LevelFile, Source};

/// Spread over the files, so that later levels with other sizes count too.
const SAMPLE: usize = 80;

pub struct Trial<'a> {
    pub files: Vec<(Arc<Source>, Node<'a>)>,
    pub config_file: &'a Path,
}

/// Later fields break ties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    pub valid: usize,
    pub one_bottle_a_color: usize,
    /// A list of moves can pass for a small level by chance, but not for a bigger one than the real one.
    pub layers: usize,
    pub witnesses: usize,
}

impl<'a> Trial<'a> {
    /// The levels of every file under a draft.
    pub fn levels(&self, draft: &Draft) -> Vec<Node<'a>> {
        let Ok(settings) = draft.settings(self.config_file) else { return Vec::new() };
        let splits = self.files.iter().filter_map(|(_, root)| pack::split(*root, &settings).ok());
        splits.flat_map(|split| split.levels).collect()
    }

    pub fn sample(&self, draft: &Draft) -> Vec<(Entry, Node<'a>)> {
        let Ok(settings) = draft.settings(self.config_file) else { return Vec::new() };
        let files = self.files.iter().step_by(self.files.len().div_ceil(SAMPLE).max(1));
        let each = SAMPLE.div_ceil(files.len().max(1));
        let mut sample = Vec::new();
        for file in files.filter_map(|(source, root)| LevelFile::open(*root, source, &settings).ok()) {
            let levels = &file.split.levels;
            let ordinals = (0..levels.len()).step_by(levels.len().div_ceil(each).max(1));
            sample.extend(ordinals.map(|ordinal| (Entry::read(&file, ordinal), levels[ordinal])));
        }
        sample
    }

    pub fn score(&self, draft: &Draft) -> Score {
        let mut score = Score::default();
        for (entry, _) in self.sample(draft) {
            let Some(puzzle) = entry.puzzle.as_deref() else { continue };
            score.valid += 1;
            score.one_bottle_a_color +=
                usize::from(entry.problems.iter().all(|it| it.code != Code::MultiBottleColor));
            let mut cells = Vec::new();
            puzzle.start(0).draw(&mut cells);
            score.layers += cells.iter().filter(|cell| cell.color().is_some()).count();
            let steps = entry.witness.iter().flat_map(|witness| &witness.steps).map(|(_, step)| step.clone());
            score.witnesses += usize::from(matches!(replay(puzzle, 0, steps, |_, _| {}), Ending::Won(_)));
        }
        score
    }

    /// The first of the best.
    pub fn best(&self, drafts: Vec<Draft>) -> Option<(Score, Draft)> {
        use rayon::prelude::*;
        let scored: Vec<(Score, Draft)> =
            drafts.into_par_iter().map(|draft| (self.score(&draft), draft)).collect();
        scored.into_iter().rev().max_by_key(|(score, _)| *score)
    }
}
