//! Follows the library's events through the source, to find the exact bytes of each value.
//!
//! The library's own marks count characters, take in tags and trailing comments, and put an empty value at
//! whatever comes next. It has checked the syntax by the time that we step over it.

use std::ops::Range;

use saphyr_parser::ScalarStyle;

use super::dialect::{STRIPPED, is_stripped_header};
use crate::doc::{LINE_BREAKS, from_line_break};

const SPACE: [char; 5] = [' ', '\t', '\n', '\r', '\u{feff}'];

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub source: &'a str,
    /// The end of the last thing that was stepped over.
    pub at: usize,
}

impl<'a> Cursor<'a> {
    /// The source from the next thing that is neither space nor a comment.
    fn ahead(&self) -> &'a str {
        let mut rest = self.source[self.at..].trim_start_matches(SPACE);
        while rest.starts_with('#') {
            rest = from_line_break(rest).trim_start_matches(SPACE);
        }
        rest
    }

    fn move_to(&mut self, rest: &str) {
        self.at = self.source.len() - rest.len();
    }

    pub fn next_start(&self) -> usize {
        self.source.len() - self.ahead().len()
    }

    /// Steps over `sign` if it is next.
    pub fn take(&mut self, sign: &str) -> bool {
        self.ahead().strip_prefix(sign).map(|rest| self.move_to(rest)).is_some()
    }

    /// The same for a sign that is only one when a space follows.
    pub fn take_spaced(&mut self, sign: &str) -> bool {
        let rest = self.ahead().strip_prefix(sign).filter(|rest| rest.is_empty() || rest.starts_with(SPACE));
        rest.map(|rest| self.move_to(rest)).is_some()
    }

    /// Steps over the end of the last document, the directives, and the dashes that start this one.
    pub fn enter_document(&mut self) {
        while self.take_spaced("...") {}
        while self.ahead().starts_with('%') {
            self.move_to(from_line_break(self.ahead()));
        }
        self.take_spaced("---");
    }

    /// Steps over the word that Unity may put at the end of a document's header, which the library never sees.
    pub fn leave_stripped_header(&mut self) {
        if self.source[self.at..].starts_with(STRIPPED) {
            let end = self.at + STRIPPED.len();
            if self.source[..end].rsplit(LINE_BREAKS).next().is_some_and(is_stripped_header) {
                self.at = end;
            }
        }
    }

    /// Steps over an anchor, an alias or a tag.
    pub fn name(&mut self) -> Range<usize> {
        let (start, ahead) = (self.next_start(), self.ahead());
        match ahead.strip_prefix("!<").and_then(|rest| rest.split_once('>')) {
            Some((_, rest)) => self.move_to(rest),
            None => self.move_to(ahead.trim_start_matches(|c| !SPACE.contains(&c) && !",[]{}".contains(c))),
        }
        start..self.at
    }

    pub fn scalar(&mut self, value: &str, style: ScalarStyle) -> Range<usize> {
        if value.is_empty() && style == ScalarStyle::Plain {
            return self.at..self.at;
        }
        let (start, ahead) = (self.next_start(), self.ahead());
        self.move_to(match style {
            ScalarStyle::Plain => after_words(ahead, value),
            ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted => after_quotes(ahead),
            ScalarStyle::Literal | ScalarStyle::Folded => after_words(from_line_break(ahead), value),
        });
        start..self.at
    }
}

/// Without quotes there are no escapes, so only the space between the words can differ from the source.
fn after_words<'a>(mut rest: &'a str, value: &str) -> &'a str {
    for word in value.split(SPACE).filter(|word| !word.is_empty()) {
        rest = rest.trim_start_matches(SPACE).strip_prefix(word).unwrap_or(rest);
    }
    rest
}

fn after_quotes(quoted: &str) -> &str {
    let mut letters = quoted.chars();
    let quote = letters.next();
    while let Some(letter) = letters.next() {
        let is_escape = match quote {
            Some('"') => letter == '\\',
            _ => letter == '\'' && letters.as_str().starts_with('\''),
        };
        if is_escape {
            letters.next();
        } else if Some(letter) == quote {
            break;
        }
    }
    letters.as_str()
}
