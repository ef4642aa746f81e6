//! Changes to a document. They name values, so they mean the same in every format.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde_json::Value;

use super::{Address, Kind, Node};
use crate::lineage::{Sources, in_place};

/// Its nodes may be those of a mapped level, as long as they were copied from the file and not derived. They
/// all stand for the document as it was, whatever other edits are made with this one.
pub enum Edit<'a> {
    Set {
        old: Node<'a>,
        new: Value,
    },
    /// The same, but only the values in it that differ are written.
    Reshape {
        old: Node<'a>,
        new: Value,
    },
    /// For a list in a value that is reshaped: the index that each of its new entries had. Those move with their
    /// comments, where they would otherwise be written over.
    Trace {
        list: Node<'a>,
        sources: Sources,
    },
    /// Adds a list's entry to its end once more, as it is written.
    Repeat {
        within: Node<'a>,
        value: Node<'a>,
    },
    /// It has a key if it goes into an object. With nothing to go before, it goes last.
    Insert {
        into: Node<'a>,
        before: Option<Node<'a>>,
        key: Option<&'a str>,
        value: Value,
    },
    #[cfg_attr(not(any(test, fuzzing)), expect(dead_code, reason = "commands remove by reshaping"))]
    Remove {
        from: Node<'a>,
        value: Node<'a>,
    },
    Move {
        within: Node<'a>,
        value: Node<'a>,
        before: Option<Node<'a>>,
    },
}

impl<'a> Edit<'a> {
    /// Sets a member, or adds it.
    pub fn put(object: Node<'a>, key: &'a str, value: Value) -> Self {
        match object.pair(key) {
            Some((_, old)) => Edit::Set { old, new: value },
            None => Edit::Insert { into: object, before: None, key: Some(key), value },
        }
    }
}

fn is(node: Node, value: &Value) -> bool {
    serde_json::to_value(node).is_ok_and(|read| read == *value)
}

/// One entry of a list or an object, once it is changed.
#[derive(Clone, Copy)]
pub enum Entry<'p> {
    /// The one that had this index.
    Kept(usize),
    New(Option<&'p str>, &'p Value),
}

#[derive(Clone)]
enum Arrival<'a> {
    Moved(Address),
    New(Option<&'a str>, Value),
}

/// What happens to the entries of one list or object.
#[derive(Clone, Default)]
struct Rearrangement<'a> {
    leaving: HashSet<Address>,
    /// By the entry that they go before.
    arriving: HashMap<Option<Address>, Vec<Arrival<'a>>>,
}

/// The edits, by the value that each is about. A format asks it about each value that it writes.
#[derive(Default)]
pub struct Plan<'a> {
    replaced: BTreeMap<Address, Value>,
    rearranged: BTreeMap<Address, Rearrangement<'a>>,
    traced: HashMap<Address, Sources>,
}

pub const UNFIT: &str = "its format can't hold that change without changing something else";
const CLASH: &str = "two of the changes are to the same value";

impl<'a> Plan<'a> {
    /// `read_back` gives a new value as the file's format will have it.
    pub fn add(&mut self, edit: Edit<'a>, read_back: &dyn Fn(Value) -> Value) -> Result<(), &'static str> {
        let of = |node: Node| match node.is_derived() {
            true => Err("the value to change isn't written there, but comes from somewhere else"),
            false => Ok(node.address()),
        };
        let (container, leaving, arrival) = match edit {
            Edit::Set { old, new } | Edit::Reshape { old, new } => {
                return self.replaced.insert(of(old)?, read_back(new)).map_or(Ok(()), |_| Err(CLASH));
            }
            Edit::Trace { list, sources } => {
                self.traced.insert(list.address(), sources);
                return Ok(());
            }
            Edit::Insert { into, before, key, value } => {
                (into, None, Some((before, Arrival::New(key, read_back(value)))))
            }
            Edit::Repeat { within, value } => (within, None, Some((None, Arrival::Moved(of(value)?)))),
            Edit::Remove { from, value } => (from, Some(value), None),
            Edit::Move { within, value, before } => {
                (within, Some(value), Some((before, Arrival::Moved(of(value)?))))
            }
        };
        let changes = self.rearranged.entry(of(container)?).or_default();
        if let Some(value) = leaving
            && !changes.leaving.insert(of(value)?)
        {
            return Err(CLASH);
        }
        if let Some((before, arrival)) = arrival {
            changes.arriving.entry(before.map(of).transpose()?).or_default().push(arrival);
        }
        Ok(())
    }

    /// Whether the value or anything in it may change.
    pub fn touches(&self, node: Node) -> bool {
        let within = (node.span().start, 0, 0)..=(node.span().end, node.span().end, u8::MAX);
        self.replaced.range(within.clone()).next().is_some() || self.rearranged.range(within).next().is_some()
    }

    pub fn replacement(&self, node: Node) -> Option<&Value> {
        self.replaced.get(&node.address()).filter(|_| !node.is_derived())
    }

    /// A copy of a value has its address, but no edit is meant for it.
    fn rearrangement(&self, container: Node) -> Option<&Rearrangement<'a>> {
        self.rearranged.get(&container.address()).filter(|_| !container.is_derived())
    }

    /// The entries that a list or an object is to have, unless they are those that it has.
    pub fn entries(&self, container: Node) -> Option<Vec<Entry<'_>>> {
        let changes = self.rearrangement(container)?;
        let old: Vec<Address> = container.written_entries().map(|(_, value)| value.address()).collect();
        let index_of: HashMap<Address, usize> = old.iter().copied().zip(0..).collect();
        let mut entries = Vec::new();
        for index in 0..=old.len() {
            let here = old.get(index).copied();
            for arrival in changes.arriving.get(&here).into_iter().flatten() {
                match arrival {
                    Arrival::Moved(moved) => entries.extend(index_of.get(moved).copied().map(Entry::Kept)),
                    Arrival::New(key, value) => entries.push(Entry::New(*key, value)),
                }
            }
            if here.is_some_and(|here| !changes.leaving.contains(&here)) {
                entries.push(Entry::Kept(index));
            }
        }
        // Those that are copied from elsewhere stay, and come last.
        entries.extend((old.len()..container.entries().count()).map(Entry::Kept));
        Some(entries)
    }

    /// The same, for one that may keep the entries that it has.
    pub fn entries_or_kept(&self, container: Node) -> Vec<Entry<'_>> {
        self.entries(container).unwrap_or_else(|| (0..container.entries().count()).map(Entry::Kept).collect())
    }

    /// The same changes, but a list or an object that is set changes only where it differs. So its layout stays.
    pub fn narrowed<'p>(&'p self, root: Node<'p>) -> Plan<'p> {
        let mut narrow = Plan {
            replaced: BTreeMap::new(),
            rearranged: self.rearranged.clone(),
            traced: self.traced.clone(),
        };
        for node in root.descendants() {
            if let Some(value) = self.replacement(node) {
                narrow.set_differences(node, value);
            }
        }
        narrow
    }

    fn set_differences(&mut self, old: Node<'a>, new: &'a Value) {
        let is_written_out = old.written_entries().count() == old.entries().count();
        let (mut leaving, mut arriving) = (HashSet::new(), Vec::new());
        match (old.kind(), new) {
            (Kind::List, Value::Array(values)) if is_written_out => {
                let elements: Vec<Node> = old.elements().collect();
                let unmoved = in_place(elements.len(), values.len());
                let sources = self.traced.remove(&old.address()).unwrap_or_else(|| unmoved.clone());
                // Those before the first that moves stay, and all others leave and perhaps come back.
                let staying =
                    sources.iter().zip(unmoved).take_while(|(it, own)| it.is_some() && *it == own).count();
                leaving.extend(elements[staying..].iter().map(|element| element.address()));
                for (index, (value, source)) in values.iter().zip(sources).enumerate() {
                    let element = source.and_then(|source| elements.get(source));
                    element.iter().for_each(|&&element| self.set_differences(element, value));
                    if index >= staying {
                        let moved = element.map(|element| Arrival::Moved(element.address()));
                        arriving.push(moved.unwrap_or_else(|| Arrival::New(None, value.clone())));
                    }
                }
            }
            (Kind::Object, Value::Object(members)) if is_written_out => {
                for (key, member) in old.members() {
                    match members.get(key) {
                        Some(value) => self.set_differences(member, value),
                        None => _ = leaving.insert(member.address()),
                    }
                }
                let had: HashSet<&str> = old.members().map(|(key, _)| key).collect();
                let added = members.iter().filter(|(key, _)| !had.contains(key.as_str()));
                arriving.extend(added.map(|(key, value)| Arrival::New(Some(key), value.clone())));
            }
            _ if is(old, new) => {}
            _ => _ = self.replaced.insert(old.address(), new.clone()),
        }
        if !leaving.is_empty() || !arriving.is_empty() {
            self.rearranged
                .insert(old.address(), Rearrangement { leaving, arriving: [(None, arriving)].into() });
        }
    }

    /// Fails unless `new` is `old` with every one of the changes, and with no other.
    pub fn check(&self, old: Node, new: Node) -> Result<(), &'static str> {
        let mut made = 0;
        match self.turns_into(old, new, &mut made) {
            false => Err(UNFIT),
            true if made < self.replaced.len() + self.rearranged.len() => Err(CLASH),
            true => Ok(()),
        }
    }

    /// Whether `new` is `old` with the changes. It counts those that it meets in `made`.
    fn turns_into(&self, old: Node, new: Node, made: &mut usize) -> bool {
        if let Some(value) = self.replacement(old) {
            *made += 1;
            return is(new, value);
        }
        if !old.kind().is_container() {
            return old.kind() == new.kind() && old.as_literal() == new.as_literal();
        }
        let had: Vec<_> = old.entries().collect();
        let wanted = self.entries_or_kept(old);
        if let Some(changes) = self.rearrangement(old) {
            let arriving: usize = changes.arriving.values().map(Vec::len).sum();
            // An edit that names a stranger to this list has had no effect.
            *made += usize::from(wanted.len() + changes.leaving.len() == had.len() + arriving);
        }
        let has: Vec<Node> = new.values().collect();
        // The order of an object's members means nothing, and not every format can keep it.
        let by_key: HashMap<&str, Node> = new.members().collect();
        let find =
            |place: usize, key: Option<&str>| key.map_or(has.get(place), |key| by_key.get(key)).copied();
        let matches = |(place, wanted): (usize, &Entry)| match *wanted {
            Entry::Kept(index) => find(place, had[index].0.map(Node::literal))
                .is_some_and(|value| self.turns_into(had[index].1, value, made)),
            Entry::New(key, wanted) => find(place, key).is_some_and(|value| is(value, wanted)),
        };
        old.kind() == new.kind() && wanted.len() == has.len() && wanted.iter().enumerate().all(matches)
    }
}
