//! Finds the reading that accounts for most of a pack's files.

use std::sync::Arc;

use super::folder::Failure;
use super::formats::{self, Candidate};
use super::{Project, folder, layout, refusal};
use crate::doc::Node;
use crate::fields::inference::{Draft, Reading};
use crate::finding::{Code, Problem};
use crate::pack::Entry;
use crate::{Error, words};

/// `pack` says where the files are. The error says what is there instead of levels.
pub fn reading(pack: &Draft, project: &Project) -> Result<Reading, Error> {
    let path = project.settings(pack)?.path;
    let files = folder::survey(pack, project)?;
    let mut found: Option<Reading> = None;
    let mut obstacles = Vec::new();
    for candidate in formats::candidates(pack, &files, !path.is_dir(), project) {
        match best_reading(&candidate, project) {
            Ok(reading) if found.as_ref().is_none_or(|it| reading.score.explained > it.score.explained) => {
                found = Some(reading);
            }
            Ok(_) => {}
            Err(obstacle) => obstacles.extend(obstacle),
        }
    }
    found.ok_or_else(|| refusal::no_levels(&path, &files, &obstacles, project))
}

/// The best reading of some files, or else what stands in the way.
fn best_reading(candidate: &Candidate, project: &Project) -> Result<Reading, Option<Failure>> {
    let mut best: Option<Reading> = None;
    let mut obstacle = None;
    for draft in &candidate.drafts {
        let documents = candidate.texts.parse(draft, project);
        let trial = documents.trial(project);
        let reading = layout::best(draft, &trial);
        let sample = reading.iter().flat_map(|reading| trial.sample(&reading.draft));
        let (valid, invalid): (Vec<Entry>, Vec<Entry>) =
            sample.map(|(entry, _)| entry).partition(|it| it.puzzle.is_some());
        // A few valid levels that the scoring missed among the rest are valid by chance.
        let is_found = |it: &Reading| !valid.is_empty() && (it.score.valid > 0 || project.game.is_some());
        if let Some(reading) = reading.filter(is_found)
            && best.as_ref().is_none_or(|best| reading.score > best.score)
        {
            best = Some(reading);
        }
        let in_level =
            invalid.first().and_then(|it| Some((Arc::clone(&it.source), it.problems.first()?.clone())));
        let no_layout =
            documents.parsed.first().map(|(source, it)| (Arc::clone(source), no_layout(it.root())));
        obstacle = obstacle.or(in_level).or(documents.failures.first().cloned()).or(no_layout);
    }
    best.ok_or(obstacle)
}

fn no_layout(root: Node) -> Problem {
    let keys = root.members().map(|(key, _)| key).filter(|key| !root.bookkeeping_keys().contains(key));
    let facts = match words::list(keys.map(words::quote), "and") {
        keys if keys.is_empty() => format!("nothing is like a level: it is {}.", root.describe()),
        keys => format!("nothing is like a level: its keys are {keys}."),
    };
    root.problem(Code::BadField, facts)
}
