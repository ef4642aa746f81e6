//! What lies among a pack's levels and gives it none. A file with a broken level isn't among these: it stays in the
//! pack, to be reported.

use std::collections::HashSet;
use std::sync::Arc;

use super::Project;
use super::folder::{Documents, TOOL_FOLDERS};
use super::trial::Files;
use crate::Error;
use crate::config::{PackSettings, Selection};
use crate::doc::{Document, Node};
use crate::fields::inference::{Draft, Table, Trial};
use crate::pack::{Entry, LevelFile, Source, name_pattern, unread};

/// A file's levels are looked at up to here.
const MOST_TRIED: usize = 20;

/// Each by its path in the pack.
#[derive(Default)]
pub struct Others {
    /// They have nothing that could be a level.
    pub harmless: Vec<String>,
    /// Files, and further literals in scripts, that may hold levels.
    pub doubtful: Vec<String>,
}

pub fn excluding(draft: &Draft, names: &[String]) -> Draft {
    let globs: Vec<String> = names.iter().map(|name| globset::escape(name)).collect();
    draft.adding(Table::Pack, "exclude", &globs)
}

impl Others {
    pub fn of(draft: &Draft, documents: &Documents, project: &Project) -> Result<Others, Error> {
        let mut others = Others::default();
        let root = project.settings(draft)?.path;
        others
            .harmless
            .extend(TOOL_FOLDERS.iter().filter(|name| root.join(name).is_dir()).map(|&name| name.into()));
        let selection = Selection::whole(project.settings(&excluding(draft, &others.harmless))?);
        let settings = &selection.settings;

        let (levels, rest) = by_having_levels(draft, documents, settings, project);
        let patterns: HashSet<String> = levels.iter().map(|(source, _)| name_pattern(source)).collect();
        let failures = documents.failures.iter().map(|(source, _)| source);
        let rest = rest.iter().map(|(source, _)| source).chain(failures);
        for source in rest.filter(|source| !levels.is_empty() && !patterns.contains(&name_pattern(source))) {
            let list = if unread::may_hold_levels(source, settings, false) {
                &mut others.doubtful
            } else {
                &mut others.harmless
            };
            list.push(source.relative.clone());
        }
        others
            .doubtful
            .extend(unread::files(&selection).into_iter().map(|(source, _)| source.relative.clone()));
        for (source, document) in levels.iter().filter(|(_, it)| !it.root().further_literals().is_empty()) {
            let file = LevelFile::open(document.root(), source, settings);
            others.doubtful.extend(file.iter().flat_map(LevelFile::unread_literals).map(|(name, _)| name));
        }
        Ok(others)
    }
}

type Parsed<'d, 't> = Vec<&'d (Arc<Source>, Document<'t>)>;

/// The files that have levels, and the rest.
pub fn by_having_levels<'d, 't>(
    draft: &Draft,
    documents: &'d Documents<'t>,
    settings: &PackSettings,
    project: &Project,
) -> (Parsed<'d, 't>, Parsed<'d, 't>) {
    // Any prose parses as delimited text, and any program has some list in it.
    let is_text = draft.is_text();
    let is_loose = is_text || draft.has("include");
    let (mut levels, mut rest): (Vec<_>, Vec<_>) =
        documents.parsed.iter().partition(|(source, it)| holds_levels(source, it.root(), settings, is_loose));
    let is_regular = |(source, document): &(Arc<Source>, Document)| {
        let files = vec![(Arc::clone(source), document.root())];
        Files { files, project, sample_size: MOST_TRIED, texts: None }.score(draft).regular > 0
    };
    if is_text && levels.iter().any(|file| is_regular(file)) {
        rest.extend(levels.extract_if(.., |file| !is_regular(file)));
    }
    (levels, rest)
}

fn holds_levels(source: &Arc<Source>, root: Node, settings: &PackSettings, must_be_valid: bool) -> bool {
    let Ok(file) = LevelFile::open(root, source, settings) else { return false };
    let mut entries = (0..file.split.levels.len().min(MOST_TRIED)).map(|ordinal| Entry::read(&file, ordinal));
    entries.any(|entry| if must_be_valid { entry.puzzle.is_some() } else { entry.hash.is_some() })
}
