//! Why a step of a witness can't be played, and which steps are help rather than moves.

use crate::doc::{Kind, Node};

/// Why a step can't be played.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    /// The step is an ad, a booster or the like, rather than against the rules.
    pub is_help: bool,
    /// The step and what is wrong with it, to follow "move 7".
    pub reason: String,
}

impl Refusal {
    /// For a step that is against the rules.
    pub fn illegal(reason: String) -> Self {
        Refusal { is_help: false, reason }
    }

    pub(crate) fn help(reason: String) -> Self {
        Refusal { is_help: true, reason }
    }

    /// The refusal for a step that names an ad, a revive or a booster in a key or in its text.
    pub(crate) fn help_named_in(step: Node) -> Option<Self> {
        let word = step.as_text().and_then(help_word).or_else(|| help_beside(step, |_| false))?;
        Some(Refusal::is_help(word))
    }

    /// The same for a step that is a move too. The values that `is_move` picks may be spelled like anything.
    pub(crate) fn help_beside_move(step: Node, is_move: impl Fn(Node) -> bool) -> Option<Self> {
        help_beside(step, is_move).map(Refusal::is_help)
    }

    fn is_help(word: &str) -> Self {
        Refusal::help(format!(": \"{word}\" is help, not a move"))
    }

    pub(crate) fn not_a_move(step: Node, notation: &str) -> Self {
        Refusal::illegal(format!(": {} is not a move like {notation}", step.describe()))
    }
}

const HELP: [&str; 11] =
    ["ad", "ads", "revive", "continue", "booster", "helper", "undo", "shuffle", "hammer", "bomb", "unlock"];
/// Beside one of these, the word tells of help that was on offer, as in `canUndo`.
const NOT_TAKEN: [&str; 5] = ["can", "no", "left", "allowed", "available"];
/// A longer text is somebody's note.
const MOST_WORDS: usize = 3;

/// The words of `watch_ad`, `watch ad` or `watchAd`.
fn words_of(name: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for part in name.split(|c: char| !c.is_ascii_alphabetic()) {
        let mut rest = part;
        for word in part.as_bytes().chunk_by(|a, b| !(a.is_ascii_lowercase() && b.is_ascii_uppercase())) {
            words.push(&rest[..word.len()]);
            rest = &rest[word.len()..];
        }
    }
    words
}

fn help_word(name: &str) -> Option<&str> {
    let is_in = |list: &[&str], word: &str| list.iter().any(|listed| listed.eq_ignore_ascii_case(word));
    let words = words_of(name);
    if words.iter().any(|word| is_in(&NOT_TAKEN, word)) {
        return None;
    }
    words.into_iter().find(|word| is_in(&HELP, word) || is_in(&HELP, word.trim_end_matches('s')))
}

fn is_set(value: Node) -> bool {
    match value.kind() {
        Kind::Null => false,
        Kind::List | Kind::Object => value.size() > 1,
        _ if value.as_flag() == Some(false) => false,
        _ => value.as_text().is_none_or(|text| !text.is_empty() && !text.eq_ignore_ascii_case("none")),
    }
}

fn help_beside<'a>(step: Node<'a>, is_move: impl Fn(Node) -> bool) -> Option<&'a str> {
    let in_value = |value: Node<'a>| {
        value.as_text().filter(|text| words_of(text).len() <= MOST_WORDS).and_then(help_word)
    };
    let mut members = step.members().filter(|&(_, value)| is_set(value) && !is_move(value));
    let in_member = members.find_map(|(key, value)| help_word(key).or_else(|| in_value(value)));
    in_member.or_else(|| step.elements().filter(|&value| !is_move(value)).find_map(in_value))
}
