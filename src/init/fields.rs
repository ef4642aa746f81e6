//! The fields that the audit would find unread.

use std::collections::{BTreeMap, BTreeSet};

use super::census::{Census, Way};
use super::cosmetic::is_cosmetic;
use super::trial::Files;
use crate::doc::{Kind, Node, one_line};
use crate::fields::inference::{Draft, Inference, Part, Table, Trial, Vocabulary, names, survey};
use crate::pack::LevelFile;
use crate::words::{self, clip};

/// Each round finds a few more in every object. Files with ever more keys have them as data, not as fields.
const MOST_ROUNDS: usize = 8;
const MOST_NAMES: usize = 200;
const NO_WORDS: Vocabulary = Vocabulary { parts: &[], looks: &[] };

pub struct Field<'c, 'a> {
    pub name: String,
    /// Where it is and what it holds, in words.
    pub description: String,
    pub is_cosmetic: bool,
    /// Its values, unless it is beside the levels. And whether it is a key of the level itself.
    pub place: Option<(&'c Census<'a>, bool)>,
}

pub fn unread<'c, 'a>(
    draft: &Draft,
    census: &'c Census<'a>,
    inference: Option<&dyn Inference>,
    trial: &Files<'a>,
) -> Vec<Field<'c, 'a>> {
    let names = all_names(draft, trial);
    let vocabulary = inference.map_or(&NO_WORDS, |it| it.vocabulary());
    // By name, each with whether it is in a list, and whether it is the level's own.
    let mut places = BTreeMap::<&str, Vec<(&Census, bool, bool)>>::new();
    census.walk(&mut Way::default(), &mut |way, place| {
        let Some((&name, above)) = way.keys.split_last().filter(|_| way.owners.is_some()) else { return };
        if names.contains(name) && above.iter().all(|&key| !names.contains(key)) {
            places.entry(name).or_default().push((
                place,
                way.is_in_list,
                above.is_empty() && !way.is_in_list,
            ));
        }
    });

    let parts = inference.map(|it| it.parts(draft, &trial.levels(draft))).unwrap_or_default();
    let roots = trial.roots();
    let field = |name: String| {
        let Some(found @ [.., (place, is_in_list, is_own)]) = places.get(name.as_str()).map(Vec::as_slice)
        else {
            let above = trial.keys(draft).into_iter().find(|(path, _)| names::last_key(path) == name);
            let values =
                above.map_or_else(|| roots.iter().filter_map(|root| root.get(&name)).collect(), |it| it.1);
            let is_cosmetic = is_cosmetic(&name, &Census::of(&values), vocabulary);
            return Field { description: describe("a file", &values), is_cosmetic, place: None, name };
        };
        let values: Vec<Node> = place.set.iter().chain(&place.examples).copied().collect();
        Field {
            description: describe(if *is_in_list { owner(&name, &parts) } else { "a level" }, &values),
            is_cosmetic: found.iter().all(|(place, ..)| is_cosmetic(&name, place, vocabulary)),
            place: Some((*place, *is_own)),
            name,
        }
    };
    names.iter().cloned().map(field).collect()
}

pub fn ignoring(draft: Draft, names: &[String]) -> Draft {
    draft.adding(Table::Fields, "ignore", names, "these change no rule")
}

pub fn all_names(draft: &Draft, trial: &Files) -> BTreeSet<String> {
    let mut names = BTreeSet::<String>::new();
    for _ in 0..MOST_ROUNDS {
        let Ok(settings) = trial.project.settings(&ignoring(draft.clone(), &Vec::from_iter(names.clone())))
        else {
            break;
        };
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

fn owner(name: &str, parts: &[Part]) -> &'static str {
    let step = survey::step(name);
    let is_in = |path: &str| path.ends_with(&step) || path.contains(&format!("{step}."));
    let part = parts.iter().find(|part| part.keys.iter().any(|(path, _)| is_in(path)));
    part.map_or("a list", |part| part.name)
}

fn describe(owner: &str, values: &[Node]) -> String {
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
        0 => format!("in {owner}"),
        _ => format!("in {owner}, such as {}", words::list(examples, "or")),
    }
}
