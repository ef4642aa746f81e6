//! Writes a changed text. Separators stay where they were, and a new one is like the last of its kind.

use serde_json::Value;

use super::separators::{BlankLines, Delimited, Tier, USUAL};
use crate::doc::edit::{Entry, Plan};
use crate::doc::{Kind, LINE_BREAKS, Node};
use crate::values::text_of;

pub fn write(root: Node, plan: &Plan, format: &Delimited) -> String {
    let source = root.document.source;
    let rows = || root.elements().flat_map(Node::elements);
    let separators = format.separators.all();
    let stated = |tier| {
        let first = separators.iter().find(|(its, _)| *its == tier);
        first.map_or(String::new(), |(_, text)| text.replace('\n', root.document.line_break()))
    };
    let between_rows = root.elements().find_map(first_gap).map_or_else(|| stated(Tier::Row), String::from);
    let between_levels = match first_gap(root) {
        Some(gap) => gap.into(),
        None if between_rows.contains(LINE_BREAKS) && !stated(Tier::Level).contains(LINE_BREAKS) => {
            format!("{0}{1}{0}", root.document.line_break(), stated(Tier::Level))
        }
        None => stated(Tier::Level),
    };
    let between_cells = rows().find_map(first_gap).map_or_else(|| stated(Tier::Cell), String::from);

    let is_blank_ambiguous =
        between_rows.contains(LINE_BREAKS) && format.separators.blank_lines != Some(BlankLines::Empty);
    let widest = rows().map(|row| row.elements().count()).max().unwrap_or_default();
    let is_padded = |row: Node| {
        !between_cells.trim().is_empty() && tail(row).contains(between_cells.trim())
            || tail(row).contains('\t')
    };
    let writer = Writer {
        source,
        plan,
        row_width: if format.drops_padding && rows().any(is_padded) { widest } else { 0 },
        empty_row_width: if format.drops_padding && is_blank_ambiguous { widest } else { 0 },
        usual: [between_levels, between_rows, between_cells],
        separators: &separators,
    };
    let mut text = source[..root.span().start].to_owned();
    writer.value(&mut text, root, 0);
    text
}

fn first_gap(list: Node<'_>) -> Option<&str> {
    let mut elements = list.elements();
    Some(&list.document.source[elements.next()?.span().end..elements.next()?.span().start])
}

/// What follows a list's last entry: a closing quote, or the separators of a row's empty cells.
fn tail(list: Node<'_>) -> &str {
    &list.document.source
        [list.elements().last().map_or(list.span().start, |last| last.span().end)..list.span().end]
}

struct Writer<'a> {
    source: &'a str,
    plan: &'a Plan<'a>,
    /// By how deep the list is: what goes between its entries.
    usual: [String; 3],
    separators: &'a [(Tier, String)],
    /// How many cells a row is padded to, if a spreadsheet wrote the file.
    row_width: usize,
    /// The same for a row with none, which a blank line may not stand for.
    empty_row_width: usize,
}

const ROW_DEPTH: usize = Tier::Cell as usize;

impl Writer<'_> {
    fn value(&self, text: &mut String, node: Node, depth: usize) {
        let old: Vec<Node> = node.elements().collect();
        if let Some(value) = self.plan.replacement(node) {
            return self.new_value(text, value, depth, self.source[node.span()].starts_with('"'));
        } else if !self.plan.touches(node) || node.kind() != Kind::List {
            *text += &self.source[node.span()];
            return;
        }
        let entries = self.plan.entries_or_kept(node);
        let gaps: Vec<&str> =
            old.windows(2).map(|two| &self.source[two[0].span().end..two[1].span().start]).collect();
        let is_quoted = old.first().is_some_and(|first| self.source[first.span()].starts_with('"'));
        *text += &self.source[node.span().start..old.first().unwrap_or(&node).span().start];
        for (place, entry) in entries.iter().enumerate() {
            if place > 0 {
                *text += gaps.get(place - 1).or(gaps.last()).unwrap_or(&&*self.usual[depth]);
            }
            match *entry {
                Entry::Kept(index) => self.value(text, old[index], depth + 1),
                Entry::New(_, value) => {
                    self.new_value(text, value, depth + 1, is_quoted && depth == ROW_DEPTH)
                }
            }
        }
        let is_resized_row = depth == ROW_DEPTH && entries.len() != old.len();
        if !is_resized_row || (tail(node) == "\"" && !old.is_empty()) {
            *text += tail(node);
        } else {
            self.pad(text, entries.len());
        }
    }

    fn pad(&self, text: &mut String, cells: usize) {
        let width = if cells == 0 { self.row_width.max(self.empty_row_width) } else { self.row_width };
        *text += &self.usual[ROW_DEPTH].repeat(width.saturating_sub(cells.max(1)));
    }

    fn new_value(&self, text: &mut String, value: &Value, depth: usize, is_quoted: bool) {
        if let Some(values) = value.as_array().filter(|_| depth <= ROW_DEPTH) {
            for (place, value) in values.iter().enumerate() {
                *text += if place > 0 { &self.usual[depth] } else { "" };
                self.new_value(text, value, depth + 1, false);
            }
            if depth == ROW_DEPTH {
                self.pad(text, values.len());
            }
            return;
        }
        let cell = text_of(value);
        let separators =
            self.separators.iter().map(|(_, text)| text.as_str()).chain(USUAL).chain(["|", "\""]);
        let needs_quotes = separators.filter(|it| !it.is_empty()).any(|it| cell.contains(it));
        *text += &if is_quoted || needs_quotes { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell };
    }
}
