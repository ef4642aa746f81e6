//! A value of the studio's, or what it stands for.

use std::rc::Rc;

use crate::doc::{Builder, Document, Kind, Node};

/// A value of the studio's, or what it stands for on the same line.
#[derive(Clone)]
pub enum Found<'a> {
    Given(Node<'a>),
    Meant(Rc<Document<'a>>),
}

impl<'a> Found<'a> {
    /// A made-up value, on the line of `origin`.
    pub fn built(origin: Node<'a>, build: impl FnOnce(&mut Builder<'a>)) -> Self {
        let mut meant = Builder::new(origin);
        build(&mut meant);
        Found::Meant(Rc::new(meant.finish()))
    }

    pub fn meaning(origin: Node<'a>, text: &str) -> Self {
        Found::built(origin, |meant| meant.text(text))
    }

    /// `part` is a slice of the origin's text.
    pub fn part(origin: Node<'a>, part: &str) -> Self {
        Found::built(origin, |meant| meant.text_from(part, vec![origin.origin_of(part)]))
    }

    pub fn node(&self) -> Node<'_> {
        match self {
            Found::Given(node) => *node,
            Found::Meant(document) => document.root(),
        }
    }
}

/// How exporters write a field that doesn't apply.
pub fn is_blank(node: Node) -> bool {
    match node.kind() {
        Kind::Null | Kind::Bool(false) => true,
        Kind::List | Kind::Object => node.size() == 1,
        _ => node.as_name().is_some_and(|name| name.is_empty()),
    }
}
