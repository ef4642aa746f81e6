//! Text in from files, and whole files out.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Component, Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use tempfile::TempPath;

use crate::finding::{Code, Problem};
use crate::sorting::sorted_set;
use crate::words::Shown;

pub const LARGEST_FILE: u64 = 64 << 20;

pub struct Text {
    pub content: String,
    /// The encoding that the byte order mark named, if there was one.
    marked: Option<&'static Encoding>,
}

impl From<String> for Text {
    fn from(content: String) -> Text {
        Text { content, marked: None }
    }
}

impl Text {
    pub fn open(path: &Path) -> Result<Text, Problem> {
        let metadata = fs::metadata(path).map_err(unreadable)?;
        if metadata.len() > LARGEST_FILE {
            return Err(too_large());
        }
        Text::read(File::open(path).map_err(unreadable)?, metadata.len() as usize)
    }

    pub fn read(source: impl Read, expected_length: usize) -> Result<Text, Problem> {
        let mut bytes = Vec::with_capacity(expected_length + 1);
        source.take(LARGEST_FILE + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() as u64 > LARGEST_FILE {
            return Err(too_large());
        }
        expect_no_lfs_pointer(&bytes)?;
        let (content, _, is_malformed) = UTF_8.decode(&bytes);
        let is_junk = |c| c == '\0' || (is_malformed && c == char::REPLACEMENT_CHARACTER);
        if is_malformed || content.contains('\0') {
            let line = content.split(is_junk).next().unwrap_or_default().matches('\n').count() + 1;
            let facts = "the file isn't text in UTF-8, or in UTF-16 with a byte order mark.";
            return Err(Problem::new(Code::Unreadable, line as u32, facts).advise("Save it as UTF-8."));
        }
        Ok(Text {
            content: content.into_owned(),
            marked: Encoding::for_bom(&bytes).map(|(encoding, _)| encoding),
        })
    }

    pub fn digest(&self) -> blake3::Hash {
        blake3::hash(self.content.as_bytes())
    }

    /// New content in the encoding that this text came in.
    pub fn encode_like(&self, content: &str) -> Vec<u8> {
        let units = || std::iter::once(0xfeff).chain(content.encode_utf16());
        match self.marked {
            None => content.into(),
            Some(encoding) if encoding == UTF_16LE => units().flat_map(u16::to_le_bytes).collect(),
            Some(encoding) if encoding == UTF_16BE => units().flat_map(u16::to_be_bytes).collect(),
            Some(_) => format!("\u{feff}{content}").into(),
        }
    }
}

pub fn is_lfs_pointer(bytes: &[u8]) -> bool {
    bytes.starts_with(b"version https://git-lfs.github.com/spec/")
}

pub fn expect_no_lfs_pointer(bytes: &[u8]) -> Result<(), Problem> {
    if is_lfs_pointer(bytes) {
        let problem = Problem::new(Code::Unreadable, 1, "the file is only a Git LFS pointer.");
        return Err(problem.advise("Run `git lfs pull`, or check out with LFS in CI."));
    }
    Ok(())
}

pub fn unreadable(cause: io::Error) -> Problem {
    Problem::new(Code::Unreadable, 1, format!("it can't be opened: {cause}."))
        .advise("Check that it exists and may be read.")
}

fn too_large() -> Problem {
    Problem::new(Code::TooLarge, 1, format!("the file is past the limit of {} MB.", LARGEST_FILE >> 20))
        .advise("Split it.")
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Worth {
    /// Made again by the next run.
    Derived,
    /// The user's own, so it must outlast a power cut too.
    Precious,
}

/// Tells whether a file has changed. `None` if it can't be read.
pub fn digest(path: &Path) -> Option<blake3::Hash> {
    Text::open(path).ok().map(|text| text.digest())
}

/// Writes a file under another name and renames it, so that it is whole whenever the process stops.
pub fn replace(
    path: &Path,
    worth: Worth,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    stage(path, worth, write)?.put_in_place()
}

/// A file's next content, under a hidden name beside it. Dropping this removes that.
pub struct Staged {
    temporary: TempPath,
    target: PathBuf,
}

impl Staged {
    pub fn put_in_place(mut self) -> io::Result<()> {
        fs::rename(&self.temporary, &self.target)?;
        self.temporary.disable_cleanup(true);
        Ok(())
    }
}

pub fn stage(
    path: &Path,
    worth: Worth,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<Staged> {
    let (file, staged) = create_beside(path, worth)?;
    let mut buffer = BufWriter::with_capacity(1 << 16, file);
    write(&mut buffer)?;
    let file = buffer.into_inner().map_err(io::IntoInnerError::into_error)?;
    if worth == Worth::Precious {
        file.sync_all()?;
    }
    Ok(staged)
}

fn create_beside(path: &Path, worth: Worth) -> io::Result<(File, Staged)> {
    // A symbolic link stays one, and its target is what changes.
    let target = dunce::canonicalize(path).unwrap_or_else(|_| path.into());
    let folder = folder_of(&target);
    let temporary =
        tempfile::Builder::new().prefix(TEMPORARY).make_in(folder, |path| File::create_new(path))?;
    let old = fs::metadata(&target).ok();
    if let Some(model) =
        old.clone().or_else(|| fs::metadata(folder).ok().filter(|_| worth == Worth::Precious))
    {
        give_to_owner(temporary.as_file(), &model);
    }
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    let (file, temporary) = temporary.into_parts();
    Ok((file, Staged { temporary, target }))
}

/// A file that root writes, as in a container, would otherwise be one that its owner can no longer edit.
#[cfg(unix)]
fn give_to_owner(file: &File, model: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    // Anyone else may set the group at most, and makes the file their own as any editor would.
    _ = fchown(file, Some(model.uid()), Some(model.gid())).or_else(|_| fchown(file, None, Some(model.gid())));
}

#[cfg(not(unix))]
fn give_to_owner(_: &File, _: &fs::Metadata) {}

const TEMPORARY: &str = ".levelaudit-tmp-";

/// Removes the half-written files of a run that was killed.
pub fn sweep_leftovers(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(TEMPORARY) {
            // One that can't be removed is hidden and harmless.
            _ = fs::remove_file(entry.path());
        }
    }
}

/// Makes it outlast a power cut that these files were made, renamed or removed.
pub fn sync_folders(files: impl IntoIterator<Item = impl AsRef<Path>>) {
    let folders = sorted_set(files.into_iter().map(|file| real_folder(file.as_ref())));
    for folder in folders {
        // Windows and some network drives can't do this.
        _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The absolute path with no links in it, as far as it exists. On Windows it has no `\\?\`, which git can't take.
pub fn real(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let resolved = absolute.ancestors().find_map(|start| {
        let rest = absolute.strip_prefix(start).ok()?;
        Some(dunce::canonicalize(start).ok()?.components().chain(rest.components()).collect())
    });
    resolved.unwrap_or(absolute)
}

/// The same, but a link at its end stays one.
pub fn real_location(path: &Path) -> PathBuf {
    match path.file_name() {
        Some(name) => real(folder_of(path)).join(name),
        None => real(path),
    }
}

/// The folder that a file is really in, if it is a link.
pub fn real_folder(file: &Path) -> PathBuf {
    folder_of(&real(file)).into()
}

/// The way to an absolute path from an absolute folder. On another drive, that is the path itself.
pub fn relative(path: &Path, folder: &Path) -> PathBuf {
    let way = |(steps_up, shared): (usize, &Path)| {
        let up: PathBuf = std::iter::repeat_n(Component::ParentDir, steps_up).collect();
        Some(up.join(path.strip_prefix(shared).ok()?))
    };
    folder.ancestors().enumerate().find_map(way).unwrap_or_else(|| path.into())
}

/// The reverse. No `..` is left in it.
pub fn resolved(way: &Path, folder: &Path) -> PathBuf {
    let mut path = folder.to_path_buf();
    for part in way.components() {
        match part {
            Component::ParentDir => _ = path.pop(),
            Component::CurDir => {}
            _ => path.push(part),
        }
    }
    path
}

/// A path in its shortest spelling, as reports and locks have it on every system.
pub fn portable(path: &Path) -> String {
    PathBuf::from_iter(path.components().filter(|part| *part != Component::CurDir)).shown()
}

/// A config written on Windows works everywhere.
pub fn from_config(path: &str) -> PathBuf {
    path.replace('\\', "/").into()
}
