//! The fields that the audit would find unread today. Those that look harmless go in `ignore`, so that it can tell a
//! new one. Those that may be mechanics are left for the user, and fail the audit until then.

use std::collections::{BTreeMap, BTreeSet};

use super::census::{Census, Way};
use super::trial::Files;
use crate::doc::{Kind, Node, one_line};
use crate::game::inference::names::{self, COUNTS, LOOKS, NUMBERING, has_word, words};
use crate::game::inference::{Draft, Inference, Part, Table, Trial, Vocabulary, survey, toml_list};
use crate::pack::LevelFile;
use crate::words::clip;

/// Each round finds a few more in every object. Files with ever more keys have them as data, not as fields.
const MOST_ROUNDS: usize = 8;
const MOST_NAMES: usize = 200;
const NO_WORDS: Vocabulary = Vocabulary { parts: &[], contents: &[], mechanics: &[] };

pub struct Unread {
    pub names: BTreeSet<String>,
    /// Each in words.
    pub ignored: Vec<String>,
    pub suspect: Vec<String>,
}

pub fn sift(
    draft: Draft,
    census: &Census,
    inference: Option<&dyn Inference>,
    trial: &Files,
) -> (Draft, Unread) {
    let names = all_names(&draft, trial);
    let vocabulary = inference.map_or(&NO_WORDS, |it| it.vocabulary());
    let mut suspects = BTreeSet::new();
    let mut examples = BTreeMap::new();
    census.walk(&mut Way::default(), &mut |way, place| {
        let Some((&name, above)) = way.keys.split_last().filter(|_| way.owners.is_some()) else { return };
        if names.contains(name) && above.iter().all(|&key| !names.contains(key)) {
            if way.is_in_list || !examples.contains_key(name) {
                examples.insert(name, (way.is_in_list, place));
            }
            if may_be_mechanic(name, way, place, vocabulary) {
                suspects.insert(name);
            }
        }
    });

    let parts = inference.map(|it| it.parts(&draft, &trial.levels(&draft))).unwrap_or_default();
    let above = trial.keys(&draft);
    let mut unread = Unread { names: names.clone(), ignored: Vec::new(), suspect: Vec::new() };
    let mut ignored = Vec::new();
    for name in &names {
        let field = match examples.get(name.as_str()) {
            Some(&(is_in_list, place)) => {
                let values: Vec<Node> = place.set.iter().chain(&place.examples).copied().collect();
                describe(name, if is_in_list { owner(name, &parts) } else { "a level" }, &values)
            }
            None => {
                let values = above.iter().find(|(path, _)| names::last_key(path) == name);
                describe(name, "a file", values.map_or(&[], |(_, values)| values))
            }
        };
        if suspects.contains(name.as_str()) || is_misspelled_rule(name, trial) {
            unread.suspect.push(field);
        } else {
            unread.ignored.push(field);
            ignored.push(name);
        }
    }
    let is_needed = draft.is_mapped() || !names.is_empty();
    (if is_needed { ignoring(draft, ignored) } else { draft }, unread)
}

fn ignoring(draft: Draft, names: impl IntoIterator<Item = impl AsRef<str>>) -> Draft {
    draft.with(
        Table::Fields,
        "ignore",
        toml_list(names),
        "CHECK: none affects the rules; any other is an error",
    )
}

fn all_names(draft: &Draft, trial: &Files) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for _ in 0..MOST_ROUNDS {
        let Ok(settings) = trial.project.settings(&ignoring(draft.clone(), &names)) else { break };
        let files =
            trial.files.iter().filter_map(|(source, root)| LevelFile::open(*root, source, &settings).ok());
        let problems = files.flat_map(|file| file.entries()).flat_map(|entry| entry.problems);
        let more: BTreeSet<String> = problems.filter_map(|problem| problem.field.map(String::from)).collect();
        if more.is_subset(&names) {
            break;
        }
        names.extend(more.into_iter().take(MOST_NAMES - names.len()));
    }
    names
}

/// Whether a name only tells where something is drawn, what it looks like, or which or how many it is.
pub fn is_harmless(name: &str, vocabulary: &Vocabulary) -> bool {
    let is_in = |lists: &[&[&str]], word: &String| lists.iter().any(|list| list.contains(&word.as_str()));
    let words = words(name);
    let is_count = has_word(name, COUNTS);
    let is_plain = |word| {
        is_in(&[COUNTS, NUMBERING, vocabulary.parts], word)
            || (is_count && is_in(&[vocabulary.contents], word))
    };
    let is_looks =
        words.last().is_some_and(|word| is_in(&[LOOKS], word)) && !has_word(name, vocabulary.contents);
    is_looks || (words.iter().any(|word| is_in(&[COUNTS, NUMBERING], word)) && words.iter().all(is_plain))
}

fn may_be_mechanic(name: &str, way: &Way, place: &Census, vocabulary: &Vocabulary) -> bool {
    if place.set.is_none() || is_harmless(name, vocabulary) {
        return false;
    }
    if has_word(name, vocabulary.mechanics) || names::rank_in(names::MOVE_LIMITS, name).is_some() {
        return true;
    }
    // What holds other things is as harmless as they are.
    let mut inside = place.keys.iter();
    let is_any_inside = inside.any(|(key, it)| {
        may_be_mechanic(key, &Way { keys: Vec::new(), owners: Some(place.seen), ..*way }, it, vocabulary)
    });
    let is_rare = way.owners.is_some_and(|owners| place.seen < owners);
    if way.is_in_list {
        let has_varied_entries =
            place.entries.as_ref().is_some_and(|it| it.examples.len() > 1 || !it.keys.is_empty());
        return is_any_inside || is_rare || place.examples.len() > 1 || has_varied_entries;
    }
    // A list beside the parts may be about some of them.
    let names_parts = |entries: &Census| {
        has_word(name, vocabulary.parts)
            || has_word(name, &["lock", "locked", "extra", "ad"])
            || entries.keys.values().any(|inside| inside.entries.is_some())
            || entries
                .keys
                .keys()
                .any(|key| has_word(key, vocabulary.parts) || has_word(key, &["index", "target"]))
    };
    // So may what only some levels have.
    let is_about_play = match place.set.map(Node::kind) {
        Some(Kind::Text) => false,
        Some(Kind::List | Kind::Object) => !has_word(name, names::SOLUTIONS),
        _ => [vocabulary.parts, vocabulary.contents, &["win", "goal"]].iter().any(|it| has_word(name, it)),
    };
    is_any_inside || (is_rare && is_about_play) || place.entries.as_deref().is_some_and(names_parts)
}

/// Nobody means `move_limt` to be ignored.
fn is_misspelled_rule(name: &str, trial: &Files) -> bool {
    let games = trial.project.games.all();
    let mut rules = games.iter().flat_map(|game| game.rule_names());
    rules.any(|rule| rule.len() > 6 && strsim::damerau_levenshtein(rule, name) == 1)
}

fn owner(name: &str, parts: &[Part]) -> &'static str {
    let step = survey::step(name);
    let is_in = |path: &str| path.ends_with(&step) || path.contains(&format!("{step}."));
    let part = parts.iter().find(|part| part.keys.iter().any(|(path, _)| is_in(path)));
    part.map_or("a list", |part| part.name)
}

fn describe(name: &str, owner: &str, values: &[Node]) -> String {
    let mut examples: Vec<String> = Vec::new();
    for value in values.iter().take(50) {
        let example = match value.kind() {
            Kind::List | Kind::Object if value.size() < 12 => {
                clip(&one_line(&serde_json::to_value(value).unwrap_or_default())).into_owned()
            }
            _ => value.describe(),
        };
        if examples.len() < 3 && !examples.contains(&example) {
            examples.push(example);
        }
    }
    match examples.len() {
        0 => format!("{name} in {owner}"),
        _ => format!("{name} in {owner} (such as {})", examples.join(", ")),
    }
}
