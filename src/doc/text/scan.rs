//! Cuts a text into fields at its separators.

use std::ops::Range;

use super::separators::{Separators, Tier};
use crate::doc::{LINE_BREAKS, from_line_break};
use crate::sorting::Sorting;

/// A separator where it stands. The end of the text ends a level.
#[derive(Clone)]
pub struct Cut {
    pub tier: Tier,
    pub span: Range<usize>,
}

/// What stands before a separator.
pub struct Field {
    /// Without the space around it, and with its quotes if it has any.
    pub span: Range<usize>,
    pub end: Cut,
}

pub struct Scanner<'a> {
    source: &'a str,
    /// The longest first.
    separators: Vec<(Tier, String)>,
    /// Spaces around a field mean nothing, and nor do tabs unless they separate.
    blanks: &'static [char],
    /// `None` once the last field is taken.
    at: Option<usize>,
}

pub fn after_line_break(text: &str) -> Option<&str> {
    text.strip_prefix("\r\n").or_else(|| text.strip_prefix(LINE_BREAKS))
}

fn after_line(text: &str) -> &str {
    after_line_break(from_line_break(text)).unwrap_or_default()
}

impl<'a> Scanner<'a> {
    pub fn new(source: &'a str, settings: &Separators) -> Self {
        let mut separators = settings.all();
        separators.retain(|(_, text)| !text.is_empty());
        separators.order_by_key(|(_, text)| std::cmp::Reverse(text.len()));
        let has_tab = separators.iter().any(|(_, text)| text.contains('\t'));

        // Excel reads a first line of this kind, and doesn't show it.
        let names_separator = source.trim_start_matches('"').starts_with("sep=");
        let mut rest = if names_separator { after_line(source) } else { source };
        for _ in 0..settings.skip_lines.min(source.len()) {
            rest = after_line(rest);
        }
        let blanks: &[char] = if has_tab { &[' '] } else { &[' ', '\t'] };
        Scanner { source, separators, blanks, at: Some(source.len() - rest.len()) }
    }

    pub fn start(&self) -> usize {
        self.at.unwrap_or(self.source.len())
    }

    fn offset(&self, rest: &str) -> usize {
        self.source.len() - rest.len()
    }

    fn cut_at(&self, start: usize) -> Option<Cut> {
        let text = &self.source[start..];
        if text.is_empty() {
            return Some(Cut { tier: Tier::Level, span: start..start });
        }
        let first = if text.starts_with('\r') { b'\n' } else { text.as_bytes()[0] };
        let mut possible = self.separators.iter().filter(|(_, separator)| separator.as_bytes()[0] == first);
        possible.find_map(|(tier, separator)| {
            let mut lines = separator.split('\n');
            let mut rest = text.strip_prefix(lines.next()?)?;
            for line in lines {
                // A line that looks blank is blank. Spaces before the separator are the field's to drop.
                if rest.len() < text.len() && separator.trim_start_matches(self.blanks) == separator {
                    rest = rest.trim_start_matches(self.blanks);
                }
                rest = after_line_break(rest)?.strip_prefix(line)?;
            }
            Some(Cut { tier: *tier, span: start..self.offset(rest) })
        })
    }

    /// The next field, or else where a quote opens that is never closed.
    pub fn field(&mut self) -> Option<Result<Field, usize>> {
        let mut at = self.at?;
        let mut content: Option<Range<usize>> = None;
        let end = loop {
            if let Some(cut) = self.cut_at(at) {
                break cut;
            }
            let letter = self.source[at..].chars().next()?;
            let start = at;
            at += letter.len_utf8();
            if letter == '"' && content.is_none() {
                let Some(rest) = after_quoted(&self.source[at..]) else { return Some(Err(start)) };
                at = self.offset(rest);
            }
            if !letter.is_whitespace() {
                content = Some(content.map_or(start, |it| it.start)..at);
            }
        };
        // An empty field is on the line where it starts.
        let span = content.unwrap_or(self.start()..self.start());
        self.at = (!end.span.is_empty()).then_some(end.span.end);
        Some(Ok(Field { span, end }))
    }
}

/// In quotes, two quotes stand for one.
fn after_quoted(mut rest: &str) -> Option<&str> {
    loop {
        rest = rest.split_once('"')?.1;
        match rest.strip_prefix('"') {
            Some(more) => rest = more,
            None => return Some(rest),
        }
    }
}
