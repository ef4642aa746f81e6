//! The files in a pack that give it no levels, and whether the audit may pass without them.

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::walk::{stem, walk_all};
use super::{Source, name_pattern, reads_file};
use crate::config::{self, PackSettings, Selection};
use crate::doc::format::{Name, is_script};
use crate::doc::script::has_nested_list;
use crate::doc::text_may_hold_levels;
use crate::files::{self, Text};
use crate::finding::{Code, Problem};
use crate::words::quoted;

/// Pictures, sounds, fonts, documents, and what engines and tools keep beside a file.
const NEVER_LEVELS: [&str; 33] = [
    "png", "jpg", "jpeg", "gif", "webp", "bmp", "tga", "psd", "svg", "ico", "mp3", "wav", "ogg", "m4a",
    "mp4", "webm", "ttf", "otf", "woff", "woff2", "fbx", "glb", "mat", "anim", "shader", "css", "md", "pdf",
    "meta", "import", "uid", "lock", "log",
];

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
    let mut patterns: Vec<String> = read.iter().map(name_pattern).collect();
    patterns.dedup();
    let is_named_like_a_level = |source: &Source| {
        let own = name_pattern(source);
        patterns.iter().any(|pattern| own.split('.').next() == Some(stem(pattern)))
    };
    let problem = |source: &Source| {
        if config::is_ours(&source.path) {
            return (!settings.is_configured).then(other_config);
        }
        let is_unread =
            !is_engine(source, settings) && may_hold_levels(source, settings, is_named_like_a_level(source));
        is_unread.then(|| unread(source, settings))
    };
    others.into_par_iter().filter_map(|source| problem(&source).map(|it| (Arc::new(source), it))).collect()
}

fn is_engine(source: &Source, settings: &PackSettings) -> bool {
    settings.engine.as_ref().is_some_and(|engine| {
        engine.command.iter().any(|word| files::real(&engine.folder.join(word)) == files::real(&source.path))
    })
}

/// A file that isn't text can't be looked into, so it goes by its name.
pub fn may_hold_levels(source: &Source, settings: &PackSettings, is_named_like_a_level: bool) -> bool {
    let extension = source.path.extension().unwrap_or_default();
    if NEVER_LEVELS.iter().any(|never| extension.eq_ignore_ascii_case(never)) {
        return false;
    }
    let text = match Text::open(&source.path) {
        Ok(text) => text.content,
        Err(problem) => return is_named_like_a_level || problem.code == Code::TooLarge,
    };
    let has_own_format = is_script(&source.path) || Name::of(&source.path) == Some(Name::Yaml);
    let format = has_own_format.then(|| settings.formats.by_extension(&source.path, &text));
    match format.and_then(|format| format.parse(&text).ok()) {
        Some(document) => document.root().may_hold_levels() || !document.root().further_literals().is_empty(),
        None if is_script(&source.path) => has_nested_list(&text),
        None => text_may_hold_levels(&text),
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
pub fn stranger(source: &Source, settings: &PackSettings) -> Problem {
    if may_hold_levels(source, settings, false) {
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
