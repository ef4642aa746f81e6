//! Lays the scanner's tokens out as a document.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use jsonc_parser::errors::ParseError;
use jsonc_parser::tokens::Token as Scanned;
use jsonc_parser::{Scanner, ScannerOptions};

use crate::doc::alias::Aliases;
use crate::doc::tree::{self, Tree};
use crate::doc::{Document, Kind};
use crate::finding::Problem;
use crate::words;

const MAKE_VALID: &str = "Make it valid JSON.";

const ONLY_JSON: ScannerOptions = ScannerOptions {
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// Whether the first thing after any comments is a bracket.
pub fn opens_as_json(source: &str) -> bool {
    matches!(Parser::new(source).next(), Ok(Some(Scanned::OpenBracket | Scanned::OpenBrace)))
}

impl<'a> Document<'a> {
    /// Reads JSON that may have comments and trailing commas. The source must be under 4 GB.
    pub fn parse(source: &'a str) -> Result<Self, Problem> {
        parse(source, false)
    }
}

pub fn parse(source: &str, has_references: bool) -> Result<Document<'_>, Problem> {
    let mut parser = Parser { has_references, ..Parser::new(source) };
    let first = parser.next()?.ok_or_else(tree::empty_file)?;
    parser.value(Some(first))?;
    match parser.next()? {
        None => Ok(parser.tree.document),
        extra => Err(parser.unexpected(extra, "the end of the file (several levels go in one [list])")),
    }
}

struct Parser<'a> {
    scanner: Scanner<'a>,
    tree: Tree<'a>,
    has_references: bool,
    /// The number of each `$id` so far, from 1.
    anchors: HashMap<String, usize>,
    aliases: Aliases,
}

impl<'a> Parser<'a> {
    fn new(source: &'a str) -> Self {
        Parser {
            scanner: Scanner::new(source, &ONLY_JSON),
            tree: Tree::new(source),
            has_references: false,
            anchors: HashMap::new(),
            aliases: Aliases::called("references"),
        }
    }

    #[inline]
    fn next(&mut self) -> Result<Option<Scanned<'a>>, Problem> {
        loop {
            match self.scanner.scan() {
                Ok(Some(Scanned::CommentLine(_) | Scanned::CommentBlock(_))) => {}
                Ok(token) => return Ok(token),
                Err(error) => return Err(self.unscannable(&error)),
            }
        }
    }

    #[cold]
    fn unscannable(&mut self, error: &ParseError) -> Problem {
        let rest = self.tree.document.source.get(self.span().start..).unwrap_or_default();
        let near: String = rest.chars().take_while(|&c| c != '\n' && c != '\r').take(20).collect();
        let what = error.kind().to_string().to_lowercase();
        self.tree.unreadable(self.span().start, format!("{what} at `{near}`.")).advise(MAKE_VALID)
    }

    fn span(&self) -> Range<usize> {
        self.scanner.token_start()..self.scanner.token_end()
    }

    fn unexpected(&mut self, found: Option<Scanned>, wanted: &str) -> Problem {
        self.tree.unexpected(found.map_or(0..0, |_| self.span()), wanted, MAKE_VALID)
    }

    fn value(&mut self, first: Option<Scanned<'a>>) -> Result<(), Problem> {
        match first {
            Some(Scanned::Null) => _ = self.tree.push(Kind::Null, self.span())?,
            Some(Scanned::Boolean(value)) => _ = self.tree.push(Kind::Bool(value), self.span())?,
            Some(Scanned::Number(_)) => _ = self.tree.push(Kind::Number, self.span())?,
            Some(Scanned::String(text)) => _ = self.tree.scalar(Kind::Text, self.span(), &text)?,
            Some(Scanned::OpenBracket) => self.container(Kind::List)?,
            Some(Scanned::OpenBrace) => self.container(Kind::Object)?,
            other => return Err(self.unexpected(other, "a value")),
        }
        Ok(())
    }

    fn container(&mut self, kind: Kind) -> Result<(), Problem> {
        let (close, after_value) = match kind {
            Kind::List => (Some(Scanned::CloseBracket), "a comma or ]"),
            _ => (Some(Scanned::CloseBrace), "a comma or }"),
        };
        let start = self.span().start;
        let index = self.tree.open(kind, start)?;
        let mut anchor = 0;
        let mut token = self.next()?;
        while token != close {
            if kind == Kind::List {
                self.value(token)?;
            } else {
                let (key, span) = self.key(token)?;
                match &*key {
                    "$id" if self.has_references => anchor = self.define()?,
                    "$ref" | "$values" if self.has_references => {
                        self.stand_in(&key, start, index)?;
                        self.aliases.anchor(anchor, index);
                        return Ok(());
                    }
                    _ => {
                        self.tree.scalar(Kind::Text, span, &key)?;
                        let first = self.next()?;
                        self.value(first)?;
                    }
                }
            }
            token = self.next()?;
            if let Some(Scanned::Comma) = token {
                token = self.next()?;
            } else if token != close {
                return Err(self.unexpected(token, after_value));
            }
        }
        self.aliases.anchor(anchor, index);
        self.tree.close(self.span().end)
    }

    /// Reads a key and its colon.
    fn key(&mut self, token: Option<Scanned<'a>>) -> Result<(Cow<'a, str>, Range<usize>), Problem> {
        let Some(Scanned::String(key)) = token else {
            return Err(self.unexpected(token, "a key in double quotes"));
        };
        let span = self.span();
        match self.next()? {
            Some(Scanned::Colon) => Ok((key, span)),
            other => Err(self.unexpected(other, "a colon")),
        }
    }

    fn id(&mut self) -> Result<String, Problem> {
        match self.next()? {
            Some(Scanned::String(id)) => Ok(id.into()),
            other => Err(self.unexpected(other, "an ID in double quotes")),
        }
    }

    /// Reads the value of `$id`, and returns its number.
    fn define(&mut self) -> Result<usize, Problem> {
        let (id, anchor) = (self.id()?, self.anchors.len() + 1);
        let facts = format!("two values have the $id {}.", words::quote(&id));
        match self.anchors.insert(id, anchor) {
            None => Ok(anchor),
            Some(_) => Err(self.tree.unreadable(self.span().start, facts).advise("Give each its own.")),
        }
    }

    /// Reads the rest of an object that stands for something else: `{"$ref": "1"}` for an earlier value, or
    /// `{"$id": "2", "$values": []}` for a list. That takes the object's `index`, and its span.
    fn stand_in(&mut self, key: &str, start: usize, index: usize) -> Result<(), Problem> {
        // A list may have the name of its class first.
        let is_type = |key: usize| self.tree.node(key).as_text() == Some("$type");
        let before = self.tree.document.tokens.len() - index - 1;
        let is_alone = before == 0 || (before == 2 && key == "$values" && is_type(index + 1));
        self.tree.abandon();
        if key == "$values" {
            match self.next()? {
                Some(Scanned::OpenBracket) => self.container(Kind::List)?,
                other => return Err(self.unexpected(other, "a list")),
            }
        } else {
            let id = self.id()?;
            let Some(&anchor) = self.anchors.get(&id) else {
                let facts = format!("the $ref {} has no $id before it in the file.", words::quote(&id));
                return Err(self
                    .tree
                    .unreadable(start, facts)
                    .advise("Correct it, or export the file again."));
            };
            let original = self.aliases.expand(anchor, start..self.span().end, &mut self.tree)?;
            self.tree.document.referenced.insert(original as u32, id);
        }
        let mut token = self.next()?;
        if let Some(Scanned::Comma) = token {
            token = self.next()?;
        }
        if !is_alone || token != Some(Scanned::CloseBrace) {
            let facts = format!("an object has other keys beside {key}, and they would go unread.");
            return Err(self.tree.unreadable(start, facts).advise("Remove them."));
        }
        let (line, end) = (self.tree.line_at(start), self.span().end as u32);
        let token = &mut self.tree.document.tokens[index];
        (token.line, token.start, token.end) = (line, start as u32, end);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_trailing_commas_change_nothing() {
        let document =
            Document::parse("// a\n{\"a\": [1, 2.5,], /* b */\r\n\"b\\n\": \"\\u9752\",}").unwrap();
        assert_eq!(serde_json::to_string(&document.root()).unwrap(), r#"{"a":[1,2.5],"b\n":"青"}"#);
        assert_eq!(document.root().get("b\n").unwrap().line(), 3);
    }

    #[test]
    fn faults_are_reported_on_their_line() {
        for (source, line, words) in [
            ("", 1, "empty"),
            ("{\n\"a\": 1\n\"b\": 2}", 3, "a comma or }"),
            ("[1,\n[2,\n\n", 2, "cut short"),
            ("{\"a\": 1,\n\"\\u0061\": 2}", 2, "twice"),
            ("{a: 1}", 1, "double quotes"),
            ("[1,,2]", 1, "a value"),
            ("{}\n{}", 2, "the end of the file"),
            ("\r\r['a']", 3, "single-quoted"),
            (&"[".repeat(100_000), 1, "deep"),
        ] {
            let problem = Document::parse(source).unwrap_err();
            assert_eq!(problem.line, line, "{problem:?}");
            assert!(problem.message().contains(words), "{problem:?}");
        }
    }

    #[test]
    fn a_span_covers_the_whole_value() {
        let source = r#"{"a": [1, /* ] */ {"b": "]"}], "c": "\n"}"#;
        let document = Document::parse(source).unwrap();
        assert_eq!(&source[document.root().get("a").unwrap().span()], r#"[1, /* ] */ {"b": "]"}]"#);
        assert_eq!(&source[document.root().get("c").unwrap().span()], r#""\n""#);
    }
}
