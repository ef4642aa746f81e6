//! A config that was pasted from a page or a chat has no-break spaces, which look like the ones that TOML wants.

use std::borrow::Cow;

use toml_parser::lexer::TokenKind;

fn is_odd_space(letter: char) -> bool {
    (letter.is_whitespace() && !letter.is_ascii()) || letter == '\u{200b}'
}

/// The text with plain spaces in their place, except in quotes, where they may be meant.
pub fn with_plain_spaces(text: &str) -> Cow<'_, str> {
    if !text.contains(is_odd_space) {
        return text.into();
    }
    let respelled = |token: toml_parser::lexer::Token| {
        let spelled = &text[token.span().start()..token.span().end()];
        match token.kind() {
            TokenKind::Atom => spelled.replace(is_odd_space, " "),
            _ => spelled.into(),
        }
    };
    toml_parser::Source::new(text).lex().map(respelled).collect()
}
