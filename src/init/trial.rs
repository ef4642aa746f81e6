//! Tries a draft on a sample of the files with the real reader, so that a guess is kept only if it works.

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use crate::Error;
use crate::config::{Config, PackSettings};
use crate::doc::Node;
use crate::finding::{Problem, Severity};
use crate::game::Games;
use crate::game::inference::{Draft, Score, Trial};
use crate::game::replay::{Ending, replay};
use crate::pack::{self, Entry, LevelFile, Source};

/// Spread over the files, so that later levels with other sizes count too.
const SAMPLE: usize = 80;

pub struct Files<'a> {
    pub files: Vec<(Arc<Source>, Node<'a>)>,
    pub config_file: &'a Path,
    pub games: &'a Games,
}

impl<'a> Files<'a> {
    /// The settings that an audit would get from a draft.
    pub fn settings(&self, draft: &Draft) -> Result<PackSettings, Error> {
        let mut packs = Config::parse(&draft.toml(&[]), self.config_file, self.games)?.into_packs();
        packs.pop().ok_or_else(|| Error::config("the draft has no pack"))
    }

    /// The levels of every file under a draft.
    pub fn levels(&self, draft: &Draft) -> Vec<Node<'a>> {
        let Ok(settings) = self.settings(draft) else { return Vec::new() };
        let splits = self.files.iter().filter_map(|(_, root)| pack::split(*root, &settings).ok());
        splits.flat_map(|split| split.levels).collect()
    }

    pub fn sample(&self, draft: &Draft) -> Vec<(Entry, Node<'a>)> {
        let Ok(settings) = self.settings(draft) else { return Vec::new() };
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

    fn score(&self, draft: &Draft) -> Score {
        let mut score = Score::default();
        for (entry, _) in self.sample(draft) {
            let Some(puzzle) = entry.puzzle.as_deref() else { continue };
            score.valid += 1;
            let is_odd = |it: &Problem| it.field.is_none() && it.code.default_severity() == Severity::Warning;
            score.ordinary += usize::from(!entry.problems.iter().any(is_odd));
            let mut cells = Vec::new();
            puzzle.start(0).draw(&mut cells);
            score.filled_cells += cells.iter().filter(|cell| cell.color().is_some()).count();
            let steps = entry.witness.iter().flat_map(|witness| &witness.steps).map(|(_, step)| step.clone());
            score.witnesses += usize::from(matches!(replay(puzzle, 0, steps, |_, _| {}), Ending::Won(_)));
        }
        score
    }
}

impl<'a> Trial<'a> for Files<'a> {
    fn roots(&self) -> Vec<Node<'a>> {
        self.files.iter().map(|(_, root)| *root).collect()
    }

    fn sample_levels(&self, draft: &Draft) -> Vec<Node<'a>> {
        self.sample(draft).into_iter().map(|(_, level)| level).collect()
    }

    fn best(&self, drafts: Vec<Draft>) -> Option<(Score, Draft)> {
        let scored: Vec<(Score, Draft)> =
            drafts.into_par_iter().map(|draft| (self.score(&draft), draft)).collect();
        scored.into_iter().rev().max_by_key(|(score, _)| *score)
    }
}
