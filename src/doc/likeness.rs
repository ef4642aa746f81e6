//! Whether a text or a value could hold levels, of any game and in any shape.
//!
//! It is asked of what a pack doesn't read. A wrong yes costs the user one line of config, and a wrong no could let a
//! level ship unseen, so it says no only to prose and to plain settings.

use std::collections::HashSet;
use std::hash::Hash;

use super::script::has_nested_list;
use super::{Document, Kind, Node};

/// A level names a few things again and again. So many words or letters of prose hardly repeat.
const STRETCH: usize = 40;
const SHORTEST_LAYOUT: usize = 4;
/// The parts of an engine's color, vector or reference, whose values repeat in any file.
const COMPONENTS: [&str; 7] = ["r", "g", "b", "a", "fileID", "guid", "type"];

/// For a text in a format that isn't known.
pub fn text_may_hold_levels(text: &str) -> bool {
    match Document::parse(text) {
        Ok(document) => document.root().may_hold_levels(),
        Err(_) => has_nested_list(text) || is_layout(text) || is_full_of_digits(text),
    }
}

impl Node<'_> {
    pub(crate) fn may_hold_levels(self) -> bool {
        match self.kind() {
            Kind::Text => is_layout(self.literal()),
            Kind::Object => own_values(self).any(Node::may_hold_levels),
            Kind::List => {
                let mut leaves = Vec::new();
                let is_flat = self.elements().all(|entry| collect_leaves(entry, &mut leaves));
                !is_flat || repeats(&leaves) || self.elements().any(Node::may_hold_levels)
            }
            _ => false,
        }
    }
}

/// Without what the program that saved the file has added.
fn own_values(object: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let is_component = object.members().all(|(key, _)| COMPONENTS.contains(&key)) && object.size() > 5;
    let own =
        object.members().filter(move |(key, _)| !is_component && !object.bookkeeping_keys().contains(key));
    own.map(|(_, value)| value)
}

/// Returns whether there is no list in it.
fn collect_leaves<'a>(node: Node<'a>, leaves: &mut Vec<&'a str>) -> bool {
    match node.kind() {
        Kind::List => false,
        Kind::Object => own_values(node).all(|value| collect_leaves(value, leaves)),
        _ => {
            leaves.push(node.literal());
            true
        }
    }
}

fn is_layout(text: &str) -> bool {
    is_repetitive(text) || is_in_even_cells(text)
}

/// As `NJHJ|LHHL|JKBO|…` is, where there are too many colors for any to repeat soon.
fn is_in_even_cells(text: &str) -> bool {
    let cells: Vec<&str> = text.split(['|', ';', ',', '/']).filter(|cell| !cell.is_empty()).collect();
    let lengths: HashSet<usize> = cells.iter().map(|cell| cell.len()).collect();
    cells.len() > SHORTEST_LAYOUT && lengths.len() <= 2
}

fn is_full_of_digits(text: &str) -> bool {
    let digits = text.chars().filter(char::is_ascii_digit).count();
    digits >= 2 * SHORTEST_LAYOUT && digits > text.chars().filter(|c| c.is_alphabetic()).count()
}

/// By its words, as in `red,blue,red,blue`, or by its letters, as in `RGGB;BRRG` and `##..#...`.
fn is_repetitive(text: &str) -> bool {
    let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    // These underline a heading.
    let letters: Vec<char> = text.chars().filter(|&c| !c.is_whitespace() && !"-=*~_".contains(c)).collect();
    // Some stretch of any long prose has few letters.
    let are_letters_few = 2 * repeating(&letters).filter(|&it| it).count() > repeating(&letters).count();
    repeats(&words) || (letters.len() >= 2 * SHORTEST_LAYOUT && are_letters_few)
}

fn repeats<T: Eq + Hash>(things: &[T]) -> bool {
    things.len() >= SHORTEST_LAYOUT && repeating(things).any(|it| it)
}

/// For each stretch, whether a thing comes about three times in it on average. In a very short one, twice is enough.
fn repeating<T: Eq + Hash>(things: &[T]) -> impl Iterator<Item = bool> {
    let length = things.len().clamp(1, STRETCH);
    let most = if length <= 16 { length / 2 } else { length.div_ceil(3) };
    things
        .windows(length)
        .step_by(STRETCH / 4)
        .map(move |stretch| stretch.iter().collect::<HashSet<_>>().len() <= most)
}

#[cfg(test)]
mod tests {
    use super::text_may_hold_levels;

    #[test]
    fn levels_in_any_form_may_be_levels() {
        for text in [
            r#"{"id": "a", "bottles": [["red", "blue"], ["blue", "red"], []]}"#,
            r#"{"tubes": "1122|2211|"}"#,
            r#"{"rows": ["rr..", "....", "....", "...."]}"#,
            r#"[{"peg": 1, "hue": 7}, {"peg": 2, "hue": 7}, {"peg": 1, "hue": 8}, {"peg": 2, "hue": 8}]"#,
            r#"{"bottles": [[1, 2"#,
            "112;221;;",
            "1,2,3,4\n5,6,1,2\n0,0,0,0\n",
            r#"{"layout": "NJHJ|LHHL|JKBO|GRQF|PLOK|FRNA|CKGP|QNBR|DIGF|BNOQ|CDPL|KARE|BQME|"}"#,
            "RGGB\nBRRG\nGBBR\n",
            "Level 4\nred,blue,red,blue\nblue,red,blue,red\n",
            "tubes:\n- [1, 2, 1, 2]\n- [2, 1, 2, 1]\n",
            "<level><tube>1,2,1,2</tube><tube>2,1,2,1</tube><tube/></level>",
            "4,9,1,12/7,3,11,2/5,10,8,6/1,2,3,4/12,11,10,9/5,7,6,8/2,4,6,8/1,3,5,7/9,10,11,12/1,5,9,2/6,10,3,7/11,4,8,12",
        ] {
            assert!(text_may_hold_levels(text), "{text}");
        }
    }

    #[test]
    fn prose_and_settings_are_no_levels() {
        for text in [
            "",
            include_str!("../../LICENSE"),
            "Notes\n==========================\nThese are the levels, in order. Don't edit them (ask first)!",
            r#"{"music": true, "languages": ["en", "de", "fr", "ja"], "tint": {"r": 1, "g": 1, "b": 1, "a": 1}}"#,
            r#"{"palette": [{"r": 1, "g": 0, "b": 0}, {"r": 0, "g": 1, "b": 0}, {"r": 0, "g": 0, "b": 1}]}"#,
        ] {
            assert!(!text_may_hold_levels(text), "{text}");
        }
    }
}
