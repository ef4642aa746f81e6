//! Cuts a script into words, strings and signs. It takes any text, since the code around a literal isn't our concern.

use crate::doc::{LINE_BREAKS, from_line_break};

pub const QUOTES: [char; 3] = ['"', '\'', '`'];

#[derive(Clone, Copy, Default)]
pub struct Token<'a> {
    /// Empty at the end of the source.
    pub text: &'a str,
    pub start: usize,
    pub starts_line: bool,
}

impl Token<'_> {
    pub fn span(self) -> std::ops::Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// A name, a keyword or a number.
    pub fn is_word(self) -> bool {
        self.text.starts_with(is_in_word)
    }
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '$'
}

#[derive(Clone)]
pub struct Lexer<'a> {
    source: &'a str,
    last: Token<'a>,
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a str) -> Self {
        Lexer { source, last: Token::default() }
    }

    pub fn peek(&self) -> Token<'a> {
        self.clone().take()
    }

    pub fn take(&mut self) -> Token<'a> {
        let from = self.last.span().end;
        let rest = after_comments(&self.source[from..]);
        let start = self.source.len() - rest.len();
        let text = &rest[..rest.len() - self.after_token(rest).len()];
        self.last = Token { text, start, starts_line: self.source[from..start].contains(LINE_BREAKS) };
        self.last
    }

    fn after_token(&self, text: &'a str) -> &'a str {
        let mut letters = text.chars();
        let Some(first) = letters.next() else { return text };
        let rest = letters.as_str();
        let may_be_pattern =
            ["=", "(", ",", ":", "[", "!", "&", "|", "?", "return"].contains(&self.last.text);
        match first {
            _ if QUOTES.contains(&first) => after_closing(rest, first),
            '/' if may_be_pattern => after_closing(rest, '/'),
            '0'..='9' => after_number(rest),
            '.' if rest.starts_with(|c: char| c.is_ascii_digit()) => after_number(rest),
            '.' => rest.strip_prefix("..").unwrap_or(rest),
            '=' | '!' | '<' | '>' if rest.starts_with('=') => rest.trim_start_matches('='),
            '=' => rest.strip_prefix('>').unwrap_or(rest),
            _ if is_in_word(first) => rest.trim_start_matches(is_in_word),
            _ => rest,
        }
    }
}

fn after_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        if text.starts_with("//") || text.starts_with("#!") {
            text = from_line_break(text);
        } else if let Some(comment) = text.strip_prefix("/*") {
            text = comment.split_once("*/").map_or("", |(_, rest)| rest);
        } else {
            return text;
        }
    }
}

fn after_number(text: &str) -> &str {
    let rest = text.trim_start_matches(|c| is_in_word(c) || c == '.');
    let has_exponent = text[..text.len() - rest.len()].ends_with(['e', 'E']);
    rest.strip_prefix(['+', '-'])
        .filter(|_| has_exponent)
        .map_or(rest, |it| it.trim_start_matches(is_in_word))
}

/// A string or a pattern that isn't closed ends with its line. Only a template may have several.
fn after_closing(text: &str, closing: char) -> &str {
    let mut letters = text.chars();
    loop {
        let rest = letters.as_str();
        match letters.next() {
            Some('\\') if letters.as_str().starts_with("\r\n") => _ = letters.nth(1),
            Some('\\') => _ = letters.next(),
            Some(letter) if letter == closing => return letters.as_str(),
            Some(letter) if closing == '`' || !LINE_BREAKS.contains(&letter) => {}
            _ => return rest,
        }
    }
}

/// What a string stands for, unless it is malformed.
pub fn unquote(string: &str) -> Option<String> {
    let mut letters = string.chars();
    let quote = letters.next()?;
    // Escapes may spell a character as two halves.
    let mut units: Vec<u16> = Vec::new();
    loop {
        let letter = match letters.next()? {
            letter if letter == quote => return String::from_utf16(&units).ok(),
            '\\' => match letters.next()? {
                '\r' | '\n' => {
                    let is_pair = string[..string.len() - letters.as_str().len()].ends_with('\r');
                    if is_pair && letters.as_str().starts_with('\n') {
                        letters.next();
                    }
                    continue;
                }
                kind @ ('x' | 'u') => {
                    let rest = letters.as_str();
                    let (digits, rest) = match rest.strip_prefix('{') {
                        Some(braced) if kind == 'u' => braced.split_once('}')?,
                        _ => rest.split_at_checked(if kind == 'x' { 2 } else { 4 })?,
                    };
                    letters = rest.chars();
                    let code = u32::from_str_radix(digits, 16).ok()?;
                    if let Ok(unit) = u16::try_from(code) {
                        units.push(unit);
                        continue;
                    }
                    char::from_u32(code)?
                }
                '0' if !letters.as_str().starts_with(|c: char| c.is_ascii_digit()) => '\0',
                '0'..='9' => return None,
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                'b' => '\u{8}',
                'f' => '\u{c}',
                'v' => '\u{b}',
                other => other,
            },
            // In a template every line end is \n, whatever the checkout has made of it.
            '\r' if letters.as_str().starts_with('\n') => continue,
            '\r' => '\n',
            letter => letter,
        };
        units.extend_from_slice(letter.encode_utf16(&mut [0; 2]));
    }
}

/// A number as JSON would spell it. `010` is refused, since it is 8 in some scripts and an error in the rest.
pub fn number(word: &str) -> Option<String> {
    let digits = word.replace('_', "").to_ascii_lowercase();
    let radix = match digits.as_bytes() {
        _ if word.starts_with('_') => return None,
        [b'0', b'x', ..] => 16,
        [b'0', b'o', ..] => 8,
        [b'0', b'b', ..] => 2,
        [b'0', b'0'..=b'9', ..] => return None,
        [b'0'..=b'9' | b'.', ..] => return digits.parse::<f64>().is_ok().then_some(digits),
        _ => return None,
    };
    u64::from_str_radix(&digits[2..], radix).ok().map(|number| number.to_string())
}
