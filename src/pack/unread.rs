//! The files in a pack that give it no levels, and whether the audit may pass without them.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::walk::walk_all;
use super::{Source, name_pattern, reads_file};
use crate::config::{self, PackSettings, Selection};
use crate::doc::format::{Name, is_script};
use crate::doc::script::has_nested_list;
use crate::doc::text_may_hold_levels;
use crate::files::{self, Text};
use crate::finding::{Code, Problem};
use crate::threads::in_parallel;
use crate::words::quoted;

/// Pictures, sounds, fonts, documents, programs, and what engines and tools keep beside a file.
const NEVER_LEVELS: &[&str] = &[
    "png", "jpg", "jpeg", "gif", "webp", "bmp", "tga", "tif", "psd", "xcf", "ai", "aseprite", "svg", "ico",
    "mp3", "wav", "ogg", "m4a", "flac", "mp4", "mov", "webm", "ttf", "otf", "woff", "woff2", "fbx", "glb",
    "blend", "mat", "anim", "shader", "css", "md", "pdf", "docx", "exe", "dll", "so", "pyc", "meta",
    "import", "uid", "lock", "log",
];

/// The names of a pack's level files, with their numbers and their extensions taken out.
pub struct Naming(HashSet<String>);

impl Naming {
    pub fn of<'a>(levels: impl IntoIterator<Item = &'a Source>) -> Self {
        Naming(levels.into_iter().map(Naming::bare).collect())
    }

    pub fn fits(&self, source: &Source) -> bool {
        self.0.contains(&Naming::bare(source))
    }

    fn bare(source: &Source) -> String {
        name_pattern(source).split('.').next().unwrap_or_default().into()
    }
}

/// Ends a sentence with the line that leaves out a file, or a literal in one.
pub fn waiver(name: &str) -> String {
    format!("add exclude = [{}] under [[pack]].", quoted(&globset::escape(name)))
}

/// Those that neither `format` nor `include` brings in, and that may hold levels all the same.
pub fn files(selection: &Selection) -> Vec<(Arc<Source>, Problem)> {
    let settings = &selection.settings;
    if settings.reader.is_some() || !settings.path.is_dir() {
        return Vec::new();
    }
    let is_read = |source: &Source| {
        let relative = Path::new(&source.relative);
        reads_file(relative, settings) || selection.parts.iter().any(|part| part == relative)
    };
    let reachable = walk_all(selection).into_iter().filter(|(_, reachable)| reachable.is_ok());
    let (read, others): (Vec<Source>, Vec<Source>) = reachable.map(|(source, _)| source).partition(is_read);
    if others.is_empty() {
        return Vec::new();
    }
    let naming = Naming::of(&read);
    let problem = |source: &Source| {
        if config::is_ours(&source.path) {
            return (!settings.is_configured).then(other_config);
        }
        let is_unread =
            !is_engine(source, settings) && may_hold_levels(source, settings, naming.fits(source));
        is_unread.then(|| unread(source, settings))
    };
    in_parallel(others, |source| problem(&source).map(|it| (Arc::new(source), it)))
        .into_iter()
        .flatten()
        .collect()
}

fn is_engine(source: &Source, settings: &PackSettings) -> bool {
    settings.engine.as_ref().is_some_and(|engine| {
        engine.program.files().any(|file| files::real(&file) == files::real(&source.path))
    })
}

/// One that can't be looked into may, and so may one that is named like the levels, whatever it has.
pub fn may_hold_levels(source: &Source, settings: &PackSettings, is_named_like_a_level: bool) -> bool {
    let extension = source.path.extension().unwrap_or_default();
    if NEVER_LEVELS.iter().any(|never| extension.eq_ignore_ascii_case(never))
        || source.path.ends_with("Thumbs.db")
    {
        return false;
    }
    let text = match Text::open(&source.path) {
        Ok(text) if !is_named_like_a_level => text.content,
        _ => return true,
    };
    // Unity gives its YAML many extensions.
    let path = if text.starts_with("%YAML") { Path::new("unity.asset") } else { &source.path };
    let has_own_format = is_script(path) || Name::of(path) == Some(Name::Yaml);
    let format = has_own_format.then(|| settings.formats.by_extension(path, &text));
    match format.and_then(|format| format.parse(&text).ok()) {
        Some(document) => document.root().may_hold_levels() || !document.root().further_literals().is_empty(),
        None if is_script(&source.path) => has_nested_list(&text),
        None => has_own_format || text_may_hold_levels(&text),
    }
}

fn unread(source: &Source, settings: &PackSettings) -> Problem {
    let kind = settings.formats.stated.map_or(".json", Name::spelled);
    let facts =
        format!("this file may hold levels, but it wasn't audited: the pack reads only {kind} files.");
    Problem::new(Code::UnreadFile, 1, facts).advise(format!(
        "If it does, rename it or add include = [{}] under [[pack]]. If not, {}",
        quoted(&globset::escape(&source.relative)),
        waiver(&source.relative)
    ))
}

fn other_config() -> Problem {
    let facts = "this config may have rules for levels in the folder, and the audit didn't go by it.";
    Problem::new(Code::UnreadFile, 1, facts).advise("Give it with --config.")
}

/// For a file of the pack's format that is unlike its levels.
pub fn stranger(source: &Source, settings: &PackSettings, levels: &Naming) -> Problem {
    if may_hold_levels(source, settings, levels.fits(source)) {
        let facts = "this file has none of the fields that hold the pack's levels, but it may hold levels all the same.";
        let advice = format!(
            "If it does, give it those fields or a pack of its own. If not, {}",
            waiver(&source.relative)
        );
        Problem::new(Code::UnreadFile, 1, facts).advise(advice)
    } else {
        let facts = "this file has nothing in it that could be a level, so it wasn't audited.";
        Problem::new(Code::NotALevel, 1, facts)
            .advise(format!("To hear no more of it, {}", waiver(&source.relative)))
    }
}
