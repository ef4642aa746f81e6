//! Tries a draft on a sample of the files with the real reader, so that a guess is kept only if it works.

use std::path::Path;
use std::sync::Arc;

use super::draft::Draft;
use crate::finding::Code;
use crate::game::replay::{Ending, replay};
use crate::json::Node;
use crate::pack::{self, Entry, Source};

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
    /// Each file's levels under a draft, and whether they are a list.
    pub fn levels(&self, draft: &Draft) -> Vec<(&Arc<Source>, Vec<Node<'a>>, bool)> {
        let Ok(settings) = draft.settings(self.config_file) else { return Vec::new() };
        let split = |root| {
            pack::split(root, &settings).map_or((Vec::new(), false), |split| (split.levels, split.is_list))
        };
        self.files
            .iter()
            .map(|(source, root)| (source, split(*root)))
            .map(|(source, (levels, is_list))| (source, levels, is_list))
            .collect()
    }

    pub fn sample(&self, draft: &Draft) -> Vec<(Entry, Node<'a>)> {
        let Ok(settings) = draft.settings(self.config_file) else { return Vec::new() };
        let files = self.files.iter().step_by(self.files.len().div_ceil(SAMPLE).max(1));
        let each = SAMPLE.div_ceil(files.len().max(1));
        let mut sample = Vec::new();
        for (source, split) in
            files.filter_map(|(source, root)| Some((source, pack::split(*root, &settings).ok()?)))
        {
            let levels = split.levels.iter().enumerate().step_by(split.levels.len().div_ceil(each).max(1));
            sample.extend(
                levels.map(|(at, &level)| (Entry::read(level, source, at, split.is_list, &settings), level)),
            );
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
