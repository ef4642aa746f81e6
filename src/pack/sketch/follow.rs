//! Lets what the audit doesn't read follow the entries of a level's lists when they move.

use serde_json::Value;

use super::Sketch;
use crate::lineage::{Lineage, escaped, is_rearranged};
use crate::values::elements;
use crate::words;

/// A list of the studio's that has the entries of a native one.
pub(super) struct OwnList {
    pub pointer: String,
    /// How many of its entries make one of those.
    pub stride: usize,
    /// How many of those it has. A level may only count the last ones.
    length: usize,
}

/// Each list that is reached through objects alone, with its pointer.
fn lists(value: &Value, at: String) -> Vec<(String, &[Value])> {
    match value {
        Value::Array(entries) => vec![(at, entries)],
        Value::Object(members) => {
            members.iter().flat_map(|(key, member)| lists(member, format!("{at}/{}", escaped(key)))).collect()
        }
        _ => Vec::new(),
    }
}

fn has_whole_number(value: &Value) -> bool {
    let members = value.as_object().into_iter().flat_map(|members| members.values());
    value.is_u64() || members.chain(elements(value)).any(has_whole_number)
}

impl Sketch {
    pub(super) fn layout_pointer(&self) -> String {
        format!("/{}", self.game.layout())
    }

    fn layout(&self) -> &[Value] {
        elements(&self.native[self.game.layout()])
    }

    /// The rows of a grid are places, where other entries of a layout are things that can move.
    fn is_grid(&self) -> bool {
        self.layout().iter().all(Value::is_string)
    }

    /// Of a changed native form.
    pub fn lineage(&self, native: &Value, known: &Lineage) -> Lineage {
        let mut lineage = Lineage::between(&self.native, native, known);
        if self.is_grid() {
            lineage.0.remove(&self.layout_pointer());
        }
        lineage
    }

    /// For the native list `at`, if it comes from a single one.
    fn own_list(&self, at: &str, entries: &[Value]) -> Option<OwnList> {
        // A list that was put together may have no spot of its own, where its first entry has one.
        let spots = |index: usize| {
            let spots = ["/0", ""].map(|rest| self.spots.get(&format!("{at}/{index}{rest}")));
            spots.into_iter().flatten().map(|spot| format!("{}/", spot.pointer))
        };
        let first = spots(0).next()?;
        let fits = |pointer: &str, stride: usize| {
            let length = self.own.pointer(pointer)?.as_array()?.len();
            let is_there = |index: usize| {
                spots(index).any(|spot| spot.starts_with(&format!("{pointer}/{}/", index * stride)))
            };
            let is_it = stride > 0 && length % stride == 0 && (0..length / stride).all(is_there);
            is_it.then(|| OwnList { pointer: pointer.into(), stride, length: length / stride })
        };
        // Of the lists around the first entry, it is the one that has the most of the others.
        let ends = (0..first.len()).filter(|&end| first.as_bytes()[end..].starts_with(b"/0/"));
        let strides = [elements(&entries[0]).len(), 1];
        let lists = ends.flat_map(|end| strides.map(|stride| fits(&first[..end], stride)));
        lists.flatten().max_by_key(|list| list.length)
    }

    /// The same, if that list may be rearranged as this one is. Positions that are kept in the entries of the layout
    /// go wherever those go.
    pub(super) fn movable_list(&self, at: &str, entries: &[Value]) -> Option<OwnList> {
        let layout = self.layout_pointer();
        let taken = self.own_list(&layout, self.layout()).filter(|_| at != layout).map(|list| list.pointer);
        self.own_list(at, entries)
            .filter(|it| it.length == entries.len() && taken.as_ref() != Some(&it.pointer))
    }

    /// The same lineage for the level in its own shape, which is now `own`.
    pub(super) fn own_lineage(&self, own: &Value, native: &Value, lineage: &Lineage) -> Lineage {
        let mut known = Lineage::default();
        if let Some(sources) = lineage.0.get(&self.layout_pointer()) {
            for (at, old) in lists(&self.own, String::new()) {
                let new = own.pointer(&at).map_or(&[][..], elements);
                let is_kept =
                    |(new, source): (&Value, &Option<usize>)| source.is_none_or(|it| old[it] == *new);
                if old.len() == self.layout().len()
                    && new.len() == sources.len()
                    && new.iter().zip(sources).all(is_kept)
                {
                    known.0.insert(at, sources.clone());
                }
            }
        }
        for (at, old) in lists(&self.native, String::new()) {
            let sources =
                lineage.of(&at, old.len(), native.pointer(&at).map_or(0, |new| elements(new).len()));
            if let Some(list) = self.own_list(&at, old).filter(|list| list.stride == 1) {
                known.0.entry(list.pointer).or_insert(sources);
            }
        }
        Lineage::between(&self.own, own, &known)
    }

    /// Rearranges, in `own`, each unread list that has an entry for each of the layout's. Nothing proves what such a
    /// list means, so it returns what the user has to agree to.
    pub(super) fn follow_layout(&self, own: &mut Value, native: &Value, lineage: &Lineage) -> Vec<String> {
        let (field, length) = (self.game.layout(), self.layout().len());
        let sources = lineage.of(&self.layout_pointer(), length, elements(&native[field]).len());
        let has_moved = is_rearranged(&sources, length);
        if self.is_grid() || (!has_moved && sources.len() == length) {
            return Vec::new();
        }
        let mut cautions = Vec::new();
        for (at, old) in lists(&self.own, String::new()).into_iter().filter(|(at, _)| !self.reads_any_of(at))
        {
            let Some(list) = own.pointer_mut(&at).filter(|list| elements(list) == old) else { continue };
            let name = words::quote(&at.trim_start_matches('/').replace('/', "."));
            if old.len() == length {
                *list = sources.iter().map(|source| old[source.unwrap_or(length - 1)].clone()).collect();
                if elements(list) != old {
                    cautions.push(format!(
                        "{name} has an entry for each of the {field}, so it changes with them."
                    ));
                }
            } else if has_moved && has_whole_number(list) {
                cautions.push(format!("If {name} names {field} by their numbers, correct that."));
            }
        }
        cautions
    }

    /// Names the studio's own numbers that equal the length of a list that has grown.
    pub(super) fn stale_counts(&self, native: &Value) -> Option<String> {
        let field = self.game.layout();
        let length = Some(self.layout().len()).filter(|&old| old != elements(&native[field]).len())?;
        let is_stale =
            |(key, value): &(&String, &Value)| **value == length && !self.reads(key) && *key != "id";
        let keys: Vec<String> =
            self.own.as_object()?.iter().filter(is_stale).map(|(key, _)| words::quote(key)).collect();
        (!keys.is_empty())
            .then(|| format!("If {} counts its {field}, correct that.", words::list(keys, "or")))
    }

    fn reads_any_of(&self, list: &str) -> bool {
        self.read
            .iter()
            .any(|read| read.strip_prefix(list).is_some_and(|it| it.is_empty() || it.starts_with('/')))
    }
}
