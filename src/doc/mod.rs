//! JSON that remembers its lines.
//!
//! A document is one flat list of 16-byte tokens that point into the source text, so that a file at the
//! size limit takes a few hundred megabytes where a tree of values would take gigabytes.

mod build;
mod expect;
pub mod format;
mod json;

pub use build::Builder;
pub use json::edit::{Editor, one_line};

use serde::ser::{Error as _, Serialize, Serializer};

/// JSON numbers are doubles, which hold whole numbers exactly up to here.
pub const LARGEST_EXACT: u64 = 1 << 53;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Null,
    Bool(bool),
    Number,
    Text,
    List,
    Object,
}

#[derive(Clone, Copy, Debug)]
struct Token {
    kind: Kind,
    /// The scalar's text isn't in the source as it stands, and `end` indexes `Document::stored`.
    stored: bool,
    line: u32,
    /// The offset in the source.
    start: u32,
    /// For a scalar, its end in the source. For a list or an object, the index after its last token.
    end: u32,
}

#[derive(Debug)]
pub struct Document<'a> {
    source: &'a str,
    tokens: Vec<Token>,
    stored: Vec<String>,
}

impl Document<'_> {
    pub fn root(&self) -> Node<'_> {
        Node { document: self, index: 0 }
    }
}

/// One value in a document.
#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    document: &'a Document<'a>,
    index: u32,
}

impl<'a> Node<'a> {
    fn token(self) -> Token {
        self.document.tokens[self.index as usize]
    }

    fn index_after(self) -> u32 {
        match self.kind() {
            Kind::List | Kind::Object => self.token().end,
            _ => self.index + 1,
        }
    }

    fn children(self, kind: Kind) -> impl Iterator<Item = Node<'a>> + Clone {
        let end = if self.kind() == kind { self.index_after() } else { 0 };
        let at = move |index| (index < end).then_some(Node { index, ..self });
        std::iter::successors(at(self.index + 1), move |child| at(child.index_after()))
    }

    /// A number as it was typed, or a text without its quotes and escapes.
    fn literal(self) -> &'a str {
        let Token { kind, stored, start, end, .. } = self.token();
        let quote = usize::from(kind == Kind::Text);
        if stored {
            &self.document.stored[end as usize]
        } else {
            &self.document.source[start as usize + quote..end as usize - quote]
        }
    }

    pub fn kind(self) -> Kind {
        self.token().kind
    }

    /// Whether both are the same value of one document.
    pub fn is(self, other: Node) -> bool {
        self.index == other.index
    }

    pub fn line(self) -> u32 {
        self.token().line
    }

    pub fn offset(self) -> usize {
        self.token().start as usize
    }

    /// How many values this one is made of, keys and itself included.
    pub fn size(self) -> usize {
        (self.index_after() - self.index) as usize
    }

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

    pub fn members(self) -> impl Iterator<Item = (&'a str, Node<'a>)> + Clone {
        self.pairs().map(|(key, value)| (key.literal(), value))
    }

    /// A member's value. Exporters write `null` for a field that isn't set, so that counts as absent.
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
            Kind::Number => match self.literal().parse() {
                Ok(whole) => serializer.serialize_i64(whole),
                Err(_) => serializer.serialize_f64(self.literal().parse().map_err(S::Error::custom)?),
            },
        }
    }
}
