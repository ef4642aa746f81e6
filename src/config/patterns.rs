//! Files that a config names by a list, in which `*` stands for any name.

use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};
use walkdir::WalkDir;

use crate::files;

pub struct Patterns {
    folder: PathBuf,
    /// Each from the folder.
    patterns: Vec<(PathBuf, GlobMatcher)>,
}

#[derive(Clone)]
pub struct NamedFile {
    /// As it can be opened from the working directory.
    pub path: PathBuf,
    /// As reports give it.
    pub shown: String,
}

/// What has such a name, as `.git` has, is no part of the folder that it is in.
pub fn is_hidden(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

fn is_plain(part: &std::path::Component) -> bool {
    !part.as_os_str().to_string_lossy().contains(['*', '?', '[', '{'])
}

impl Patterns {
    pub fn new(folder: &Path, patterns: &[String]) -> Result<Patterns, String> {
        let compile = |text: &String| {
            let path = files::from_config(text);
            let wild = files::portable(&PathBuf::from_iter(path.components().skip_while(is_plain)));
            let wild = if folder.join(&path).is_file() { globset::escape(&wild) } else { wild };
            let glob = GlobBuilder::new(&wild)
                .literal_separator(true)
                .build()
                .map_err(|error| format!("{error}."))?;
            Ok((path, glob.compile_matcher()))
        };
        Ok(Patterns {
            folder: folder.into(),
            patterns: patterns.iter().map(compile).collect::<Result<_, String>>()?,
        })
    }

    /// Each file once. A pattern that matches nothing stands for itself, so that opening it says so.
    pub fn files(&self) -> Vec<NamedFile> {
        let mut seen = std::collections::HashSet::new();
        let paths = self.patterns.iter().flat_map(|(pattern, glob)| self.matches(pattern, glob));
        let named =
            paths.map(|path| NamedFile { path: self.folder.join(&path), shown: files::portable(&path) });
        named.filter(|file| seen.insert(files::real(&file.path))).collect()
    }

    fn matches(&self, pattern: &Path, glob: &GlobMatcher) -> Vec<PathBuf> {
        let base = PathBuf::from_iter(pattern.components().take_while(is_plain));
        let depth = match pattern.components().skip_while(is_plain).count() {
            0 => return vec![pattern.into()],
            _ if pattern.to_string_lossy().contains("**") => usize::MAX,
            parts => parts,
        };
        let root = self.folder.join(&base).join(".");
        let walk = WalkDir::new(&root).follow_links(true).max_depth(depth).sort_by_file_name().into_iter();
        let is_shown = |entry: &walkdir::DirEntry| entry.depth() == 0 || !is_hidden(entry.file_name());
        let mut found = Vec::new();
        for entry in walk.filter_entry(is_shown) {
            let (path, is_file) = match &entry {
                Ok(entry) => (entry.path(), entry.file_type().is_file()),
                Err(error) => (error.path().unwrap_or(&root), false),
            };
            let relative = path.strip_prefix(&root).unwrap_or(path);
            // A folder that can't be read may hold some.
            if (is_file && glob.is_match(relative)) || entry.as_ref().is_err_and(|error| error.depth() > 0) {
                found.push(base.join(relative));
            }
        }
        if found.is_empty() { vec![pattern.into()] } else { found }
    }
}
