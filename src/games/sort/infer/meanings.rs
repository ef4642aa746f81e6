//! The mechanics that a field could stand for, by where it is and what it holds. The user picks among them.

use crate::doc::{Kind, Node};
use crate::fields::inference::names::last_key;
use crate::fields::inference::survey::{Keys, keys_of};
use crate::fields::inference::{Draft, Reply, Table, toml_table};
use crate::words::quoted;

fn are_flags(values: &[Node]) -> bool {
    values.iter().all(|it| matches!(it.kind(), Kind::Bool(_)) || matches!(it.as_whole(), Some(0 | 1)))
}

fn are_numbers(values: &[Node]) -> bool {
    values.iter().all(|it| it.as_whole().is_some())
}

fn find<'k, 'a>(keys: &'k Keys<'a>, field: &str) -> Option<(&'k str, &'k [Node<'a>])> {
    keys.iter().find(|(path, _)| last_key(path) == field).map(|(path, values)| (path.as_str(), &values[..]))
}

/// The keys are those of the levels, of their bottles and of those bottles' slots.
pub fn of(field: &str, draft: &Draft, level: &Keys, bottle: &Keys, slot: &Keys) -> Vec<Reply> {
    let mut replies = Vec::new();
    let mut offer = |value: &str, meaning: &str, key: &'static str, setting: String| {
        if !draft.has(key) {
            replies.push(Reply::new(value, meaning, draft.clone().with(Table::Fields, key, setting, "")));
        }
    };
    let locked = "The bottle is locked until the player gets it as a helper";
    if let Some((path, _)) = find(slot, field).filter(|(_, values)| are_flags(values)) {
        offer("hidden", "The layer's color is hidden", "hidden", quoted(path));
        let slots = draft.paths("layers").pop().unwrap_or_else(|| "$[*]".into());
        offer("locked", locked, "locked", quoted(&format!("{slots}{}", &path[1..])));
    }
    if let Some((path, values)) = find(bottle, field) {
        let entries: Vec<Node> = values.iter().flat_map(|list| list.elements()).collect();
        if are_flags(values) {
            offer("locked", locked, "locked", quoted(path));
            offer("sink", "The bottle can't be poured from", "role", toml_table([("sink", quoted(path))]));
        }
        if are_numbers(values) {
            offer("hidden", "So many layers are hidden, from the bottom", "hidden_count", quoted(path));
            offer("capacity", "The bottle holds so many layers", "bottle_capacity", quoted(path));
            offer("opens", "The bottle is shut until so many are finished", "opens", opens("finished", path));
        }
        if values.iter().all(|it| it.as_name().is_some()) {
            offer("only", "The bottle takes only this color", "only", quoted(path));
            offer(
                "curtain",
                "The bottle is shut until this color is finished",
                "opens",
                opens("color", path),
            );
        }
        if !entries.is_empty() && are_numbers(&entries) {
            let meaning = "The layers at these places are hidden, counting from 0";
            offer("hidden", meaning, "hidden_indexes", quoted(&format!("{path}[*]")));
        }
        let inside = keys_of(&entries);
        for (count, _) in inside.iter().filter(|(_, values)| are_numbers(values)).rev() {
            let name = last_key(count);
            let meaning =
                format!("The bottle is shut until as many are finished as its {} says", quoted(name));
            let picked = format!("{path}[{}]{}", same_kind(&inside, count), &count[1..]);
            offer(&format!("opens-{name}"), &meaning, "opens", opens("finished", &picked));
        }
    }
    if let Some((path, _)) = find(level, field).filter(|(_, values)| are_flags(values)) {
        offer("hidden", "All but the top layers are hidden", "all_hidden", quoted(path));
    }
    replies
}

fn opens(condition: &str, path: &str) -> String {
    toml_table([(condition, quoted(path))])
}

/// Picks the entries that are like today's in all but their `count`. One of a new kind is then reported.
fn same_kind(keys: &Keys, count: &str) -> String {
    let test = |(path, values): &(String, Vec<Node>)| {
        let first = serde_json::to_value(values.first()?).ok()?;
        let is_same = |it: &Node| it.size() == 1 && serde_json::to_value(it).is_ok_and(|it| it == first);
        (path != count && values.iter().all(is_same)).then(|| format!("@{} == {first}", &path[1..]))
    };
    let tests: Vec<String> = keys.iter().filter_map(test).collect();
    if tests.is_empty() { "*".into() } else { format!("?{}", tests.join(" && ")) }
}
