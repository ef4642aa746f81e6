//! A journal on disk: a line of JSON, and then the old content of each file.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::words::Shown;
use crate::{Error, files};

pub const FILE_NAME: &str = ".levelaudit-undo";
/// Its name until it is written in full.
pub const DRAFT_NAME: &str = ".levelaudit-undo.tmp";

/// Its paths are absolute here and relative on disk, so that a project may be moved or copied.
pub struct Journal {
    pub folder: PathBuf,
    /// The folders that have one.
    pub signposts: Vec<PathBuf>,
    pub packs: Vec<PathBuf>,
    /// Those that the change makes, outer ones first.
    pub new_folders: Vec<PathBuf>,
    /// In the order that they are taken.
    pub steps: Vec<Step>,
}

/// One file that is replaced or made.
pub struct Step {
    pub path: PathBuf,
    /// `None` for a new file.
    pub old: Option<Vec<u8>>,
    pub new: blake3::Hash,
}

pub enum Record {
    Journal(Journal),
    /// With the journal's folder.
    Signpost(PathBuf),
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Header {
    Journal { signposts: Vec<Name>, packs: Vec<Name>, new_folders: Vec<Name>, files: Vec<Listed> },
    Signpost(Name),
}

#[derive(Deserialize, Serialize)]
struct Listed {
    path: Name,
    /// Its length and its digest.
    old: Option<(usize, String)>,
    new: String,
}

/// A path from the journal's folder.
#[derive(Deserialize, Serialize)]
#[serde(untagged)]
enum Name {
    Text(String),
    NotUnicode(OsString),
}

impl Name {
    fn of(path: &Path, folder: &Path) -> Name {
        match files::relative(path, folder).into_os_string().into_string() {
            Ok(text) if Path::new(&text).is_absolute() => Name::Text(text),
            Ok(text) => Name::Text(text.replace(std::path::MAIN_SEPARATOR, "/")),
            Err(raw) => Name::NotUnicode(raw),
        }
    }

    fn path(&self, folder: &Path) -> PathBuf {
        match self {
            Name::Text(text) => files::resolved(Path::new(text), folder),
            Name::NotUnicode(raw) => files::resolved(Path::new(raw), folder),
        }
    }
}

impl Record {
    /// `None` if the folder has none.
    pub fn read(folder: &Path) -> Result<Option<Record>, Error> {
        let path = folder.join(FILE_NAME);
        let Ok(metadata) = path.symlink_metadata() else { return Ok(None) };
        let damaged = || {
            Error::damaged(format!(
                "a change to the levels was cut short, and {} is too damaged to undo it with. Restore the levels \
                 from version control, and then delete that file.",
                path.shown()
            ))
        };
        if !metadata.is_file() {
            return Err(damaged());
        }
        match fs::read(&path) {
            Ok(bytes) => Record::parse(&bytes, folder).map(Some).ok_or_else(damaged),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(Error::cannot("read", &path)(cause)),
        }
    }

    fn parse(bytes: &[u8], folder: &Path) -> Option<Record> {
        let (header, mut contents) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')? + 1);
        let (signposts, packs, new_folders, listed) = match serde_json::from_slice(header).ok()? {
            Header::Signpost(name) => return Some(Record::Signpost(name.path(folder))),
            Header::Journal { signposts, packs, new_folders, files } => {
                (signposts, packs, new_folders, files)
            }
        };
        let mut steps = Vec::new();
        for file in listed {
            let mut old = None;
            if let Some((length, digest)) = file.old {
                let content = contents.split_off(..length)?;
                if blake3::hash(content).to_string() != digest {
                    return None;
                }
                old = Some(content.to_vec());
            }
            steps.push(Step { path: file.path.path(folder), old, new: file.new.parse().ok()? });
        }
        let paths = |names: Vec<Name>| names.iter().map(|name| name.path(folder)).collect();
        Some(Record::Journal(Journal {
            folder: folder.into(),
            signposts: paths(signposts),
            packs: paths(packs),
            new_folders: paths(new_folders),
            steps,
        }))
    }
}

impl Journal {
    pub fn path(&self) -> PathBuf {
        self.folder.join(FILE_NAME)
    }

    /// Two packs may share a folder, and the other one's journal mustn't be lost.
    pub fn expect_room(&self) -> Result<(), Error> {
        for folder in self.signposts.iter().chain([&self.folder]) {
            if folder.join(FILE_NAME).symlink_metadata().is_ok() {
                return Err(Error::usage(format!(
                    "a change to other levels in {} isn't finished, so nothing was written. Audit those levels, \
                     which undoes it, and try again.",
                    folder.shown()
                )));
            }
        }
        Ok(())
    }

    /// From here on, the change is undone unless it is committed.
    pub fn begin(&self) -> Result<(), Error> {
        let names = |paths: &[PathBuf]| paths.iter().map(|path| Name::of(path, &self.folder)).collect();
        let listed = |step: &Step| Listed {
            path: Name::of(&step.path, &self.folder),
            old: step.old.as_ref().map(|old| (old.len(), blake3::hash(old).to_string())),
            new: step.new.to_string(),
        };
        let header = Header::Journal {
            signposts: names(&self.signposts),
            packs: names(&self.packs),
            new_folders: names(&self.new_folders),
            files: self.steps.iter().map(listed).collect(),
        };
        write(&self.folder, &header, &self.steps).map_err(Error::cannot("write in", &self.folder))?;
        for folder in &self.signposts {
            let signpost = Header::Signpost(Name::of(&self.folder, folder));
            write(folder, &signpost, &[]).map_err(Error::cannot("write in", folder))?;
        }
        Ok(())
    }

    /// Makes the files count as they are now.
    pub fn commit(&self) -> Result<(), Error> {
        let signposts = self.standing_signposts();
        files::sync_folders(self.steps.iter().map(|step| &step.path).chain(&self.new_folders));
        match fs::remove_file(self.path()) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                return Err(Error::cannot("remove", &self.path())(cause));
            }
            _ => files::sync_folders([self.path()]),
        }
        for folder in signposts {
            // One that stays points at nothing, and the next command removes it.
            _ = fs::remove_file(folder.join(FILE_NAME));
        }
        Ok(())
    }

    /// The folders whose signposts are there, and point here.
    pub fn standing_signposts(&self) -> Vec<&PathBuf> {
        let points_here = |folder: &&PathBuf| matches!(Record::read(folder), Ok(Some(Record::Signpost(target))) if target == self.folder);
        self.signposts.iter().filter(points_here).collect()
    }
}

fn write(folder: &Path, header: &Header, steps: &[Step]) -> io::Result<()> {
    let (draft, path) = (folder.join(DRAFT_NAME), folder.join(FILE_NAME));
    let write_draft = || {
        if draft.symlink_metadata().is_ok() {
            fs::remove_file(&draft)?;
        }
        let mut out = BufWriter::new(File::create_new(&draft)?);
        serde_json::to_writer(&mut out, header)?;
        out.write_all(b"\n")?;
        steps.iter().flat_map(|step| &step.old).try_for_each(|old| out.write_all(old))?;
        out.into_inner()?.sync_all()
    };
    write_draft().and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| _ = fs::remove_file(&draft))?;
    files::sync_folders([path]);
    Ok(())
}
