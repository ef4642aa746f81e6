//! `levels.lock`: what has been released.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Deserializer};
use serde_json::Value;
use toml::Spanned;

use super::walk::natural;
use super::{Entry, Hash, Inherited, Place, Witness};
use crate::files::Text;
use crate::finding::{Code, Problem};
use crate::sorting::Sorting;
use crate::words::quoted;

pub const CONFLICT_MARKER: &str = "<<<<<<<";
pub const FILE_NAME: &str = "levels.lock";
const FORMAT: u32 = 3;
/// It has no `rules`. Neither it nor the second has `puzzle` or `witness`.
const FIRST_FORMAT: u32 = 1;

#[derive(Clone, Debug, Default)]
pub struct Lock {
    /// For a pack of one file, that file's name.
    pub file: Option<String>,
    pub levels: HashMap<String, Record>,
    pub retired: HashMap<String, Record>,
    /// Where each ID stood when the lock was read.
    lines: HashMap<String, u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LockTable {
    format: Format,
    file: Option<String>,
    #[serde(default)]
    levels: HashMap<String, Spanned<Record>>,
    #[serde(default)]
    retired: HashMap<String, Record>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    pub version: u32,
    /// What a file that `seal` can't edit gives as its version, where that differs.
    pub file_version: Option<u32>,
    pub chapter: u32,
    pub index: u32,
    #[serde(deserialize_with = "hash")]
    pub hash: Hash,
    /// See [`Entry::puzzle_digest`].
    pub puzzle: Option<String>,
    /// `None` if it was sealed before locks recorded them.
    #[serde(default = "default_rules", deserialize_with = "rules")]
    pub rules: Option<Inherited>,
    /// A win, where the level's file has no place for one.
    #[serde(default, deserialize_with = "witness")]
    pub witness: Option<Value>,
}

impl Record {
    /// Whether the level has this record's content. The hash covers a level as it is mapped, so another mapping may
    /// give the same puzzle another one.
    pub fn is_for(&self, entry: &Entry) -> bool {
        let is_remapped = self.rules.as_ref().is_some_and(|then| !then.has_same_mapping(&entry.inherited));
        entry.hash == Some(self.hash)
            || (is_remapped && self.puzzle.is_some() && self.puzzle == entry.puzzle_digest())
    }

    pub fn place(&self) -> Place {
        Place { chapter: self.chapter, index: self.index }
    }
}

impl Entry {
    /// Takes the win that the lock keeps for it as its witness, if it has none of its own and is as it was released.
    pub fn recall_win(&mut self, lock: &Lock) {
        let is_current =
            |record: &&Record| record.is_for(self) && record.rules.as_ref() == Some(&self.inherited);
        let kept = lock.levels.get(&self.id).filter(is_current).and_then(|record| record.witness.as_ref());
        if let (None, Some(steps), Some(puzzle)) = (&self.witness, kept, self.puzzle.as_deref()) {
            self.witness = Witness::of_value(steps, puzzle).ok().flatten().map(|it| it.kept_for(self.line));
        }
    }
}

fn hash<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Hash, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
}

/// It is JSON in a text, since a move may be any JSON, and TOML has no `null`.
fn witness<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Value>, D::Error> {
    let steps: Vec<Value> =
        serde_json::from_str(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)?;
    Ok(Some(steps.into()))
}

fn written_witness(steps: Option<&Value>) -> String {
    match steps.map(Value::to_string) {
        None => String::new(),
        Some(json) if json.contains(['\'', '\u{7f}']) => format!(", witness = {}", quoted(&json)),
        Some(json) => format!(", witness = '{json}'"),
    }
}

fn default_rules() -> Option<Inherited> {
    Some(Inherited::default())
}

fn rules<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Inherited>, D::Error> {
    match toml::Value::deserialize(deserializer)? {
        toml::Value::String(word) if word == "unknown" => Ok(None),
        table => table.try_into().map(Some).map_err(serde::de::Error::custom),
    }
}

fn written_rules(rules: Option<&Inherited>) -> String {
    match rules {
        None => ", rules = \"unknown\"".into(),
        Some(Inherited(rules)) if rules.is_empty() => String::new(),
        Some(Inherited(rules)) => {
            let pairs: Vec<String> =
                rules.iter().map(|(key, value)| format!("{} = {}", quoted(key), quoted(value))).collect();
            format!(", rules = {{ {} }}", pairs.join(", "))
        }
    }
}

#[derive(Deserialize)]
#[serde(try_from = "u32")]
struct Format(u32);

impl TryFrom<u32> for Format {
    type Error = String;

    fn try_from(format: u32) -> Result<Format, String> {
        let newer = || format!("it has format {format}, which needs a newer levelaudit than this one");
        (FIRST_FORMAT..=FORMAT).contains(&format).then_some(Format(format)).ok_or_else(newer)
    }
}

impl Lock {
    pub fn open(path: &Path) -> Result<Option<Lock>, Problem> {
        if path.symlink_metadata().is_err() {
            return Ok(None);
        }
        Lock::parse(&Text::open(path)?.content).map(Some)
    }

    pub fn parse(text: &str) -> Result<Lock, Problem> {
        if let Some(line) = text.lines().position(|line| line.starts_with(CONFLICT_MARKER)) {
            let problem = Problem::new(Code::Unreadable, line as u32 + 1, "the lock has a merge conflict.");
            return Err(problem.advise("Resolve the level files, then run `levelaudit seal` to merge it."));
        }
        let breaks: Vec<u32> = text.match_indices('\n').map(|(offset, _)| offset as u32).collect();
        let line_at = |offset: usize| breaks.partition_point(|&at| (at as usize) < offset) as u32 + 1;
        let table: LockTable = toml::from_str(text).map_err(|error| {
            let line = line_at(error.span().map_or(0, |span| span.start));
            Problem::new(Code::Unreadable, line, format!("the lock can't be read: {}.", error.message()))
                .advise("Restore it from version control.")
        })?;
        let lines =
            table.levels.iter().map(|(id, record)| (id.clone(), line_at(record.span().start))).collect();
        let levels = table.levels.into_iter().map(|(id, record)| (id, record.into_inner())).collect();
        let mut lock = Lock { file: table.file, levels, retired: table.retired, lines };
        if table.format.0 == FIRST_FORMAT {
            lock.levels.values_mut().for_each(|record| record.rules = None);
        }
        Ok(lock)
    }

    /// Whether the ID is released or retired.
    pub fn knows(&self, id: &str) -> bool {
        self.levels.contains_key(id) || self.retired.contains_key(id)
    }

    pub fn line_of(&self, id: &str) -> u32 {
        self.lines.get(id).copied().unwrap_or(1)
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(
            out,
            "# The released levels. `levelaudit seal` writes this file; commit it.\nformat = {FORMAT}"
        )?;
        if let Some(file) = &self.file {
            writeln!(out, "file = {}", quoted(file))?;
        }
        for (name, records) in [("retired", &self.retired), ("levels", &self.levels)] {
            writeln!(out, "\n[{name}]")?;
            for (id, Record { version, file_version, chapter, index, hash, puzzle, rules, witness }) in
                in_order(records)
            {
                let puzzle =
                    puzzle.as_ref().map(|it| format!(", puzzle = {}", quoted(it))).unwrap_or_default();
                let (rules, witness) = (written_rules(rules.as_ref()), written_witness(witness.as_ref()));
                let file_version =
                    file_version.map(|it| format!("file_version = {it}, ")).unwrap_or_default();
                // Git merges changes to two lines only if an unchanged one lies between them.
                writeln!(
                    out,
                    "\n{} = {{ version = {version}, {file_version}chapter = {chapter}, index = {index}, hash = \"{hash}\"{puzzle}{rules}{witness} }}",
                    quoted(id)
                )?;
            }
        }
        Ok(())
    }
}

pub fn in_order<'a>(
    records: impl IntoIterator<Item = (&'a String, &'a Record)>,
) -> Vec<(&'a String, &'a Record)> {
    let mut records: Vec<_> = records.into_iter().collect();
    records.order_by(|a, b| natural(a.0, b.0));
    records
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_id_survives_the_round_trip() {
        let hash = format!("blake3:{}", "ab".repeat(32)).parse().unwrap();
        let puzzle = Some("0123456789abcdef".into());
        let witness = Some(serde_json::json!(["it's", {"to": null}]));
        let record = Record {
            version: 2,
            file_version: Some(1),
            chapter: 3,
            index: 4,
            hash,
            puzzle,
            rules: None,
            witness,
        };
        let rules = Some(Inherited([("pour".into(), "unit".into())].into()));
        let ids = ["s-1", "a.b", "\"q\" \\ #1", "青\n\u{7f}\0", "<<<<<<<"];
        let levels = ids.map(|id| (id.to_owned(), Record { rules: rules.clone(), ..record.clone() })).into();
        let lock = Lock { levels, retired: [("old".into(), record)].into(), ..Lock::default() };
        let mut bytes = Vec::new();
        lock.write(&mut bytes).unwrap();
        let read = Lock::parse(std::str::from_utf8(&bytes).unwrap()).unwrap();
        assert_eq!((read.levels, read.retired), (lock.levels, lock.retired));
    }

    #[test]
    fn a_newer_format_is_refused_by_name() {
        assert!(Lock::parse("format = 4\n[levels]\n").unwrap_err().message().contains("newer levelaudit"));
    }
}
