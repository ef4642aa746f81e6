//! Writes a changed document, and leaves every other byte as it is.
//!
//! When indented entries are rearranged, comments travel with theirs and blank lines stay where they were:
//!
//! ```text
//! levels:
//!   # lead
//!   - id: 1    # trail
//!              ← space
//!   - id: 2
//! ```

use std::collections::{BTreeMap, HashSet};

use serde_json::Value;

use super::cursor::Cursor;
use super::packed::Packing;
use super::spell::{Slot, Spelled, Speller, best_model, first_letter, has_brackets, quote_of};
use crate::doc::brackets::{self, Style};
use crate::doc::edit::{Entry, Plan};
use crate::doc::{Kind, LINE_BREAKS, Node, from_line_break};

pub fn write(root: Node, plan: &Plan, packed: &BTreeMap<String, Packing>) -> String {
    let source = root.document.source;
    let is_asset = !root.bookkeeping_keys().is_empty();
    let speller = Speller { packed, line_break: root.document.line_break(), is_asset };
    let mut text = String::new();
    let copied = Writer { source, plan, speller }.value(&mut text, 0, root, Slot::Document);
    text + &source[copied..]
}

struct Writer<'a> {
    source: &'a str,
    plan: &'a Plan<'a>,
    speller: Speller<'a>,
}

/// An entry as the source has it.
struct Written<'a> {
    /// Where its key or its dash is.
    start: usize,
    value: Node<'a>,
    slot: Slot<'a>,
}

fn line_start(text: &str) -> usize {
    text.rfind(LINE_BREAKS).map_or(0, |at| at + 1)
}

/// The list that a file of several documents is.
fn is_stream(node: Node) -> bool {
    node.index == 0
}

impl<'a> Writer<'a> {
    fn line_end(&self, at: usize) -> usize {
        self.source.len() - from_line_break(&self.source[at..]).len()
    }

    /// Where a container's keys or dashes stand, unless it has brackets.
    fn column(&self, container: Node) -> Option<usize> {
        let before = &self.source[..container.span().start];
        (is_stream(container) || !has_brackets(container))
            .then(|| before[line_start(before)..].chars().count())
    }

    fn written(&self, container: Node<'a>) -> Vec<Written<'a>> {
        let column = self.column(container);
        let mut cursor = Cursor { source: self.source, at: container.span().start };
        let locate = |(key, value): (Option<Node<'a>>, Node<'a>)| {
            let (start, slot) = match key {
                Some(key) => (key.span().start, Slot::Member(key.literal(), column)),
                None if is_stream(container) => (value.span().start, Slot::Document),
                None if column.is_none() => (value.span().start, Slot::Element(None)),
                None => (cursor.next_start(), Slot::Element(column)),
            };
            cursor.at = value.span().end;
            Written { start, value, slot }
        };
        container.written_entries().map(locate).collect()
    }

    /// Adds the source from `from` through the value, with its changes. Returns how far that has got.
    fn value(&self, text: &mut String, from: usize, node: Node<'a>, slot: Slot) -> usize {
        if let Some(value) = self.plan.replacement(node) {
            return self.replace(text, from, node, value, slot);
        }
        let is_alias = first_letter(node) == Some('*');
        if !self.plan.touches(node) || is_alias || !node.kind().is_container() {
            *text += &self.source[from..node.span().end];
            return node.span().end;
        }
        let is_hex = node.kind() == Kind::List && !matches!(first_letter(node), Some('[' | '-'));
        if let Some(packing) = self.speller.packing(slot).filter(|_| is_hex) {
            return self.repack(text, from, node, packing);
        }
        let old = self.written(node);
        let Some(mut entries) = self.plan.entries(node) else {
            let copied = old.iter().fold(from, |copied, it| self.value(text, copied, it.value, it.slot));
            *text += &self.source[copied..copied.max(node.span().end)];
            return copied.max(node.span().end);
        };
        // Merged keys come with their `<<`.
        entries.retain(|entry| !matches!(entry, Entry::Kept(index) if *index >= old.len()));
        match self.column(node) {
            Some(column) if !entries.is_empty() && !old.is_empty() => {
                *text += &self.source[from..old[0].start];
                self.rearrange(text, node, &old, &entries, column)
            }
            None if !old.is_empty() => {
                *text += &self.source[from..node.span().start];
                self.rearrange_in_brackets(text, node, &old, &entries);
                node.span().end
            }
            _ => self.replace(text, from, node, &all_new(node.kind(), &entries), slot),
        }
    }

    fn replace(&self, text: &mut String, from: usize, old: Node, new: &Value, slot: Slot) -> usize {
        let before = &self.source[from..old.span().start];
        let sign = before.trim_end();
        let ends_in_comment = sign[line_start(sign)..].contains('#');
        match (self.speller.spell(new, slot, Some(old)), slot) {
            (Spelled::Inline(new), Slot::Member(_, Some(column)) | Slot::Element(Some(column)))
                if before[sign.len()..].contains(LINE_BREAKS) =>
            {
                let space = if ends_in_comment { self.speller.new_line(column + 2) } else { " ".into() };
                text.extend([sign, &space, &new]);
            }
            (Spelled::Inline(new), _) => return self.put_inline(text, from, old, &new),
            (Spelled::Indented(new, _), Slot::Element(_)) if sign.ends_with('-') && !ends_in_comment => {
                text.extend([sign, " ", &new]);
            }
            (Spelled::Indented(new, _), Slot::Document) if from == 0 && sign.is_empty() => *text += &new,
            (Spelled::Indented(new, column), _) => text.extend([sign, &self.speller.new_line(column), &new]),
        }
        old.span().end
    }

    /// A value that is empty stands right after its colon or dash, and before the space that may follow that.
    fn put_inline(&self, text: &mut String, from: usize, old: Node, new: &str) -> usize {
        *text += &self.source[from..old.span().start];
        let end = old.span().end;
        if !old.span().is_empty() || new.is_empty() {
            *text += new;
            return end;
        }
        text.extend([" ", new]);
        let after = self.source[end..].trim_start_matches(' ');
        if after.starts_with('#') { end } else { self.source.len() - after.len() }
    }

    fn repack(&self, text: &mut String, from: usize, list: Node, packing: Packing) -> usize {
        let old: Vec<Node> = list.elements().collect();
        let entries = self.plan.entries_or_kept(list);
        let digits = |entry| match entry {
            Entry::New(_, value) => packing.pack(value),
            Entry::Kept(index) => match self.plan.replacement(old[index]) {
                Some(value) => packing.pack(value),
                None => Some(self.source[old[index].span()].into()),
            },
        };
        let hex: String = entries.into_iter().filter_map(digits).collect();
        let quote: String = quote_of(list).into_iter().collect();
        self.put_inline(text, from, list, &format!("{quote}{hex}{quote}"))
    }

    fn rearrange_in_brackets(
        &self,
        text: &mut String,
        container: Node,
        old: &[Written<'a>],
        entries: &[Entry],
    ) {
        let inside = &self.source[container.span()];
        // A line inside brackets must be indented past the key or the dash that they belong to.
        let line_break = match inside.contains(LINE_BREAKS) {
            true => self.speller.new_line(text[line_start(text)..].chars().count()),
            false => String::new(),
        };
        let model = best_model(container.elements());
        let style = Style { line_break: &line_break, is_compact: false };
        brackets::rearrange(text, container, entries, style, |text, entry| match entry {
            Entry::Kept(index) => _ = self.value(text, old[index].start, old[index].value, old[index].slot),
            Entry::New(key, value) => *text += &self.speller.entry(key, value, None, model),
        });
    }

    /// It ends with the line of the last entry, so that the comment there can move.
    fn rearrange(
        &self,
        text: &mut String,
        container: Node,
        old: &[Written<'a>],
        entries: &[Entry],
        column: usize,
    ) -> usize {
        // The gap with an entry's index comes before it.
        let mut gaps = vec![("", "")];
        for pair in old.windows(2) {
            let gap = &self.source[self.line_end(pair[0].value.span().end).min(pair[1].start)..pair[1].start];
            gaps.push(split_gap(gap, is_stream(container)));
        }
        // A comment above the first is about them all, unless others have theirs too.
        let has_leads = gaps.iter().any(|(_, lead)| !lead.is_empty());
        let first_lead = if has_leads { take_lead(text) } else { String::new() };
        gaps[0].1 = &first_lead;
        let line_break = self.speller.line_break;
        let plain_space =
            if is_stream(container) { format!("{line_break}---{line_break}") } else { line_break.into() };
        let usual_space = gaps[1..].last().map_or(&*plain_space, |(space, _)| space);

        let model = best_model(container.elements());
        let indent = " ".repeat(column);
        // An entry that is repeated leaves its comments behind.
        let mut written = HashSet::new();
        for (place, entry) in entries.iter().enumerate() {
            let is_first = matches!(entry, Entry::Kept(index) if written.insert(index));
            let lead = match entry {
                Entry::Kept(index) if is_first => gaps[*index].1,
                _ => "",
            };
            if place > 0 {
                text.extend([gaps.get(place).map_or(usual_space, |(space, _)| space), lead, &indent]);
            } else if !lead.is_empty() {
                text.extend([lead.trim_start(), &indent]);
            }
            match *entry {
                Entry::Kept(index) => {
                    let end = self.value(text, old[index].start, old[index].value, old[index].slot);
                    if is_first {
                        *text += &self.source[end..self.line_end(end)];
                    }
                }
                Entry::New(_, value) if is_stream(container) => {
                    let (Spelled::Inline(new) | Spelled::Indented(new, _)) =
                        self.speller.spell(value, Slot::Document, model);
                    *text += &new;
                }
                Entry::New(key, value) => *text += &self.speller.entry(key, value, Some(column), model),
            }
        }
        self.line_end(old[old.len() - 1].value.span().end)
    }
}

/// A list or an object none of whose entries were there before.
fn all_new(kind: Kind, entries: &[Entry]) -> Value {
    let new = entries.iter().filter_map(|entry| match *entry {
        Entry::New(key, value) => Some((key.unwrap_or_default(), value.clone())),
        Entry::Kept(_) => None,
    });
    if kind == Kind::Object { new.collect() } else { new.map(|(_, value)| value).collect() }
}

/// The space and the lead in what goes from the end of one entry's line to the next entry. Both are whole lines.
fn split_gap(gap: &str, has_dashes: bool) -> (&str, &str) {
    let dashes = gap.rfind("\n---").or(gap.rfind("\r---")).filter(|_| has_dashes).map_or(0, |at| at + 4);
    if has_dashes && !gap[dashes..].contains(LINE_BREAKS) {
        return (gap, "");
    }
    let lines = &gap[..line_start(gap)];
    let after_dashes = from_line_break(&lines[dashes..]);
    lines.split_at(line_start(&lines[..lines.len() - after_dashes.trim_start().len()]))
}

/// Takes the comment lines out that stand right above the line which the text has just started.
fn take_lead(text: &mut String) -> String {
    let end = line_start(text);
    let mut start = end;
    while start > 0 && text[end..].trim_start().is_empty() {
        let line = &text[..start - 1];
        let above =
            line_start(line.strip_suffix('\r').filter(|_| text[..start].ends_with('\n')).unwrap_or(line));
        if !text[above..start].trim_start().starts_with('#') {
            break;
        }
        start = above;
    }
    text.drain(start..end).collect()
}
