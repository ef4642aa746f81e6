//! Small pieces of wording that messages share.

use std::borrow::Cow;
use std::fmt::Display;
use std::path::Path;

const LONGEST_QUOTE: usize = 60;
const LONGEST_LIST: usize = 12;

/// "1 move", "2 moves".
pub fn count(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    let plural = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{plural}")
}

/// No report gives a finer win rate.
pub const RAREST_CHANCE: f64 = 0.001;

/// A share in words: "45%", "1 in 120", "under 1 in 1,000".
pub fn chance(share: f64) -> String {
    match significant(1.0 / share, 2) {
        _ if share >= 0.0095 || share <= 0.0 => format!("{:.0}%", 100.0 * share),
        _ if share < RAREST_CHANCE => "under 1 in 1,000".into(),
        1000.0 => "1 in 1,000".into(),
        odds => format!("1 in {odds}"),
    }
}

/// Rounded to so many digits, however large or small it is.
pub fn significant(value: f64, digits: usize) -> f64 {
    format!("{value:.0$e}", digits - 1).parse().unwrap_or(value)
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// With a full stop, unless it has its own last mark.
pub fn sentence(text: &str) -> String {
    if text.ends_with(['.', '?', '!']) { text.into() } else { format!("{text}.") }
}

/// A user's text as one argument of a command that they are told to run.
pub fn argument(text: &str) -> Cow<'_, str> {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./=:+".contains(c);
    if !text.is_empty() && text.chars().all(is_plain) {
        text.into()
    } else if !text.contains(['"', '$', '`', '\\', '!', '%']) {
        // The Command Prompt of Windows knows only these quotes.
        format!("\"{text}\"").into()
    } else {
        format!("'{}'", text.replace('\'', r"'\''")).into()
    }
}

pub trait Shown {
    /// For people. It has `/` between its parts on Windows too, where a path from a config would have both kinds.
    fn shown(&self) -> String;
}

impl Shown for Path {
    fn shown(&self) -> String {
        self.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }
}

/// "a, b and c", cut short when it gets long.
pub fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    list_texts(&mut items.into_iter().map(|item| item.to_string()), conjunction)
}

fn list_texts(items: &mut dyn Iterator<Item = String>, conjunction: &str) -> String {
    let mut shown: Vec<String> = items.take(LONGEST_LIST).collect();
    match items.count() {
        0 => {}
        rest => shown.push(format!("{rest} more")),
    }
    match shown.pop() {
        Some(last) if !shown.is_empty() => format!("{} {conjunction} {last}", shown.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// A user's text, cut so that it can't swamp a message.
pub fn clip(text: &str) -> Cow<'_, str> {
    clip_at(text, LONGEST_QUOTE)
}

pub fn clip_at(text: &str, characters: usize) -> Cow<'_, str> {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// One spelling for an accented letter, whichever of Unicode's two a keyboard or a file system chose.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        text.into()
    } else {
        unicode_normalization::UnicodeNormalization::nfc(text).collect()
    }
}

/// Sixteen hex digits that stand for a text too long to store. Locks hold these, so the recipe never changes.
pub fn digest(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_hex()[..16].into()
}

/// A user's text in quotation marks.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", clip(text))
}

/// Text as a TOML string. JSON's escapes are all TOML's too, and TOML wants one more.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}

/// Spells out the characters that would steer a terminal, break a line or reorder the text around them.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) || !text.contains(steers) {
        return text.into();
    }
    text.chars().map(|c| if steers(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// A user's text inside XML or HTML, in an element or in an attribute.
pub fn markup(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace('"', "&quot;").replace('\'', "&apos;")
}

/// For a line of a CI log. GitHub's runner takes `::` at its start, and `##[` anywhere, for a command.
pub fn inert(line: &str) -> String {
    let guard = if line.trim_start().starts_with("::") { "./" } else { "" };
    format!("{guard}{}", line.replace("##[", "## ["))
}

/// The known name that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = clip(typed).to_lowercase();
    // A pack may ask this a million times. One edit changes the letters used by two at most.
    let letters = |text: &str| text.chars().fold(0_u32, |set, c| set | 1 << (u32::from(c) % 32));
    let may_be_near =
        |name: &&str| (letters(&typed) ^ letters(name)).count_ones() as usize <= typed.len().max(name.len());
    known
        .into_iter()
        .filter(may_be_near)
        .map(|name| (strsim::normalized_damerau_levenshtein(&typed, &clip(name).to_lowercase()), name))
        .filter(|&(likeness, _)| likeness >= 0.5)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

/// A sentence that proposes the nearest name, or else lists them.
pub fn suggest(typed: &str, known: &[&str]) -> String {
    match nearest(typed, known.iter().copied()) {
        Some(name) => format!("Did you mean \"{name}\"?"),
        None => format!("Use {}.", list(known, "or")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_read_as_prose() {
        assert_eq!(list(["a"], "and"), "a");
        assert_eq!(list(["a", "b", "c"], "or"), "a, b or c");
        assert!(list(0..100, "and").ends_with("10, 11 and 88 more"));
    }

    #[test]
    fn no_chance_is_finer_than_one_in_a_thousand() {
        let words = [1.0, 0.454, 0.01, 0.0081, 0.0009, 0.0].map(chance);
        assert_eq!(words, ["100%", "45%", "1%", "1 in 120", "under 1 in 1,000", "0%"]);
    }

    #[test]
    fn escape_codes_become_text() {
        assert_eq!(printable("a\u{1b}[2J\n青"), "a\\u{1b}[2J\\n青");
    }

    #[test]
    fn only_near_names_are_proposed() {
        assert_eq!(nearest("move_limt", ["meta", "move_limit"]), Some("move_limit"));
        assert_eq!(nearest("enableHint", ["meta", "move_limit"]), None);
    }
}
