//! Paths as CI services want them: from the top of the repository that the job checked out.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::files::{folder_of, portable};
use crate::pack::Source;

/// Looks each folder up once.
#[derive(Default)]
pub struct Paths<'a> {
    folders: HashMap<&'a Path, Option<PathBuf>>,
}

impl<'a> Paths<'a> {
    /// `None` outside a git repository.
    pub fn of(&mut self, source: &'a Source) -> Option<String> {
        let name = source.path.file_name()?;
        let folder = folder_of(&source.path);
        let from_top = self.folders.entry(folder).or_insert_with(|| in_repository(folder)).as_ref()?;
        Some(portable(&from_top.join(name)))
    }
}

/// A submodule's files count from the repository that holds it. A clone that merely lies in another doesn't.
fn in_repository(folder: &Path) -> Option<PathBuf> {
    let folder = dunce::canonicalize(folder).ok()?;
    let mut tops = folder.ancestors().filter(|above| above.join(".git").exists());
    let mut top = tops.next()?;
    for outer in tops {
        if !has_submodule(outer, top) {
            break;
        }
        top = outer;
    }
    folder.strip_prefix(top).ok().map(PathBuf::from)
}

fn has_submodule(outer: &Path, inner: &Path) -> bool {
    let modules = fs::read_to_string(outer.join(".gitmodules")).unwrap_or_default();
    let mut settings = modules.lines().filter_map(|line| line.split_once('='));
    settings.any(|(key, value)| key.trim() == "path" && outer.join(value.trim().trim_matches('"')) == inner)
}
