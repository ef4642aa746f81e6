//! The one way that levels and locks are written.
//!
//! Every file is edited in memory, read back and checked before any is touched. They are then replaced under a
//! journal, so that all of them change or none does.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::revision::{Edits, Revision, changed};
use crate::config::PackSettings;
use crate::files::{self, Text, Worth};
use crate::journal::{self, Journal, Step};
use crate::pack::{Entry, Source};
use crate::words::Shown;
use crate::{Error, words};

/// The files of one change. Whoever finishes it must have the turn of their packs.
#[derive(Default)]
pub struct Writing {
    /// In the order that they were added.
    files: Vec<Pending>,
    /// Into those, by path.
    indexes: HashMap<PathBuf, usize>,
    /// By path.
    packs: HashMap<PathBuf, Arc<Home>>,
}

struct Pending {
    /// As it was read.
    source: Arc<Source>,
    home: Arc<Home>,
    bytes: Vec<u8>,
}

/// Where a pack is.
struct Home {
    given: PathBuf,
    place: PathBuf,
    folder: PathBuf,
}

impl Writing {
    /// Replaces the files of revisions that were read back and found right.
    pub fn replace_all<'r>(revisions: impl IntoIterator<Item = &'r Revision<'r>>) -> Result<(), Error> {
        let mut writing = Writing::default();
        revisions.into_iter().try_for_each(|revision| writing.add(revision))?;
        writing.finish()
    }

    /// `edits` gets the file as it was audited. `is_right` gets the levels that are read from the result.
    pub fn edit(
        &mut self,
        source: &Arc<Source>,
        settings: &PackSettings,
        edits: &Edits,
        is_right: impl FnOnce(&[Entry]) -> bool,
    ) -> Result<(), Error> {
        let unwritten = self.indexes.get(&source.path).and_then(|&index| text_of(&self.files[index].bytes));
        let mut revision = match unwritten {
            Some(text) => Revision::of_text(source, text, settings),
            None => Revision::open(source, settings)?,
        };
        revision.edit(edits)?;
        if !is_right(&revision.levels()?) {
            return Err(revision.misread());
        }
        self.add(&revision)
    }

    /// Its levels must have been read back and found right.
    pub fn add(&mut self, revision: &Revision) -> Result<(), Error> {
        self.put(&revision.source, revision.settings, revision.bytes()?);
        Ok(())
    }

    /// Gives a file its whole content. One that is new has no digest.
    pub fn put(&mut self, source: &Arc<Source>, pack: &PackSettings, bytes: Vec<u8>) {
        if let Some(&index) = self.indexes.get(&source.path) {
            self.files[index].bytes = bytes;
            return;
        }
        let home = self.packs.entry(pack.path.clone()).or_insert_with(|| {
            let (place, folder) = (journal::place_of(pack), journal::folder_of(pack));
            Arc::new(Home { given: pack.path.clone(), place, folder })
        });
        self.indexes.insert(source.path.clone(), self.files.len());
        self.files.push(Pending { source: source.clone(), home: home.clone(), bytes });
    }

    /// Replaces the files, unless any is read-only or has changed since it was read.
    pub fn finish(self) -> Result<(), Error> {
        let (files, steps) = steps(self.files)?;
        expect_writable(files.iter().map(|file| &*file.source.path))?;
        let Some(journal) = journal_of(&files, steps) else { return Ok(()) };
        journal.expect_room()?;
        let written = journal.begin().and_then(|()| replace(&files)).and_then(|()| journal.commit());
        written.map_err(|failure| match journal.undo() {
            Ok(()) => Error::io(format!("{failure}. No file was changed.")),
            Err(_) => {
                Error::io(format!("{failure}. The next levelaudit command will undo what was changed."))
            }
        })
    }
}

fn text_of(bytes: &[u8]) -> Option<Text> {
    Text::read(bytes, bytes.len()).ok()
}

impl Pending {
    /// Absolute, but by way of the links in its pack.
    fn location(&self) -> PathBuf {
        let is_plain = |rest: &&Path| rest.components().all(|part| matches!(part, Component::Normal(_)));
        match self.source.path.strip_prefix(&self.home.given).ok().filter(is_plain) {
            Some(rest) => files::resolved(rest, &self.home.place),
            None => files::real_location(&self.source.path),
        }
    }

    /// What the file holds, which must be what was read. `None` if it is new.
    fn old(&self) -> Result<Option<Vec<u8>>, Error> {
        let path = &self.source.path;
        if self.source.digest.is_none() && !path.exists() {
            return Ok(None);
        }
        let is_as_read =
            |old: &Vec<u8>| text_of(old).is_some_and(|it| Some(it.digest()) == self.source.digest);
        fs::read(path).ok().filter(is_as_read).map(Some).ok_or_else(|| changed(&self.source))
    }
}

/// The files that differ from what is on disk, and the step for each.
fn steps(all: Vec<Pending>) -> Result<(Vec<Pending>, Vec<Step>), Error> {
    let (mut files, mut steps) = (Vec::new(), Vec::new());
    let mut targets = HashMap::new();
    for file in all {
        let step = Step { path: file.location(), old: file.old()?, new: blake3::hash(&file.bytes) };
        let twin = targets.insert(files::real(&step.path), step.new);
        if twin.is_some_and(|new| new != step.new) {
            let why =
                "a link makes it two of the pack's files, which would change differently. Remove the link.";
            return Err(Error::cannot("change", &file.source.path)(why));
        }
        if twin.is_none() && step.old.as_ref() != Some(&file.bytes) {
            files.push(file);
            steps.push(step);
        }
    }
    Ok((files, steps))
}

/// It goes by the permissions, since a rename gets past those, and so does an administrator.
pub fn expect_writable<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Result<(), Error> {
    let is_read_only = |path: &&Path| path.metadata().is_ok_and(|it| it.permissions().readonly());
    let read_only: Vec<_> = paths.into_iter().filter(is_read_only).map(Path::shown).collect();
    let (verb, them) = match read_only.len() {
        0 => return Ok(()),
        1 => ("is", "it"),
        _ => ("are", "them"),
    };
    Err(Error::io(format!(
        "{} {verb} read-only, so nothing was written. Check {them} out if you use Perforce or the like, or else \
         make {them} writable.",
        words::list(read_only, "and")
    )))
}

/// `None` if nothing changes.
fn journal_of(files: &[Pending], steps: Vec<Step>) -> Option<Journal> {
    let folder = files.first()?.home.folder.clone();
    let (mut signposts, mut packs, mut new_folders) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for (file, step) in files.iter().zip(&steps) {
        packs.insert(file.home.place.clone());
        signposts.insert(file.home.folder.clone());
        new_folders.extend(step.path.ancestors().skip(1).take_while(|it| !it.exists()).map(PathBuf::from));
        let real = files::real_folder(&step.path);
        if !journal::is_plainly_in(&real, &file.home.folder) {
            signposts.extend(real.ancestors().find(|it| it.exists()).map(PathBuf::from));
        }
    }
    signposts.remove(&folder);
    let [signposts, packs, new_folders] = [signposts, packs, new_folders].map(Vec::from_iter);
    Some(Journal { folder, signposts, packs, new_folders, steps })
}

/// All are written under hidden names first, so that a full disk leaves nothing to put back.
fn replace(files: &[Pending]) -> Result<(), Error> {
    let mut staged = Vec::new();
    for Pending { source, bytes, .. } in files {
        let file = fs::create_dir_all(files::folder_of(&source.path))
            .and_then(|()| files::stage(&source.path, Worth::Precious, |out| out.write_all(bytes)));
        staged.push(file.map_err(Error::cannot("write", &source.path))?);
    }
    for (file, staged) in files.iter().zip(staged) {
        staged.put_in_place().map_err(Error::cannot("write", &file.source.path))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::Auditor;
    use crate::doc::{Edit, Node};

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
                &|file| vec![Edit::put(file.split.levels[0], "version", 2.into())],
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
                    .edit(source, settings, &|file| vec![rotation(file.split.levels[0], is_back)], is_right)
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
