//! The studio's own texts and numbers in and around a level, which the audit doesn't read.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use serde_json::Value;

use super::spots::Pointers;
use crate::doc::{Edit, Kind, Node};
use crate::pack::LevelFile;

/// The keys that lead to one, from its level or from the file that holds only that level.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Extra {
    pub is_outside: bool,
    pub path: Vec<String>,
}

impl fmt::Display for Extra {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.path.join("."))
    }
}

#[derive(Default)]
pub struct Extras(pub BTreeMap<Extra, Value>);

impl Extras {
    /// `read` has the pointers to what the audit reads of the level.
    pub(super) fn of(level: Node, file: &LevelFile, pointers: &Pointers, read: &HashSet<String>) -> Extras {
        let mut extras = Extras::default();
        let is_read = |node: Node| pointers.to(node.address()).is_some_and(|pointer| read.contains(pointer));
        extras.gather(level, &Extra { is_outside: false, path: Vec::new() }, &is_read);
        if file.split.levels.len() == 1 && !level.is(file.root) {
            extras
                .gather(file.root, &Extra { is_outside: true, path: Vec::new() }, &|node| level.holds(node));
        }
        extras
    }

    fn gather(&mut self, object: Node, at: &Extra, is_skipped: &dyn Fn(Node) -> bool) {
        for (key, value) in object.members() {
            let extra = Extra { path: [&at.path[..], &[key.into()]].concat(), ..*at };
            if value.kind() == Kind::Object {
                self.gather(value, &extra, is_skipped);
            } else if matches!(value.kind(), Kind::Text | Kind::Number) && !is_skipped(value) {
                self.0.insert(extra, serde_json::to_value(value).unwrap_or_default());
            }
        }
    }

    /// Sets those that lie in the level, where it has them.
    pub fn applied_to(&self, mut own: Value) -> Value {
        for (extra, new) in self.0.iter().filter(|(extra, _)| !extra.is_outside) {
            if let Some(old) = extra.path.iter().try_fold(&mut own, |value, key| value.get_mut(key)) {
                *old = new.clone();
            }
        }
        own
    }

    /// The edits that make the file's level at `ordinal` this one, with these extras in and around it.
    pub fn edits<'a>(&self, file: &LevelFile<'a, '_>, ordinal: usize, own: Value) -> Vec<Edit<'a>> {
        let around = self.0.iter().filter(|(extra, _)| extra.is_outside).filter_map(|(extra, new)| {
            let old = extra.path.iter().try_fold(file.root, |node, key| node.get(key))?;
            Some(Edit::Reshape { old, new: new.clone() })
        });
        around.chain([Edit::Reshape { old: file.split.levels[ordinal], new: self.applied_to(own) }]).collect()
    }
}
