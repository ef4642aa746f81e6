//! A document while a parser fills it, with the limits that hold in every format.

use std::ops::Range;

use super::{Document, Kind, Literal, Node, Token};
use crate::finding::{Code, Problem};
use crate::words;

pub const DEEPEST_NESTING: usize = 64;
const MOST_ENTRIES: usize = 250_000;

pub struct Tree<'a> {
    pub document: Document<'a>,
    /// The lists and objects that aren't closed yet, outermost first, each with how many children it has.
    open: Vec<(usize, usize)>,
    line: u32,
    /// Line breaks before this offset are in `line`.
    counted: usize,
}

pub fn empty_file() -> Problem {
    Problem::new(Code::Unreadable, 1, "the file is empty.").advise("Restore it or delete it.")
}

/// The number that a text is, if nothing is lost by taking it for one. `07` and `1.10` stay text.
pub fn whole_number(text: &str) -> Option<i32> {
    text.parse().ok().filter(|number: &i32| number.to_string() == text)
}

impl<'a> Tree<'a> {
    /// The source must be under 4 GB.
    pub fn new(source: &'a str) -> Self {
        Tree { document: Document::of(source), open: Vec::new(), line: 1, counted: 0 }
    }

    /// It takes time for the distance from the last offset that was asked about.
    pub fn line_at(&mut self, offset: usize) -> u32 {
        let bytes = self.document.source.as_bytes();
        let ends_line =
            |&at: &usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
        self.line += (self.counted..offset).filter(ends_line).count() as u32;
        self.line -= (offset..self.counted).filter(ends_line).count() as u32;
        self.counted = offset;
        self.line
    }

    pub fn unreadable(&mut self, offset: usize, facts: impl Into<String>) -> Problem {
        Problem::new(Code::Unreadable, self.line_at(offset), facts)
    }

    pub fn too_large(&mut self, offset: usize, facts: String) -> Problem {
        Problem::new(Code::TooLarge, self.line_at(offset), facts)
    }

    /// For something other than what a parser `wanted`. An empty span is the end of the file.
    pub fn unexpected(&mut self, found: Range<usize>, wanted: &str, advice: &str) -> Problem {
        if found.is_empty() {
            let line = self.document.tokens.last().map_or(1, |token| token.line);
            let facts = format!("the file ends where {wanted} should follow.");
            return Problem::new(Code::Unreadable, line, facts).advise("It may be cut short: restore it.");
        }
        let facts =
            format!("expected {wanted}, but found `{}`.", words::clip(&self.document.source[found.clone()]));
        self.unreadable(found.start, facts).advise(advice)
    }

    /// Adds a key or a value to the innermost open list or object, and returns its index.
    pub fn push(&mut self, kind: Kind, span: Range<usize>) -> Result<usize, Problem> {
        if let Some((index, children)) = self.open.last_mut() {
            *children += 1;
            let parent = self.document.tokens[*index];
            if *children > if parent.kind == Kind::Object { 2 * MOST_ENTRIES } else { MOST_ENTRIES } {
                let facts = format!("a list or an object is past the limit of {MOST_ENTRIES} entries.");
                return Err(Problem::new(Code::TooLarge, parent.line, facts).advise("Split the file."));
            }
        }
        let line = self.line_at(span.start);
        self.document.tokens.push(Token {
            kind,
            literal: Literal::Bare,
            is_derived: false,
            depth: self.open.len() as u8,
            line,
            start: span.start as u32,
            end: span.end as u32,
            link: 0,
        });
        Ok(self.document.tokens.len() - 1)
    }

    /// Adds a text or a number, whose `literal` may differ from how the source spells it.
    pub fn scalar(&mut self, kind: Kind, span: Range<usize>, literal: &str) -> Result<usize, Problem> {
        let index = self.push(kind, span.clone())?;
        let spelled = &self.document.source[span];
        if spelled.len() == literal.len() + 2 && spelled.get(1..spelled.len() - 1) == Some(literal) {
            self.document.tokens[index].literal = Literal::Quoted;
        } else if spelled != literal {
            self.document.store(index, literal.into());
        }
        Ok(index)
    }

    /// Adds a value from a format in which everything is text. Only a plain whole number is taken for a number.
    pub fn untyped(&mut self, span: Range<usize>, text: &str) -> Result<usize, Problem> {
        self.scalar(if whole_number(text).is_some() { Kind::Number } else { Kind::Text }, span, text)
    }

    pub fn too_deep(&mut self, offset: usize) -> Problem {
        self.unreadable(offset, format!("lists and objects nest more than {DEEPEST_NESTING} deep."))
            .advise("Check that this is a level file.")
    }

    /// Starts a list or an object.
    pub fn open(&mut self, kind: Kind, start: usize) -> Result<usize, Problem> {
        if self.open.len() == DEEPEST_NESTING {
            return Err(self.too_deep(start));
        }
        let index = self.push(kind, start..start)?;
        self.open.push((index, 0));
        Ok(index)
    }

    pub fn close(&mut self, end: usize) -> Result<(), Problem> {
        let Some((index, _)) = self.open.pop() else { return Ok(()) };
        self.document.tokens[index].link = self.document.tokens.len() as u32;
        self.document.tokens[index].end = end as u32;
        refuse_repeated_keys(self.node(index))
    }

    /// Takes back the innermost open list or object, with what it holds so far.
    pub fn abandon(&mut self) {
        if let Some((index, _)) = self.open.pop() {
            self.document.tokens.truncate(index);
        }
        if let Some((_, children)) = self.open.last_mut() {
            *children -= 1;
        }
    }

    /// A value that is complete.
    pub fn node(&self, index: usize) -> Node<'_> {
        Node { document: &self.document, index: index as u32 }
    }
}

fn refuse_repeated_keys(object: Node) -> Result<(), Problem> {
    let mut keys: Vec<(&str, u32)> = object.pairs().map(|(key, _)| (key.literal(), key.line())).collect();
    keys.sort_unstable();
    let Some(&[(key, first), (_, second)]) = keys.windows(2).find(|pair| pair[0].0 == pair[1].0) else {
        return Ok(());
    };
    let facts = format!(
        "the key {} is given twice (first on line {first}), and readers differ on which counts.",
        words::quote(key)
    );
    Err(Problem::new(Code::Unreadable, second, facts).advise("Keep one."))
}
