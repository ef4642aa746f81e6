//! Tries a draft on a sample of the files with the real reader, so that a guess is kept only if it works.

use std::collections::HashSet;
use std::sync::Arc;

use serde_json::Value;

use super::Project;
use super::folder::{Documents, Texts};
use crate::doc::Node;
use crate::fields::inference::survey::{self, spread};
use crate::fields::inference::{Draft, Key, Reading, Score, Standing, Trial};
use crate::finding::{Code, Problem, Severity};
use crate::pack::{self, Entry, LevelFile, Source};
use crate::puzzle::replay::{Ending, replay};
use crate::threads::in_parallel;

/// Spread over the files, so that later levels with other sizes count too.
pub const SAMPLE: usize = 80;
/// For a first look at many drafts.
pub const SMALL_SAMPLE: usize = 16;
/// For a first look at very many.
pub const TINY_SAMPLE: usize = 3;
const PART_TO_SCREEN: usize = 10;
/// Keys are looked for in this many levels, since a mechanic may be in few.
const MOST_SURVEYED: usize = 2000;
/// How many times a cell counts in a level that draws no warning and is like no other.
const ORDINARY: usize = 3;

#[derive(Clone)]
pub struct Files<'a> {
    pub files: Vec<(Arc<Source>, Node<'a>)>,
    pub project: &'a Project<'a>,
    /// How many levels a draft is tried on.
    pub sample_size: usize,
    /// For drafts that differ in how the files are parsed.
    pub texts: Option<&'a Texts>,
}

impl<'a> Files<'a> {
    pub fn with_sample(&self, sample_size: usize) -> Self {
        Files { sample_size, ..self.clone() }
    }

    /// The levels of every file under a draft.
    pub fn all_levels(&self, draft: &Draft) -> Vec<Node<'a>> {
        let Ok(settings) = self.project.settings(draft) else { return Vec::new() };
        let splits = self.files.iter().filter_map(|(_, root)| pack::split(*root, &settings).ok());
        splits.flat_map(|split| split.levels).collect()
    }

    pub fn sample(&self, draft: &Draft) -> Vec<(Entry, Node<'a>)> {
        let Ok(settings) = self.project.settings(draft) else { return Vec::new() };
        let files = spread(&self.files, self.sample_size);
        let each = self.sample_size.div_ceil(files.len().max(1));
        let mut sample = Vec::new();
        for file in files.filter_map(|(source, root)| LevelFile::open(*root, source, &settings).ok()) {
            let levels: Vec<(usize, Node)> = file.split.levels.iter().copied().enumerate().collect();
            sample
                .extend(spread(&levels, each).map(|&(ordinal, level)| (Entry::read(&file, ordinal), level)));
        }
        sample
    }

    /// The sample's levels as they are read.
    pub fn entries(&self, draft: &Draft) -> Vec<Entry> {
        match self.texts {
            Some(texts) => texts
                .parse(draft, self.project)
                .trial(self.project)
                .with_sample(self.sample_size)
                .entries(draft),
            None => self.sample(draft).into_iter().map(|(entry, _)| entry).collect(),
        }
    }

    /// How many of the sample's levels their recorded moves win.
    pub fn wins(&self, draft: &Draft) -> usize {
        self.entries(draft).iter().filter(|entry| witness_wins(entry)).count()
    }

    /// Of each level in the sample that is valid.
    pub fn fingerprints(&self, draft: &Draft) -> Vec<blake3::Hash> {
        self.entries(draft).iter().filter_map(|entry| Some(entry.puzzle.as_ref()?.fingerprint())).collect()
    }
}

/// Whether the level's recorded moves win with the last of them.
fn witness_wins(entry: &Entry) -> bool {
    let (Some(puzzle), Some(witness)) = (&entry.puzzle, &entry.witness) else { return false };
    let steps = witness.steps.iter().map(|(_, step)| step.clone());
    replay(&**puzzle, 0, steps, |_, _| {}) == Ending::Won(witness.length)
}

impl<'a> Trial<'a> for Files<'a> {
    fn roots(&self) -> Vec<Node<'a>> {
        self.files.iter().map(|(_, root)| *root).collect()
    }

    fn levels(&self, draft: &Draft) -> Vec<Node<'a>> {
        spread(&self.all_levels(draft), MOST_SURVEYED).copied().collect()
    }

    fn keys(&self, draft: &Draft) -> Vec<Key<'a>> {
        let mut roots = self.roots();
        let path = draft.texts("levels").pop().unwrap_or_else(|| {
            roots.retain(|root| root.get("levels").is_some());
            "$.levels[*]".into()
        });
        [survey::keys_of(&self.levels(draft)), survey::keys_above(&roots, &path)].concat()
    }

    fn score(&self, draft: &Draft) -> Score {
        let mut score = Score::default();
        let mut seen = HashSet::new();
        let games = self.project.games.all();
        for entry in self.entries(draft) {
            let Some(puzzle) = entry.puzzle.as_deref() else {
                score.invalid.0 += 1;
                continue;
            };
            let is_odd = |it: &Problem| it.field.is_none() && it.code.default_severity() == Severity::Warning;
            let is_ordinary = seen.insert(puzzle.fingerprint()) && !entry.problems.iter().any(is_odd);
            let mut cells = Vec::new();
            puzzle.start(0).draw(&mut cells);
            let filled = cells.iter().filter(|cell| cell.color().is_some()).count().max(1);
            let game = games.iter().find(|game| game.id == entry.game);
            let regularity = game.map_or(1, |it| it.shapes.inference().regularity(&puzzle.stage(0), &cells));
            score.regular += usize::from(regularity > 1);
            score.explained += filled * regularity * if is_ordinary { ORDINARY } else { 1 };
            score.valid += 1;
        }
        // With an assumption, padding can pass for a color. It has to be needed by most levels.
        if draft.lines.iter().any(|line| matches!(line.standing, Standing::Needed(_))) {
            score.explained = score.explained.div_ceil(2);
        }
        score
    }

    fn best(&self, drafts: Vec<Draft>) -> Option<Reading> {
        // Nearly all drafts make no level valid, which a few levels show as well as many.
        let few = self
            .with_sample(self.sample_size.div_ceil(PART_TO_SCREEN).max(TINY_SAMPLE).min(self.sample_size));
        let score = |draft: &Draft| match few.score(draft) {
            screened if screened.valid == 0 || few.sample_size == self.sample_size => screened,
            _ => self.score(draft),
        };
        let scored = in_parallel(drafts, |draft| Reading { score: score(&draft), draft });
        scored.into_iter().rev().max_by_key(|reading| reading.score)
    }

    fn agree(&self, one: &Draft, other: &Draft) -> bool {
        self.fingerprints(one) == self.fingerprints(other)
    }

    fn exports(&self, draft: &Draft) -> Vec<Value> {
        let entries = self.with_sample(MOST_SURVEYED).entries(draft);
        entries.iter().filter_map(|entry| Some(entry.puzzle.as_ref()?.export())).collect()
    }

    fn is_native(&self, draft: &Draft) -> bool {
        let mut valid = self.entries(draft);
        valid.retain(|entry| entry.puzzle.is_some());
        // A studio's own shape may have our name for the layout by chance. Its other fields give that away.
        let has_own_fields = draft.has("ignore")
            || valid.iter().flat_map(|entry| &entry.problems).any(|it| it.code == Code::UnknownField);
        let is_signed = valid.iter().any(|entry| entry.stated_hash.is_some() || witness_wins(entry));
        !valid.is_empty() && valid.iter().all(|entry| entry.is_native) && (is_signed || !has_own_fields)
    }

    fn is_unconfirmed(&self, draft: &Draft) -> bool {
        let entries = self.with_sample(MOST_SURVEYED).entries(draft);
        entries.iter().flat_map(|entry| &entry.problems).any(|problem| problem.code == Code::Unconfirmed)
    }

    fn is_game_given(&self) -> bool {
        self.project.game.is_some()
    }
}

impl Documents<'_> {
    pub fn trial<'a>(&'a self, project: &'a Project) -> Files<'a> {
        let files =
            self.parsed.iter().map(|(source, document)| (Arc::clone(source), document.root())).collect();
        Files { files, project, sample_size: SAMPLE, texts: None }
    }
}
