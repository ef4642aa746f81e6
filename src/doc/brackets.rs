//! Rearranges entries that stand between brackets with commas, in any format that has those.
//!
//! Comments travel with their entries, and white space stays where it was:
//!
//! ```text
//! [ // opening: it stays
//! ··// lead
//! ··1 /* before the comma */, // trail
//! ··2
//! ··// closing: it stays
//! ]
//! ```

use std::collections::HashSet;

use super::edit::Entry;
use super::{Kind, LINE_BREAKS, Node};

/// What stands between two entries, or between an entry and a bracket.
#[derive(Default)]
struct Gap<'a> {
    /// `None` if there is no comma.
    before_comma: Option<&'a str>,
    /// The comments on the line of what came before.
    trail: &'a str,
    /// Whether they end in one that runs to the end of the line.
    ends_line: bool,
    /// The white space and the comments that follow those.
    rest: &'a str,
}

impl<'a> Gap<'a> {
    fn read(text: &'a str) -> Self {
        let mut gap = Gap::default();
        let mut trail = 0..0;
        let mut is_on_first_line = true;
        let last_break = text.rfind(LINE_BREAKS);
        let mut end = 0;
        loop {
            let ahead = text[end..].trim_start();
            let start = text.len() - ahead.len();
            let ends_line = ahead.starts_with("//") || ahead.starts_with('#');
            let length = match ahead {
                _ if ends_line => ahead.find(LINE_BREAKS).unwrap_or(ahead.len()),
                _ if ahead.starts_with(',') => 1,
                _ if ahead.starts_with("/*") => ahead[2..].find("*/").map_or(ahead.len(), |at| at + 4),
                _ => break,
            };
            is_on_first_line &= !text[end..start].contains(LINE_BREAKS);
            end = start + length;
            if ahead.starts_with(',') {
                gap.before_comma = Some(&text[..start]);
                gap.ends_line = false;
                is_on_first_line = true;
                trail = end..end;
            } else if is_on_first_line && last_break.is_some_and(|at| at >= end) {
                gap.ends_line = ends_line;
                trail.end = end;
            }
        }
        Gap { trail: &text[trail.clone()], rest: &text[trail.end..], ..gap }
    }

    fn space(&self) -> &'a str {
        &self.rest[..self.rest.len() - self.lead().len()]
    }

    fn lead(&self) -> &'a str {
        self.rest.trim_start()
    }
}

pub struct Style<'a> {
    /// With any indent that a new line must have.
    pub line_break: &'a str,
    /// Whether there is no space after a comma.
    pub is_compact: bool,
}

/// `write` adds one entry to the text, with its key if it has one.
pub fn rearrange(
    text: &mut String,
    container: Node,
    entries: &[Entry],
    style: Style,
    mut write: impl FnMut(&mut String, Entry),
) {
    let source = container.document.source;
    // .NET puts braces around a list's brackets, to give it an ID.
    let (span, [open, close]) =
        (container.span(), if container.kind() == Kind::List { ['[', ']'] } else { ['{', '}'] });
    let (first, last) = (source[span.clone()].find(open), source[span.clone()].rfind(close));
    let Some((first, last)) = first.zip(last).filter(|(first, last)| first < last) else {
        return *text += &source[span];
    };
    let inside = span.start + first + 1..span.start + last;
    let old: Vec<_> = container
        .written_entries()
        .map(|(key, value)| key.unwrap_or(value).span().start..value.span().end)
        .collect();
    // The gap with an entry's index comes before it.
    let starts = [inside.start].into_iter().chain(old.iter().map(|entry| entry.end));
    let ends = old.iter().map(|entry| entry.start).chain([inside.end]);
    let gaps: Vec<Gap> = starts.zip(ends).map(|(start, end)| Gap::read(&source[start..end])).collect();
    let closing = &gaps[old.len()];
    let usual_space = match gaps[..old.len()].last().map(Gap::space) {
        Some(space) if old.len() > 1 || space.contains(LINE_BREAKS) => space,
        _ if style.is_compact => "",
        _ => " ",
    };
    // A comment that runs to the end of its line mustn't swallow what now follows it.
    let write_space = |text: &mut String, space: &str, is_in_comment: bool| {
        if is_in_comment && !space.starts_with(LINE_BREAKS) {
            *text += style.line_break;
            *text += space.trim_start_matches(' ');
        } else {
            *text += space;
        }
    };

    *text += &source[container.span().start..inside.start];
    *text += gaps[0].trail;
    let mut is_in_comment = gaps[0].ends_line;
    let no_gap = Gap::default();
    // An entry that is repeated leaves its comments behind.
    let mut written = HashSet::new();
    for (place, &entry) in entries.iter().enumerate() {
        let space = match place {
            _ if place < old.len() => gaps[place].space(),
            0 => "",
            _ => usual_space,
        };
        write_space(text, space, is_in_comment);
        let (before, after) = match entry {
            Entry::Kept(index) if written.insert(index) => (&gaps[index], &gaps[index + 1]),
            Entry::Kept(_) | Entry::New(..) => (&no_gap, &no_gap),
        };
        // `#` starts a comment only after a space.
        if before.lead().starts_with('#') && !text.ends_with(char::is_whitespace) {
            *text += " ";
        }
        *text += before.lead();
        write(text, entry);
        *text += after.before_comma.unwrap_or_default();
        if place + 1 < entries.len() || closing.before_comma.is_some() {
            *text += ",";
        }
        *text += after.trail;
        is_in_comment = after.ends_line;
    }
    write_space(text, closing.rest, is_in_comment);
    *text += &source[inside.end..container.span().end];
}
