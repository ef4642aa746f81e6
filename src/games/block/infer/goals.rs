//! Drafts what a win takes. A goal is only mapped where the names leave no doubt, and otherwise asked about.

use std::collections::BTreeSet;

use super::super::mapping::value_name;
use super::guess::{Guess, keys_of};
use super::vocabulary::{GOALS, ITEMS, KINDS};
use crate::doc::Node;
use crate::fields::inference::names::{has_word, last_key, words};
use crate::fields::inference::survey::Keys;
use crate::fields::inference::{Table, toml_name, toml_table};
use crate::games::block::fields::OBJECTIVE;
use crate::words::quoted;

const SCORES: &[&str] = &["score", "point"];
const LINES: &[&str] = &["line"];
const AMOUNTS: &[&str] = &[
    "amount", "count", "target", "value", "quantity", "qty", "required", "goal", "need", "needed", "number",
    "n",
];
const FILLER: &[&str] = &["to", "of", "get", "earn", "min", "cleared", "total", "level", "m", "for"];
const MOST_KINDS: usize = 40;
/// Stands in for a goal while drafts are tried.
const ANY_SCORE: &str = "1000";

/// Whether a name has one of the words, and otherwise only says that it is to be reached.
fn says_only(name: &str, named: &[&str]) -> bool {
    let is_plain = |word: &String| [named, GOALS, AMOUNTS, FILLER].iter().any(|list| list.contains(&&**word));
    has_word(name, named) && words(name).iter().all(is_plain)
}

/// The path to the object that holds a key.
fn holder(path: &str) -> &str {
    &path[..path.rfind(['.', '[']).unwrap_or(0)]
}

fn are_numbers(values: &[Node]) -> bool {
    values.iter().all(|it| it.as_whole().is_some() || it.as_number() == Some(-1.0))
}

fn kinds_in(values: &[Node]) -> Option<BTreeSet<String>> {
    let kinds: Option<BTreeSet<String>> =
        values.iter().map(|&it| Some(value_name(it)?.into_owned())).collect();
    kinds.filter(|kinds| kinds.len() <= MOST_KINDS)
}

/// The number beside a goal's kind.
fn amount_beside<'k>(kind: &str, keys: &'k Keys) -> Option<&'k String> {
    let named = |word: &&str| {
        keys.iter().find(|(path, values)| {
            let is_beside = path != kind && holder(path) == holder(kind);
            is_beside
                && says_only(path, &[word])
                && !has_word(path, &["level", "total"])
                && are_numbers(values)
        })
    };
    AMOUNTS.iter().find_map(named).map(|(path, _)| path)
}

impl Guess {
    pub fn with_goals(mut self, keys: &Keys, levels: &[Node]) -> Self {
        let is_native = |level: &Node| level.get("objective").is_some_and(|it| OBJECTIVE.kind.fits(it));
        self.has_goal = levels.iter().any(is_native);
        if self.has_goal {
            return self;
        }
        self.has_goal = self.set_kinds(None, keys);
        for (path, values) in keys.iter().filter(|(path, _)| has_word(path, GOALS)) {
            let entries: Vec<Node> = values.iter().flat_map(|list| list.elements()).collect();
            self.has_goal = self.has_goal || self.set_kinds(Some(path), &keys_of(&entries));
        }
        self.set_numbers(keys);
        if !self.has_goal {
            self.ask(Table::Fields, "objective_score", (ANY_SCORE.into(), quoted("")));
        }
        self
    }

    /// As TOML, if the name tells.
    fn meaning(&self, kind: &str) -> Option<String> {
        let is_word = kind.parse::<i64>().is_err();
        if is_word && self.items.contains(kind) {
            Some(toml_table([("collect", toml_name(kind))]))
        } else if says_only(kind, SCORES) {
            Some(quoted("score"))
        } else if says_only(kind, &["line", "row"]) {
            Some(quoted("lines"))
        } else {
            says_only(kind, &[ITEMS, &["collect"]].concat()).then(|| quoted("collect"))
        }
    }

    /// Maps goals whose kind is a value. `keys` are those of the entries of `list`, or else of a level.
    fn set_kinds(&mut self, list: Option<&str>, keys: &Keys) -> bool {
        let names_item = |path: &str| has_word(path, &[ITEMS, &["color", "colour"]].concat());
        let candidates = keys.iter().filter_map(|(path, values)| {
            let kinds = kinds_in(values)?;
            let is_told = kinds.iter().any(|kind| self.meaning(kind).is_some());
            let is_of_goal = list.is_some() || has_word(path, GOALS) || has_word(holder(path), GOALS);
            let is_named =
                has_word(path, KINDS) || (!are_numbers(values) && (list.is_some() || has_word(path, GOALS)));
            let fits = (is_told && (is_of_goal || has_word(path, KINDS)))
                || (is_of_goal && is_named)
                || (list.is_some() && names_item(path));
            fits.then_some(((names_item(path), !is_told), path, kinds, amount_beside(path, keys)?))
        });
        let Some((_, kind, kinds, amount)) = candidates.min_by_key(|it| it.0) else { return false };

        let mut table: Vec<(&str, String)> =
            list.map(|it| ("path", quoted(&format!("{it}[*]")))).into_iter().collect();
        table.push(("amount", quoted(amount)));
        if names_item(kind) && list.is_some() {
            table.push(("item", quoted(kind)));
            self.set("goals", toml_table(table), "each is a number of items to collect");
            return true;
        }
        table.push(("kind", quoted(kind)));
        let is_item = |(path, values): &&(String, Vec<Node>)| {
            let is_known =
                kinds_in(values).is_some_and(|names| names.iter().any(|it| self.items.contains(it)));
            path != amount && path != kind && holder(path) == holder(kind) && names_item(path) && is_known
        };
        table.extend(keys.iter().find(is_item).map(|(path, _)| ("item", quoted(path))));
        let with_unknown = |unknown: &str| {
            let values =
                kinds.iter().map(|kind| (kind, self.meaning(kind).unwrap_or_else(|| quoted(unknown))));
            toml_table([table.clone(), vec![("values", toml_table(values))]].concat())
        };
        let (tried, shown) = (with_unknown("score"), with_unknown(""));
        if tried == shown {
            self.set("goals", tried, "as the names say");
        } else {
            self.ask(Table::Fields, "goals", (tried, shown));
        }
        true
    }

    /// Maps the goals that have a key of their own.
    fn set_numbers(&mut self, keys: &Keys) {
        let free: Vec<&String> = keys
            .iter()
            .filter(|(path, values)| are_numbers(values) && !self.draft.reads(&["goals"], path))
            .map(|(path, _)| path)
            .collect();
        let is_wanted = |path: &str| has_word(path, GOALS) || has_word(holder(path), GOALS);
        for (key, named) in [("objective_score", SCORES), ("objective_lines", LINES)] {
            let fitting = free.iter().filter(|path| says_only(path, named));
            let Some(path) = fitting.min_by_key(|path| !is_wanted(path)) else { continue };
            if is_wanted(path) && !self.draft.has("goals") {
                self.set(key, quoted(path), "as its name says");
            } else {
                self.ask(Table::Fields, key, (quoted(path), quoted(path)));
            }
            self.has_goal = true;
        }
        let is_kind = |path: &str| words(path).concat().len() > 1 && self.items.contains(last_key(path));
        let by_kind = free.iter().find(|path| {
            has_word(holder(path), GOALS) && (is_kind(path) || has_word(holder(path), &["collect", "quota"]))
        });
        let counted = free.iter().find(|path| says_only(path, ITEMS) && (is_wanted(path) || !self.has_goal));
        if let Some(path) = by_kind {
            self.set("objective_collect", quoted(holder(path)), "how many of each item");
        } else if let Some(path) = counted {
            self.ask(Table::Fields, "objective_collect", (quoted(path), quoted(path)));
        }
        self.has_goal |= by_kind.or(counted).is_some();
    }
}
