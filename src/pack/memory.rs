//! Files whose text a program gives, in place of whatever is on disk.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Source;
use crate::config::PackSettings;
use crate::files::{self, Text};
use crate::finding::Problem;

#[derive(Clone, Debug, Default)]
pub struct InMemory {
    /// By real path, each with the path as it was given.
    files: BTreeMap<PathBuf, (PathBuf, String)>,
}

impl InMemory {
    pub fn add(&mut self, path: PathBuf, text: String) {
        self.files.insert(files::real(&path), (path, text));
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.values().map(|(path, _)| path.as_path())
    }

    /// The files of a pack that a walk of its folder can't find.
    pub fn unsaved_in(&self, pack: &PackSettings) -> Vec<Source> {
        if self.files.is_empty() || !pack.path.is_dir() {
            return Vec::new();
        }
        let root = files::real(&pack.path);
        let is_in_inner_pack =
            |real: &Path| pack.inner_packs.iter().any(|it| real.starts_with(files::real(it)));
        let unsaved = self.files.keys().filter(|real| !real.exists() && !is_in_inner_pack(real));
        unsaved.filter_map(|real| Some(Source::in_pack(pack, real.strip_prefix(&root).ok()?, true))).collect()
    }

    /// The text of any file, from memory if it is there.
    pub fn open(&self, path: &Path) -> Result<Text, Problem> {
        if !self.files.is_empty()
            && let Some((_, text)) = self.files.get(&files::real(path))
        {
            return Text::read(text.as_bytes(), text.len());
        }
        Text::open(path)
    }
}
