//! Turns what Unity writes into the standard YAML that the library takes, with the same values on the same lines.
//!
//! ```text
//! --- !u!114 &5 stripped        --- !u!114 &5
//! MonoBehaviour:                MonoBehaviour:
//!   hint: 'Go left.               hint: 'Go left.
//!
//! '                                '
//!   face: "\uD83D\uDE00"          face: "\U0001F600"
//! ```
//!
//! Only the library sees the result. Spans and edits are in the file's own text.

use std::borrow::Cow;

use crate::doc::{LINE_BREAKS, Node};

const HEADER: &str = "--- !u!";
/// Ends the header of an object that stands in for one in a prefab.
pub const STRIPPED: &str = " stripped";
/// Bounds how much the copy can grow. Unity's own nesting ends far short of it.
const DEEPEST_INDENT: usize = 64;

/// What the lines so far have left open. `column` is that of the value's key or dash.
#[derive(Clone, Copy)]
enum Within {
    Nothing,
    /// A value with no quotes, which goes on in lines that are indented further. A quote in those is only a letter.
    Plain {
        column: usize,
    },
    Quotes {
        column: usize,
        quote: char,
    },
}

pub fn is_stripped_header(line: &str) -> bool {
    line.starts_with(HEADER) && line.trim_end().ends_with(STRIPPED)
}

/// Whether a document is a script's object that only stands in for one in a prefab. It has no data, so it is no level.
pub fn is_stand_in(part: Node) -> bool {
    let is_own_to_unity = |(key, value): (&str, Node)| {
        let is_container = value.kind().is_container();
        key.starts_with("m_") && (!is_container || value.get("fileID").is_some())
    };
    let header = part.document.source[..part.span().start].trim_end().rsplit(LINE_BREAKS).next();
    header.is_some_and(is_stripped_header)
        && part.get("MonoBehaviour").is_some_and(|fields| fields.members().all(is_own_to_unity))
}

/// Any other YAML stays as it is, since there a line in column 0 more likely means that a quote was never closed.
pub fn standard(source: &str) -> Cow<'_, str> {
    if !source.split(LINE_BREAKS).any(|line| line.starts_with(HEADER)) {
        return source.into();
    }
    let mut text = String::with_capacity(source.len());
    let mut within = Within::Nothing;
    for line in source.split_inclusive(LINE_BREAKS) {
        let indent = line.len() - line.trim_start_matches(' ').len();
        if is_stripped_header(line) {
            text += &line.replacen(STRIPPED, "", 1);
            within = Within::Nothing;
            continue;
        }
        match within {
            _ if line.trim_matches([' ', '\t', '\r', '\n']).is_empty() => text += line,
            Within::Plain { column } if indent > column => text += line,
            Within::Quotes { column, quote } if !line.starts_with(HEADER) => {
                text += &" ".repeat((column + 1).min(DEEPEST_INDENT).saturating_sub(indent));
                within = copy_quoted(line, column, quote, &mut text);
            }
            _ => within = copy_entry(line, &mut text),
        }
    }
    text.into()
}

/// Copies a line that starts with dashes, a key, or both.
fn copy_entry(line: &str, text: &mut String) -> Within {
    let mut value = line.trim_start_matches(' ');
    let mut column = line.len() - value.len();
    while let Some(rest) = value.strip_prefix("- ") {
        column = line.len() - value.len();
        value = rest.trim_start_matches(' ');
    }
    if !value.starts_with(['\'', '"', '{', '[', '#'])
        && let Some((_, rest)) =
            value.split_once(": ").or_else(|| value.trim_end().ends_with(':').then_some(("", "")))
    {
        column = line.len() - value.len();
        value = rest.trim_start_matches(' ');
    }
    if let Some(quote @ ('\'' | '"')) = value.chars().next() {
        let (before, inside) = line.split_at(line.len() - value.len() + 1);
        *text += before;
        return copy_quoted(inside, column, quote, text);
    }
    *text += line;
    let is_bare = value.trim().is_empty()
        || value.starts_with('#')
        || line.starts_with(HEADER)
        || line.starts_with('%');
    if is_bare { Within::Nothing } else { Within::Plain { column } }
}

/// Copies the rest of a line, from inside quotes.
fn copy_quoted(mut rest: &str, column: usize, quote: char, text: &mut String) -> Within {
    while let Some(letter) = rest.chars().next() {
        if quote == '"'
            && let Some((whole, after)) = surrogate_pair(rest)
        {
            *text += &format!("\\U{:08X}", u32::from(whole));
            rest = after;
            continue;
        }
        let is_escape = if quote == '"' { letter == '\\' } else { rest.starts_with("''") };
        if letter == quote && !is_escape {
            *text += rest;
            return Within::Nothing;
        }
        let length = rest.chars().take(if is_escape { 2 } else { 1 }).map(char::len_utf8).sum();
        *text += &rest[..length];
        rest = &rest[length..];
    }
    Within::Quotes { column, quote }
}

/// A letter that is escaped as its two halves in UTF-16, and the text after it.
fn surrogate_pair(text: &str) -> Option<(char, &str)> {
    fn half(text: &str) -> Option<(u16, &str)> {
        let (digits, rest) = text.strip_prefix("\\u")?.split_at_checked(4)?;
        Some((u16::from_str_radix(digits, 16).ok()?, rest))
    }
    let (high, rest) = half(text)?;
    let (low, rest) = half(rest)?;
    let whole = char::decode_utf16([high, low]).next()?.ok()?;
    (whole.len_utf16() == 2).then_some((whole, rest))
}
