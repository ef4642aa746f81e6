//! Keeps the lists beside the bottles about the bottles that they were about.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::super::keys::Fields;
use super::Change;
use super::names::Names;
use crate::fields::Type;
use crate::fields::mapping::Query;
use crate::values::elements;

pub fn follow(fields: &Fields, own: &mut Value, change: &Change, names: &Names) -> Option<()> {
    // Several fields may share a list, which must change only once.
    let mut renaming = Renaming { own, names, new_names: BTreeMap::new(), gone: BTreeSet::new() };
    let mut in_order = BTreeSet::new();
    for (kind, source) in fields.sources.in_part().flat_map(|(field, source)| source.starts(field.kind)) {
        let Some(list) = source.beside.as_ref().and_then(|it| it.whole_list_pointer(own)) else { continue };
        let Some(entries) = own.pointer(&list).and_then(Value::as_array) else { continue };
        for entry in (0..entries.len()).map(|index| format!("{list}/{index}")) {
            if source.about.is_some() && renaming.add(&entry, source.about.as_ref()) {
                renaming.gone.insert(entry.clone());
            }
            if matches!(kind, Type::Part | Type::List(Type::Part, _)) {
                renaming.add(&entry, source.path.as_ref());
            }
        }
        in_order.extend(source.about.is_none().then_some(list));
    }

    let Renaming { new_names, gone, .. } = renaming;
    for (pointer, name) in new_names {
        *own.pointer_mut(&pointer)? = name;
    }
    remove(own, String::new(), &gone);
    for pointer in in_order {
        let list = own.pointer_mut(&pointer)?;
        *list = rearranged(elements(list), change)?;
    }
    Some(())
}

struct Renaming<'a> {
    own: &'a Value,
    names: &'a Names<'a>,
    /// Both are by pointer.
    new_names: BTreeMap<String, Value>,
    gone: BTreeSet<String>,
}

impl Renaming<'_> {
    /// For the names that the path leads to in the entry. Returns whether all of their bottles are gone.
    fn add(&mut self, entry: &str, path: Option<&Query>) -> bool {
        let value = |pointer: &str| self.own.pointer(pointer).unwrap_or(&Value::Null);
        let found = path.map_or(vec![String::new()], |path| path.pointers(value(entry)));
        let each = |pointer: String| match value(&pointer).as_array() {
            Some(list) => (0..list.len()).map(|index| format!("{pointer}/{index}")).collect(),
            None => vec![pointer],
        };
        let pointers: Vec<String> = found.iter().flat_map(|rest| each(format!("{entry}{rest}"))).collect();
        for pointer in &pointers {
            let name = value(pointer);
            match self.names.old_index(name).map(|index| self.names.renamed(name, index)) {
                Some(Some(new)) => _ = self.new_names.insert(pointer.clone(), new),
                Some(None) => _ = self.gone.insert(pointer.clone()),
                None => {}
            }
        }
        !pointers.is_empty() && pointers.iter().all(|pointer| self.gone.contains(pointer))
    }
}

/// Takes those of `gone` that are entries of lists out of the value, which is `at` this pointer.
fn remove(value: &mut Value, at: String, gone: &BTreeSet<String>) {
    match value {
        Value::Array(entries) => {
            let mut pointers = (0..).map(|index| format!("{at}/{index}"));
            entries.retain_mut(|entry| {
                let pointer = pointers.next().filter(|pointer| !gone.contains(pointer));
                pointer.map(|pointer| remove(entry, pointer, gone)).is_some()
            });
        }
        Value::Object(members) => {
            for (key, member) in members {
                remove(member, format!("{at}/{}", crate::lineage::escaped(key)), gone);
            }
        }
        _ => {}
    }
}

/// A list may end before the bottles do. One that has no entry yet gets that of a bottle like it.
fn rearranged(old: &[Value], change: &Change) -> Option<Value> {
    let own_entry = |index: usize| old.get(change.sources[index]?);
    let count = change.sources.len();
    let length = match old.len() == change.old.bottles.len() {
        true => count,
        false => (0..count).rposition(|index| own_entry(index).is_some()).map_or(0, |last| last + 1),
    };
    (0..length)
        .map(|index| own_entry(index).or_else(|| old.get(change.model(index, old.len())?)).cloned())
        .collect()
}
