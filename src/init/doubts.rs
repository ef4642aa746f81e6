//! Reasons to think that valid levels are misread all the same.

use std::collections::{HashMap, HashSet};

use super::cosmetic::has_cosmetic_name;
use super::folder::Texts;
use super::trial::Files;
use super::unread::{self, Step, walk};
use crate::fields::inference::names::{SOLUTIONS, has_word, words};
use crate::fields::inference::{Draft, Trial, Vocabulary};
use crate::words::{count, quote};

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
    is_alike
        .then(|| format!("the {} levels tried make only {}", fingerprints.len(), count(different, "puzzle")))
}

/// The layout is what differs most from level to level, so it should be what is read.
pub fn varied_but_unread(draft: &Draft, trial: &Files, vocabulary: &Vocabulary) -> Option<String> {
    let unread = unread::names(draft, trial);
    // How often each value stood at each place, which is its keys and its index in the innermost list.
    let mut places = HashMap::<(Vec<&str>, usize), HashMap<String, usize>>::new();
    for level in trial.levels(draft) {
        walk(level, &mut Vec::new(), &mut |way, value| {
            let keys =
                way.iter().filter_map(|&step| if let Step::Key(key) = step { Some(key) } else { None });
            let index =
                way.iter().rev().find_map(|&step| if let Step::Entry(at) = step { Some(at) } else { None });
            if let Some(index) = index.filter(|_| value.as_name().is_some()) {
                *places.entry((keys.collect(), index)).or_default().entry(value.describe()).or_default() += 1;
            }
            true
        });
    }
    // Variety is what can't be told from the place alone. A slot's own index has none, and its color much.
    let mut varieties = HashMap::<Option<&str>, usize>::new();
    for ((keys, _), uses) in places {
        let mut rest = keys.into_iter().skip_while(|&key| !unread.contains(key)).peekable();
        let under = rest.peek().copied();
        if !rest.any(|key| has_word(key, SOLUTIONS) || has_cosmetic_name(key, vocabulary)) {
            *varieties.entry(under).or_default() += uses.values().sum::<usize>() - uses.values().max()?;
        }
    }
    let read = varieties.remove(&None).unwrap_or(0);
    let (_, key) =
        varieties.into_iter().map(|(key, variety)| (variety, key)).max().filter(|most| most.0 > read)?;
    Some(format!(
        "the field {} isn't being read, though it differs between levels more than anything that is, so it may be \
         the real puzzle",
        key?
    ))
}

/// A number in a title may as well be a size or a limit, unless the word before it says what it counts.
pub fn numbers_skipped(draft: &Draft, texts: &Texts, vocabulary: &Vocabulary) -> Option<String> {
    let skipped = draft.line("skip_lines")?.value.as_u64()? as usize;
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
    Some(format!("a line such as {} at the top of a file is taken to change no rule", quote(line)))
}
