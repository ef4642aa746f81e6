//! Lays a literal out as a document.

use super::find;
use super::lex::{self, Lexer, QUOTES, Token};
use crate::doc::tree::Tree;
use crate::doc::{Document, Kind, text_may_hold_levels};
use crate::finding::{Code, Problem};
use crate::words;

const USE_A_READER: &str = "Write the values out, or have a `reader` run the script and print the levels.";

pub fn parse(source: &str) -> Result<Document<'_>, Problem> {
    let mut parser = Parser { lexer: Lexer::new(source), tree: Tree::new(source) };
    let Some(start) = find::first_literal(&mut parser.lexer, false) else {
        let problem = Problem::new(Code::Unreadable, 1, "the script has no array or object literal.");
        return Err(problem.advise("Exclude it, or have a `reader` run it and print the levels."));
    };
    if let Some(operation) = start.operation {
        let rest = if operation.is_word() { "(…)" } else { " … : …" };
        return Err(parser.computed(operation, &format!("{}{rest}", operation.text)));
    }
    parser.value(start.bracket)?;
    parser.expect_end()?;
    if let Some(usage) = start.name.and_then(|name| find::change_of(name, parser.lexer.clone())) {
        let facts = format!("the script changes `{}` here, after its literal.", words::clip(usage.text));
        return Err(parser.tree.unreadable(usage.start, facts).advise(USE_A_READER));
    }
    let further_literals = parser.further_literals();
    Ok(Document { is_typed: true, further_literals, ..parser.tree.document })
}

/// A text that is one plain literal and nothing else.
fn literal(text: &str) -> Option<Document<'_>> {
    let mut parser = Parser { lexer: Lexer::new(text), tree: Tree::new(text) };
    let bracket = parser.lexer.take();
    parser.value(bracket).ok().map(|()| parser.tree.document)
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    tree: Tree<'a>,
}

impl<'a> Parser<'a> {
    /// Those in the rest of the script that may hold levels. One with no name goes by its line.
    fn further_literals(&mut self) -> Vec<(String, u32)> {
        let mut found = Vec::new();
        while let Some(start) = find::first_literal(&mut self.lexer, true) {
            let may_hold_levels = if find::is_text(start.bracket) {
                text_may_hold_levels(start.bracket.text.trim_matches(QUOTES))
            } else {
                let span = start.bracket.start..find::end_of_literal(&mut self.lexer);
                let text = &self.tree.document.source[span];
                literal(text).map_or_else(|| text_may_hold_levels(text), |it| it.root().may_hold_levels())
            };
            if may_hold_levels {
                let line = self.tree.line_at(start.bracket.start);
                found.push((start.name.map_or_else(|| line.to_string(), String::from), line));
            }
        }
        found
    }

    fn computed(&mut self, at: Token, what: &str) -> Problem {
        let facts = format!("`{}` is computed, and only a plain literal can be read.", words::clip(what));
        self.tree.unreadable(at.start, facts).advise(USE_A_READER)
    }

    fn unexpected(&mut self, found: Token, wanted: &str) -> Problem {
        match found.text {
            "..." | "." | "+" | "-" | "*" | "/" | "%" | "|" | "&" | "?" | "(" | "[" | "<" | "!" => {
                self.computed(found, &format!("{}{}", found.text, self.lexer.peek().text))
            }
            _ => self.tree.unexpected(found.span(), wanted, "Make it a valid literal."),
        }
    }

    /// The statement must end with the literal, or the levels are whatever the rest makes of it.
    fn expect_end(&mut self) -> Result<(), Problem> {
        while self.lexer.peek().text == ")" {
            self.lexer.take();
            self.skip_types();
        }
        let next = self.lexer.peek();
        if matches!(next.text, "" | ";" | "," | "}") || (next.starts_line && next.is_word()) {
            return Ok(());
        }
        self.lexer.take();
        Err(self.unexpected(next, "the end of the statement"))
    }

    /// `as const`, `as Level[]` and `satisfies Record<string, Level>` change no value.
    fn skip_types(&mut self) {
        while matches!(self.lexer.peek().text, "as" | "satisfies") {
            let mut last = self.lexer.take();
            let mut depth = 0;
            loop {
                let next = self.lexer.peek();
                let is_part = depth > 0 || matches!(last.text, "as" | "satisfies" | "readonly" | "." | "|");
                match next.text {
                    "" => return,
                    "[" | "<" => depth += 1,
                    "{" | "(" if is_part => depth += 1,
                    "]" | ">" | "}" | ")" if depth > 0 => depth -= 1,
                    "." | "|" => {}
                    _ if is_part => {}
                    _ => break,
                }
                last = self.lexer.take();
            }
        }
    }

    fn value(&mut self, first: Token<'a>) -> Result<(), Problem> {
        match first.text {
            "[" => self.container(Kind::List, first, "]")?,
            "{" => self.container(Kind::Object, first, "}")?,
            "null" | "undefined" => _ = self.tree.push(Kind::Null, first.span())?,
            "true" | "false" => _ = self.tree.push(Kind::Bool(first.text == "true"), first.span())?,
            "-" | "+" => {
                let digits = self.lexer.peek();
                let number = lex::number(digits.text).ok_or_else(|| self.unexpected(first, "a value"))?;
                let sign = first.text.trim_matches('+');
                self.lexer.take();
                self.tree.scalar(Kind::Number, first.start..digits.span().end, &format!("{sign}{number}"))?;
            }
            text if text.starts_with(QUOTES) => self.string(first)?,
            text => match lex::number(text) {
                Some(number) => _ = self.tree.scalar(Kind::Number, first.span(), &number)?,
                None if first.is_word() && !text.starts_with(|c: char| c.is_ascii_digit()) => {
                    return Err(self.computed(first, text));
                }
                None => return Err(self.unexpected(first, "a value")),
            },
        }
        self.skip_types();
        Ok(())
    }

    fn string(&mut self, token: Token) -> Result<(), Problem> {
        if token.text.starts_with('`') && token.text.contains("${") {
            return Err(self.computed(token, token.text));
        }
        let text = lex::unquote(token.text).ok_or_else(|| self.unexpected(token, "a whole string"))?;
        self.tree.scalar(Kind::Text, token.span(), &text).map(drop)
    }

    fn container(&mut self, kind: Kind, bracket: Token, closing: &str) -> Result<(), Problem> {
        self.tree.open(kind, bracket.start)?;
        let mut token = self.lexer.take();
        while token.text != closing {
            if kind == Kind::Object {
                self.key(token)?;
                token = self.lexer.take();
            }
            self.value(token)?;
            token = self.lexer.take();
            if token.text == "," {
                token = self.lexer.take();
            } else if token.text != closing {
                return Err(self.unexpected(token, &format!("a comma or {closing}")));
            }
        }
        self.tree.close(token.span().end)
    }

    /// Reads a key and its colon.
    fn key(&mut self, key: Token) -> Result<(), Problem> {
        if key.text.starts_with(QUOTES) {
            self.string(key)?;
        } else if key.is_word() {
            self.tree.scalar(Kind::Text, key.span(), lex::number(key.text).as_deref().unwrap_or(key.text))?;
        } else {
            return Err(self.unexpected(key, "a key"));
        }
        let next = self.lexer.take();
        match next.text {
            ":" => Ok(()),
            // A variable of that name, or a method.
            "," | "}" | "(" => Err(self.computed(key, key.text)),
            _ => Err(self.unexpected(next, "a colon")),
        }
    }
}
