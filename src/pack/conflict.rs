//! A lock in which git has left a merge conflict.

use std::path::Path;

use super::Hash;
use super::lock::{CONFLICT_MARKER, Lock, Record};
use crate::files::Text;

/// The lines of both sides, unless the markers don't pair up.
fn lines_of_both(text: &str) -> Option<Vec<&str>> {
    let mut lines = Vec::new();
    let mut is_in_conflict = false;
    let mut is_in_base = false;
    for line in text.lines() {
        match line.get(..CONFLICT_MARKER.len()) {
            Some(CONFLICT_MARKER) => is_in_conflict = true,
            Some("|||||||") => is_in_base = true,
            Some("=======") => is_in_base = false,
            Some(">>>>>>>") => is_in_conflict = false,
            _ if is_in_base => {}
            _ => lines.push(line.trim()),
        }
    }
    (!is_in_conflict).then_some(lines)
}

/// Everything that either side released or retired. `content_of` gives the hash that an ID has after the merge.
///
/// It reads each line by itself. Git aligns the sides on blank lines, so even one side may have an ID twice.
pub fn resolve(text: &str, content_of: impl Fn(&str) -> Option<Hash>) -> Option<Lock> {
    let lines = lines_of_both(text).filter(|_| text.contains(CONFLICT_MARKER))?;
    let head = lines.iter().take_while(|line| !line.starts_with('['));
    let setting =
        |key: &str| head.clone().copied().filter(|line| line.starts_with(key)).max().unwrap_or_default();
    let format = setting("format");
    let mut lock = Lock::parse(&format!("{format}\n{}", setting("file"))).ok()?;
    let mut table = "";
    for &line in &lines[head.clone().count()..] {
        if line.starts_with('[') {
            table = line;
            continue;
        }
        let one = Lock::parse(&format!("{format}\n{table}\n{line}")).ok()?;
        lock.retired.extend(one.retired);
        for (id, record) in one.levels {
            let rank = |it: &Record| (it.version, content_of(&id) == Some(it.hash), it.rules.is_some());
            if lock.levels.get(&id).is_none_or(|known| rank(&record) > rank(known)) {
                lock.levels.insert(id, record);
            }
        }
    }
    lock.levels.retain(|id, _| !lock.retired.contains_key(id));
    Some(lock)
}

impl Lock {
    /// Whom a lock that can be read is for: one file, or its whole folder.
    pub fn owner(path: &Path) -> Option<Option<String>> {
        let text = Text::open(path).ok()?.content;
        let lock = Lock::parse(&text).ok().or_else(|| resolve(&text, |_| None))?;
        Some(lock.file)
    }
}
