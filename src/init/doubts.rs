//! Reasons to think that valid levels are misread all the same.

use std::collections::{BTreeSet, HashSet};

use super::census::{Census, Way};
use super::cosmetic::has_cosmetic_name;
use super::folder::Texts;
use super::trial::Files;
use crate::fields::inference::names::{SOLUTIONS, has_word, words};
use crate::fields::inference::{Draft, Table, Vocabulary};

/// A real pack has duplicates, but not this many of each level.
const MOST_COPIES: usize = 4;
/// What a title or a header counts, besides the parts of a level.
const COUNTED: &[&str] = &[
    "level", "stage", "puzzle", "chapter", "world", "pack", "layer", "slot", "color", "colour", "column",
    "col",
];

pub fn too_alike(draft: &Draft, trial: &Files) -> Option<String> {
    let fingerprints = trial.fingerprints(draft);
    let different = fingerprints.iter().collect::<HashSet<_>>().len();
    let is_alike = (different == 1 && fingerprints.len() > 1) || different * MOST_COPIES < fingerprints.len();
    is_alike.then(|| {
        format!(
            "the {} levels tried make only {}",
            fingerprints.len(),
            crate::words::count(different, "puzzle")
        )
    })
}

/// The layout is what differs most from level to level, so it should be what is read.
pub fn varied_but_unread(
    census: &Census,
    unread: &BTreeSet<String>,
    vocabulary: &Vocabulary,
) -> Option<String> {
    let mut read = 0;
    let mut most_varied = (0, "");
    census.walk(&mut Way::default(), &mut |way, place| {
        let is_no_layout = |key: &&str| has_word(key, SOLUTIONS) || has_cosmetic_name(key, vocabulary);
        if !way.is_in_list || !place.is_single_value() {
            return;
        }
        match way.keys.iter().find(|&&key| unread.contains(key)) {
            None => read += place.variety(),
            Some(_) if way.keys.iter().skip_while(|&&key| !unread.contains(key)).any(is_no_layout) => {}
            Some(key) => most_varied = most_varied.max((place.variety(), key)),
        }
    });
    let (variety, key) = most_varied;
    (variety > read).then(|| format!("nothing reads {key}, which varies more than all that is read"))
}

/// A number in a title may as well be a size or a limit, unless the word before it says what it counts.
pub fn numbers_skipped(draft: &Draft, texts: &Texts, vocabulary: &Vocabulary) -> Option<String> {
    let skipped: usize =
        draft.settled().find(|it| (it.table, &*it.key) == (Table::Text, "skip_lines"))?.value.parse().ok()?;
    let is_counted = |before: &str| {
        words(before)
            .last()
            .is_some_and(|word| COUNTED.contains(&&**word) || vocabulary.parts.contains(&&**word))
    };
    let has_loose_number = |line: &&str| {
        let before_digits = line.split_inclusive(|c: char| c.is_ascii_digit());
        // The further digits of a number have nothing before them.
        let is_loose = |(index, piece): (usize, &str)| {
            piece
                .strip_suffix(|c: char| c.is_ascii_digit())
                .is_some_and(|before| (index == 0 || !before.is_empty()) && !is_counted(before))
        };
        before_digits.enumerate().any(is_loose)
    };
    let line = texts.files.iter().find_map(|(_, text)| text.lines().take(skipped).find(has_loose_number))?;
    Some(format!(
        "a line such as {} at the top of a file is taken to change no rule",
        crate::words::quote(line)
    ))
}
