//! What a field of the studio's may mean. Each meaning is a declared field whose scope and type fit it.

use std::collections::{BTreeSet, HashSet};

use serde_json::{Value, json};

use super::trial::Files;
use super::unread::{self, BESIDE_LEVELS, MOST_COMPARED, Unread, is_set};
use crate::doc::{Kind, Node};
use crate::fields::inference::survey::{keys_of, step};
use crate::fields::inference::{Draft, Holder, Key, Question, Reply, Trial};
use crate::fields::{Field, MOVE_LIMIT, Scope, Type};
use crate::puzzle::AnyGame;
use crate::sorting::grouped;
use crate::words::{self, quote};

const MOST_PAIRINGS: usize = 12;

/// A setting that reads a key as a field, with what sets it apart from the others: in an answer, and in words.
struct Way {
    setting: Value,
    suffix: String,
    detail: String,
}

impl Way {
    fn plain(setting: Value) -> Way {
        Way { setting, suffix: String::new(), detail: String::new() }
    }
}

/// Where the studio's keys are, and which of the game's fields each could be.
pub struct Meanings<'m, 'a> {
    game: &'m AnyGame,
    trial: &'m Files<'a>,
    /// The level, and then its parts.
    pub holders: Vec<Holder<'a>>,
}

impl<'m, 'a> Meanings<'m, 'a> {
    pub fn new(game: &'m AnyGame, draft: &Draft, trial: &'m Files<'a>) -> Self {
        let inference = game.shapes.inference();
        let mut holders =
            vec![Holder { name: "a level", keys: trial.keys(draft), fields: inference.level_fields() }];
        holders.extend(inference.parts(draft, &trial.levels(draft)));
        Meanings { game, trial, holders }
    }

    /// Each key, with each field that is set where it is and has no path yet.
    fn pairs(&self, draft: &Draft) -> Vec<(&Key<'a>, Field)> {
        let mut declared = self.game.shapes.sourced(&self.game.fields);
        let takes_a_path =
            |field: &&Field| field.is_mechanic || field.scope == Scope::Cell || field.name == MOVE_LIMIT.name;
        declared.extend(self.game.fields.iter().filter(takes_a_path));
        let mut pairs = Vec::new();
        for (depth, holder) in self.holders.iter().enumerate() {
            let is_here = |field: &&Field| depth == usize::from(field.scope == Scope::Part);
            let is_replaced = |field: &Field| holder.fields.iter().any(|own| own.name == field.name);
            let fields =
                holder.fields.iter().chain(declared.iter().filter(is_here).filter(|it| !is_replaced(it)));
            for field in fields.filter(|field| !draft.has(field.name)) {
                pairs.extend(holder.keys.iter().map(|key| (key, *field)));
            }
        }
        pairs
    }

    /// Maps each unread field whose name says what it is, if `is_wanted` takes that.
    pub fn with_named(&self, mut draft: Draft, is_wanted: impl Fn(&Field) -> bool) -> Draft {
        // A list with a flag for each slot repeats itself, and one of places doesn't.
        let repeats = |list: &Node| {
            let mut seen = HashSet::new();
            list.elements().any(|entry| entry.as_whole().is_some_and(|number| !seen.insert(number)))
        };
        let mut named = self.pairs(&draft);
        named.retain(|(key, field)| {
            let is_direct = key.path.starts_with('^') || !key.path.contains("[*]");
            is_wanted(field) && key.is_named_as(field) && is_direct && !key.values.iter().any(repeats)
        });
        let unread = if named.is_empty() { BTreeSet::new() } else { unread::names(&draft, self.trial) };
        for (key, field) in
            named.into_iter().filter(|(key, _)| unread.iter().any(|name| key.goes_through(name)))
        {
            let with_it = as_ours(key, &field).map(|setting| draft.mapping(field.name, setting));
            draft =
                with_it.filter(|it| !draft.has(field.name) && self.trial.bears(&draft, it)).unwrap_or(draft);
        }
        draft
    }

    pub fn question(&self, unread: &Unread, draft: &Draft) -> Question {
        let mut offers: Vec<(Field, Way)> = Vec::new();
        for (key, field) in self.pairs(draft).into_iter().filter(|(key, _)| key.goes_through(&unread.name)) {
            let whole =
                as_ours(key, &field).map(Way::plain).into_iter().filter(|_| key.name() == unread.name);
            offers.extend(whole.chain(in_parts(key, &field)).map(|way| (field, way)));
        }
        for field in
            self.game.fields.iter().filter(|field| field.scope == Scope::Cell && !draft.has(field.name))
        {
            let settings = self.game.shapes.inference().as_cells(&unread.name, field, draft, self.trial);
            offers.extend(settings.into_iter().map(|setting| (*field, Way::plain(setting))));
        }
        let mut replies: Vec<Reply> = Vec::new();
        for (field, Way { setting, suffix, detail }) in offers {
            let (value, with_it) =
                (field.name.replace('_', "-") + &suffix, draft.mapping(field.name, setting));
            if replies.iter().all(|reply| reply.value != value) && self.trial.bears(draft, &with_it) {
                let heading = field.label.or(field.about.is_empty().then_some(field.name));
                let meaning = format!(
                    "{}{} {detail}",
                    heading.map_or(String::new(), |it| format!("{it}: ")),
                    field.about
                );
                replies.push(Reply::new(value, meaning.trim_end_matches([':', ' ', '.']), with_it));
            }
        }
        replies.extend(as_unsupported(unread, draft));
        let text = format!("What does {} do? It is {}.", quote(&unread.name), unread.description());
        Question::new(text, replies).beyond_guessing()
    }
}

/// The setting for a key that has the field's own form.
fn as_ours(key: &Key, field: &Field) -> Option<Value> {
    let fits = match field.kind {
        // Engines save 0 or -1 for a size that doesn't apply.
        Type::Size(..) => key.all(|value| value.as_number().is_some()),
        Type::Flag => are_flags(key),
        kind => key.fits(kind),
    };
    let paths = field.kind.members().iter().map(|member| {
        (
            if field.on_cell().is_some_and(|it| it.name == member.name) { "value" } else { member.name },
            format!("$.{}", member.name),
        )
    });
    let list_of_cells = || Value::from_iter([("path", key.each().path)].into_iter().chain(paths));
    fits.then(|| if field.scope == Scope::Cell { list_of_cells() } else { json!(key.path) })
}

/// A mapping takes any number for a flag, but one that counts is more likely something else.
fn are_flags(key: &Key) -> bool {
    key.all(|value| matches!(value.kind(), Kind::Bool(_)) || matches!(value.as_whole(), Some(0 | 1)))
}

/// The ways to read a key as one word of a mechanic, as one of its members, or as a list of all of them.
fn in_parts(key: &Key, field: &Field) -> Vec<Way> {
    let mut ways = Vec::new();
    let (entries, members) = (keys_of(&key.each().values), field.kind.members());
    match field.kind {
        _ if !field.is_mechanic || field.scope == Scope::Cell => {}
        Type::Word(words) if are_flags(key) => {
            for &(word, _) in words.iter().filter(|(word, _)| field.default != Some(word)) {
                let detail = format!("Where your field is set, this is {}.", quote(word));
                ways.push(Way { setting: json!({word: key.path}), suffix: format!("-{word}"), detail });
            }
        }
        Type::Object(_) if !key.path.contains("[*]") => {
            for member in members {
                let way = |path: String, suffix, detail| Way {
                    setting: json!({member.name: path}),
                    suffix,
                    detail,
                };
                let detail = |name: &str| format!("Your {} stands for this: {}", quote(name), member.about);
                ways.extend(
                    key.fits(member.kind)
                        .then(|| way(key.path.clone(), format!("-{}", member.name), detail(key.name()))),
                );
                let counts =
                    entries.iter().filter(|it| matches!(member.kind, Type::Whole(..)) && it.are_whole());
                for count in counts.rev() {
                    let path = format!("{}[{}]{}", key.path, same_kind(&entries, count), &count.path[1..]);
                    ways.push(way(path, format!("-{}", count.name()), detail(count.name())));
                }
            }
        }
        Type::List(..) if !members.is_empty() && !key.fits(field.kind) => {
            for keys in pairings(members, &entries) {
                let paths = members.iter().zip(&keys).map(|(member, key)| (member.name, key.path.clone()));
                let said = members
                    .iter()
                    .zip(&keys)
                    .map(|(member, key)| format!("{} is its {}", quote(key.name()), member.name));
                ways.push(Way {
                    setting: [("path", key.each().path)].into_iter().chain(paths).collect(),
                    suffix: keys.iter().map(|key| format!("-{}", key.name())).collect(),
                    detail: format!("In each entry, {}.", words::list(said, "and")),
                });
            }
        }
        _ => {}
    }
    ways
}

/// Each way to give every member a key of its own that fits it.
fn pairings<'k, 'a>(members: &[Field], keys: &'k [Key<'a>]) -> Vec<Vec<&'k Key<'a>>> {
    let Some((last, others)) = members.split_last() else { return vec![Vec::new()] };
    let is_named = keys.iter().any(|key| key.is_named_as(last));
    let fitting = || keys.iter().filter(|key| key.fits(last.kind) && (!is_named || key.is_named_as(last)));
    let mut all = Vec::new();
    for taken in pairings(others, keys) {
        let free = fitting().filter(|key| taken.iter().all(|other| other.path != key.path));
        all.extend(free.map(|key| [&taken[..], &[key]].concat()));
    }
    all.truncate(MOST_PAIRINGS);
    all
}

/// Picks the entries that are like today's in all but their `count`. One of a new kind is then reported.
fn same_kind(keys: &[Key], count: &Key) -> String {
    let test = |key: &Key| {
        let first = serde_json::to_value(key.values.first()?).ok()?;
        let is_same = |it: Node| it.size() == 1 && serde_json::to_value(it).is_ok_and(|it| it == first);
        (key.path != count.path && key.all(is_same)).then(|| format!("@{} == {first}", &key.path[1..]))
    };
    let tests: Vec<String> = keys.iter().filter_map(test).collect();
    if tests.is_empty() { "*".into() } else { format!("?{}", tests.join(" && ")) }
}

fn as_unsupported(Unread { name, holder, values, is_own }: &Unread, draft: &Draft) -> Option<Reply> {
    let field = format!("@{}", step(name));
    let values = values.get(..MOST_COMPARED).unwrap_or(values);
    let is_row = |row: Node| row.elements().filter(|cell| cell.as_flag().is_some()).count() > 3;
    let is_grid = |value: &Node| value.elements().count() > 3 && value.elements().all(is_row);
    let (test, when) = match usual(values).filter(|_| !is_own) {
        _ if *holder == BESIDE_LEVELS => return None,
        _ if values.iter().all(is_grid) => {
            (format!("{field}[*][?@ != 0 && @ != false]"), "marks a cell".into())
        }
        _ if values.iter().any(|it| it.kind().is_container()) => {
            (format!("{field}[*]"), "isn't empty".into())
        }
        Some(usual) => (format!("{field} && {field} != {usual}"), format!("isn't {usual}")),
        None => (format!("{field} && {field} != 0 && {field} != false && {field} != ''"), "is set".into()),
    };
    let test = if *is_own { test } else { format!("@..[?{test}]") };
    let filter = match draft.texts("unsupported").pop() {
        Some(earlier) => format!("{} || {test}", earlier.strip_prefix("$[?")?.strip_suffix(']')?),
        None => test,
    };
    let meaning =
        format!("It is some other rule. Don't solve levels where it {when}; report them as unsupported");
    Some(Reply::new("unsupported", meaning, draft.mapping("unsupported", format!("$[?{filter}]"))))
}

/// Where a field is always set and yet differs, as a kind does, the value that most have is the plain one.
fn usual(values: &[Node]) -> Option<Value> {
    let commonest = grouped(values, |value| value.describe()).into_iter().max_by_key(Vec::len)?;
    let (most, usual) = (commonest.len(), commonest[0]);
    let is_usual =
        2 * most >= values.len() && most < values.len() && values.iter().all(|&value| is_set(value));
    serde_json::to_value(usual).ok().filter(|_| is_usual)
}
