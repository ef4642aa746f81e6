//! Finds a pack's level files, in the order that gives levels their default places.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::config::{PackSettings, Selection, is_hidden};
use crate::files::{self, portable};
use crate::finding::{Code, Problem};
use crate::output::is_own_output;
use crate::sorting::Sorting;

/// A file that findings can point at.
#[derive(Debug)]
pub struct Source {
    /// As it can be opened from the working directory.
    pub path: PathBuf,
    /// As reports give it.
    pub shown: String,
    /// From the pack's folder.
    pub relative: String,
    /// Whether the command line asks for it.
    pub is_selected: bool,
    /// Of its text when it was read, so that nothing is written over a later change.
    pub digest: Option<blake3::Hash>,
}

impl Source {
    pub fn in_pack(settings: &PackSettings, relative: &Path, is_selected: bool) -> Source {
        let (path, shown, relative) = if relative.as_os_str().is_empty() {
            let name = settings.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            (settings.path.clone(), settings.shown.clone(), name)
        } else {
            let shown = portable(&Path::new(&settings.shown).join(relative));
            (settings.path.join(relative), shown, portable(relative))
        };
        Source { path, shown, relative, is_selected, digest: None }
    }

    /// A file that goes with the pack but holds no levels.
    pub fn beside(settings: &PackSettings, path: PathBuf, is_selected: bool) -> Source {
        // The two paths start alike, and `shown` is the end of the pack's.
        let shared = settings.path.components().zip(path.components()).take_while(|(a, b)| a == b).count();
        let climb = settings.path.components().count() - shared;
        let base = Path::new(&settings.shown).ancestors().nth(climb).unwrap_or(Path::new(""));
        let shown = portable(&base.join(path.components().skip(shared).collect::<PathBuf>()));
        Source { path, relative: shown.clone(), shown, is_selected, digest: None }
    }

    pub fn holds_drafts(&self, settings: &PackSettings) -> bool {
        !settings.drafts.is_empty()
            && Path::new(&self.relative).ancestors().any(|it| settings.drafts.is_match(it))
    }

    /// The folder from the pack's, and the file's name.
    pub fn folder_and_name(&self) -> (&str, &str) {
        self.relative.rsplit_once('/').unwrap_or(("", &self.relative))
    }
}

/// Each file, with the reason if it can't be reached.
pub fn walk(selection: &Selection) -> Vec<(Source, Result<(), Problem>)> {
    walk_with(selection, Vec::new())
}

/// The same, with files that aren't on disk put in their places.
pub fn walk_with(selection: &Selection, unsaved: Vec<Source>) -> Vec<(Source, Result<(), Problem>)> {
    walk_where(selection, unsaved, &|relative| reads_file(relative, &selection.settings))
}

/// The files of every kind that the pack doesn't leave out.
pub fn walk_all(selection: &Selection) -> Vec<(Source, Result<(), Problem>)> {
    walk_where(selection, Vec::new(), &|_| true)
}

fn walk_where(
    selection: &Selection,
    unsaved: Vec<Source>,
    is_wanted: &dyn Fn(&Path) -> bool,
) -> Vec<(Source, Result<(), Problem>)> {
    let settings = &selection.settings;
    let relative = |path: &Path| path.strip_prefix(&settings.path).unwrap_or(path).to_path_buf();
    let source = |path: &Path| {
        let relative = relative(path);
        Source::in_pack(settings, &relative, selection.parts.iter().any(|part| relative.starts_with(part)))
    };
    if !settings.path.is_dir() {
        return vec![(source(&settings.path), Ok(()))];
    }

    // What the command line names is read even if the pack would leave it out.
    let is_named = |path: &Path| selection.parts.iter().any(|part| part.starts_with(relative(path)));
    let telemetry =
        settings.telemetry.iter().flat_map(|telemetry| telemetry.files.files()).map(|file| file.path);
    let tables: Vec<PathBuf> =
        telemetry.chain(settings.looked_up.iter().cloned()).map(|path| files::real_location(&path)).collect();
    let is_table = |path: &Path| {
        tables.iter().any(|file| file.file_name() == path.file_name() && *file == files::real_location(path))
    };
    let is_left_out = |path: &Path| {
        let is_hidden = path.file_name().is_some_and(is_hidden);
        // An earlier audit may have written its reports inside the pack.
        let is_unwanted =
            is_hidden || is_own_output(path) || is_table(path) || settings.exclude.is_match(relative(path));
        (is_unwanted && !is_named(path)) || settings.inner_packs.iter().any(|inner| inner == path)
    };
    let holds_levels = |path: &Path| is_wanted(&relative(path)) || is_named(path);
    let mut files: Vec<_> = unsaved.into_iter().map(|source| (source, Ok(()))).collect();
    for found in
        WalkDir::new(&settings.path).follow_links(true).into_iter().filter_entry(|it| !is_left_out(it.path()))
    {
        match found {
            Ok(entry) if entry.file_type().is_dir() || !holds_levels(entry.path()) => {}
            Ok(entry) if entry.file_type().is_file() => files.push((source(entry.path()), Ok(()))),
            Ok(entry) => files.push((
                source(entry.path()),
                Err(unreadable("it is a pipe or a device.").advise("Remove it.")),
            )),
            Err(error) => {
                let path = error.path().unwrap_or(&settings.path).to_path_buf();
                let is_loop = error.loop_ancestor().is_some();
                let problem = match error.into_io_error().filter(|_| !is_loop) {
                    Some(cause) => files::unreadable(cause),
                    None => unreadable("this link leads back to a folder that holds it.")
                        .advise("Remove or exclude it."),
                };
                if !is_left_out(&path) {
                    files.push((source(&path), Err(problem)));
                }
            }
        }
    }
    files.order_by(|(a, _), (b, _)| {
        let ((folder_a, name_a), (folder_b, name_b)) = (a.folder_and_name(), b.folder_and_name());
        natural(folder_a, folder_b)
            .then_with(|| natural(stem(name_a), stem(name_b)))
            .then_with(|| a.path.cmp(&b.path))
    });
    files
}

/// Whether `format` or `include` brings the file in.
pub fn reads_file(relative: &Path, settings: &PackSettings) -> bool {
    settings.formats.claims(relative) || settings.include.is_match(relative)
}

fn unreadable(facts: &str) -> Problem {
    Problem::new(Code::Unreadable, 1, facts)
}

pub fn stem(name: &str) -> &str {
    name.rsplit_once('.').filter(|(_, extension)| !extension.contains('/')).map_or(name, |(stem, _)| stem)
}

/// A file's name with its numbers taken out, which the levels of a pack share.
pub fn name_pattern(source: &Source) -> String {
    let parts: Vec<&str> = source.folder_and_name().1.split(|c: char| c.is_ascii_digit()).collect();
    parts.chunk_by(|_, next| next.is_empty()).map(|run| run[0]).collect::<Vec<_>>().join("#")
}

/// `level_2` before `level_10`.
pub fn natural(a: &str, b: &str) -> Ordering {
    // Most files of a pack are compared with others in the same folder.
    if a == b {
        return Ordering::Equal;
    }
    natord::compare_ignore_case(a, b).then_with(|| a.cmp(b))
}
