//! Leaves out the files that hold nothing like a level. One with a broken level stays, to be reported.

use std::collections::HashSet;
use std::sync::Arc;

use super::Project;
use super::folder::{Documents, TOOL_FOLDERS, name_pattern};
use super::trial::Files;
use crate::config::PackSettings;
use crate::doc::{Document, Node};
use crate::files::Text;
use crate::game::inference::{Draft, Table, Trial, toml_list};
use crate::pack::{Entry, LevelFile, Source};

/// A file's levels are looked at up to here.
const MOST_TRIED: usize = 20;
const MOST_CHARACTERS: usize = 4000;

/// The draft without them, and their names.
pub fn leave_out(draft: Draft, documents: &Documents, project: &Project) -> (Draft, Vec<String>) {
    let Ok(settings) = project.settings(&draft) else { return (draft, Vec::new()) };
    // Any prose parses as delimited text, and any program has some list in it.
    let is_text = draft.has_table(Table::Text);
    let is_loose = is_text || draft.has("include");
    let (mut levels, mut rest): (Vec<_>, Vec<_>) = documents
        .parsed
        .iter()
        .partition(|(source, it)| holds_levels(source, it.root(), &settings, is_loose));
    let is_regular = |(source, document): &(Arc<Source>, Document)| {
        let files = vec![(Arc::clone(source), document.root())];
        Files { files, project, sample_size: MOST_TRIED }.score(&draft).regular > 0
    };
    if is_text && levels.iter().any(|file| is_regular(file)) {
        rest.extend(levels.extract_if(.., |file| !is_regular(file)));
    }
    let patterns: HashSet<String> = levels.iter().map(|(source, _)| name_pattern(source)).collect();
    let alphabet: HashSet<char> =
        levels.iter().filter(|_| is_text).flat_map(|(source, _)| start_of(source)).collect();

    let inferences = || settings.games.games.iter().filter_map(|game| game.inference());
    let could_be_level = |source: &Source, root: Option<Node>| match root {
        _ if patterns.contains(&name_pattern(source)) => true,
        _ if is_text => {
            let characters = start_of(source);
            10 * characters.iter().filter(|c| !alphabet.contains(c)).count() < characters.len()
        }
        _ if is_loose => false,
        Some(root) => inferences().any(|inference| inference.sees_a_layout(root)),
        None => true,
    };
    let rest = rest.iter().map(|(source, document)| (source, Some(document.root())));
    let rest = rest.chain(documents.failures.iter().map(|(source, _)| (source, None)));
    let others = rest.filter(|(source, root)| !could_be_level(source, *root)).map(|(source, _)| source);
    let mut others: Vec<String> = others.map(|source| source.relative.clone()).collect();
    others.sort_unstable();

    let mut draft = draft;
    let mut excluded: Vec<String> = others.iter().map(|name| globset::escape(name)).collect();
    if draft.has("include")
        && !draft.has("format")
        && others.len() > levels.len()
        && levels.len() == patterns.len()
    {
        let names = levels.iter().filter(|(source, _)| !settings.formats.claims(&source.path));
        draft = draft.with(
            Table::Pack,
            "include",
            toml_list(names.map(|it| globset::escape(&it.0.relative))),
            "",
        );
        excluded.retain(|name| settings.formats.claims(name.as_ref()));
    }
    excluded.extend(
        TOOL_FOLDERS.iter().filter(|name| settings.path.join(name).is_dir()).map(|&name| name.into()),
    );
    if !excluded.is_empty() {
        draft = draft.with(Table::Pack, "exclude", toml_list(excluded), "CHECK: these hold no levels");
    }
    (draft, others)
}

fn start_of(source: &Source) -> Vec<char> {
    Text::open(&source.path)
        .map(|text| text.content.chars().take(MOST_CHARACTERS).collect())
        .unwrap_or_default()
}

fn holds_levels(source: &Arc<Source>, root: Node, settings: &PackSettings, must_be_valid: bool) -> bool {
    let Ok(file) = LevelFile::open(root, source, settings) else { return false };
    let mut entries = (0..file.split.levels.len().min(MOST_TRIED)).map(|ordinal| Entry::read(&file, ordinal));
    entries.any(|entry| if must_be_valid { entry.puzzle.is_some() } else { entry.hash.is_some() })
}
