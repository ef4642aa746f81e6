//! Turns a pack's files into levels that know where they came from.

pub mod conflict;
mod entry;
mod file;
mod file_rules;
mod hash;
pub mod history;
mod inherited;
mod labels;
mod locate;
pub mod lock;
mod mapping;
mod memory;
mod opaque;
mod place;
mod placer;
pub mod printed;
mod reader;
mod schema;
mod sketch;
mod split;
mod strangers;
mod tag;
mod understudy;
pub mod unread;
mod walk;
mod witness;

pub use entry::Entry;
pub use file::{LevelFile, read, split};
pub use hash::{Hash, content_hash};
pub use inherited::Inherited;
pub use labels::SHARED_FIELDS;
pub use locate::{LockPaths, fit_to_locks, stray_file};
pub use memory::InMemory;
pub use place::Place;
pub use placer::Placer;
pub use schema::level_schema;
pub use sketch::{Extra, Extras, Rewritten, Sketch};
pub use tag::Tag;
pub use understudy::Understudy;
pub use walk::{Source, name_pattern, natural, reads_file, stem, walk};
pub use witness::Witness;

use std::path::PathBuf;
use std::sync::Arc;

use crate::Error;
use crate::config::{PackSettings, Selection};
use crate::files::{self, Text};
use crate::finding::{Code, Problem};
use crate::sorting::Sorting;
use crate::threads::in_parallel;
use lock::Lock;

pub struct Pack {
    pub settings: PackSettings,
    /// In the order that they are played.
    pub entries: Vec<Entry>,
    /// Files that gave no levels, and why.
    pub failures: Vec<(Arc<Source>, Problem)>,
    /// Files that weren't read as levels at all, each with what that means for the audit.
    pub passed_over: Vec<(Arc<Source>, Problem)>,
    pub lock_source: Arc<Source>,
    /// `Ok(None)` for a pack that isn't sealed.
    pub lock: Result<Option<Lock>, Problem>,
    /// The lock at the revision that the audit is to check against.
    pub release: Option<history::Release>,
}

impl Pack {
    /// `None` if the pack isn't sealed, or its lock is damaged.
    pub fn sound_lock(&self) -> Option<&Lock> {
        self.lock.as_ref().ok()?.as_ref()
    }

    pub fn load_all(selections: Vec<Selection>, in_memory: &InMemory) -> Result<Vec<Pack>, Error> {
        let mut locks = LockPaths::default();
        let load =
            |selection: Selection| Ok(Pack::load(locks.claim(&selection.settings)?, selection, in_memory));
        selections.into_iter().map(load).collect()
    }

    fn load(lock_path: PathBuf, selection: Selection, in_memory: &InMemory) -> Pack {
        let lock_source = Source::beside(&selection.settings, lock_path, selection.is_whole());
        let (mut files, (mut passed_over, digest, lock)) = rayon::join(
            || read_files(&selection, in_memory),
            || (unread::files(&selection), files::digest(&lock_source.path), Lock::open(&lock_source.path)),
        );
        let strangers = strangers::remove(&mut files, &selection.settings, in_memory);
        if !strangers.is_empty() {
            let naming = unread::Naming::of(files.iter().map(|(source, _)| &**source));
            for source in strangers {
                let problem = unread::stranger(&source, &selection.settings, &naming);
                passed_over.push((source, problem));
            }
        }

        let lock_source = Arc::new(Source { digest, ..lock_source });
        let settings = selection.settings;

        let mut places = Placer::new(settings.chapter_size);
        let mut released_places = Placer::new(settings.chapter_size);
        let mut entries =
            Vec::with_capacity(files.iter().map(|(_, read)| read.as_ref().map_or(0, Vec::len)).sum());
        let mut failures = Vec::new();
        for (source, read) in files {
            match read {
                Ok(read) => {
                    for mut entry in read {
                        if let Ok(Some(lock)) = &lock {
                            entry.is_draft &= !was_released_with_its_mark(&entry, lock, &settings);
                            entry.recall_win(lock);
                        }
                        places.place(&mut entry);
                        if !entry.is_draft {
                            entry.released_place = released_places.next(&source, entry.placing.stated);
                        }
                        entries.push(entry);
                    }
                }
                Err(problem) => {
                    if problem.code != Code::EmptyPack {
                        places.skip(&source);
                        released_places.skip(&source);
                    }
                    failures.push((source, problem));
                }
            }
        }
        entries.order_by_key(|entry| entry.place);
        mapping::report_unmatched(&mut entries);
        Pack { settings, entries, failures, passed_over, lock_source, lock, release: None }
    }

    /// The name of the pack's one file, if it isn't a folder.
    pub fn only_file(&self) -> Option<String> {
        locate::only_file(&self.settings)
    }
}

fn read_files(selection: &Selection, in_memory: &InMemory) -> Vec<strangers::ReadFile> {
    let settings = &selection.settings;
    let unsaved = in_memory.unsaved_in(settings);
    let sources = match settings.reader {
        Some(_) => unsaved.into_iter().map(|source| (source, Ok(()))).collect(),
        None => walk::walk_with(selection, unsaved),
    };
    let mut files = in_parallel(sources, |(source, reachable)| {
        let text = reachable.and_then(|()| in_memory.open(&source.path));
        let source = Arc::new(Source { digest: text.as_ref().ok().map(Text::digest), ..source });
        let entries = text.and_then(|text| read(&text.content, &source, settings));
        (source, entries)
    });
    files.splice(..0, settings.reader.iter().map(|it| printed::read(it, settings)));
    files
}

/// Before there were drafts, `"draft": true` was content like any other field, and could be sealed.
fn was_released_with_its_mark(entry: &Entry, lock: &Lock, settings: &PackSettings) -> bool {
    entry.is_draft
        && settings.fields.is_none()
        && !entry.source.holds_drafts(settings)
        && lock.levels.get(&entry.id).is_some_and(|record| Some(record.hash) == entry.hash)
}
