//! Lays the scanner's tokens out as a document.

use std::ops::Range;

use jsonc_parser::tokens::Token as Scanned;
use jsonc_parser::{Scanner, ScannerOptions};

use crate::doc::tree::{self, Tree};
use crate::doc::{Document, Kind};
use crate::finding::{Code, Problem};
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
        let mut parser = Parser::new(source);
        let first = parser.next()?.ok_or_else(tree::empty_file)?;
        parser.value(Some(first))?;
        match parser.next()? {
            None => Ok(parser.tree.document),
            extra => Err(parser.unexpected(extra, "the end of the file (several levels go in one [list])")),
        }
    }
}

struct Parser<'a> {
    scanner: Scanner<'a>,
    tree: Tree<'a>,
}

impl<'a> Parser<'a> {
    fn new(source: &'a str) -> Self {
        Parser { scanner: Scanner::new(source, &ONLY_JSON), tree: Tree::new(source) }
    }

    fn next(&mut self) -> Result<Option<Scanned<'a>>, Problem> {
        loop {
            match self.scanner.scan() {
                Ok(Some(Scanned::CommentLine(_) | Scanned::CommentBlock(_))) => {}
                Ok(token) => return Ok(token),
                Err(error) => {
                    let rest = self.tree.document.source.get(self.span().start..).unwrap_or_default();
                    let near: String =
                        rest.chars().take_while(|&c| c != '\n' && c != '\r').take(20).collect();
                    let what = error.kind().to_string().to_lowercase();
                    return Err(self.invalid(format!("{what} at `{near}`.")));
                }
            }
        }
    }

    fn span(&self) -> Range<usize> {
        self.scanner.token_start()..self.scanner.token_end()
    }

    fn invalid(&mut self, facts: String) -> Problem {
        self.tree.unreadable(self.span().start, facts).advise(MAKE_VALID)
    }

    fn unexpected(&mut self, found: Option<Scanned>, wanted: &str) -> Problem {
        if found.is_none() {
            let line = self.tree.document.tokens.last().map_or(1, |token| token.line);
            let facts = format!("the file ends where {wanted} should follow.");
            return Problem::new(Code::Unreadable, line, facts).advise("It may be cut short: restore it.");
        }
        let text = &self.tree.document.source[self.span()];
        self.invalid(format!("expected {wanted}, but found `{}`.", words::clip(text)))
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
        self.tree.open(kind, self.span().start)?;
        let mut token = self.next()?;
        while token != close {
            if kind == Kind::Object {
                token = self.key(token)?;
            }
            self.value(token)?;
            token = self.next()?;
            if token == Some(Scanned::Comma) {
                token = self.next()?;
            } else if token != close {
                return Err(self.unexpected(token, after_value));
            }
        }
        self.tree.close(self.span().end)
    }

    /// Reads a key and its colon, and returns the first token of the value.
    fn key(&mut self, token: Option<Scanned<'a>>) -> Result<Option<Scanned<'a>>, Problem> {
        match token {
            Some(Scanned::String(key)) => _ = self.tree.scalar(Kind::Text, self.span(), &key)?,
            other => return Err(self.unexpected(other, "a key in double quotes")),
        }
        match self.next()? {
            Some(Scanned::Colon) => self.next(),
            other => Err(self.unexpected(other, "a colon")),
        }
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
