//! Writes new fields into level files, keeping their layout, comments and encoding.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::decide::Change;
use crate::Error;
use crate::doc::{Document, Editor};
use crate::files::{self, Text, Worth};
use crate::pack::{content_hash, levels_in};

pub fn level_files(changes: &[Change]) -> Result<(), Error> {
    let mut by_file: BTreeMap<&Path, Vec<&Change>> = BTreeMap::new();
    for change in changes.iter().filter(|change| !change.fields.is_empty()) {
        by_file.entry(&change.entry.source.path).or_default().push(change);
    }
    let folders: BTreeSet<&Path> = by_file.keys().map(|path| files::folder_of(path)).collect();
    folders.into_iter().for_each(files::sweep_leftovers);
    by_file.into_iter().try_for_each(|(path, changes)| {
        let bytes = edited(path, &changes).map_err(Error::cannot("seal", path))?;
        files::replace(path, Worth::Precious, |out| out.write_all(&bytes))
            .map_err(Error::cannot("write", path))
    })
}

fn edited(path: &Path, changes: &[&Change]) -> Result<Vec<u8>, String> {
    let text = Text::open(path).map_err(|problem| problem.message())?;
    let document = Document::parse(&text.content).map_err(|problem| problem.message())?;
    let levels = levels_in(document.root(), &[]).map_err(|problem| problem.message())?.levels;
    let mut editor = Editor::new(&text.content);
    for change in changes {
        let level =
            levels.get(change.entry.ordinal).filter(|&&level| content_hash(level).ok() == change.entry.hash);
        editor.set(*level.ok_or("it changed during the audit. Run seal again.")?, &change.fields);
    }
    let bytes = text.encode_like(&editor.finish());
    if bytes.len() as u64 > files::LARGEST_FILE {
        return Err("with its witnesses and hashes it would be past the size limit. Split it.".into());
    }
    Ok(bytes)
}
