//! A tree of values that no format owns. Each value knows its line and the bytes that it came from.
//!
//! A document is one flat list of 20-byte tokens that point into the source text, so that a file at the
//! size limit takes a few hundred megabytes where a tree of values would take gigabytes.

mod alias;
mod apply;
mod brackets;
mod build;
mod canonical;
mod edit;
mod expect;
pub mod format;
mod json;
mod likeness;
mod origin;
pub mod script;
mod syntax;
#[cfg(any(test, fuzzing))]
pub mod testing;
#[cfg(test)]
mod tests;
pub mod text;
mod tree;
pub mod xml;
pub mod yaml;

pub use build::Builder;
pub use edit::Edit;
pub use json::write::one_line;
pub use likeness::text_may_hold_levels;
pub use origin::{Address, Origin};

use std::collections::BTreeMap;
use std::ops::Range;

use serde::ser::{Error as _, Serialize, Serializer};

const LINE_BREAKS: [char; 2] = ['\n', '\r'];

/// What is left of a text at its first line break, or nothing.
fn from_line_break(text: &str) -> &str {
    text.trim_start_matches(|c| !LINE_BREAKS.contains(&c))
}

/// JSON numbers are doubles, which hold whole numbers exactly up to here.
pub const LARGEST_EXACT: u64 = 1 << 53;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Null,
    Bool(bool),
    Number,
    Text,
    List,
    Object,
}

impl Kind {
    pub(crate) fn is_container(self) -> bool {
        matches!(self, Kind::List | Kind::Object)
    }
}

/// Where a scalar's text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Literal {
    /// It is the whole span.
    Bare,
    /// It is the span without its first and last byte.
    Quoted,
    /// In `Document::stored`.
    Stored,
}

#[derive(Clone, Copy, Debug)]
struct Token {
    kind: Kind,
    literal: Literal,
    /// It was worked out from what is at its span, rather than being that.
    is_derived: bool,
    /// How many lists and objects it is in. Without brackets, that is all that tells one from its only entry.
    depth: u8,
    line: u32,
    start: u32,
    end: u32,
    /// For a list or an object, the index after its last token. For a stored text, its index.
    link: u32,
}

/// How the empty rows and cells of a file are to be taken.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sheet {
    is_delimited: bool,
    /// Whether what is empty at the end of a level may be there only because a sheet is larger than the level.
    may_be_padded: bool,
}

#[derive(Debug, Default)]
pub struct Document<'a> {
    source: &'a str,
    tokens: Vec<Token>,
    stored: Vec<String>,
    /// By the index of a text that was put together.
    ingredients: Vec<(u32, Vec<Origin>)>,
    /// The index of the value that is `$`.
    root: u32,
    bookkeeping: &'static [&'static str],
    is_one_level: bool,
    sheet: Sheet,
    is_typed: bool,
    /// The name and the line of each other literal in a script that may hold levels.
    further_literals: Vec<(String, u32)>,
    /// By its index, the ID of each value that a `$ref` stands for.
    referenced: BTreeMap<u32, String>,
    advice: Option<fn(Node) -> Option<String>>,
}

impl<'a> Document<'a> {
    fn of(source: &'a str) -> Self {
        Document { source, ..Document::default() }
    }

    /// Gives a scalar a text that the source doesn't spell.
    fn store(&mut self, index: usize, literal: String) {
        self.tokens[index].literal = Literal::Stored;
        self.tokens[index].link = self.stored.len() as u32;
        self.stored.push(literal);
    }

    /// The kind that the source has.
    fn line_break(&self) -> &'static str {
        ["\r\n", "\n", "\r"].into_iter().find(|it| self.source.contains(it)).unwrap_or("\n")
    }

    /// For the JSON of values that come from such a file.
    pub fn of_sheet(self, sheet: Sheet) -> Self {
        Document { sheet, ..self }
    }

    /// Puts every value on the first line, for a text that is in no file.
    pub fn forget_lines(&mut self) {
        self.tokens.iter_mut().for_each(|token| token.line = 1);
    }

    pub fn root(&self) -> Node<'_> {
        Node { document: self, index: self.root }
    }
}

/// One value in a document.
#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    document: &'a Document<'a>,
    index: u32,
}

impl<'a> Node<'a> {
    #[inline]
    fn token(self) -> Token {
        self.document.tokens[self.index as usize]
    }

    #[inline]
    fn index_after(self) -> u32 {
        if self.kind().is_container() { self.token().link } else { self.index + 1 }
    }

    fn children(self, kind: Kind) -> impl Iterator<Item = Node<'a>> + Clone {
        let end = if self.kind() == kind { self.index_after() } else { 0 };
        let at = move |index| (index < end).then_some(Node { index, ..self });
        std::iter::successors(at(self.index + 1), move |child| at(child.index_after()))
    }

    /// A number as it was typed, or a text without its quotes and escapes.
    #[inline(always)]
    fn literal(self) -> &'a str {
        let Token { literal, start, end, link, .. } = self.token();
        match literal {
            Literal::Bare => &self.document.source[start as usize..end as usize],
            Literal::Quoted => &self.document.source[start as usize + 1..end as usize - 1],
            Literal::Stored => &self.document.stored[link as usize],
        }
    }

    /// `None` for any other kind of value.
    #[inline]
    fn as_literal(self) -> Option<&'a str> {
        matches!(self.kind(), Kind::Number | Kind::Text).then(|| self.literal())
    }

    #[inline]
    pub(crate) fn kind(self) -> Kind {
        self.token().kind
    }

    /// Whether both are the same value of one document.
    pub(crate) fn is(self, other: Node) -> bool {
        self.index == other.index
    }

    /// Whether the other value is this one or is inside it.
    pub(crate) fn holds(self, other: Node) -> bool {
        std::ptr::addr_eq(self.document, other.document) && self.extent().contains(&other.index)
    }

    /// The keys that the program which saved the file adds to whatever it saves. They say nothing about a level.
    pub(crate) fn bookkeeping_keys(self) -> &'static [&'static str] {
        self.document.bookkeeping
    }

    /// Whether the file's format leaves it no way to hold a second level.
    pub(crate) fn is_in_one_level_file(self) -> bool {
        self.document.is_one_level
    }

    /// Whether its file's lists have no brackets, so that an empty one is only a gap between separators.
    pub(crate) fn is_in_delimited_file(self) -> bool {
        self.document.sheet.is_delimited
    }

    /// Whether it is an empty row or cell, in a sheet that may be padded with those.
    pub(crate) fn may_be_padding(self) -> bool {
        self.document.sheet.may_be_padded
            && self.document.source[self.span()].chars().all(|c| c.is_whitespace() || ",;|\"[]".contains(c))
    }

    pub(crate) fn sheet(self) -> Sheet {
        self.document.sheet
    }

    /// What else in its script may hold levels, each by its name and its line.
    pub(crate) fn further_literals(self) -> &'a [(String, u32)] {
        &self.document.further_literals
    }

    /// Whether the file's fields are declared in the game's code, so that it can't take any of ours.
    pub(crate) fn is_in_typed_file(self) -> bool {
        self.document.is_typed
    }

    /// For a level that can't be read: what its format may need to be told.
    pub(crate) fn advice_on_format(self) -> Option<String> {
        self.document.advice?(self)
    }

    /// The places in its document of this value and all that is inside it.
    pub(crate) fn extent(self) -> Range<u32> {
        self.index..self.index_after()
    }

    /// This value and all that is inside it, keys included.
    fn descendants(self) -> impl Iterator<Item = Node<'a>> {
        self.extent().map(move |index| Node { index, ..self })
    }

    pub(crate) fn line(self) -> u32 {
        self.token().line
    }

    /// The bytes of the source that it came from, in a mapped level too.
    pub(crate) fn span(self) -> Range<usize> {
        self.token().start as usize..self.token().end as usize
    }

    /// How many values this one is made of, keys and itself included.
    pub(crate) fn size(self) -> usize {
        (self.index_after() - self.index) as usize
    }

    /// `None` for any other kind of value.
    #[inline]
    pub fn as_text(self) -> Option<&'a str> {
        (self.kind() == Kind::Text).then(|| self.literal())
    }

    /// A list's elements. Any other value has none.
    pub fn elements(self) -> impl Iterator<Item = Node<'a>> + Clone {
        self.children(Kind::List)
    }

    /// An object's keys, as nodes, and values. Any other value has none.
    pub fn pairs(self) -> impl Iterator<Item = (Node<'a>, Node<'a>)> + Clone {
        let mut children = self.children(Kind::Object);
        std::iter::from_fn(move || children.next().zip(children.next()))
    }

    /// The same, with each key as a text.
    pub fn members(self) -> impl Iterator<Item = (&'a str, Node<'a>)> + Clone {
        self.pairs().map(|(key, value)| (key.literal(), value))
    }

    /// A member's key and its value, even if that is `null`.
    pub(crate) fn pair(self, key: &str) -> Option<(Node<'a>, Node<'a>)> {
        self.pairs().find(|(name, _)| name.literal() == key)
    }

    /// A list's elements, or an object's values.
    pub(crate) fn values(self) -> impl Iterator<Item = Node<'a>> {
        self.elements().chain(self.pairs().map(|(_, value)| value))
    }

    /// The same, each with its key if it has one.
    fn entries(self) -> impl Iterator<Item = (Option<Node<'a>>, Node<'a>)> {
        let members = self.pairs().map(|(key, value)| (Some(key), value));
        self.elements().map(|element| (None, element)).chain(members)
    }

    /// Those that stand in the source between its start and its end, rather than being copied from elsewhere.
    fn written_entries(self) -> impl Iterator<Item = (Option<Node<'a>>, Node<'a>)> {
        self.entries().filter(|(_, value)| !value.is_derived())
    }

    /// The key that it stands under in its file, unless it is in a list.
    pub(crate) fn key(self) -> Option<Node<'a>> {
        let before = Node { index: self.index.checked_sub(1)?, ..self };
        let gap = self.document.source.get(before.span().end..self.span().start)?;
        (before.kind() == Kind::Text && gap.trim_start().starts_with(':')).then_some(before)
    }

    /// A member's value. Exporters write `null` for a field that isn't set, so that counts as absent.
    #[inline]
    pub fn get(self, key: &str) -> Option<Node<'a>> {
        self.members()
            .find(|(name, value)| *name == key && value.kind() != Kind::Null)
            .map(|(_, value)| value)
    }
}

impl Serialize for Node<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.kind() {
            Kind::Null => serializer.serialize_unit(),
            Kind::Bool(value) => serializer.serialize_bool(value),
            Kind::Text => serializer.serialize_str(self.literal()),
            Kind::List => serializer.collect_seq(self.elements()),
            Kind::Object => serializer.collect_map(self.members()),
            Kind::Number => match (self.literal().parse(), self.literal().parse()) {
                (Ok(whole), _) => serializer.serialize_i64(whole),
                (_, Ok(large)) => serializer.serialize_u64(large),
                _ => serializer.serialize_f64(self.literal().parse().map_err(S::Error::custom)?),
            },
        }
    }
}
