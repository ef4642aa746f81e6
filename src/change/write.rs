//! The one way that levels and locks are written.
//!
//! Every file is edited in memory, read back, checked and written under a hidden name before any is replaced. So
//! a refusal or a full disk changes nothing, and each file is whole whenever the process stops.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::revision::Revision;
use crate::Error;
use crate::config::PackSettings;
use crate::doc::Edit;
use crate::files::{self, Staged, Worth};
use crate::pack::{Entry, LevelFile, Source};

/// Files that are ready to be replaced, in the order that they were added.
#[derive(Default)]
pub struct Writing {
    staged: Vec<(Arc<Source>, Staged)>,
    swept: HashSet<PathBuf>,
}

impl Writing {
    /// Replaces the files of revisions that were read back and found right.
    pub fn replace_all(revisions: &[Revision]) -> Result<(), Error> {
        let mut writing = Writing::default();
        revisions.iter().try_for_each(|revision| writing.stage(revision))?;
        writing.finish()
    }

    /// `edits` gets the file as it was audited. `is_right` gets the levels that are read from the result.
    pub fn edit(
        &mut self,
        source: &Arc<Source>,
        settings: &PackSettings,
        edits: impl for<'a> FnOnce(&LevelFile<'a, '_>) -> Vec<Edit<'a>>,
        is_right: impl FnOnce(&[Entry]) -> bool,
    ) -> Result<(), Error> {
        let mut revision = Revision::open(source, settings)?;
        revision.edit(edits)?;
        if !is_right(&revision.levels()?) {
            return Err(revision.misread());
        }
        self.stage(&revision)
    }

    /// Its levels must have been read back and found right.
    pub fn stage(&mut self, revision: &Revision) -> Result<(), Error> {
        self.put(&revision.source, &revision.bytes()?)
    }

    /// Gives a file its whole content. One that is new has no digest.
    pub fn put(&mut self, source: &Arc<Source>, bytes: &[u8]) -> Result<(), Error> {
        let folder = files::folder_of(&source.path);
        std::fs::create_dir_all(folder).map_err(Error::cannot("write", &source.path))?;
        // Only once, or this run's own files would go too.
        let real_folder = files::folder_of(&files::real(&source.path)).to_owned();
        if self.swept.insert(real_folder.clone()) {
            files::sweep_leftovers(&real_folder);
        }
        let staged = files::stage(&source.path, Worth::Precious, |out| out.write_all(bytes));
        self.staged.push((source.clone(), staged.map_err(Error::cannot("write", &source.path))?));
        Ok(())
    }

    /// Replaces the files, unless any has changed since it was read.
    pub fn finish(self) -> Result<(), Error> {
        if let Some((source, _)) = self.staged.iter().find(|(it, _)| files::digest(&it.path) != it.digest) {
            return Err(changed(source));
        }
        for (source, staged) in self.staged {
            staged.put_in_place().map_err(Error::cannot("write", &source.path))?;
        }
        Ok(())
    }
}

pub fn changed(source: &Source) -> Error {
    Error::usage(format!(
        "{} changed during the audit, so nothing was written. Run it again.",
        source.path.display()
    ))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::Auditor;
    use crate::doc::Node;

    const LEVEL: &str = r#"{"capacity": 2, "bottles": [[1, 2], [2, 1], []]}"#;

    /// Gives two files a version, and returns whether each has one afterward.
    fn versioned(is_right: fn(&[Entry]) -> bool, meanwhile: impl FnOnce(PathBuf)) -> [bool; 2] {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["a.json", "b.json"].map(|name| folder.path().join(name));
        paths.iter().for_each(|path| fs::write(path, LEVEL).unwrap());
        let audit = Auditor::new().path(folder.path()).playouts(0).run().unwrap();

        let mut writing = Writing::default();
        let staged = audit.levels().try_for_each(|level| {
            let settings = &audit.packs[0].pack.settings;
            writing.edit(
                &level.entry.source,
                settings,
                |file| vec![Edit::put(file.split.levels[0], "version", 2.into())],
                is_right,
            )
        });
        meanwhile(paths[1].clone());
        drop(staged.and_then(move |()| writing.finish()));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2, "a hidden file is left");
        paths.map(|path| fs::read_to_string(path).unwrap().contains("version"))
    }

    #[test]
    fn a_file_of_any_format_keeps_its_encoding_and_all_but_the_changed_values() {
        let asset = "format = 'yaml'\nfields = { packed = { fill = 'i32' }, bottles = '$.*[?@.fill]', layers = '$.fill' }";
        for (name, settings, text) in [
            ("a.asset", asset, include_str!("../../fuzz/seeds/yaml/level.asset")),
            ("a.yaml", "", include_str!("../../fuzz/seeds/yaml/levels.yaml")),
            (
                "a.csv",
                "text = { skip_lines = 1, empty_rows = 'empty' }",
                include_str!("../../fuzz/seeds/text/sheet.csv"),
            ),
            ("a.js", "rules = { capacity = 2 }", "// One.\nvar level = [['a', 'b'], ['b', 'a'], []];\n"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let (config, path) = (folder.path().join("config.toml"), folder.path().join(name));
            fs::write(&config, format!("[[pack]]\npath = '{name}'\n{settings}")).unwrap();
            let text = format!("\u{feff}{}", text.replace("\r\n", "\n").replace('\n', "\r\n"));
            let saved: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            fs::write(&path, &saved).unwrap();

            // Moving a list's first entry to its end and back must leave no trace.
            let mut states = Vec::new();
            for is_back in [false, true] {
                let audit = Auditor::new().config(&config).playouts(0).run().unwrap();
                let source = &audit.levels().next().unwrap().entry.source;
                let mut writing = Writing::default();
                let settings = &audit.packs[0].pack.settings;
                let is_right = |levels: &[Entry]| levels.iter().all(|level| level.puzzle.is_some());
                writing
                    .edit(source, settings, |file| vec![rotation(file.split.levels[0], is_back)], is_right)
                    .unwrap();
                writing.finish().unwrap();
                states.push(fs::read(&path).unwrap());
            }
            assert!(states[0] != saved && states[0].len() == saved.len() && states[1] == saved, "{name}");
        }
    }

    fn rotation(level: Node, is_back: bool) -> Edit {
        let within = level.get("upperShelf").or(level.get("bottles")).unwrap_or(level);
        let (first, last) = (within.elements().next().unwrap(), within.elements().last().unwrap());
        match is_back {
            true => Edit::Move { within, value: last, before: Some(first) },
            false => Edit::Move { within, value: first, before: None },
        }
    }

    #[test]
    fn all_files_change_or_none() {
        assert_eq!(versioned(|levels| levels[0].stated_version == Some(2), drop), [true, true]);
        assert_eq!(versioned(|levels| levels[0].id == "a", drop), [false, false]);
        assert_eq!(versioned(|_| true, |path| fs::write(path, "[]").unwrap()), [false, false]);
    }
}
