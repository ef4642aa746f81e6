//! Finds the files that lie among a pack's levels and are something else, such as a theme or a build script.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Entry, InMemory, Source, name_pattern};
use crate::config::PackSettings;
use crate::doc::format::{Name, is_script};
use crate::doc::script::has_nested_list;
use crate::doc::yaml::Outline;
use crate::finding::Problem;
use crate::threads::in_parallel;

/// The levels of a pack have the same fields, so this many show them.
const SAMPLE: usize = 64;

pub type ReadFile = (Arc<Source>, Result<Vec<Entry>, Problem>);

/// Takes them out of `files`. Only the levels can show what a stranger is, so without any there is none.
pub fn remove(files: &mut Vec<ReadFile>, settings: &PackSettings, in_memory: &InMemory) -> Vec<Arc<Source>> {
    let mut strangers = assets(files, settings, in_memory);
    strangers.extend(scripts(files, settings, in_memory));
    let paths: HashSet<_> = strangers.iter().map(|source| &source.path).collect();
    files.retain(|(source, _)| !paths.contains(&source.path));
    strangers
}

fn has_layout((_, read): &&ReadFile) -> bool {
    read.iter().flatten().any(|entry| entry.hash.is_some())
}

fn sample<'f>(levels: &[&'f ReadFile]) -> impl Iterator<Item = &'f Source> {
    levels.iter().step_by(levels.len().div_ceil(SAMPLE).max(1)).map(|(source, _)| &**source)
}

fn assets(files: &[ReadFile], settings: &PackSettings, in_memory: &InMemory) -> Vec<Arc<Source>> {
    let may_be_asset =
        |source: &Source| settings.formats.stated.or(Name::of(&source.path)) == Some(Name::Yaml);
    let (levels, others): (Vec<&ReadFile>, Vec<_>) =
        files.iter().filter(|(source, _)| may_be_asset(source)).partition(has_layout);
    if others.is_empty() {
        return Vec::new();
    }
    let outline = |source: &Source| {
        let text = in_memory.open(&source.path).ok()?.content;
        Outline::of(settings.formats.of(&source.path, &text).parse(&text).ok()?.root())
    };
    let Some(levels) = sample(&levels).filter_map(outline).reduce(Outline::join) else {
        return Vec::new();
    };
    those_where(others, |source| {
        source.digest.is_some() && outline(source).is_some_and(|it| it.is_unlike(&levels))
    })
}

/// Of those that only `format` brings in. One that is empty, or is named like the levels, may be a damaged one.
fn scripts(files: &[ReadFile], settings: &PackSettings, in_memory: &InMemory) -> Vec<Arc<Source>> {
    if settings.formats.stated != Some(Name::Json) {
        return Vec::new();
    }
    let (levels, mut others): (Vec<&ReadFile>, Vec<_>) = files.iter().partition(has_layout);
    others.retain(|(source, _)| is_script(&source.path) && !settings.include.is_match(&source.relative));
    let is_nested = |source: &Source| {
        let text = in_memory.open(&source.path).ok()?.content;
        (!text.trim().is_empty()).then(|| has_nested_list(&text))
    };
    if others.is_empty() || levels.is_empty() || sample(&levels).any(|it| is_nested(it) != Some(true)) {
        return Vec::new();
    }
    let patterns: HashSet<String> = levels.iter().map(|(source, _)| name_pattern(source)).collect();
    those_where(others, |source| {
        !patterns.contains(&name_pattern(source)) && is_nested(source) == Some(false)
    })
}

fn those_where(files: Vec<&ReadFile>, is_stranger: impl Fn(&Source) -> bool + Sync) -> Vec<Arc<Source>> {
    in_parallel(files, |(source, _)| is_stranger(source).then(|| source.clone()))
        .into_iter()
        .flatten()
        .collect()
}
