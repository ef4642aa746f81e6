//! Lays the scanner's tokens out as a document.

use std::borrow::Cow;

use jsonc_parser::tokens::Token as Scanned;
use jsonc_parser::{Scanner, ScannerOptions};

use crate::doc::{Document, Kind, Literal, Node, Token};
use crate::finding::{Code, Problem};
use crate::words;

const DEEPEST_NESTING: usize = 64;
const MOST_ENTRIES: usize = 250_000;

const MAKE_VALID: &str = "Make it valid JSON.";

const ONLY_JSON: ScannerOptions = ScannerOptions {
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

impl<'a> Document<'a> {
    /// Reads JSON that may have comments and trailing commas. The source must be under 4 GB.
    pub fn parse(source: &'a str) -> Result<Self, Problem> {
        let document = Document { source, tokens: Vec::new(), stored: Vec::new() };
        let mut parser = Parser { scanner: Scanner::new(source, &ONLY_JSON), document, line: 1, counted: 0 };
        let Some(first) = parser.next()? else {
            return Err(
                Problem::new(Code::Unreadable, 1, "the file is empty.").advise("Restore it or delete it.")
            );
        };
        parser.value(Some(first), 0)?;
        match parser.next()? {
            None => Ok(parser.document),
            extra => Err(parser.unexpected(extra, "the end of the file (several levels go in one [list])")),
        }
    }
}

struct Parser<'a> {
    scanner: Scanner<'a>,
    document: Document<'a>,
    line: u32,
    /// Line breaks before this offset are in `line`.
    counted: usize,
}

impl<'a> Parser<'a> {
    fn next(&mut self) -> Result<Option<Scanned<'a>>, Problem> {
        loop {
            match self.scanner.scan() {
                Ok(Some(Scanned::CommentLine(_) | Scanned::CommentBlock(_))) => {}
                Ok(token) => return Ok(token),
                Err(error) => {
                    let rest = self.document.source.get(self.scanner.token_start()..).unwrap_or_default();
                    let near: String =
                        rest.chars().take_while(|&c| c != '\n' && c != '\r').take(20).collect();
                    let what = error.kind().to_string().to_lowercase();
                    return Err(self.unreadable(format!("{what} at `{near}`.")).advise(MAKE_VALID));
                }
            }
        }
    }

    fn current_line(&mut self) -> u32 {
        let bytes = self.document.source.as_bytes();
        for at in self.counted..self.scanner.token_start() {
            self.line +=
                u32::from(bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n')));
        }
        self.counted = self.scanner.token_start();
        self.line
    }

    fn unreadable(&mut self, facts: String) -> Problem {
        Problem::new(Code::Unreadable, self.current_line(), facts)
    }

    fn unexpected(&mut self, found: Option<Scanned>, wanted: &str) -> Problem {
        if found.is_none() {
            let line = self.document.tokens.last().map_or(1, |token| token.line);
            let facts = format!("the file ends where {wanted} should follow.");
            return Problem::new(Code::Unreadable, line, facts).advise("It may be cut short: restore it.");
        }
        let text = &self.document.source[self.scanner.token_start()..self.scanner.token_end()];
        self.unreadable(format!("expected {wanted}, but found `{}`.", words::clip(text))).advise(MAKE_VALID)
    }

    fn push(&mut self, kind: Kind) -> usize {
        let (start, end) = (self.scanner.token_start() as u32, self.scanner.token_end() as u32);
        let line = self.current_line();
        self.document.tokens.push(Token {
            kind,
            literal: Literal::Bare,
            is_derived: false,
            line,
            start,
            end,
            link: 0,
        });
        self.document.tokens.len() - 1
    }

    fn text(&mut self, text: Cow<str>) {
        let index = self.push(Kind::Text);
        let quoted_length = self.scanner.token_end() - self.scanner.token_start();
        let token = &mut self.document.tokens[index];
        if text.len() + 2 == quoted_length {
            token.literal = Literal::Quoted;
        } else {
            token.literal = Literal::Stored;
            token.link = self.document.stored.len() as u32;
            self.document.stored.push(text.into_owned());
        }
    }

    fn value(&mut self, first: Option<Scanned<'a>>, depth: usize) -> Result<(), Problem> {
        match first {
            Some(Scanned::Null) => _ = self.push(Kind::Null),
            Some(Scanned::Boolean(value)) => _ = self.push(Kind::Bool(value)),
            Some(Scanned::Number(_)) => _ = self.push(Kind::Number),
            Some(Scanned::String(text)) => self.text(text),
            Some(Scanned::OpenBracket) => self.container(Kind::List, depth)?,
            Some(Scanned::OpenBrace) => self.container(Kind::Object, depth)?,
            other => return Err(self.unexpected(other, "a value")),
        }
        Ok(())
    }

    fn container(&mut self, kind: Kind, depth: usize) -> Result<(), Problem> {
        if depth == DEEPEST_NESTING {
            let facts = format!("brackets nest more than {DEEPEST_NESTING} deep.");
            return Err(self.unreadable(facts).advise("Check that this is a level file."));
        }
        let (close, after_value) = match kind {
            Kind::List => (Some(Scanned::CloseBracket), "a comma or ]"),
            _ => (Some(Scanned::CloseBrace), "a comma or }"),
        };
        let index = self.push(kind);
        let (mut token, mut entries) = (self.next()?, 0);
        while token != close {
            entries += 1;
            if entries > MOST_ENTRIES {
                let facts = format!("a list or an object is past the limit of {MOST_ENTRIES} entries.");
                let line = self.document.tokens[index].line;
                return Err(Problem::new(Code::TooLarge, line, facts).advise("Split the file."));
            }
            if kind == Kind::Object {
                token = self.key(token)?;
            }
            self.value(token, depth + 1)?;
            token = self.next()?;
            if token == Some(Scanned::Comma) {
                token = self.next()?;
            } else if token != close {
                return Err(self.unexpected(token, after_value));
            }
        }
        self.document.tokens[index].link = self.document.tokens.len() as u32;
        self.document.tokens[index].end = self.scanner.token_end() as u32;
        if kind == Kind::Object {
            refuse_repeated_keys(Node { document: &self.document, index: index as u32 })?;
        }
        Ok(())
    }

    /// Reads a key and its colon, and returns the first token of the value.
    fn key(&mut self, token: Option<Scanned<'a>>) -> Result<Option<Scanned<'a>>, Problem> {
        match token {
            Some(Scanned::String(key)) => self.text(key),
            other => return Err(self.unexpected(other, "a key in double quotes")),
        }
        match self.next()? {
            Some(Scanned::Colon) => self.next(),
            other => Err(self.unexpected(other, "a colon")),
        }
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
