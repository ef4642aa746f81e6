//! Finds the assets that lie among a pack's levels and are something else, such as a theme.

use std::collections::HashSet;
use std::sync::Arc;

use rayon::prelude::*;

use super::{Entry, InMemory, Source};
use crate::config::PackSettings;
use crate::doc::format::Name;
use crate::doc::yaml::Outline;
use crate::finding::Problem;

/// The levels of a pack have the same fields, so this many show them.
const SAMPLE: usize = 64;

pub type ReadFile = (Arc<Source>, Result<Vec<Entry>, Problem>);

/// Takes them out of `files`. Only the levels can show what a stranger is, so without any there is none.
pub fn remove(files: &mut Vec<ReadFile>, settings: &PackSettings, in_memory: &InMemory) -> Vec<Arc<Source>> {
    let may_be_asset =
        |source: &Source| settings.formats.stated.or(Name::of(&source.path)) == Some(Name::Yaml);
    let has_layout = |read: &Result<Vec<Entry>, _>| read.iter().flatten().any(|entry| entry.hash.is_some());
    let (levels, others): (Vec<&ReadFile>, Vec<_>) =
        files.iter().filter(|(source, _)| may_be_asset(source)).partition(|(_, read)| has_layout(read));
    if others.is_empty() {
        return Vec::new();
    }
    let outline = |source: &Source| {
        let text = in_memory.open(&source.path).ok()?.content;
        Outline::of(settings.formats.of(&source.path, &text).parse(&text).ok()?.root())
    };
    let sample = levels.iter().step_by(levels.len().div_ceil(SAMPLE).max(1));
    let Some(levels) = sample.filter_map(|(source, _)| outline(source)).reduce(Outline::join) else {
        return Vec::new();
    };
    let strangers: Vec<Arc<Source>> = (others.into_par_iter())
        .filter(|(source, _)| {
            source.digest.is_some() && outline(source).is_some_and(|it| it.is_unlike(&levels))
        })
        .map(|(source, _)| Arc::clone(source))
        .collect();
    let paths: HashSet<_> = strangers.iter().map(|source| &source.path).collect();
    files.retain(|(source, _)| !paths.contains(&source.path));
    strangers
}
