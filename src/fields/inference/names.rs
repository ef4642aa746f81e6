//! What the names of keys suggest. A name only counts where it can hardly mean anything else.

use std::collections::HashSet;

/// The last key of a path. A key is its own.
pub fn last_key(path: &str) -> &str {
    let path = path.trim_end_matches("[*]");
    path.rsplit(['.', '[']).next().unwrap_or(path).trim_matches(['"', ']'])
}

/// The same in lower case and without separators.
pub fn bare(path: &str) -> String {
    last_key(path).chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Its words in lower case, without a plural's s: `lockedJars` is "locked" and "jar".
pub fn words(path: &str) -> Vec<String> {
    let letters: Vec<char> = last_key(path).chars().collect();
    let together = |a: &char, b: &char| {
        a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase())
    };
    let words = letters.chunk_by(together).filter(|word| word[0].is_alphabetic());
    let singular = |word: String| match word.strip_suffix('s') {
        Some(stem) if stem.len() > 1 && !stem.ends_with('s') => stem.into(),
        _ => word,
    };
    words.map(|word| singular(String::from_iter(word).to_lowercase())).collect()
}

pub fn has_word(path: &str, any: &[&str]) -> bool {
    words(path).iter().any(|word| any.contains(&word.as_str()))
}

/// Whether a name has one of the words, and its other words are all among the `plain` ones.
pub fn says_only(path: &str, any: &[&str], plain: &[&[&str]]) -> bool {
    let is_known = |word: &String| plain.iter().chain([&any]).any(|list| list.contains(&word.as_str()));
    has_word(path, any) && words(path).iter().all(is_known)
}

/// Whether it is one of the names, with its words in any order and any spelling: `isLocked` is "locked", and
/// `num_hidden` is "hidden count".
pub fn is_called(path: &str, names: &[&str]) -> bool {
    let gist = |name: &str| {
        let telling = words(name).into_iter().filter(|word| !["is", "m", "of"].contains(&word.as_str()));
        HashSet::<String>::from_iter(
            telling.map(|word| if COUNTS.contains(&&*word) { "count".into() } else { word }),
        )
    };
    names.iter().any(|name| bare(name) == bare(path) || gist(name) == gist(path))
}

/// Words for how many there are of something.
pub const COUNTS: &[&str] = &["count", "cnt", "num", "number", "amount", "total", "n", "nb", "qty"];
/// Words for a recorded win.
pub const SOLUTIONS: &[&str] =
    &["solution", "hint", "move", "step", "answer", "witness", "walkthrough", "replay"];
/// Words beside which a number may be the optimum.
pub const PARS: &[&str] = &[
    "par", "move", "step", "optimal", "optimum", "best", "record", "min", "minimum", "shortest", "perfect",
    "solution", "target", "ideal", "length",
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_split_into_its_words() {
        assert_eq!(words("$.data.lockedJars[*]"), ["locked", "jar"]);
        assert_eq!(words("$[\"MAX_glass2 count\"]"), ["max", "glass", "count"]);
    }

    #[test]
    fn a_name_may_be_spelled_in_any_way_but_has_no_further_word() {
        for path in ["$.num_hidden", "$.m_HiddenCnt", "$.hiddencount"] {
            assert!(is_called(path, &["hidden count"]), "{path}");
        }
        assert!(!is_called("$.hidden", &["hidden count"]) && !is_called("$.unlockedBy", &["locked"]));
    }
}
