//! Finds the literal among the code, and the code that would make the levels differ from it.

use super::lex::{Lexer, QUOTES, Token};

/// The methods that change an array in place, as they are called.
const CHANGERS: [&str; 9] =
    [".push(", ".pop(", ".shift(", ".unshift(", ".splice(", ".reverse(", ".sort(", ".fill(", ".copyWithin("];

const BEFORE_VALUES: [&str; 5] = ["", "=", "(", "default", "return"];

pub struct Start<'a> {
    pub bracket: Token<'a>,
    /// The variable that it is given to.
    pub name: Option<&'a str>,
    /// The function that it is given to, unless that leaves it as it is, or the `?` that chooses it.
    pub operation: Option<Token<'a>>,
}

pub fn is_text(token: Token) -> bool {
    token.text.starts_with(QUOTES)
}

/// A bracket starts a literal where a value is due. Elsewhere it is a type, an import or a function's body. If it
/// `takes_text`, a text in quotes counts too, and its `bracket` is then all of it.
pub fn first_literal<'a>(lexer: &mut Lexer<'a>, takes_text: bool) -> Option<Start<'a>> {
    // The latest first.
    let mut before = [Token::default(); 3];
    let mut declared = None;
    let mut name = None;
    let mut is_in_type = false;
    let mut is_in_cast = false;
    loop {
        let token = lexer.take();
        // As in `= <Level[]>[`.
        let is_cast = is_in_cast && before[0].text == ">";
        is_in_cast = (token.text == "<" && before[0].text == "=") || (is_in_cast && !is_cast);
        match (token.text, before.map(|it| it.text)) {
            ("", _) => return None,
            ("const" | "let" | "var" | "export" | "function" | "class", _) => is_in_type = false,
            (_, ["const" | "let" | "var", ..]) => declared = Some(token.text),
            (_, ["type", ..]) if token.is_word() && matches!(lexer.peek().text, "=" | "<") => {
                is_in_type = true
            }
            ("=", _) => name = declared.take().or(Some(before[0].text)),
            ("[" | "{", ["(", "function", _] | ["(", _, "function"]) => {}
            ("[" | "{", [last, ..]) if !is_in_type && (BEFORE_VALUES.contains(&last) || is_cast) => {
                let [last, called, _] = before;
                let is_call = last.text == "("
                    && called.is_word()
                    && !["freeze", "default", "return"].contains(&called.text);
                return Some(Start { bracket: token, name, operation: is_call.then_some(called) });
            }
            ("[" | "{", ["?", ..]) if !is_in_type => {
                return Some(Start { bracket: token, name, operation: Some(before[0]) });
            }
            (_, ["=" | "(", ..]) if takes_text && is_text(token) => {
                return Some(Start { bracket: token, name, operation: None });
            }
            (";", _) => (name, is_in_type) = (None, false),
            _ => {}
        }
        before = [token, before[0], before[1]];
    }
}

/// Goes past the rest of a literal whose first bracket has been taken, and returns where it ends.
pub fn end_of_literal(lexer: &mut Lexer) -> usize {
    let mut depth = 1;
    loop {
        let token = lexer.take();
        match token.text {
            "[" | "{" => depth += 1,
            "]" | "}" => depth -= 1,
            _ => {}
        }
        if depth == 0 || token.text.is_empty() {
            return token.span().end;
        }
    }
}

/// Where the rest of the script assigns to a variable or to a part of it, or calls a method that changes it.
pub fn change_of<'a>(name: &str, mut lexer: Lexer<'a>) -> Option<Token<'a>> {
    let mut last = Token::default();
    let mut token = lexer.take();
    while !token.text.is_empty() {
        let is_use = token.text == name && !["const", "let", "var"].contains(&last.text);
        let usage = token;
        (last, token) = (token, lexer.take());
        // It steps over `.key` and `[index]` for as long as they follow the name.
        let mut depth = 0;
        while is_use && !token.text.is_empty() {
            match token.text {
                "[" => depth += 1,
                "]" if depth > 0 => depth -= 1,
                _ if depth > 0 => {}
                "=" => return Some(usage),
                "(" if CHANGERS.contains(&format!(".{}(", last.text).as_str()) => return Some(usage),
                _ if token.text == "." || last.text == "." => {}
                _ => break,
            }
            (last, token) = (token, lexer.take());
        }
    }
    None
}

/// Whether a list is under a key, or starts with a list or an object, anywhere in the code.
pub fn has_nested_list(source: &str) -> bool {
    let mut lexer = Lexer::new(source);
    let mut last = "";
    loop {
        match (last, lexer.take().text) {
            (_, "") => return false,
            (":" | "[", "[") | ("[", "{") => return true,
            (_, text) => last = text,
        }
    }
}
