//! The fields that plainly change no rule. Only these are ignored without asking, so every word of a name must be known.

use crate::doc::Node;
use crate::fields::inference::Vocabulary;
use crate::fields::inference::names::words;

/// What a level looks and sounds like, what it is called, who made it, and what a win earns.
const LOOKS: &[&str] = &[
    "name",
    "title",
    "subtitle",
    "description",
    "comment",
    "note",
    "author",
    "sprite",
    "image",
    "icon",
    "thumbnail",
    "texture",
    "skin",
    "theme",
    "palette",
    "background",
    "bg",
    "music",
    "sound",
    "sfx",
    "reward",
];
/// What may stand beside one of those words without changing its sense.
const QUALIFIERS: &[&str] = &[
    "level", "stage", "display", "scene", "world", "id", "index", "path", "url", "file", "track", "m",
    "coin", "gold", "soft", "hard", "currency", "xp",
];
/// These only tell one part of a level from another.
const IDS: &[&str] = &["id", "uid", "uuid", "guid"];
/// The parts of a vector, a color or a reference.
const COMPONENTS: &[&str] = &["x", "y", "z", "w", "r", "g", "b", "a", "fileID", "guid", "type"];

pub fn has_cosmetic_name(name: &str, vocabulary: &Vocabulary) -> bool {
    let words = words(name);
    let is_looks = |word: &String| LOOKS.contains(&&**word) || vocabulary.looks.contains(&&**word);
    let is_plain = |word: &String| {
        is_looks(word) || QUALIFIERS.contains(&&**word) || vocabulary.parts.contains(&&**word)
    };
    let is_background_color = matches!(&*words.concat(), "backgroundcolor" | "bgcolor");
    IDS.contains(&&*name.to_lowercase())
        || is_background_color
        || (words.iter().any(is_looks) && words.iter().all(is_plain))
}

/// What holds other fields is only as harmless as they are. What a win earns may be anything.
pub fn is_cosmetic(name: &str, values: &[Node], vocabulary: &Vocabulary) -> bool {
    let is_reward = words(name).last().is_some_and(|word| word == "reward");
    has_cosmetic_name(name, vocabulary)
        && (is_reward || values.iter().all(|&it| holds_only_looks(it, vocabulary)))
}

fn holds_only_looks(value: Node, vocabulary: &Vocabulary) -> bool {
    let is_harmless = |(key, inside)| COMPONENTS.contains(&key) || is_cosmetic(key, &[inside], vocabulary);
    value.members().all(is_harmless) && value.elements().all(|entry| holds_only_looks(entry, vocabulary))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_cosmetic_only_if_every_word_is() {
        let vocabulary = Vocabulary { parts: &["tube"], looks: &[] };
        for name in ["title", "DisplayName", "tube_sprite", "SoftCurrencyReward", "backgroundColor", "id"] {
            assert!(has_cosmetic_name(name, &vocabulary), "{name}");
        }
        for name in
            ["fuse", "countdown", "rotation", "bombSprite", "mechanicName", "material", "x", "key", "", "氷"]
        {
            assert!(!has_cosmetic_name(name, &vocabulary), "{name}");
        }
    }
}
