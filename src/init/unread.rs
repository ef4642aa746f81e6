//! The fields that the audit would find unread.

use std::collections::{BTreeSet, HashMap};

use super::trial::Files;
use crate::doc::{Kind, Node, one_line};
use crate::fields::inference::survey::is_collection;
use crate::fields::inference::{Draft, Holder, Table, Trial};
use crate::pack::LevelFile;
use crate::words::{self, clip};

/// Each round finds a few more in every object. Files with ever more keys have them as data, not as fields.
const MOST_ROUNDS: usize = 8;
const MOST_NAMES: usize = 200;
const EXAMPLES: usize = 3;
/// Of a field's values, to find some that differ or the usual one.
pub const MOST_COMPARED: usize = 2000;

pub struct Unread<'a> {
    pub name: String,
    /// What it is in, such as "a level".
    pub holder: &'static str,
    pub values: Vec<Node<'a>>,
    /// Whether it is a key of the level itself.
    pub is_own: bool,
}

pub const BESIDE_LEVELS: &str = "a file";

pub fn all<'a>(draft: &Draft, parts: &[Holder], trial: &Files<'a>) -> Vec<Unread<'a>> {
    let names = names(draft, trial);
    let mut found = HashMap::<&str, Unread>::new();
    for level in trial.all_levels(draft) {
        walk(level, &mut Vec::new(), &mut |way, value| {
            let Some(&Step::Key(name)) =
                way.last().filter(|it| matches!(it, Step::Key(name) if names.contains(*name)))
            else {
                return true;
            };
            let part = || parts.iter().rev().find(|part| part.keys.iter().any(|key| key.goes_through(name)));
            let is_in_list = way.iter().any(|step| matches!(step, Step::Entry(_)));
            let holder = || if is_in_list { part().map_or("a list", |part| part.name) } else { "a level" };
            let first =
                || Unread { name: name.into(), holder: holder(), values: Vec::new(), is_own: way.len() == 1 };
            found.entry(name).or_insert_with(first).values.push(value);
            false
        });
    }
    let (keys, roots) = (trial.keys(draft), trial.roots());
    let beside = |name: &String| {
        let at_top = || roots.iter().filter_map(|root| root.get(name)).collect();
        let values = keys.iter().find(|key| key.name() == name).map_or_else(at_top, |key| key.values.clone());
        Unread { name: name.clone(), holder: BESIDE_LEVELS, values, is_own: false }
    };
    names.iter().map(|name| found.remove(name.as_str()).unwrap_or_else(|| beside(name))).collect()
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Step<'a> {
    Key(&'a str),
    Entry(usize),
}

/// Visits each value with the way to it, and those inside it if `visit` returns true.
pub fn walk<'a>(
    node: Node<'a>,
    way: &mut Vec<Step<'a>>,
    visit: &mut impl FnMut(&[Step<'a>], Node<'a>) -> bool,
) {
    if node.kind() == Kind::Null || !visit(way, node) {
        return;
    }
    let listed =
        node.values().enumerate().filter(|_| is_collection(node)).map(|(at, it)| (Step::Entry(at), it));
    for (step, value) in listed.chain(node.members().map(|(key, value)| (Step::Key(key), value))) {
        way.push(step);
        walk(value, way, visit);
        way.pop();
    }
}

pub fn ignoring(draft: &Draft, names: &[String]) -> Draft {
    draft.adding(Table::Fields, "ignore", names)
}

pub fn names(draft: &Draft, trial: &Files) -> BTreeSet<String> {
    let mut names = BTreeSet::<String>::new();
    for _ in 0..MOST_ROUNDS {
        let Ok(settings) = trial.project.settings(&ignoring(draft, &Vec::from_iter(names.clone()))) else {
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

/// Whether a value is more than a default.
pub fn is_set(node: Node) -> bool {
    match node.kind() {
        Kind::List | Kind::Object => node.values().any(|entry| node.kind() == Kind::List || is_set(entry)),
        _ => node.as_flag() != Some(false) && node.as_name().is_none_or(|name| !name.is_empty()),
    }
}

impl Unread<'_> {
    /// Where it is and what it holds, in words.
    pub fn description(&self) -> String {
        let mut examples: Vec<String> = Vec::new();
        for value in self
            .values
            .iter()
            .find(|&&value| is_set(value))
            .into_iter()
            .chain(self.values.iter().take(MOST_COMPARED))
        {
            let example = match value.kind() {
                Kind::List | Kind::Object if value.size() < 12 => {
                    clip(&one_line(&serde_json::to_value(value).unwrap_or_default())).into_owned()
                }
                _ => value.describe(),
            };
            if examples.len() < EXAMPLES && !examples.contains(&example) {
                examples.push(example);
            }
        }
        match examples.len() {
            0 => format!("in {}", self.holder),
            _ => format!("in {}, such as {}", self.holder, words::list(examples, "or")),
        }
    }
}
