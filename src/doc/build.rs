//! Builds a document from pieces of another. Each piece keeps its line and its span, so a level that was put
//! into the native form still has findings that point at the studio's file, and values that can be edited there.

use serde_json::Value;

use super::{Document, Kind, Literal, Node, Origin, Token};

pub struct Builder<'a> {
    document: Document<'a>,
    /// What the made-up values are derived from.
    origin: Token,
}

impl<'a> Builder<'a> {
    /// Everything copied must come from the same source text as `origin`.
    pub fn new(origin: Node<'a>) -> Self {
        let Document { source, bookkeeping, sheet, .. } = *origin.document;
        let document = Document { bookkeeping, sheet, ..Document::of(source) };
        Builder { document, origin: origin.token() }
    }

    /// Gives the made-up values that follow the line and the span of `origin`.
    pub fn at(&mut self, origin: Node) -> &mut Self {
        self.origin = origin.token();
        self
    }

    pub fn copy(&mut self, node: Node) {
        let base = self.document.tokens.len() as u32;
        for (index, origins) in
            node.document.ingredients.iter().filter(|(index, _)| node.extent().contains(index))
        {
            self.document.ingredients.push((index - node.index + base, origins.clone()));
        }
        for part in node.descendants() {
            let (index, token) = (self.document.tokens.len(), part.token());
            self.document.tokens.push(token);
            if token.literal == Literal::Stored {
                self.document.store(index, part.literal().into());
            } else if token.kind.is_container() {
                self.document.tokens[index].link = token.link - node.index + base;
            }
        }
    }

    /// Writes a key; its value comes next.
    pub fn key(&mut self, key: &str) -> &mut Self {
        self.text(key);
        self
    }

    pub fn text(&mut self, text: &str) {
        self.literal(Kind::Text, text.to_owned());
    }

    /// See [`Node::ingredients`].
    pub fn text_from(&mut self, text: &str, ingredients: Vec<Origin>) {
        self.document.ingredients.push((self.document.tokens.len() as u32, ingredients));
        self.text(text);
    }

    pub fn number(&mut self, number: usize) {
        self.literal(Kind::Number, number.to_string());
    }

    pub fn flag(&mut self, value: bool) {
        self.push(Kind::Bool(value));
    }

    /// A value that is in no file, or in another.
    pub fn value(&mut self, value: &Value) {
        match value {
            Value::Null => _ = self.push(Kind::Null),
            Value::Bool(flag) => self.flag(*flag),
            Value::Number(number) => self.literal(Kind::Number, number.to_string()),
            Value::String(text) => self.text(text),
            Value::Array(entries) => self.list(|list| entries.iter().for_each(|entry| list.value(entry))),
            Value::Object(members) => {
                self.object(|object| members.iter().for_each(|(key, member)| object.key(key).value(member)))
            }
        }
    }

    pub fn list(&mut self, fill: impl FnOnce(&mut Self)) {
        self.container(Kind::List, fill);
    }

    pub fn object(&mut self, fill: impl FnOnce(&mut Self)) {
        self.container(Kind::Object, fill);
    }

    pub fn finish(self) -> Document<'a> {
        self.document
    }

    fn container(&mut self, kind: Kind, fill: impl FnOnce(&mut Self)) {
        let index = self.push(kind);
        fill(self);
        self.document.tokens[index].link = self.document.tokens.len() as u32;
    }

    fn literal(&mut self, kind: Kind, text: String) {
        let index = self.push(kind);
        self.document.store(index, text);
    }

    fn push(&mut self, kind: Kind) -> usize {
        self.document.tokens.push(Token { kind, literal: Literal::Bare, is_derived: true, ..self.origin });
        self.document.tokens.len() - 1
    }
}
